// Recordings that the simulation does not reproduce.
#include "program.h"

// No public call makes a wrong recording, so these tests alter a right one and seal it again with
// the core's own checksum.
uint64_t tr_hash(uint64_t seed, const void *bytes, size_t size);

// Records a drive to r.tread, and changes the first four bytes there that match.
static void record_and_alter(const void *from, const void *to)
{
    put_text("s.yaml", "tread: 1\nduration: 7\nlevel: [{box: [400, 1, 400]}]\nentities:\n"
                       "- {name: car, type: vehicle, inputs: [{at: 1, throttle: 0.7654321}]}\n");
    hash_from("run s.yaml --record r.tread");
    size_t size = 0, offset = 0;
    char *bytes = get_bytes("r.tread", &size);
    size_t sealed = size - sizeof(uint64_t);
    while (offset < sealed && memcmp(bytes + offset, from, 4) != 0) {
        offset++;
    }
    assert_true(offset < sealed);
    memcpy(bytes + offset, to, 4);
    uint64_t checksum = tr_hash(0, bytes, sealed);
    memcpy(bytes + sealed, &checksum, sizeof checksum);
    put_bytes("r.tread", bytes, size);
    free(bytes);
}

TEST(replay_names_the_first_tick_and_then_the_entity_and_field)
{
    record_and_alter(&(float){0.7654321f}, &(float){0.25f});
    put_text("t.csv", "old trace");
    assert_refused("replay r.tread --trace t.csv --json", 1,
                   "r.tread: tick 61 is the first that differs");
    assert_contains(complained, "at the next keyframe, tick 300, ");
    assert_contains(complained, " of vehicle \"car\" is ");
    assert_file_is("t.csv", "old trace");
}

TEST(another_simulation_version_plays_unchecked)
{
    // The simulation's version follows the format's, so these bytes span the two.
    const unsigned char now[4] = {0, 0, TREAD_SIMULATION_VERSION, 0};
    const unsigned char later[4] = {0, 0, TREAD_SIMULATION_VERSION + 1, 0};
    record_and_alter(now, later);
    hash_from("replay r.tread");
    assert_contains(complained, "cannot be checked");
    assert_near(printed_number("ticks"), 420, 0);
    assert_near(printed_number("checked_ticks"), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(replay_names_the_first_tick_and_then_the_entity_and_field),
        IN_FOLDER(another_simulation_version_plays_unchecked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
