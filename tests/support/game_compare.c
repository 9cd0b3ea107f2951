#include "support/game.h"

tread_snapshot *snapshot_of(const tread_world *world)
{
    tread_snapshot *snapshot = NULL;
    assert_ok(tread_snapshot_create(NULL, &snapshot, &error));
    assert_ok(tread_snapshot_take(snapshot, world, &error));
    return snapshot;
}

void assert_sound(tread_world *world)
{
    uint64_t hash = tread_world_hash(world);
    tread_snapshot *snapshot = snapshot_of(world);
    size_t size = 0;
    const void *bytes = tread_snapshot_bytes(snapshot, &size);
    assert_ok(tread_world_restore_bytes(world, bytes, size, NULL, 0, &error));
    assert_int_equal(tread_world_hash(world), hash);
    tread_snapshot_destroy(snapshot);
}

void assert_same_worlds(const tread_world *first, const tread_world *second)
{
    tread_difference found;
    if (tread_world_hash(first) != tread_world_hash(second) &&
        tread_world_compare(first, second, &found)) {
        fail_msg("tick %llu, \"%s\": %s is %s and %s", (unsigned long long)tread_world_tick(first),
                 found.name, found.field, found.first, found.second);
    }
    assert_int_equal(tread_world_hash(first), tread_world_hash(second));
}

// FNV-1a.
static uint64_t digest(uint64_t sum, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        sum = (sum ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3u;
    }
    return sum;
}

// Threads call this, so it asserts nothing: the statuses go into the digest.
uint64_t query_digest(const tread_world *world)
{
    tread_filter filter = {sizeof filter, TREAD_ALL_LAYERS, .triggers = true, .humans = true};
    tread_shape ball = tread_shape_sphere(1.5f);
    uint64_t sum = 0;
    for (int i = 0; i < 12; i++) {
        tread_ray ray = {{2 * i - 12, 6, 10 - i}, {0.3f, -0.3f, -(float)i / 5}, 80};
        tread_hit hits[2] = {{0}};
        tread_id ids[16] = {0};
        size_t count = 0;
        sum += tread_cast_ray(world, &ray, NULL, &hits[0], NULL);
        sum += tread_cast_shape(world, &ball, NO_TURN, &ray, NULL, &hits[1], NULL);
        tread_pose pose = {hits[0].point, NO_TURN};
        sum += tread_overlap_shape(world, &ball, pose, &filter, ids, 16, &count, NULL);
        sum = digest(digest(sum, hits, sizeof hits), ids, sizeof ids);
    }
    return sum;
}

uint64_t event_digest(const tread_world *world)
{
    size_t count = 0;
    const tread_event *events = tread_world_events(world, &count);
    return digest(count, events, count * sizeof *events);
}
