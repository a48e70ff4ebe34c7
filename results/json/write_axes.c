/* A benchmark's axes: those it declares, and whatever else its rows have. */
#include "results/json/write_parts.h"

#include "results/support/selection.h"

#include <string.h>

static const char *type_description(const struct declared_value *value)
{
    static const char *const types[][2] = {
        {"I8", "int8_t"},  {"I16", "int16_t"},  {"I32", "int32_t"},  {"I64", "int64_t"},
        {"U8", "uint8_t"}, {"U16", "uint16_t"}, {"U32", "uint32_t"}, {"U64", "uint64_t"},
        {"F32", "float"},  {"F64", "double"}};
    if (value->description)
        return value->description;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (!strcmp(value->text, types[i][0]))
            return types[i][1];
    return "";
}

static struct axis_value value_of(const struct declared_axis *axis, size_t index)
{
    return (struct axis_value){axis->name, axis->type, axis->pow2, axis->values[index].text};
}

/* Leaves the object open. */
static void put_value(struct json_writer *json, const struct declared_axis *axis, size_t index,
                      bool exponents)
{
    struct axis_value value = value_of(axis, index);
    int exponent = exponents ? axis_value_exponent(&value) : -1;
    int64_t whole = 0;
    double number = 0;
    json_open(json, NULL, '{');
    json_put_text(json, "input_string",
                  exponent < 0 ? value.text : arena_format(json->arena, "%d", exponent));
    if (value.type == AXIS_TYPE) {
        json_put_text(json, "description", type_description(&axis->values[index]));
        return;
    }
    json_put_text(json, "description",
                  exponent < 0 ? "" : arena_format(json->arena, "2^%d = %s", exponent, value.text));
    if (value.type == AXIS_INT && parse_integer(value.text, &whole))
        json_put_integer(json, "value", whole);
    else if (axis_value_number(&value, &number))
        json_put_real(json, "value", number);
    else
        json_put_text(json, "value", value.text);
}

static void put_axis(struct json_writer *json, const struct result_benchmark *benchmark,
                     const struct declared_axis *declared)
{
    struct declared_axis axis = {declared->name, declared->type, declared->pow2, NULL, 0};
    struct name_set texts = {0};
    struct name_set used = {0};
    for (size_t i = 0; i < declared->value_count; i++)
        if (name_set_add(json->arena, &texts, declared->values[i].text) == axis.value_count)
            *ARENA_APPEND(json->arena, axis.values, axis.value_count) = declared->values[i];
    for (size_t i = 0; i < benchmark->row_count; i++) {
        const struct axis_value *value = row_axis(&benchmark->rows[i], axis.name);
        if (!value)
            continue;
        name_set_add(json->arena, &used, value->text);
        axis.pow2 = axis.pow2 || value->pow2;
        if (name_set_add(json->arena, &texts, value->text) == axis.value_count)
            ARENA_APPEND(json->arena, axis.values, axis.value_count)->text = value->text;
    }
    /* NVBench's scripts would show 1000003 on a pow2 axis as 2^19. */
    bool all_powers = axis.pow2;
    for (size_t i = 0; i < axis.value_count; i++) {
        struct axis_value value = value_of(&axis, i);
        all_powers = all_powers && axis_value_exponent(&value) >= 0;
    }
    json_open(json, NULL, '{');
    json_put_text(json, "name", axis.name);
    json_put_text(json, "type", axis_type_names[axis.type]);
    json_put_text(json, "flags", all_powers ? "pow2" : "");
    if (axis.pow2 && !all_powers)
        json_put_text(json, BLOCK_KEY, "pow2");
    json_open(json, "values", '[');
    for (size_t i = 0; i < axis.value_count; i++) {
        put_value(json, &axis, i, all_powers);
        if (axis.type == AXIS_TYPE && benchmark->row_count)
            json_put_bool(json, "is_active",
                          name_set_find(&used, axis.values[i].text) != NAME_ABSENT);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

void put_benchmark_axes(struct json_writer *json, const struct result_benchmark *benchmark)
{
    struct name_set names = {0};
    json_open(json, "axes", '[');
    for (size_t i = 0; i < benchmark->axis_count; i++) {
        name_set_add(json->arena, &names, benchmark->axes[i].name);
        put_axis(json, benchmark, &benchmark->axes[i]);
    }
    for (size_t i = 0; i < benchmark->row_count; i++) {
        const struct result_row *row = &benchmark->rows[i];
        for (const struct axis_value *axis = row->axes; axis < row->axes + row->axis_count;
             axis++) {
            size_t known = names.count;
            if (name_set_add(json->arena, &names, axis->name) == known)
                put_axis(json, benchmark,
                         &(struct declared_axis){.name = axis->name, .type = axis->type});
        }
    }
    json_close(json, ']');
}
