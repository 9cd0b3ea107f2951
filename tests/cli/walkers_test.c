// Walkers through the program: tuning files, scenarios, traces and replays.
#include "program.h"

static const char MARCH[] =
    "tread: 1\nduration: 10\n"
    "level: [{box: [199, 1, 199], position: [0, -0.5, 0]}]\n"
    "entities:\n"
    "- {name: mech, type: walker, preset: mine.yaml, position: [0, 0], heading_deg: 90,\n"
    "   inputs: [{forward: 1}, {at: 3, park: yes}, {at: 6, park: no, forward: 0},\n"
    "            {at: 8, heading_deg: 0, dead_zone_deg: 80}]}\n";

TEST(a_described_walker_walks_parks_and_turns_in_the_trace)
{
    describe_and_write("describe walker", MARCH);
    assert_contains(printed, "steepest_slope_deg: 30");
    hash_from("run s.yaml --trace t.csv");
    assert_string_equal(complained, "");
    size_t count = 0;
    trace_row *rows = read_trace("t.csv", "mech", &count);
    assert_int_equal(count, 601);
    assert_near(rows[180].vx, 4.5, 0.01);
    assert_near(rows[480].heading, 90, 0.01);
    assert_near(rows[480].x, 4.5 * 4.5 / (2 * 1.5) + 4.5 * 4.5 / (2 * 3), 0.02);
    assert_near(rows[600].heading, 80, 0.5);
    free(rows);
    char *trace = get_bytes("t.csv", &count);
    assert_contains(trace, ",1,walk\n181,");
    assert_contains(trace, ",1,parked\n182,");
    free(trace);
}

TEST(every_preset_records_replays_packs_and_rolls_back)
{
    const char *const lines[] = {"describe walker biped", "describe walker quad",
                                 "describe walker hexapod"};
    for (int i = 0; i < 3; i++) {
        describe_and_write(lines[i], MARCH);
        uint64_t hash = hash_from("run s.yaml --record r.tread --report r.html --check-rollback 8");
        assert_int_equal(hash_from("replay r.tread"), hash);
        assert_int_equal(tread("pack s.yaml -o p.tread"), 0);
        assert_int_equal(hash_from("run p.tread"), hash);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_described_walker_walks_parks_and_turns_in_the_trace),
        IN_FOLDER(every_preset_records_replays_packs_and_rolls_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
