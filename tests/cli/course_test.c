// The runner of examples/course.yaml, which goes through every mode of traversal.
#include "program.h"

#include "support/chance.h"

#include <math.h>

static const char *const HOLDS[] = {"ladder", "tightrope", "monkey_bars", "wall", "mantle", "rope",
                                    "ledge",  "mantle",    "pole",        "rail", NULL};

static bool is_hold(const trace_row *row)
{
    return strcmp(row->mode, "walk") != 0 && strcmp(row->mode, "air") != 0;
}

static void assert_finishes(const char *arguments)
{
    hash_from(arguments);
    assert_string_equal(complained, "");
    size_t count = 0, next = 0;
    trace_row *rows = read_trace("t.csv", "runner", &count);
    for (size_t i = 1; i < count; i++) {
        if (is_hold(&rows[i]) && strcmp(rows[i].mode, rows[i - 1].mode) != 0) {
            if (HOLDS[next] == NULL || strcmp(rows[i].mode, HOLDS[next]) != 0) {
                fail_msg("%s: hold %zu is %s, at %g s", arguments, next, rows[i].mode,
                         rows[i].time);
            }
            next++;
        }
    }
    assert_null(HOLDS[next]);
    // It stands in the trigger named Finish.
    assert_near(rows[count - 1].x, 12, 2);
    assert_near(rows[count - 1].z, 6, 2);
    assert_string_equal(rows[count - 1].mode, "walk");
    free(rows);
}

TEST(it_finishes_under_rollback_and_from_a_recording_and_a_pack)
{
    uint64_t hash = hash_from("run $examples/course.yaml");
    assert_finishes("run $examples/course.yaml --trace t.csv --check-rollback 8 --record r.tread");
    assert_int_equal(hash_from("replay r.tread"), hash);
    assert_int_equal(tread("pack $examples/course.yaml -o p.tread"), 0);
    assert_int_equal(hash_from("run p.tread"), hash);
    assert_int_equal(tread("inspect p.tread --json"), 0);
    assert_near(printed_number("features"), 6, 0);
    assert_contains(printed, "{\"ladder\": 1, \"tightrope\": 1, \"monkey_bars\": 1, \"rope\": 1, "
                             "\"pole\": 1, \"rail\": 1}");
}

static double speed_of(const trace_row *row)
{
    return hypot(hypot(row->vx, row->vy), row->vz);
}

TEST(no_tick_moves_or_turns_it_further_than_its_speed_allows)
{
    tread_character_tuning tuning;
    assert_ok(tread_tuning_init(TREAD_KIND_CHARACTER, "standard", &tuning, sizeof tuning, &error));
    const double tick = 1.0 / 60, rounding = 1e-4;
    hash_from("run $examples/course.yaml --trace t.csv");
    size_t count = 0;
    trace_row *rows = read_trace("t.csv", "runner", &count);
    for (const trace_row *row = rows + 1; row < rows + count; row++) {
        const trace_row *last = row - 1;
        double moved = hypot(hypot(row->x - last->x, row->y - last->y), row->z - last->z);
        // Gravity adds to a fall that ends within the tick. A hold may draw it in at `ease_speed`.
        double allowed = fmax(speed_of(last), speed_of(row)) + 9.81 * tick;
        allowed = is_hold(row) ? fmax(allowed, tuning.traversal.ease_speed) : allowed;
        double turned = fabs(remainder(row->heading - last->heading, 360)) * atan(1) / 45;
        if (moved > allowed * tick + rounding ||
            turned > tuning.traversal.turn_speed * tick + rounding) {
            fail_msg("from %s to %s at %g s it moves %g m at %g m/s, and turns %g rad", last->mode,
                     row->mode, row->time, moved, allowed, turned);
        }
    }
    free(rows);
}

// Writes the course at a tick rate, with each input up to `slack` (s) early or late.
static void write_variant(int tick_rate, double slack, chance *dice)
{
    char *text = get_bytes(TREAD_SOURCE_DIR "/examples/course.yaml", NULL);
    FILE *file = fopen("s.yaml", "w");
    if (file == NULL) {
        abort();
    }
    char *rest = text;
    for (char *cue = strstr(rest, "{at: "); cue != NULL; cue = strstr(rest, "{at: ")) {
        fprintf(file, "%.*s{at: ", (int)(cue - rest), rest);
        fprintf(file, "%.3f", strtod(cue + 5, &rest) + any_between(dice, -slack, slack));
    }
    fprintf(file, "%stick_rate: %d\n", rest, tick_rate);
    assert_int_equal(fclose(file), 0);
    free(text);
}

TEST(its_timing_has_slack_at_any_tick_rate)
{
    const int rates[] = {30, 60, 100, 144};
    chance dice = {1};
    for (int i = 0; i < 24; i++) {
        write_variant(rates[i % 4], 0.1, &dice);
        assert_finishes("run s.yaml --trace t.csv");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(it_finishes_under_rollback_and_from_a_recording_and_a_pack),
        IN_FOLDER(no_tick_moves_or_turns_it_further_than_its_speed_allows),
        IN_FOLDER(its_timing_has_slack_at_any_tick_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
