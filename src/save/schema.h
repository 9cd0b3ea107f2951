// A saved file describes its own rows, so that any release can read them: fields are matched by
// name, those that the file lacks keep their defaults, and those that the reader lacks are skipped.
#ifndef TR_SCHEMA_H
#define TR_SCHEMA_H

#include "save/stream.h"

#include <tread/fields.h>

// Each field's name and form, with nested tables in place.
void tr_put_schema(writer *to, const tread_table *fields);
// The values alone, in the same order.
void tr_put_row(writer *to, const tread_table *fields, const void *row);

// A file's fields, one after another, each followed by those nested in it.
typedef struct stored_field {
    const tread_field *own; // the one of this release that takes its values, or NULL
    uint32_t type, width;
    bool is_list;
    uint32_t nested; // how many of the fields after it lie within it
} stored_field;

typedef struct stored_table {
    const tread_table *own; // NULL if this release has no use for it
    uint32_t first, count;  // among the file's stored fields
} stored_table;

// Appends to `fields`. Transient ones are matched only if `same_simulation`.
stored_table tr_take_schema(reader *from, const tread_table *own, bool same_simulation,
                            writer *fields);

// Fills `row` from the defaults and the file. With no table of its own it only skips.
void tr_take_row(reader *from, const stored_field *fields, stored_table stored, void *row);

#endif
