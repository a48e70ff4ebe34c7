#include "tests/results/examples.h"

#include "results/text/escape.h"
#include "results/text/units.h"
#include "results/write.h"

#include <math.h>
#include <string.h>

static void names_stay_text(void **arena)
{
    assert_string_equal(escape_terminal(*arena, "a\033[1m\n\xc2\x9b\xff\u00e9"),
                        "a\\x1b[1m\\x0a\\xc2\\x9b\\xff\u00e9");
    assert_string_equal(escape_markdown(*arena, "a|b <i> _c_ min_max [x](y) \\"),
                        "a\\|b \\<i\\> \\_c\\_ min_max \\[x\\](y) \\\\");
    assert_string_equal(escape_xml(*arena, "<a b=\"'\">&\x01"),
                        "&lt;a b=&quot;&#39;&quot;&gt;&amp;\\x01");
    assert_string_equal(escape_json(*arena, "\"\\\n\xff\xed\xa0\x80"),
                        "\\\"\\\\\\u000a\\ufffd\\ufffd\\ufffd\\ufffd");
    assert_string_equal(escape_shell(*arena, "it's $x"), "'it'\\''s $x'");
    assert_string_equal(escape_shell(*arena, "T=I8"), "T=I8");
    assert_string_equal(escape_shell(*arena, ""), "''");
}

static void formulas_are_disarmed_and_numbers_are_not(void **arena)
{
    assert_string_equal(escape_csv(*arena, "=1+1"), "'=1+1");
    assert_string_equal(escape_csv(*arena, "@SUM(1,\"2\")"), "\"'@SUM(1,\"\"2\"\")\"");
    assert_string_equal(escape_csv(*arena, "-2+3"), "'-2+3");
    assert_string_equal(escape_csv(*arena, "\t=1"), "\\x09=1");
    assert_string_equal(escape_csv(*arena, "-1.5e-06"), "-1.5e-06");
}

static void numbers_keep_their_digits(void **arena)
{
    assert_string_equal(format_duration(*arena, 2.345e-9), "2.345 ns");
    assert_string_equal(format_duration(*arena, 33.2654e-6), "33.265 us");
    assert_string_equal(format_duration(*arena, 8.216e-3), "8.216 ms");
    assert_string_equal(format_duration(*arena, NAN), "");
    assert_string_equal(format_duration_change(*arena, 2e-9, 2.25e-9), "0.250 ns");
    assert_string_equal(format_duration_change(*arena, 32e-6, 32.5e-6), "0.500 us");
    assert_string_equal(format_duration_change(*arena, 8e-3, 1e-3), "-7000.000 us");
    assert_string_equal(format_duration_change(*arena, 22.6, 16.2), "-6.400 s");
    assert_string_equal(format_signed_percent(*arena, 0.0312), "+3.12%");
    assert_string_equal(format_percent(*arena, INFINITY), "inf");
    assert_string_equal(format_rate(*arena, 1.678e12, "B/s"), "1.678 TB/s");
    assert_string_equal(format_bytes(*arena, 511), "511 B");
    assert_string_equal(format_bytes(*arena, 1536), "1.500 KiB");
    assert_string_equal(format_exact(*arena, 0.1 + 0.2), "0.30000000000000004");
}

static void the_report_shows_each_kind_of_row(void **arena)
{
    static const char *const parts[] = {
        "## cub.bench.sum.basic.base\n\n### [1] Example GPU\n",
        "|    2^16    |   0.5   |   1.000   |       32x | 300.000 us |   2.00% | 110.000 us |",
        "|  1000003   |",
        "- Error, T{ct}=I8 Elements=2^20 Ratio=0.5 Entropy=1.000: element 7 is 3, not 4\n",
        "- Skipped, T{ct}=I8 Elements=2^28 Ratio=0.5 Entropy=1.000: out of memory\n",
        ": at the timer's floor\n",
        "### CPU\n",
    };
    const char *report = written(*arena, example_result(*arena), result_write_markdown);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (!strstr(report, parts[i]))
            fail_msg("no '%s' in:\n%s", parts[i], report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(names_stay_text),
        ARENA_TEST(formulas_are_disarmed_and_numbers_are_not),
        ARENA_TEST(numbers_keep_their_digits),
        ARENA_TEST(the_report_shows_each_kind_of_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
