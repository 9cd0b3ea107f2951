// Snapshots: copies of a world's state, for rollback.
//
// A snapshot holds everything that can affect a later tick, spawns, removals and tunings included.
// Its bytes are the same on every platform, but only within one release: to store a world, see
// save.h.
#ifndef TREAD_SNAPSHOT_H
#define TREAD_SNAPSHOT_H

#include <tread/piece.h>
#include <tread/world.h>

typedef struct tread_snapshot tread_snapshot;

TREAD_API tread_status tread_snapshot_create(const tread_allocator *allocator,
                                             tread_snapshot **snapshot, tread_error *error);
TREAD_API void tread_snapshot_destroy(tread_snapshot *snapshot);

// Replaces what the snapshot holds, and allocates only when the state has outgrown it. It keeps
// the level's pieces alive without copying them.
TREAD_API tread_status tread_snapshot_take(tread_snapshot *snapshot, const tread_world *world,
                                           tread_error *error);

// Makes any world, a fresh one too, the same as the one that the snapshot was taken of.
TREAD_API tread_status tread_world_restore(tread_world *world, const tread_snapshot *snapshot,
                                           tread_error *error);

// The state, to send to a peer. The bytes belong to the snapshot, until its next take.
TREAD_API const void *tread_snapshot_bytes(const tread_snapshot *snapshot, size_t *size);

// Restores from bytes that may come from anywhere: all are checked before the world is touched.
// They name pieces by hash, so each must be placed in this world now, or be among `pieces`.
TREAD_API tread_status tread_world_restore_bytes(tread_world *world, const void *bytes, size_t size,
                                                 tread_piece *const *pieces, size_t piece_count,
                                                 tread_error *error);

typedef struct tread_difference {
    tread_id entity;            // 0 when the field belongs to the world
    char name[TREAD_NAME_SIZE]; // the entity's, if it has one
    char field[128];            // such as "vehicle.wheels[2].spin_speed"
    char first[32], second[32]; // the two values, as text
} tread_difference;

// Returns whether two worlds differ, and names the first field that does.
TREAD_API bool tread_world_compare(const tread_world *first, const tread_world *second,
                                   tread_difference *difference);

#endif
