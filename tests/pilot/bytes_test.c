// A pilot that comes from outside, in a snapshot or an export, and has been tampered with.
#include "support/game.h"
#include "trip.h"

#include <string.h>

// A pilot's row lies within so many bytes before and after the start of its journey.
enum {
    BEFORE_JOURNEY = 8,
    AFTER_JOURNEY = 160
};

typedef struct parcel {
    tread_world *world;
    tread_id id;
    bool is_export;
    unsigned char bytes[32768];
    size_t size;
    size_t journey_at;
} parcel;

// Caught as it backs out from the wall, when every part of its row is in use.
static void pack(parcel *own, const traveller *who, bool is_export)
{
    own->world = new_walled_trip(who, &own->id);
    own->is_export = is_export;
    for (int tick = 0; count_events(own->world, TREAD_EVENT_STALLED, NULL) == 0; tick++) {
        assert_true(tick < 900);
        run_ticks(own->world, 1);
    }
    if (is_export) {
        assert_ok(tread_entity_export(own->world, own->id, own->bytes, sizeof own->bytes,
                                      &own->size, &error));
    } else {
        tread_snapshot *snapshot = snapshot_of(own->world);
        const void *bytes = tread_snapshot_bytes(snapshot, &own->size);
        assert_true(own->size <= sizeof own->bytes);
        memcpy(own->bytes, bytes, own->size);
        tread_snapshot_destroy(snapshot);
    }
    tread_journey journey = journey_of(own->world, own->id);
    const unsigned char *sought = (const unsigned char *)&journey;
    own->journey_at = 0;
    while (memcmp(own->bytes + own->journey_at, sought, sizeof journey) != 0) {
        own->journey_at += 4;
        assert_true(own->journey_at + AFTER_JOURNEY <= own->size);
    }
}

// What is refused must leave the world as it was.
static tread_status deliver(parcel *own, size_t at, uint32_t word)
{
    uint64_t hash = tread_world_hash(own->world);
    uint32_t original;
    memcpy(&original, own->bytes + at, sizeof original);
    memcpy(own->bytes + at, &word, sizeof word);
    tread_status status =
        own->is_export
            ? tread_entity_import(own->world, own->id, own->bytes, own->size, &error)
            : tread_world_restore_bytes(own->world, own->bytes, own->size, NULL, 0, &error);
    memcpy(own->bytes + at, &original, sizeof original);
    assert_true(status == TREAD_OK || tread_world_hash(own->world) == hash);
    return status;
}

TEST(each_altered_word_is_refused_or_leaves_a_sound_world)
{
    static parcel own;
    for (int i = 0; i < 6; i++) {
        pack(&own, ONE_OF_EACH[i % 3], i >= 3);
        size_t outcomes[2] = {0};
        for (size_t at = own.journey_at - BEFORE_JOURNEY; at < own.journey_at + AFTER_JOURNEY;
             at += 4) {
            uint32_t word;
            memcpy(&word, own.bytes + at, sizeof word);
            // The next number, the other sign, a float 65,536 times off, NaN, 0, 1.0 and 100,000.0.
            const uint32_t changes[] = {word ^ 1, word ^ 0x80000000, word ^ 0x08000000, 0xffffffff,
                                        0,        0x3f800000,        0x47c35000};
            for (size_t j = 0; j < sizeof changes / sizeof *changes; j++) {
                bool is_taken = deliver(&own, at, changes[j]) == TREAD_OK;
                outcomes[is_taken]++;
                for (int round = 0; round < 2 && is_taken; round++) {
                    run_ticks(own.world, 1 + 11 * round);
                    assert_sound(own.world);
                    assert_int_equal(journey_of(own.world, own.id).size, sizeof(tread_journey));
                }
            }
        }
        assert_true(outcomes[false] > 50 && outcomes[true] > 50);
        tread_world_destroy(own.world);
    }
}

TEST(a_point_or_a_route_that_does_not_exist_is_named)
{
    static parcel own;
    for (int i = 0; i < 2; i++) {
        pack(&own, SEDAN, i == 1);
        tread_status status = own.is_export ? TREAD_NOT_FOUND : TREAD_BAD_DATA;
        const char *cause = own.is_export ? "a route that this world lacks" : "does not exist";
        assert_fails(deliver(&own, own.journey_at + offsetof(tread_journey, point), 1), status,
                     cause);
        // The slot of the car itself, and one that is far beyond the last.
        const size_t route_at = own.journey_at + offsetof(tread_journey, route);
        assert_fails(deliver(&own, route_at, (uint32_t)own.id), status, cause);
        assert_fails(deliver(&own, route_at, 0xffffff), status, cause);
        tread_world_destroy(own.world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_altered_word_is_refused_or_leaves_a_sound_world),
        cmocka_unit_test(a_point_or_a_route_that_does_not_exist_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
