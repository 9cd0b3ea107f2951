// Humans in scenarios.
#include "program.h"

#include <math.h>
#include <stdlib.h>

TEST(a_human_keeps_its_direction_of_movement_apart_from_its_facing)
{
    put_text("s.yaml", "tread: 1\ntick_rate: 1\nduration: 30\nlevel:\n"
                       "- {box: [40, 1, 40], position: [0, -0.5, 0]}\n"
                       "entities:\n- name: guard\n  type: human\n  heading_deg: 45\n  inputs:\n"
                       "  - {at: 0, speed: 1, move_heading_deg: 90}\n"
                       "  - {at: 4, use_move_heading: no, heading_deg: 180}\n"
                       "  - {at: 28, posture: Kneeling}\n");
    uint64_t hash = hash_from("run s.yaml --trace t.csv --record r.tread --check-rollback 3");
    assert_contains(printed, "\"stalls\": {\"drop\": 1}");
    assert_int_equal(hash_from("replay r.tread"), hash);
    size_t count = 0;
    trace_row *rows = read_trace("t.csv", "guard", &count);
    assert_int_equal(count, 31);
    assert_near(rows[4].x, 4, 1e-4);
    assert_near(rows[4].heading, 45, 1e-3);
    assert_string_equal(rows[4].mode, "walking");
    assert_near(rows[30].z, 19.75, 1e-3);
    assert_string_equal(rows[30].mode, "kneeling");
    free(rows);
}

TEST(a_crowd_is_scattered_named_and_packed)
{
    put_text("s.yaml", "tread: 1\nduration: 1\nlevel: [{hills: [100, 4, 100]}]\nentities:\n"
                       "- {name: crowd, type: human, count: 2000, area: [[-40, -40], [40, 40]],\n"
                       "   inputs: [{at: 0, speed: 1.4}]}\n");
    uint64_t hash = hash_from("run s.yaml --trace t.csv --every 60");
    assert_near(printed_number("entities"), 2000, 0);
    size_t count = 0;
    trace_row *rows = read_trace("t.csv", "crowd.1999", &count);
    assert_int_equal(count, 2);
    assert_near(rows[0].z - rows[1].z, 1.4, 1e-4);
    free(rows);
    assert_int_equal(tread("pack s.yaml -o p.tread"), 0);
    assert_int_equal(hash_from("run p.tread"), hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_human_keeps_its_direction_of_movement_apart_from_its_facing),
        IN_FOLDER(a_crowd_is_scattered_named_and_packed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
