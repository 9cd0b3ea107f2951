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

static tread_id spawn_flipped(tread_world *world, tread_entity_def def, double roll)
{
    tread_vehicle_tuning tuning = plain_car();
    tuning.flip_recovery = true;
    def.rotation = turned(0, 0, roll);
    return spawn_vehicle(world, &tuning, def);
}

TEST(a_vehicle_righted_on_a_moving_deck_stays_on_it)
{
    tread_world *world = new_world(NULL);
    tread_placement_def train = placement_at(0, -0.5, 0);
    train.velocity.z = -20;
    tread_id deck = place_box(world, (tread_vec3){4, 1, 10}, train);
    tread_entity_def def = entity_at(0, 1.35, 0);
    def.velocity = train.velocity;
    tread_id car = spawn_flipped(world, def, 180);
    drive(world, car, .brake = 1);
    assert_true(run_until(world, TREAD_EVENT_RIGHTED, 300) > 0);
    run_seconds(world, 2);
    assert_near(state_of(world, car).position.z, state_of(world, deck).position.z, 0.1);
    tread_world_destroy(world);
}

TEST(a_vehicle_on_its_side_in_an_alley_goes_back_to_a_safe_place)
{
    tread_world *world = new_floor_world(NULL);
    place_box(world, (tread_vec3){1, 4, 10}, placement_at(-0.55, 2, -20));
    place_box(world, (tread_vec3){1, 4, 10}, placement_at(1.9, 2, -20));
    tread_id car = spawn_flipped(world, entity_at(0, 0, 0), 0);
    run_seconds(world, 3);
    assert_ok(tread_entity_set_pose(world, car, (tread_pose){{-0.05, 0.9, -20}, turned(0, 0, 90)},
                                    &error));
    assert_true(run_until(world, TREAD_EVENT_RIGHTED, 300) > 0);
    assert_near(distance(state_of(world, car).position, (tread_position){0, 0, 0}), 0, 0.01);
    tread_world_destroy(world);
}

TEST(a_vehicle_dropped_from_a_height_lands)
{
    tread_world *world = new_floor_world(NULL);
    tread_vehicle_tuning tuning = vehicle_preset("buggy");
    tread_id car = spawn_vehicle(world, &tuning, entity_at(0, 200, 0));
    assert_int_equal(run_until(world, TREAD_EVENT_RETURNED, 900), 0);
    assert_near(state_of(world, car).position.y, 0, 0.01);
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flipped_vehicle_is_righted_after_its_delay),
        cmocka_unit_test(a_somersault_is_not_a_flip),
        cmocka_unit_test(a_vehicle_that_falls_returns_to_a_safe_place),
        cmocka_unit_test(a_vehicle_righted_on_a_moving_deck_stays_on_it),
        cmocka_unit_test(a_vehicle_on_its_side_in_an_alley_goes_back_to_a_safe_place),
        cmocka_unit_test(a_vehicle_dropped_from_a_height_lands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
