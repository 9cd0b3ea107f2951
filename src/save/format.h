// The framing of a saved file, which docs/saved-files.md lays out, and the code that writes it.
#ifndef TR_FORMAT_H
#define TR_FORMAT_H

#include "save/image.h"
#include "save/schema.h"
#include "world/command.h"

// The line ending and the control character show a file that was damaged by being treated as text.
#define FILE_MAGIC "TREAD\r\n\x1a"
#define FILE_MAGIC_SIZE 8

enum {
    PIECE_MESH = 0,
    PIECE_HEIGHTFIELD = 1
};

// The log is a keyframe and then, for each tick: commands, a step, more commands, and an end.
typedef enum record_type {
    RECORD_KEYFRAME = 0, // a state that the log has reached by itself
    RECORD_JUMP = 1,     // a state that was restored from elsewhere
    RECORD_COMMAND = 2,
    RECORD_STEP = 3,
    RECORD_END = 4,
    RECORD_END_WITH_HASH = 5
} record_type;

void tr_put_state(writer *log, record_type type, const tread_world *world);
void tr_put_command(writer *log, const command *done);

// `pieces` may hold the same one many times.
tread_status tr_write_file(const writer *log, tread_piece *const *pieces, uint32_t piece_count,
                           tread_buffer *file, tread_error *error);

void tr_put_piece(writer *to, const tread_piece *piece);
// `*stored_hash` is the name that the file's states and commands give it.
tread_status tr_take_piece(reader *from, const tread_allocator *allocator, tread_piece **piece,
                           uint64_t *stored_hash, tread_error *error);

#endif
