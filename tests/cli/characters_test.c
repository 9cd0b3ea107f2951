// Characters through the program: tuning files, traces, reports and replays.
#include "program.h"

static const char JUMPER[] =
    "tread: 1\nduration: 3\n"
    "level: [{box: [99, 1, 99], position: [0, -0.5, 0]}]\n"
    "entities:\n"
    "- {name: jumper, preset: mine.yaml, position: [0, 0], heading_deg: 90,\n"
    "   inputs: [{forward: 1}, {at: 1, jump: yes}]}\n";

TEST(a_described_character_runs_and_jumps_in_the_trace)
{
    describe_and_write("describe character", JUMPER);
    assert_contains(printed, "slope_limit_deg: 45");
    hash_from("run s.yaml --trace t.csv");
    assert_string_equal(complained, "");
    size_t count = 0;
    trace_row *rows = read_trace("t.csv", "jumper", &count);
    assert_int_equal(count, 181);
    for (size_t i = 30; i < count; i++) {
        double flown = rows[i].time - 1, height = 4.5 * flown - 9.81 / 2 * flown * flown;
        bool flies = flown > 0 && height > 0;
        assert_near(rows[i].y, flies ? height : 0, 0.005);
        assert_near(rows[i].vx, 6, 1e-3);
        assert_near(rows[i].heading, 90, 1e-3);
        assert_true((rows[i].grounded == 0) == flies || (flies && height < 0.02));
    }
    free(rows);
    char *trace = get_bytes("t.csv", &count);
    assert_contains(trace, ",1,walk\n61,");
    assert_contains(trace, ",0,air\n62,");
    free(trace);
}

TEST(every_preset_records_replays_packs_rolls_back_and_reports)
{
    const char *const lines[] = {"describe character standard", "describe character classic",
                                 "describe character smooth"};
    for (int i = 0; i < 3; i++) {
        describe_and_write(lines[i], JUMPER);
        uint64_t hash = hash_from("run s.yaml --record r.tread --report r.html --check-rollback 8");
        assert_int_equal(hash_from("replay r.tread"), hash);
        assert_int_equal(tread("pack s.yaml -o p.tread"), 0);
        assert_int_equal(hash_from("run p.tread"), hash);
        size_t size = 0;
        char *page = get_bytes("r.html", &size);
        assert_contains(page, "jumper");
        free(page);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_described_character_runs_and_jumps_in_the_trace),
        IN_FOLDER(every_preset_records_replays_packs_rolls_back_and_reports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
