// Names the first field at which two worlds differ.
#include "base/fields.h"
#include "world/names.h"

#include <tread/snapshot.h>

#include <stdio.h>
#include <string.h>

static void name_owner(const tread_world *world, tread_id id, tread_difference *difference)
{
    difference->entity = id;
    tr_name_get(world, id, difference->name);
}

static bool compare_rows(const tread_world *world, const table *first, const table *second,
                         uint32_t index, tread_difference *difference)
{
    field_difference field;
    if (!tr_fields_differ(first->def.fields, table_row(first, index), table_row(second, index),
                          &field)) {
        return false;
    }
    if (first->def.owned) {
        name_owner(world, table_owner(first, index), difference);
        snprintf(difference->field, sizeof difference->field, "%.24s.%.100s", first->def.name,
                 field.path);
    } else {
        snprintf(difference->field, sizeof difference->field, "%.14s[%u].%.100s", first->def.name,
                 (unsigned)index, field.path);
    }
    memcpy(difference->first, field.first, sizeof field.first);
    memcpy(difference->second, field.second, sizeof field.second);
    return true;
}

static bool compare_tables(const tread_world *world, const table *first, const table *second,
                           tread_difference *difference)
{
    for (uint32_t i = 0; i < minu(first->count, second->count); i++) {
        if (compare_rows(world, first, second, i, difference)) {
            return true;
        }
    }
    if (first->count == second->count) {
        return false;
    }
    snprintf(difference->field, sizeof difference->field, "%s", first->def.name);
    snprintf(difference->first, sizeof difference->first, "%u rows", (unsigned)first->count);
    snprintf(difference->second, sizeof difference->second, "%u rows", (unsigned)second->count);
    return true;
}

bool tread_world_compare(const tread_world *first, const tread_world *second,
                         tread_difference *difference)
{
    if (first == NULL || second == NULL) {
        return first != second;
    }
    tread_difference found = {0};
    for (uint32_t i = 0; i < TABLE_COUNT; i++) {
        if (compare_tables(first, &first->tables[i], &second->tables[i], &found)) {
            if (difference != NULL) {
                *difference = found;
            }
            return true;
        }
    }
    return false;
}
