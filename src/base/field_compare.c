// Naming the first field at which two structs differ.
#include "base/fields.h"

#include <stdio.h>
#include <string.h>

static void describe(const tread_field *field, const void *element, uint32_t component, char *text,
                     size_t capacity)
{
    if (field->type == TREAD_FIELD_TEXT) {
        snprintf(text, capacity, "%s", (const char *)element);
    } else if (field->type == TREAD_FIELD_UINT64) {
        snprintf(text, capacity, "%llu", (unsigned long long)*(const uint64_t *)element);
    } else {
        // Enough digits to tell any two numbers apart.
        int digits = field->type == TREAD_FIELD_FLOAT ? 9 : 17;
        snprintf(text, capacity, "%.*g", digits, tread_field_get(field, element, component));
    }
}

static void append(field_difference *difference, const char *text)
{
    size_t used = strlen(difference->path);
    snprintf(difference->path + used, sizeof difference->path - used, "%s", text);
}

static bool compare_fields(const tread_table *table, const void *first, const void *second,
                           field_difference *difference);

static bool compare_element(const tread_field *field, const unsigned char *first,
                            const unsigned char *second, field_difference *difference)
{
    static const char *const components[] = {".x", ".y", ".z", ".w"};
    if (field->type == TREAD_FIELD_STRUCT) {
        append(difference, ".");
        return compare_fields(field->table, first, second, difference);
    }
    size_t size = field->stride / field->width;
    for (uint32_t i = 0; i < field->width; i++) {
        if (memcmp(first + i * size, second + i * size, size) != 0) {
            append(difference, field->width > 1 ? components[i] : "");
            describe(field, first, i, difference->first, sizeof difference->first);
            describe(field, second, i, difference->second, sizeof difference->second);
            return true;
        }
    }
    return false;
}

static bool compare_fields(const tread_table *table, const void *first, const void *second,
                           field_difference *difference)
{
    size_t start = strlen(difference->path);
    for (uint32_t i = 0; i < table->field_count; i++) {
        const tread_field *field = &table->fields[i];
        unsigned count = tread_field_count(field, first);
        unsigned second_count = tread_field_count(field, second);
        if (count != second_count) {
            append(difference, field->name);
            snprintf(difference->first, sizeof difference->first, "%u entries", count);
            snprintf(difference->second, sizeof difference->second, "%u entries", second_count);
            return true;
        }
        for (unsigned index = 0; index < count; index++) {
            char subscript[16];
            snprintf(subscript, sizeof subscript, "[%u]", index);
            append(difference, field->name);
            append(difference, field->capacity > 0 ? subscript : "");
            if (compare_element(field, tread_field_element(field, first, index),
                                tread_field_element(field, second, index), difference)) {
                return true;
            }
            difference->path[start] = '\0';
        }
    }
    return false;
}

bool tr_fields_differ(const tread_table *table, const void *first, const void *second,
                      field_difference *difference)
{
    difference->path[0] = '\0';
    return memcmp(first, second, table->size) != 0 &&
           compare_fields(table, first, second, difference);
}
