#include "results/text/escape.h"

#include "results/support/selection.h"

#include <ctype.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_CHARACTER = 4, LONGEST_REPLACEMENT = 16, LAST_CODE_POINT = 0x10ffff, INVALID = -1 };

/* One character of a text. A byte that is not valid UTF-8 counts as a character, with the code
 * INVALID. */
struct character {
    const char *at;
    size_t length;
    int32_t code;
    char previous;
};

/* Writes the character's replacement and gives its length, or 0 to keep the character. */
typedef int replacer(struct character character, char *out);

static struct character decode(const char *text, char previous)
{
    if (isascii(*text))
        return (struct character){text, 1, *text, previous};

    /* iconv, unlike mbrtowc, does not depend on the locale. It stops after one character, since
     * the output has room for no more. */
    static _Thread_local iconv_t from_utf8;
    if (!from_utf8)
        from_utf8 = iconv_open("WCHAR_T", "UTF-8");
    wchar_t code = 0;
    char *in = (char *)text;
    char *out = (char *)&code;
    size_t in_left = strnlen(text, LONGEST_CHARACTER);
    size_t out_left = sizeof code;
    iconv(from_utf8, &in, &in_left, &out, &out_left);
    if (out_left || code > LAST_CODE_POINT)
        return (struct character){text, 1, INVALID, previous};
    return (struct character){text, (size_t)(in - text), (int32_t)code, previous};
}

/* Gives the new length; `out` may be NULL. */
static size_t replace_into(char *out, const char *text, replacer *replace)
{
    size_t used = 0;
    for (char previous = '\0'; *text; previous = text[-1]) {
        char replacement[LONGEST_REPLACEMENT];
        struct character character = decode(text, previous);
        size_t replaced = (size_t)replace(character, replacement);
        size_t length = replaced ? replaced : character.length;
        if (out)
            memcpy(out + used, replaced ? replacement : text, length);
        used += length;
        text += character.length;
    }
    return used;
}

static const char *replace_all(struct arena *arena, const char *text, replacer *replace)
{
    /* Every replacement is longer than its character. */
    size_t length = replace_into(NULL, text, replace);
    if (length == strlen(text))
        return text;
    char *replaced = ARENA_NEW(arena, char, length + 1);
    replace_into(replaced, text, replace);
    return replaced;
}

static int for_terminal(struct character character, char *out)
{
    int32_t code = character.code;
    bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    if (!control && !reorders && code != 0xfffe && code != 0xffff)
        return 0;
    int used = 0;
    for (size_t i = 0; i < character.length; i++)
        used += snprintf(out + used, sizeof "\\xNN", "\\x%02x", (unsigned char)character.at[i]);
    return used;
}

static int for_markdown(struct character character, char *out)
{
    /* An underscore inside a word, as in minmax_element, is no emphasis. */
    if (character.code == '_' && isalnum((unsigned char)character.previous) &&
        isalnum((unsigned char)character.at[1]))
        return 0;
    if (strchr("\\|`*_[]<>&~$#@", *character.at))
        return snprintf(out, LONGEST_REPLACEMENT, "\\%c", *character.at);
    return for_terminal(character, out);
}

static int for_xml(struct character character, char *out)
{
    static const char specials[] = "&<>\"'";
    static const char *const entities[] = {"amp", "lt", "gt", "quot", "#39"};
    const char *special = strchr(specials, *character.at);
    if (special)
        return snprintf(out, LONGEST_REPLACEMENT, "&%s;", entities[special - specials]);
    return for_terminal(character, out);
}

static int for_csv(struct character character, char *out)
{
    return character.code == '"' ? snprintf(out, LONGEST_REPLACEMENT, "\"\"")
                                 : for_terminal(character, out);
}

static int for_json(struct character character, char *out)
{
    int32_t code = character.code;
    if (code == '"' || code == '\\')
        return snprintf(out, LONGEST_REPLACEMENT, "\\%c", code);
    if (!for_terminal(character, out))
        return 0;
    return snprintf(out, LONGEST_REPLACEMENT, "\\u%04x", code == INVALID ? 0xfffd : code);
}

static int for_shell(struct character character, char *out)
{
    return character.code == '\'' ? snprintf(out, LONGEST_REPLACEMENT, "'\\''")
                                  : for_terminal(character, out);
}

const char *escape_terminal(struct arena *arena, const char *text)
{
    return replace_all(arena, text, for_terminal);
}

const char *escape_markdown(struct arena *arena, const char *text)
{
    return replace_all(arena, text, for_markdown);
}

const char *escape_xml(struct arena *arena, const char *text)
{
    return replace_all(arena, text, for_xml);
}

const char *escape_json(struct arena *arena, const char *text)
{
    return replace_all(arena, text, for_json);
}

bool csv_needs_apostrophe(const char *text)
{
    /* Apostrophes before a formula count too, so that a reader can take off exactly one. */
    double number = 0;
    text += strspn(text, "' ");
    return *text && strchr("=+-@", *text) && !parse_real(text, &number);
}

const char *escape_csv(struct arena *arena, const char *text)
{
    const char *cell = replace_all(arena, text, for_csv);
    if (csv_needs_apostrophe(text))
        cell = arena_format(arena, "'%s", cell);
    bool padded = *text && (*text == ' ' || text[strlen(text) - 1] == ' ');
    return padded || strpbrk(text, ",;\"") ? arena_format(arena, "\"%s\"", cell) : cell;
}

const char *escape_shell(struct arena *arena, const char *text)
{
    const char *rest = text;
    while (*rest && (isalnum((unsigned char)*rest) || strchr("_-+=.,/:@%", *rest)))
        rest++;
    if (*text && !*rest)
        return text;
    return arena_format(arena, "'%s'", replace_all(arena, text, for_shell));
}
