// tread run, replay and pack.
#include "program.h"

TEST(run_prints_its_result_and_nothing_else)
{
    put_text("s.yaml", SCENARIO);
    hash_from("run s.yaml");
    assert_string_equal(complained, "");
    assert_near(printed_number("ticks"), 120, 0);
    assert_near(printed_number("entities"), 5, 0);
    assert_near(printed_number("threads"), 1, 0);
    assert_true(printed_number("step_seconds") > 0);
    char hash[32];
    snprintf(hash, sizeof hash, "%.16s", printed_text("hash"));
    assert_int_equal(tread("run s.yaml"), 0);
    assert_contains(printed, hash);
    assert_null(strchr(printed, '{'));
}

TEST(lanes_threads_outputs_and_rollback_leave_the_hash_alone)
{
    put_text("s.yaml", SCENARIO);
    uint64_t expected = hash_from("run s.yaml");
    for (tread_lanes lanes = TREAD_LANES_SCALAR; tread_lanes_name(lanes) != NULL; lanes++) {
        char line[128];
        snprintf(line, sizeof line, "run s.yaml --lanes %s", tread_lanes_name(lanes));
        if (tread_lanes_available(lanes)) {
            assert_int_equal(hash_from(line), expected);
            assert_string_equal(printed_text("lanes"), tread_lanes_name(lanes));
        }
    }
    assert_int_equal(hash_from("run s.yaml --threads 2"), expected);
    assert_near(printed_number("threads"), 2, 0);
    assert_int_equal(hash_from("run s.yaml --check-rollback 7 --trace t.csv --record r.tread"),
                     expected);
    assert_int_equal(hash_from("run r.tread --check-rollback 3"), expected);
    assert_int_not_equal(hash_from("run s.yaml --duration 1"), expected);
    assert_near(printed_number("ticks"), 60, 0);
}

TEST(the_trace_of_a_falling_ball_follows_gravity)
{
    put_text("s.yaml", "tread: 1\nduration: 1\ngravity: 4\nentities:\n- {name: ball, preset: ball, "
                       "set: {linear_damping: 0}, position: [0, 9, 0], heading_deg: -30}\n");
    for (size_t every = 1; every <= 7; every += 6) {
        hash_from(every == 1 ? "run s.yaml --trace t.csv" : "run s.yaml --trace t.csv --every 7");
        size_t count = 0;
        trace_row *rows = read_trace("t.csv", "ball", &count);
        assert_int_equal(count, 60 / every + 1);
        for (size_t i = 0; i < count; i++) {
            double time = (double)(i * every) / 60;
            assert_near(rows[i].tick, i * every, 0);
            assert_near(rows[i].time, time, 1e-6);
            assert_near(rows[i].vy, -4 * time, 1e-4);
            // A first-order step is off by g t dt / 2 at most.
            assert_near(rows[i].y, 9 - 2 * time * time, 2 * time / 60 + 1e-4);
            assert_near(rows[i].heading, 330, 1e-3);
        }
        free(rows);
    }
}

TEST(a_replay_confirms_every_tick_and_gives_the_same_trace)
{
    put_text("s.yaml", SCENARIO);
    uint64_t expected = hash_from("run s.yaml --trace run.csv --record R.TREAD");
    assert_int_equal(remove("s.yaml"), 0);
    assert_int_equal(hash_from("replay R.TREAD --trace replay.csv --lanes scalar --threads 2"),
                     expected);
    assert_string_equal(complained, "");
    assert_near(printed_number("checked_ticks"), 120, 0);
    assert_near(printed_number("entities"), 5, 0);
    char *trace = get_bytes("run.csv", NULL);
    assert_file_is("replay.csv", trace);
    free(trace);
    assert_int_equal(rename("R.TREAD", "nameless"), 0);
    assert_int_equal(hash_from("replay nameless"), expected);
}

TEST(a_packed_file_stands_alone_and_gives_the_scenarios_hash)
{
    put_text("s.yaml", SCENARIO);
    uint64_t expected = hash_from("run s.yaml"), longer = hash_from("run s.yaml --duration 3");
    assert_int_equal(tread("pack s.yaml -o p.tread --json"), 0);
    assert_near(printed_number("ticks"), 120, 0);
    assert_int_equal(tread("pack s.yaml --output long.tread --duration 3"), 0);
    assert_int_equal(remove("s.yaml"), 0);
    assert_int_equal(hash_from("run p.tread --record r.tread"), expected);
    assert_int_equal(hash_from("run p.tread --duration 3"), longer);
    assert_int_equal(hash_from("run long.tread"), longer);
    assert_int_equal(hash_from("replay r.tread"), expected);
    assert_near(printed_number("checked_ticks"), 120, 0);
    assert_int_equal(hash_from("replay p.tread"), expected);
    assert_contains(complained, "holds no hashes");
    assert_refused("pack p.tread -o q.tread", 2, "packed already");
}

TEST(a_cut_recording_is_bad_input)
{
    put_text("s.yaml", SCENARIO);
    hash_from("run s.yaml --record r.tread");
    size_t size = 0;
    char *bytes = get_bytes("r.tread", &size);
    put_bytes("r.tread", bytes, size - 9);
    free(bytes);
    assert_refused("replay r.tread", 2, "r.tread: ");
}

TEST(dropped_contacts_are_reported)
{
    char text[4096];
    char *end = stpcpy(text, "tread: 1\nduration: 0.1\ncontacts_per_body: 8\nentities:\n");
    for (int i = 0; i < 90; i++) {
        end += sprintf(end, "- {type: prop, position: [0, 0.%03d, 0]}\n", i);
    }
    put_text("s.yaml", text);
    hash_from("run s.yaml");
    assert_true(printed_number("dropped_contacts") > 0);
    assert_contains(complained, "contacts for want of room");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(run_prints_its_result_and_nothing_else),
        IN_FOLDER(lanes_threads_outputs_and_rollback_leave_the_hash_alone),
        IN_FOLDER(the_trace_of_a_falling_ball_follows_gravity),
        IN_FOLDER(a_replay_confirms_every_tick_and_gives_the_same_trace),
        IN_FOLDER(a_packed_file_stands_alone_and_gives_the_scenarios_hash),
        IN_FOLDER(a_cut_recording_is_bad_input),
        IN_FOLDER(dropped_contacts_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
