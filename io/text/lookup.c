// Jansson's objects are hash tables, and take any bytes as keys.
#include "text/lookup.h"

#include "error.h"

#include <jansson.h>

uint64_t tr_lookup_get(const lookup *table, const void *key, size_t size)
{
    return (uint64_t)json_integer_value(json_object_getn(table->table, key, size));
}

tread_status tr_lookup_put(lookup *table, const void *key, size_t size, uint64_t value,
                           tread_error *error)
{
    if (table->table == NULL) {
        table->table = json_object();
    }
    if (json_object_setn_new_nocheck(table->table, key, size, json_integer((json_int_t)value)) !=
        0) {
        return tr_io_fail_memory(error);
    }
    return TREAD_OK;
}

void tr_lookup_free(lookup *table)
{
    json_decref(table->table);
    table->table = NULL;
}
