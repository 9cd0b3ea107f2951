// An opened file: its schemas bound to this release's tables, and an index into its log.
#ifndef TR_FILE_H
#define TR_FILE_H

#include "base/fields.h"
#include "save/format.h"

#include <tread/save.h>

typedef struct stored_state_table {
    uint32_t index; // in a world, or NONE
    stored_table rows;
} stored_state_table;

typedef struct stored_command {
    char name[TREAD_NAME_SIZE];
    const command_type *type; // NULL if this release does not know it
    tread_kind kind;
    stored_table data; // has no fields if the command has no data
} stored_command;

// Where in the log a tick starts, or a keyframe lies.
typedef struct log_place {
    uint64_t tick;
    size_t offset;
} log_place;

// The writers hold arrays.
struct tread_file {
    tread_allocator allocator;
    tread_file_info info;
    writer fields;        // stored_field
    writer tables;        // stored_state_table
    writer commands;      // stored_command
    writer pieces;        // tread_piece *
    writer stored_hashes; // uint64_t, one for each piece
    writer ticks;         // log_place
    writer keyframes;     // log_place
    writer log;
};

#define ARRAY_OF(array, type) ((type *)(void *)(array).bytes)
#define LENGTH_OF(array, type) ((uint32_t)((array).size / sizeof(type)))

ALWAYS_INLINE reader read_log(const tread_file *file, size_t offset)
{
    return (reader){file->log.bytes + offset, file->log.bytes + file->log.size, false};
}

tread_status tr_fail_damaged(tread_error *error, const char *cause);

// A state in this release's layout. Free `memory` with tr_release, whether or not it was read.
typedef struct loaded_state {
    void *memory;
    image state;
    tread_piece **pieces;
} loaded_state;

// These read a record, after its type.
tread_status tr_take_state(const tread_file *file, reader *from, bool check, loaded_state *loaded,
                           tread_error *error);
tread_status tr_take_command(const tread_file *file, reader *from, command *order, any_struct *data,
                             tread_error *error);

#endif
