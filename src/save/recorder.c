// Records a world by listening to its journal.
#include "base/error.h"
#include "base/memory.h"
#include "save/format.h"
#include "step/engine.h"

#include <tread/save.h>

#include <string.h>

// The start of a tick, to which a rollback can cut the log.
typedef struct log_mark {
    uint64_t tick, hash;
    size_t offset;
    bool has_keyframe;
} log_mark;

struct tread_recorder {
    journal ears; // first, so that the journal's address is the recorder's
    tread_world *world;
    uint32_t keyframe_interval;
    bool is_script;
    writer log;
    writer marks;      // log_mark
    writer pieces;     // a reference to each that the log may name
    writer game_bytes; // as the log last left them
};

static tread_piece **piece_list(const tread_recorder *recorder, uint32_t *count)
{
    *count = (uint32_t)(recorder->pieces.size / sizeof(tread_piece *));
    return (tread_piece **)(void *)recorder->pieces.bytes;
}

static void keep_piece(tread_recorder *recorder, tread_piece *piece)
{
    tread_piece **entry = tr_put_space(&recorder->pieces, sizeof *entry);
    if (entry != NULL) {
        *entry = piece;
        tread_piece_retain(piece);
    }
}

// NULL if there is none.
static log_mark *last_mark(const tread_recorder *recorder)
{
    const writer *marks = &recorder->marks;
    return marks->size > 0 ? (log_mark *)(void *)(marks->bytes + marks->size) - 1 : NULL;
}

static void add_mark(tread_recorder *recorder, uint64_t hash, bool has_keyframe)
{
    log_mark here = {tread_world_tick(recorder->world), hash, recorder->log.size, has_keyframe};
    tr_put_bytes(&recorder->marks, &here, sizeof here);
}

static void copy_game_bytes(tread_recorder *recorder)
{
    const table *words = &recorder->world->tables[TABLE_GAME_BYTES];
    recorder->game_bytes.size = 0;
    tr_put_bytes(&recorder->game_bytes, words->rows, (uint64_t)words->count * words->stride);
}

static void put_whole_state(tread_recorder *recorder, record_type type)
{
    const tread_world *world = recorder->world;
    tr_put_state(&recorder->log, type, world);
    for (uint32_t i = 0; i < world->tables[TABLE_PLACEMENTS].count; i++) {
        keep_piece(recorder, world_pieces(world)[i]);
    }
}

// Each run of changed bytes becomes a command.
static void note_game_bytes(tread_recorder *recorder)
{
    // Runs that are nearer than the size of a command are cheaper as one.
    const size_t joining_gap = 8;
    const unsigned char *now = recorder->world->tables[TABLE_GAME_BYTES].rows;
    unsigned char *before = recorder->game_bytes.bytes;
    size_t size = recorder->game_bytes.size;
    if (size == 0 || memcmp(now, before, size) == 0) {
        return;
    }
    for (size_t start = 0; start < size; start++) {
        if (now[start] == before[start]) {
            continue;
        }
        size_t end = start + 1;
        for (size_t i = end; i < size && i < end + joining_gap; i++) {
            end = now[i] != before[i] ? i + 1 : end;
        }
        tr_put_command(&recorder->log, &(command){.type = &tr_write_game_bytes,
                                                  .data = &(index_data){(uint32_t)start},
                                                  .bytes = now + start,
                                                  .byte_count = end - start});
        memcpy(before + start, now + start, end - start);
    }
}

static void hear_command(journal *self, const command *done)
{
    tread_recorder *recorder = (tread_recorder *)self;
    // The game's bytes are recorded by what changes in them, however that came about.
    if (done->type != &tr_write_game_bytes) {
        tr_put_command(&recorder->log, done);
    }
    if (done->piece != NULL) {
        keep_piece(recorder, done->piece);
    }
}

static void hear_tick_start(journal *self)
{
    tread_recorder *recorder = (tread_recorder *)self;
    note_game_bytes(recorder);
    tr_put_number(&recorder->log, RECORD_STEP);
}

static void hear_tick_end(journal *self)
{
    tread_recorder *recorder = (tread_recorder *)self;
    if (recorder->is_script) {
        tr_put_number(&recorder->log, RECORD_END);
        return;
    }
    note_game_bytes(recorder);
    uint64_t hash = tread_world_hash(recorder->world);
    tr_put_number(&recorder->log, RECORD_END_WITH_HASH);
    tr_put_bytes(&recorder->log, &hash, sizeof hash);
    uint32_t interval = recorder->keyframe_interval;
    bool is_due = interval > 0 && tread_world_tick(recorder->world) % interval == 0;
    if (is_due) {
        tr_put_state(&recorder->log, RECORD_KEYFRAME, recorder->world);
    }
    add_mark(recorder, hash, is_due);
}

// A state that the log has been through needs only a cut. Any other is written out whole.
static void hear_restore(journal *self)
{
    tread_recorder *recorder = (tread_recorder *)self;
    uint64_t tick = tread_world_tick(recorder->world);
    uint64_t hash = tread_world_hash(recorder->world);
    while (last_mark(recorder) != NULL && last_mark(recorder)->tick > tick) {
        recorder->marks.size -= sizeof(log_mark);
    }
    const log_mark *last = last_mark(recorder);
    recorder->log.size = last != NULL ? last->offset : 0;
    recorder->is_script = false;
    if (last == NULL) {
        put_whole_state(recorder, RECORD_KEYFRAME);
        add_mark(recorder, hash, true);
    } else if (last->hash != hash) {
        put_whole_state(recorder, RECORD_JUMP);
    }
    copy_game_bytes(recorder);
}

static void hear_world_end(journal *self)
{
    tread_recorder *recorder = (tread_recorder *)self;
    recorder->world->journal = NULL;
    recorder->world = NULL;
}

static bool has_failed(const tread_recorder *recorder)
{
    return recorder->log.failed || recorder->marks.failed || recorder->pieces.failed ||
           recorder->game_bytes.failed;
}

tread_status tread_recorder_create(tread_world *world, uint32_t keyframe_interval,
                                   tread_recorder **recorder, tread_error *error)
{
    TRY(tr_check_idle(world, error));
    REQUIRE(recorder, error);
    if (world->journal != NULL) {
        return tr_fail(error, TREAD_BUSY, "this world has a recorder already");
    }
    tread_recorder *made = tr_allocate(&world->allocator, sizeof *made);
    if (made == NULL) {
        return tr_fail_memory(error);
    }
    const writer empty = {.allocator = world->allocator};
    *made = (tread_recorder){
        .ears = {hear_command, hear_tick_start, hear_tick_end, hear_restore, hear_world_end},
        .world = world,
        .keyframe_interval = keyframe_interval,
        .log = empty,
        .marks = empty,
        .pieces = empty,
        .game_bytes = empty};
    world->journal = &made->ears;
    hear_restore(&made->ears);
    if (has_failed(made)) {
        tread_recorder_destroy(made);
        return tr_fail_memory(error);
    }
    *recorder = made;
    return TREAD_OK;
}

void tread_recorder_destroy(tread_recorder *recorder)
{
    if (recorder == NULL) {
        return;
    }
    if (recorder->world != NULL) {
        hear_world_end(&recorder->ears);
    }
    uint32_t count;
    tread_piece **pieces = piece_list(recorder, &count);
    tr_assign_pieces(pieces, count, NULL, 0);
    tr_release(recorder->log.bytes);
    tr_release(recorder->marks.bytes);
    tr_release(recorder->pieces.bytes);
    tr_release(recorder->game_bytes.bytes);
    tr_release(recorder);
}

tread_status tread_recorder_skip_tick(tread_recorder *recorder, tread_error *error)
{
    REQUIRE(recorder, error);
    TRY(tr_check_idle(recorder->world, error));
    recorder->is_script = true;
    hear_tick_start(&recorder->ears);
    hear_tick_end(&recorder->ears);
    return has_failed(recorder) ? tr_fail_memory(error) : TREAD_OK;
}

size_t tread_recorder_size(const tread_recorder *recorder)
{
    return recorder != NULL ? recorder->log.size : 0;
}

tread_status tread_recorder_save(tread_recorder *recorder, tread_buffer *file, tread_error *error)
{
    REQUIRE(recorder, error);
    REQUIRE(file, error);
    if (recorder->world != NULL) {
        TRY(tr_check_idle(recorder->world, error));
        note_game_bytes(recorder);
    }
    if (has_failed(recorder)) {
        return tr_fail(error, TREAD_NO_MEMORY, "memory ran out while recording");
    }
    // The last keyframe is only for this file: the recording goes on without it.
    size_t size = recorder->log.size;
    const log_mark *last = last_mark(recorder);
    if (recorder->world != NULL && last != NULL && last->offset == size && !last->has_keyframe) {
        tr_put_state(&recorder->log, RECORD_KEYFRAME, recorder->world);
    }
    uint32_t count;
    tread_piece **pieces = piece_list(recorder, &count);
    tread_status status = tr_write_file(&recorder->log, pieces, count, file, error);
    recorder->log.size = size;
    recorder->log.failed = false;
    return status;
}
