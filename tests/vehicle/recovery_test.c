// Righting after a flip, and returning after a fall.
#include "support/vehicles.h"

// Returns the tick of the first such event, or 0.
static int run_until(tread_world *world, tread_event_type type, int ticks)
{
    for (int tick = 1; tick <= ticks; tick++) {
        run_ticks(world, 1);
        if (count_events(world, type, NULL) > 0) {
            return tick;
        }
    }
    return 0;
}

TEST(a_flipped_vehicle_is_righted_after_its_delay)
{
    const double rolls[] = {180, 90, -90};
    const double heights[] = {1.35, 0.9, 0.9};
    for (int run = 0; run < 6; run++) {
        tread_world *world = new_floor_world(NULL);
        tread_vehicle_tuning tuning = plain_car();
        tuning.flip_recovery = run < 3;
        tuning.flip_delay = 3;
        tread_entity_def def = entity_at(5, heights[run % 3], 0);
        def.rotation = turned(70, 0, rolls[run % 3]);
        tread_id car = spawn_vehicle(world, &tuning, def);
        int tick = run_until(world, TREAD_EVENT_RIGHTED, 600);
        run_seconds(world, 3);
        if (tuning.flip_recovery) {
            assert_near(tick, 180, 3);
            assert_near(uprightness(world, car), 1, 1e-4);
            assert_near(IN_DEGREES(angles_of(world, car).heading), 70, 0.5);
            assert_near(distance(state_of(world, car).position, (tread_position){5, 0, 0}), 0, 0.6);
        } else {
            assert_int_equal(tick, 0);
            assert_true(uprightness(world, car) < 0.1);
        }
        assert_true(state_of(world, car).asleep);
        tread_world_destroy(world);
    }
}

TEST(a_somersault_is_not_a_flip)
{
    tread_world *world = new_floor_world(NULL);
    tread_vehicle_tuning tuning = vehicle_preset("buggy");
    tuning.flip_delay = 0.1f;
    tread_entity_def def = entity_at(0, 100, 0);
    def.rotation = turned(0, 0, 180);
    spawn_vehicle(world, &tuning, def);
    assert_int_equal(run_until(world, TREAD_EVENT_RIGHTED, 240), 0);
    tread_world_destroy(world);
}

TEST(a_vehicle_that_falls_returns_to_a_safe_place)
{
    for (int on = 0; on < 2; on++) {
        tread_world *world = new_world(NULL);
        place_box(world, (tread_vec3){20, 1, 100}, placement_at(0, -0.5, -40));
        tread_vehicle_tuning tuning = plain_car();
        tuning.fall_recovery = (tread_bool)on;
        tuning.fall_delay = 2;
        tread_id car = spawn_rolling(world, &tuning, 15);
        int tick = run_until(world, TREAD_EVENT_RETURNED, 900);
        if (on) {
            // It is over the edge after 6.1 s, and was safe between one and two seconds before.
            assert_near(tick / 60.0, 8.1, 0.2);
            run_seconds(world, 2);
            assert_between(state_of(world, car).position.z, -90 + 15, -90 + 2 * 15 + 2);
            assert_near(state_of(world, car).position.y, 0, 0.001);
            assert_near(speed_of(world, car), 0, 0.01);
        } else {
            assert_int_equal(tick, 0);
            assert_true(state_of(world, car).position.y < -300);
        }
        tread_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flipped_vehicle_is_righted_after_its_delay),
        cmocka_unit_test(a_somersault_is_not_a_flip),
        cmocka_unit_test(a_vehicle_that_falls_returns_to_a_safe_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
