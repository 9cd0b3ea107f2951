// What the checks of a state from outside share.
#ifndef TR_CHECKER_H
#define TR_CHECKER_H

#include "save/image.h"

_Static_assert(TABLE_COUNT <= 64, "each table needs a bit");

#define TABLE_BIT(index) ((uint64_t)1 << (index))

typedef struct slot_use {
    uint64_t tables; // in which it has a row
    uint32_t row;    // in the last of those
} slot_use;

typedef struct checker {
    const image *state;
    slot_use *uses;
    tread_error *error;
} checker;

tread_status tr_refuse_row(tread_error *error, uint32_t table_index, uint32_t row,
                           const char *cause);

// Humans and their names, routes and pilots. Every owner has its rows by now.
tread_status tr_check_crowd(const checker *check);

#endif
