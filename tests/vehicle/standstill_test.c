// Vehicles that should not move: on slopes, with the steering working, and asleep.
#include "support/vehicles.h"

// `facing` is from straight uphill.
static tread_id park_on_slope(tread_world *world, const tread_vehicle_tuning *tuning, double slope,
                              double facing)
{
    tread_quat tilt = turned(0, slope, 0);
    tread_quat turn = turned(facing, 0, 0);
    tread_entity_def def = entity_at(0, 0, 0);
    def.rotation = (tread_quat){tilt.x * turn.w, tilt.w * turn.y, tilt.x * turn.y, tilt.w * turn.w};
    tread_id id = spawn_vehicle(world, tuning, def);
    drive(world, id, .brake = 1);
    return id;
}

static tread_world *new_sleepless_world(void)
{
    tread_settings settings = default_settings();
    settings.sleep = false;
    return new_world(&settings);
}

TEST(braked_vehicles_do_not_creep_on_slopes)
{
    const tread_vehicle_tuning vehicles[] = {plain_car(), plain_truck()};
    const double slopes[] = {2, 15, 25};
    const double facings[] = {0, 180, 90};
    for (int run = 0; run < 18; run++) {
        tread_world *world = new_sleepless_world();
        place_slope(world, slopes[run % 3], TREAD_MATERIAL_PAVEMENT);
        tread_id id =
            park_on_slope(world, &vehicles[run / 9], slopes[run % 3], facings[run / 3 % 3]);
        run_seconds(world, 3);
        tread_position settled = state_of(world, id).position;
        run_seconds(world, 57);
        assert_near(distance(state_of(world, id).position, settled), 0, 0.001);
        tread_world_destroy(world);
    }
}

TEST(a_braked_vehicle_slides_where_grip_is_too_low)
{
    const tread_vehicle_tuning vehicles[] = {plain_car(), plain_truck()};
    const double expected = GRAVITY * (sin(RADIANS(15)) - 0.2 * cos(RADIANS(15)));
    for (int run = 0; run < 6; run++) {
        tread_world *world = new_sleepless_world();
        place_slope(world, 15, add_material(world, "slush", 0.2f));
        tread_id id = park_on_slope(world, &vehicles[run % 2], 15, 90 * (run % 3));
        run_seconds(world, 3);
        double before = speed_of(world, id);
        run_seconds(world, 5);
        assert_near((speed_of(world, id) - before) / 5, expected, 0.1 * expected);
        tread_world_destroy(world);
    }
}

// Moving the centre of mass and one axle's track by 5 mm takes away every symmetry.
TEST(steering_at_a_standstill_moves_nothing)
{
    tread_world *world = new_test_track(60);
    tread_vehicle_tuning tuning = plain_car();
    tuning.center_of_mass.x = 0.005f;
    tuning.axles[0].track += 0.005f;
    tread_id car = spawn_rolling(world, &tuning, 5);
    drive(world, car, .brake = 1);
    run_seconds(world, 4);
    double heading = IN_DEGREES(angles_of(world, car).heading);
    double widest = 0;
    for (int tick = 0; tick < 30 * 60; tick++) {
        drive(world, car, .brake = 1, .steer = tick % 120 < 60 ? 1 : -1);
        run_ticks(world, 1);
        assert_near(speed_of(world, car), 0, 0.001);
        for (uint32_t i = 0; i < 4; i++) {
            assert_near(wheel_of(world, car, i).spin_speed, 0, 0.001);
        }
        assert_near(remainder(IN_DEGREES(angles_of(world, car).heading) - heading, 360), 0, 0.05);
        widest = fmax(widest, wheel_of(world, car, 1).steer_angle);
    }
    assert_near(widest, tuning.axles[0].lock, 1e-5);
    tread_world_destroy(world);
}

TEST(a_braked_vehicle_holds_its_place_on_moving_ground)
{
    tread_world *world = new_sleepless_world();
    tread_placement_def def = placement_at(0, -0.5, 0);
    def.velocity = (tread_vec3){4, 0.5f, -3};
    def.spin.y = RADIANS(30);
    tread_id deck = place_box(world, (tread_vec3){30, 1, 30}, def);
    tread_vehicle_tuning tuning = plain_car();
    tread_id car = spawn_vehicle(world, &tuning, entity_at(5, 0, 0));
    drive(world, car, .brake = 1);
    run_seconds(world, 6);
    // Three whole turns of the deck later, it must be at the same place on it.
    tread_position before = state_of(world, car).position;
    tread_position deck_before = state_of(world, deck).position;
    run_seconds(world, 36);
    tread_position deck_after = state_of(world, deck).position;
    tread_position expected = {before.x + deck_after.x - deck_before.x,
                               before.y + deck_after.y - deck_before.y,
                               before.z + deck_after.z - deck_before.z};
    assert_near(distance(state_of(world, car).position, expected), 0, 0.005);
    assert_near(vehicle_of(world, car).speed, 0, 0.01);
    tread_world_destroy(world);
}

TEST(a_parked_vehicle_wakes_on_the_tick_that_anything_would_move_it)
{
    for (int cause = 0; cause < 5; cause++) {
        tread_world *world = new_world(NULL);
        double slope = cause == 2 ? 5 : 0;
        tread_id ground = place_slope(world, slope, TREAD_MATERIAL_PAVEMENT);
        tread_vehicle_tuning tuning = plain_car();
        tread_id car = park_on_slope(world, &tuning, slope, 0);
        drive(world, car, .brake = cause >= 2);
        run_seconds(world, 30);
        assert_true(state_of(world, car).asleep);

        if (cause < 3) {
            drive(world, car, .steer = cause == 0, .throttle = cause == 1 ? 0.02f : 0);
        } else if (cause == 3) {
            assert_ok(tread_entity_set_velocity(world, ground, (tread_vec3){0.1f, 0, 0}, NO_VECTOR,
                                                &error));
        } else {
            assert_ok(tread_entity_remove(world, ground, &error));
        }
        run_ticks(world, 1);
        assert_false(state_of(world, car).asleep);
        assert_true(cause == 0 ? wheel_of(world, car, 0).steer_angle > 0
                               : speed_of(world, car) > 0);
        run_seconds(world, 5);
        assert_true(cause == 0 ? state_of(world, car).asleep : speed_of(world, car) > 0.05);
        tread_world_destroy(world);
    }
}

TEST(a_vehicle_never_sleeps_with_throttle_on_or_wheels_spinning)
{
    tread_world *world = new_floor_world(NULL);
    tread_vehicle_tuning tuning = plain_car();
    tread_id held = spawn_vehicle(world, &tuning, entity_at(0, 0, 0));
    drive(world, held, .throttle = 0.02f, .brake = 1);
    tread_entity_def on_roof = entity_at(20, 1.35, 0);
    on_roof.rotation = turned(0, 0, 180);
    tread_id spinning = spawn_vehicle(world, &tuning, on_roof);
    drive(world, spinning, .throttle = 0.1f);
    run_seconds(world, 1);
    drive(world, spinning, .throttle = 0);
    for (int tick = 0; tick < 600; tick++) {
        run_ticks(world, 1);
        assert_int_equal(stats_of(world).awake_bodies, 2);
    }
    assert_true(wheel_of(world, spinning, 2).spin_speed > 1);
    tread_world_destroy(world);
}

TEST(a_braked_car_on_a_braked_truck_moves_neither)
{
    for (int car_first = 0; car_first < 2; car_first++) {
        tread_world *world = new_test_track(60);
        tread_vehicle_tuning car_tuning = plain_car();
        tread_vehicle_tuning truck_tuning = plain_truck();
        tread_id car = car_first ? spawn_vehicle(world, &car_tuning, entity_at(0.1, 2.8, 1.5)) : 0;
        tread_id truck = spawn_vehicle(world, &truck_tuning, entity_at(0, 0, 0));
        car = car_first ? car : spawn_vehicle(world, &car_tuning, entity_at(0.1, 2.8, 1.5));
        drive(world, car, .brake = 1);
        drive(world, truck, .brake = 1);
        run_seconds(world, 10);
        tread_position car_before = state_of(world, car).position;
        tread_position truck_before = state_of(world, truck).position;
        run_seconds(world, 30);
        assert_true(wheel_of(world, car, 0).ground == truck);
        assert_near(distance(state_of(world, car).position, car_before), 0, 0.001);
        assert_near(distance(state_of(world, truck).position, truck_before), 0, 0.001);
        tread_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(braked_vehicles_do_not_creep_on_slopes),
        cmocka_unit_test(a_braked_vehicle_slides_where_grip_is_too_low),
        cmocka_unit_test(steering_at_a_standstill_moves_nothing),
        cmocka_unit_test(a_braked_vehicle_holds_its_place_on_moving_ground),
        cmocka_unit_test(a_parked_vehicle_wakes_on_the_tick_that_anything_would_move_it),
        cmocka_unit_test(a_vehicle_never_sleeps_with_throttle_on_or_wheels_spinning),
        cmocka_unit_test(a_braked_car_on_a_braked_truck_moves_neither),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
