#include "base/error.h"
#include "base/memory.h"
#include "save/image.h"

#include <tread/snapshot.h>

#include <string.h>

struct tread_snapshot {
    tread_allocator allocator;
    unsigned char *bytes;
    uint64_t size, capacity;
    tread_piece **pieces; // one reference for each placement
    uint32_t piece_count, piece_capacity;
};

tread_status tread_snapshot_create(const tread_allocator *allocator, tread_snapshot **snapshot,
                                   tread_error *error)
{
    REQUIRE(snapshot, error);
    tread_allocator own = tr_allocator(allocator);
    tread_snapshot *made = tr_allocate_zeroed(&own, sizeof *made);
    if (made == NULL) {
        return tr_fail_memory(error);
    }
    made->allocator = own;
    *snapshot = made;
    return TREAD_OK;
}

void tread_snapshot_destroy(tread_snapshot *snapshot)
{
    if (snapshot != NULL) {
        tr_assign_pieces(snapshot->pieces, snapshot->piece_count, NULL, 0);
        tr_release(snapshot->pieces);
        tr_release(snapshot->bytes);
        tr_release(snapshot);
    }
}

static bool reserve(tread_snapshot *snapshot, uint64_t size, uint32_t piece_count)
{
    if (size > snapshot->capacity) {
        // Contacts come and go, so some slack saves growing again on the next tick.
        uint64_t capacity = size + size / 4;
        void *bytes =
            tr_reallocate(&snapshot->allocator, snapshot->bytes, snapshot->size, capacity);
        if (bytes == NULL) {
            return false;
        }
        snapshot->bytes = bytes;
        snapshot->capacity = capacity;
    }
    if (piece_count > snapshot->piece_capacity) {
        uint32_t capacity = tr_grown_capacity(snapshot->piece_capacity, piece_count);
        tread_piece **pieces =
            tr_reallocate(&snapshot->allocator, snapshot->pieces,
                          sizeof *pieces * snapshot->piece_count, sizeof *pieces * capacity);
        if (pieces == NULL) {
            return false;
        }
        snapshot->pieces = pieces;
        snapshot->piece_capacity = capacity;
    }
    return true;
}

tread_status tread_snapshot_take(tread_snapshot *snapshot, const tread_world *world,
                                 tread_error *error)
{
    REQUIRE(snapshot, error);
    REQUIRE(world, error);
    image state = tr_image_of(world);
    uint64_t size = tr_image_size(&state);
    uint32_t piece_count = state.counts[TABLE_PLACEMENTS];
    if (!reserve(snapshot, size, piece_count)) {
        return tr_fail_memory(error);
    }
    tr_image_write(&state, snapshot->bytes);
    snapshot->size = size;
    tr_assign_pieces(snapshot->pieces, snapshot->piece_count, world_pieces(world), piece_count);
    snapshot->piece_count = piece_count;
    return TREAD_OK;
}

const void *tread_snapshot_bytes(const tread_snapshot *snapshot, size_t *size)
{
    if (size != NULL) {
        *size = snapshot != NULL ? (size_t)snapshot->size : 0;
    }
    return snapshot != NULL ? snapshot->bytes : NULL;
}

tread_status tread_world_restore(tread_world *world, const tread_snapshot *snapshot,
                                 tread_error *error)
{
    REQUIRE(snapshot, error);
    if (snapshot->size == 0) {
        return tr_fail_field(error, "snapshot", "is empty: take it before restoring it");
    }
    image state;
    TRY(tr_image_read(snapshot->bytes, (size_t)snapshot->size, &state, error));
    return tr_image_restore(world, &state, snapshot->pieces, error);
}

static tread_status restore_checked(tread_world *world, const image *state,
                                    tread_piece *const *pieces, size_t piece_count,
                                    tread_error *error)
{
    TRY(tr_image_check(state, &world->allocator, error));
    size_t placed = world->tables[TABLE_PLACEMENTS].count;
    uint64_t total = (uint64_t)placed + piece_count + state->counts[TABLE_PLACEMENTS];
    tread_piece **known =
        piece_count <= UINT32_MAX ? tr_allocate(&world->allocator, total * sizeof *known) : NULL;
    if (known == NULL) {
        return tr_fail_memory(error);
    }
    for (size_t i = 0; i < placed + piece_count; i++) {
        known[i] = i < placed ? world_pieces(world)[i] : pieces[i - placed];
    }
    tread_piece **found = known + placed + piece_count;
    tread_status status =
        tr_image_find_pieces(state, known, placed + piece_count, &world->allocator, found, error);
    status = status == TREAD_OK ? tr_image_restore(world, state, found, error) : status;
    tr_release(known);
    return status;
}

tread_status tread_world_restore_bytes(tread_world *world, const void *bytes, size_t size,
                                       tread_piece *const *pieces, size_t piece_count,
                                       tread_error *error)
{
    REQUIRE(world, error);
    REQUIRE(bytes, error);
    // A copy is aligned, and cannot change between being checked and being used.
    void *copy = tr_allocate(&world->allocator, size);
    if (copy == NULL) {
        return tr_fail_memory(error);
    }
    memcpy(copy, bytes, size);
    image state;
    tread_status status = tr_image_read(copy, size, &state, error);
    if (status == TREAD_OK) {
        status = restore_checked(world, &state, pieces, pieces != NULL ? piece_count : 0, error);
    }
    tr_release(copy);
    return status;
}
