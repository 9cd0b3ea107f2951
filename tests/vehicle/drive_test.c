// The engine, the gearbox, differentials, brakes and aids.
#include "support/vehicles.h"

static const double RPM = 2 * M_PI / 60;

static tread_world *new_space(void)
{
    tread_settings settings = default_settings();
    settings.gravity = NO_VECTOR;
    return new_world(&settings);
}

TEST(reverse_stops_at_the_rev_limit)
{
    tread_world *world = new_test_track(60);
    tread_vehicle_tuning tuning = plain_car();
    tuning.gearbox.reverse_ratio = 12 / tuning.gearbox.final_drive;
    tread_id car = spawn_rolling(world, &tuning, 0);
    drive(world, car, .throttle = -1);
    for (int tick = 0; tick < 3600; tick++) {
        run_ticks(world, 1);
        assert_true(speed_of(world, car) <= 18.4);
    }
    assert_int_equal(vehicle_of(world, car).gear, -1);
    assert_near(vehicle_of(world, car).speed, -6000 * RPM / 12 * 0.35, 0.05);
    tread_world_destroy(world);
}

TEST(wheelspin_alone_does_not_shift_up)
{
    tread_world *world = new_test_track(60);
    tread_vehicle_tuning tuning = plain_car();
    tuning.engine.torque_curve[0].torque = 2000;
    tread_id car = spawn_rolling(world, &tuning, 0);
    drive(world, car, .throttle = 1);
    run_seconds(world, 1);
    assert_true(wheel_of(world, car, 2).slip_ratio > 1);
    assert_near(vehicle_of(world, car).rpm, 6000, 30);
    for (int tick = 0; vehicle_of(world, car).gear == 1; tick++) {
        assert_true(tick < 600);
        run_ticks(world, 1);
    }
    assert_near(speed_of(world, car), 0.92 * 6000 * RPM / (3.5 * 3.5) * 0.35, 0.2);
    tread_world_destroy(world);
}

static double stop_from_twenty(uint32_t tick_rate, float throttle,
                               const tread_vehicle_tuning *tuning)
{
    tread_world *world = new_test_track(tick_rate);
    tread_id car = spawn_rolling(world, tuning, 20);
    drive(world, car, .brake = 1, .throttle = throttle);
    double stopped = run_to_a_stop(world, car);
    tread_world_destroy(world);
    return stopped;
}

TEST(the_brake_beats_a_little_throttle)
{
    tread_vehicle_tuning tuning = plain_car();
    assert_true(stop_from_twenty(60, 0.1f, &tuning) <= 1.15 * stop_from_twenty(60, 0, &tuning));
}

TEST(stopping_distance_does_not_depend_on_the_tick_rate)
{
    const uint32_t rates[] = {30, 60, 240};
    tread_vehicle_tuning tuning = plain_car();
    for (int i = 0; i < 3; i++) {
        assert_near(stop_from_twenty(rates[i], 0, &tuning), 20.4, 0.03 * 20.4);
    }
}

TEST(abs_holds_the_peak_of_the_slip_curve)
{
    tread_vehicle_tuning tuning = plain_car();
    tuning.axles[0].tyre.sliding_grip = tuning.axles[1].tyre.sliding_grip = 0.6f;
    assert_near(stop_from_twenty(60, 0, &tuning), 20.4 / 0.6, 0.04 * 34);
    tuning.abs = true;
    assert_near(stop_from_twenty(60, 0, &tuning), 20.4, 0.04 * 20.4);
}

TEST(the_handbrake_locks_its_own_axle_despite_abs)
{
    tread_world *world = new_test_track(60);
    tread_vehicle_tuning tuning = plain_car();
    tuning.abs = true;
    tuning.axles[1].handbrake_torque = 5000;
    tread_id car = spawn_rolling(world, &tuning, 20);
    drive(world, car, .handbrake = 1);
    run_seconds(world, 0.5);
    assert_near(wheel_of(world, car, 2).spin_speed, 0, 0);
    assert_near(wheel_of(world, car, 2).slip_ratio, -1, 1e-6);
    assert_near(wheel_of(world, car, 0).spin_speed * 0.35, speed_of(world, car), 0.1);
    tread_world_destroy(world);
}

TEST(launches_are_the_same_everywhere_and_within_the_grip)
{
    enum {
        SPOTS = 1000
    };
    tread_world *world = new_test_track(60);
    tread_vehicle_tuning tuning = plain_car();
    tuning.engine.torque_curve[0].torque = 2000;
    tuning.axles[0].drive_share = 1;
    tuning.gearbox.center_differential = TREAD_DIFFERENTIAL_LOCKED;
    tread_id shared = add_vehicle_tuning(world, &tuning);
    static tread_id cars[SPOTS];
    for (int i = 0; i < SPOTS; i++) {
        int row = i / 40;
        tread_entity_def def = entity_at(97.3 * (i % 40 - 20), 0, 97.3 * (row - 12));
        def.rotation = tread_quat_from_angles((tread_angles){i % 2 == 0 ? 0 : 1e-6f, 0, 0});
        cars[i] = spawn(world, shared, def);
        drive(world, cars[i], .throttle = 1);
    }
    for (int tick = 1; tick <= 60; tick++) {
        run_ticks(world, 1);
        assert_true(-state_of(world, cars[0]).velocity.z <= GRAVITY * tick / 60 * 1.01);
    }
    double speed = speed_of(world, cars[0]);
    assert_between(speed, 0.95 * GRAVITY, GRAVITY);
    for (int i = 0; i < SPOTS; i++) {
        assert_near(speed_of(world, cars[i]), speed, 0.001 * speed);
    }
    tread_world_destroy(world);
}

TEST(wheels_in_the_air_spin_up_to_the_limit_and_then_stop)
{
    tread_world *world = new_space();
    tread_vehicle_tuning tuning = plain_car();
    tread_id car = spawn_rolling(world, &tuning, 0);
    drive(world, car, .throttle = 1);
    for (int tick = 0; tick < 120; tick++) {
        run_ticks(world, 1);
        assert_true(wheel_of(world, car, 2).spin_speed * 3.5 * 3.5 <= 6000 * RPM * 1.00001);
    }
    double spin = wheel_of(world, car, 2).spin_speed;
    assert_near(spin * 3.5 * 3.5, 6000 * RPM, 1);
    // The chassis takes up the wheels' angular momentum, nose up, and gives it back.
    assert_near(state_of(world, car).spin.x * 1500 * (1 + 4.2 * 4.2) / 12, 2 * 1.5 * spin, 0.5);
    drive(world, car, .brake = 1);
    run_seconds(world, 0.5);
    assert_near(wheel_of(world, car, 2).spin_speed, 0, 0);
    assert_near(length(state_of(world, car).spin), 0, 1e-4);
    tread_world_destroy(world);
}

static double rotational_energy(const tread_world *world, tread_id id, tread_vec3 inertia)
{
    tread_entity_state now = state_of(world, id);
    tread_vec3 spin = tread_rotate(
        (tread_quat){-now.rotation.x, -now.rotation.y, -now.rotation.z, now.rotation.w}, now.spin);
    return dot((tread_vec3){inertia.x * spin.x, inertia.y * spin.y, inertia.z * spin.z}, spin) / 2;
}

TEST(a_tumbling_chassis_gains_no_energy)
{
    tread_world *world = new_space();
    tread_vehicle_tuning tuning = plain_car();
    tuning.inertia = (tread_vec3){2300, 2600, 530};
    tread_entity_def def = entity_at(0, 0, 0);
    def.spin = (tread_vec3){3, 5, 7};
    tread_id car = spawn_vehicle(world, &tuning, def);
    double start = rotational_energy(world, car, tuning.inertia);
    for (int tick = 0; tick < 3600; tick++) {
        run_ticks(world, 1);
        assert_between(rotational_energy(world, car, tuning.inertia) / start, 0.99, 1.01);
    }
    tread_world_destroy(world);
}

// With the engine and the wheels, the car accelerates as a mass of m + (4 Iw + Ie n²) / r².
TEST(torque_follows_the_curve_through_the_gears)
{
    tread_world *world = new_test_track(60);
    tread_vehicle_tuning tuning = plain_car();
    tuning.gearbox.automatic = false;
    tuning.gearbox.efficiency = 0.8f;
    tuning.engine.point_count = 2;
    tuning.engine.torque_curve[0] = (tread_torque_point){1000, 100};
    tuning.engine.torque_curve[1] = (tread_torque_point){5000, 300};
    tread_id car = spawn_rolling(world, &tuning, 15);
    drive(world, car, .throttle = 1, .gear = 0);
    run_seconds(world, 1);
    assert_near(speed_of(world, car), 15, 1e-3);
    assert_near(vehicle_of(world, car).rpm, 6000, 1);

    drive(world, car, .throttle = 1, .gear = 2);
    run_seconds(world, 2);
    double before = speed_of(world, car);
    run_ticks(world, 6);
    const double ratio = 1.75 * 3.5;
    double torque = 100 + (vehicle_of(world, car).rpm - 1000) / 20;
    double expected =
        0.8 * torque * ratio / 0.35 / (1500 + (6 + 0.1 * ratio * ratio) / (0.35 * 0.35));
    assert_near((speed_of(world, car) - before) * 10, expected, 0.01 * expected);
    assert_near(vehicle_of(world, car).rpm * RPM, wheel_of(world, car, 2).spin_speed * ratio, 1);
    assert_int_equal(vehicle_of(world, car).gear, 2);
    tread_world_destroy(world);
}

TEST(an_automatic_brakes_before_it_reverses)
{
    tread_world *world = new_test_track(60);
    tread_vehicle_tuning tuning = plain_car();
    tread_id car = spawn_rolling(world, &tuning, 20);
    drive(world, car, .throttle = -1);
    run_seconds(world, 1.5);
    assert_true(vehicle_of(world, car).gear > 0);
    assert_near(vehicle_of(world, car).speed, 20 - 1.5 * GRAVITY, 0.4);
    run_seconds(world, 2);
    assert_int_equal(vehicle_of(world, car).gear, -1);
    assert_true(vehicle_of(world, car).speed < -3);
    tread_world_destroy(world);
}

static double coasting_deceleration(const tread_vehicle_tuning *tuning, uint32_t material)
{
    tread_world *world = new_world(NULL);
    place_slope(world, 0, material);
    tread_id car = spawn_rolling(world, tuning, 30.2);
    run_seconds(world, 0.3);
    double before = speed_of(world, car);
    run_seconds(world, 0.2);
    double slowing = (before - speed_of(world, car)) / 0.2;
    tread_world_destroy(world);
    return slowing;
}

TEST(drag_rolling_resistance_and_the_engine_slow_a_coasting_car)
{
    const double ratio = 1.75 * 3.5;
    const double mass = 1500 + (6 + 0.1 * ratio * ratio) / (0.35 * 0.35);
    tread_vehicle_tuning tuning = plain_car();
    assert_near(coasting_deceleration(&tuning, 0), 0, 1e-3);
    tuning.drag_area = 1;
    assert_near(coasting_deceleration(&tuning, 0), 1.225 / 2 * 30 * 30 / mass, 0.01);
    tuning = plain_car();
    tuning.axles[0].tyre.rolling_resistance = tuning.axles[1].tyre.rolling_resistance = 0.02f;
    assert_near(coasting_deceleration(&tuning, 0), 0.02 * 1500 * GRAVITY / mass, 0.004);
    assert_near(coasting_deceleration(&tuning, TREAD_MATERIAL_DIRT), 0.06 * 1500 * GRAVITY / mass,
                0.012);
    tuning = plain_car();
    tuning.engine.braking_torque = 50;
    double overrun = (30 / 0.35 * ratio / RPM - 800) / 5200;
    assert_near(coasting_deceleration(&tuning, 0), 50 * overrun * ratio / 0.35 / mass, 0.01);
}

TEST(downforce_loads_the_tyres)
{
    tread_world *world = new_test_track(60);
    tread_vehicle_tuning tuning = plain_car();
    tuning.downforce_area = 3;
    tread_id car = spawn_rolling(world, &tuning, 40);
    run_seconds(world, 3);
    double load = 2 * (wheel_of(world, car, 0).load + wheel_of(world, car, 2).load);
    assert_near(load, 1500 * GRAVITY + 1.225 / 2 * 3 * 40 * 40, 20);
    tread_world_destroy(world);
}

// The forces on two wheels after a second of full throttle, with grip of 0.1 on one side of a line.
static void pull_on_split_grip(const tread_vehicle_tuning *tuning, bool lengthways,
                               double forces[2])
{
    tread_world *world = new_world(NULL);
    tread_placement_def icy = lengthways ? placement_at(-20, -0.5, 0) : placement_at(0, -0.5, 20);
    icy.material = add_material(world, "glaze", 0.1f);
    place_box(world, (tread_vec3){40, 1, 40}, icy);
    place_box(world, (tread_vec3){40, 1, 40}, placement_at(-icy.position.x, -0.5, -icy.position.z));
    tread_id car = spawn_rolling(world, tuning, 0);
    drive(world, car, .throttle = 1);
    run_seconds(world, 0.7);
    assert_int_equal(wheel_of(world, car, 2).material, icy.material);
    forces[0] = -wheel_of(world, car, 2).force.z;
    forces[1] = -wheel_of(world, car, lengthways ? 3 : 1).force.z;
    tread_world_destroy(world);
}

TEST(differentials_send_torque_to_the_wheel_that_grips)
{
    for (int lengthways = 0; lengthways < 2; lengthways++) {
        tread_vehicle_tuning tuning = plain_car();
        tuning.engine.inertia = 0;
        tuning.engine.torque_curve[0].torque = 100;
        tuning.axles[0].drive_share = lengthways ? 0 : 1;
        // Light wheels are done spinning up, which takes torque, before the forces are read.
        tuning.axles[0].wheel_inertia = tuning.axles[1].wheel_inertia = 0.4f;
        uint32_t *differential =
            lengthways ? &tuning.axles[1].differential : &tuning.gearbox.center_differential;
        double forces[3][2];
        for (uint32_t type = 0; type < 3; type++) {
            *differential = type;
            pull_on_split_grip(&tuning, lengthways, forces[type]);
            assert_near(forces[type][0], 0.1 * 1500 * GRAVITY / 4, 60);
        }
        // Open, both get the same torque. Locked, the gripping one gets all that the other cannot
        // use.
        double each_side = 100 * 3.5 * 3.5 / 0.35 / (lengthways ? 1 : 2);
        assert_near(forces[0][1], forces[0][0], 0.1 * forces[0][0]);
        assert_between(forces[1][1], 1.5 * forces[0][1], 0.95 * forces[2][1]);
        assert_near(forces[2][0] + forces[2][1], each_side, 0.05 * each_side);
    }
}

TEST(torque_is_split_between_axles_by_their_shares)
{
    tread_world *world = new_test_track(60);
    tread_vehicle_tuning tuning = plain_car();
    tuning.axles[0].drive_share = 3;
    tuning.axles[0].wheel_inertia = tuning.axles[1].wheel_inertia = 0.01f;
    tread_id car = spawn_rolling(world, &tuning, 5);
    drive(world, car, .throttle = 0.5f);
    run_seconds(world, 2);
    assert_near(wheel_of(world, car, 0).force.z / wheel_of(world, car, 2).force.z, 3, 0.03);
    tread_world_destroy(world);
}

TEST(traction_control_stops_wheelspin_and_launches_faster)
{
    double speeds[2];
    for (int on = 0; on < 2; on++) {
        tread_world *world = new_test_track(60);
        tread_vehicle_tuning tuning = plain_car();
        tuning.engine.torque_curve[0].torque = 2000;
        tuning.axles[1].tyre.sliding_grip = 0.6f;
        tuning.traction_control = (tread_bool)on;
        tread_id car = spawn_rolling(world, &tuning, 0);
        drive(world, car, .throttle = 1);
        run_seconds(world, 1.5);
        assert_true(on ? wheel_of(world, car, 2).slip_ratio < 0.1
                       : wheel_of(world, car, 2).slip_ratio > 1);
        speeds[on] = speed_of(world, car);
        tread_world_destroy(world);
    }
    assert_true(speeds[1] > 1.3 * speeds[0]);
}

TEST(air_control_turns_the_chassis_only_in_the_air)
{
    tread_vehicle_tuning tuning = plain_car();
    tuning.inertia = (tread_vec3){1000, 1000, 1000};
    tuning.air_control = 500;
    tread_world *world = new_test_track(60);
    tread_id flying = spawn_vehicle(world, &tuning, entity_at(20, 50, 0));
    tread_id standing = spawn_vehicle(world, &tuning, entity_at(0, 0, 0));
    drive(world, flying, .air_pitch = 1, .air_roll = 0.5f, .steer = 0.25f);
    drive(world, standing, .air_pitch = 1, .air_roll = 0.5f);
    run_seconds(world, 0.5);
    tread_angles angles = angles_of(world, flying);
    assert_near(angles.pitch, 0.0625, 0.002);
    assert_near(angles.roll, 0.0312, 0.002);
    assert_near(angles.heading, 0.0156, 0.002);
    assert_near(angles_of(world, standing).pitch, 0, 1e-5);
    tread_world_destroy(world);
}

TEST(fuel_burns_with_the_work_done_and_can_be_refilled)
{
    tread_world *world = new_test_track(60);
    tread_vehicle_tuning tuning = plain_car();
    tuning.uses_fuel = true;
    tuning.fuel_capacity = 0.02f;
    tuning.engine.inertia = 0;
    tread_id car = spawn_rolling(world, &tuning, 0);
    run_seconds(world, 1);
    assert_near(vehicle_of(world, car).fuel, 0.02f, 0);
    drive(world, car, .throttle = 0.5f);
    size_t emptied = 0;
    for (int tick = 0; tick < 900; tick++) {
        run_ticks(world, 1);
        emptied += count_events(world, TREAD_EVENT_OUT_OF_FUEL, NULL);
    }
    // 0.02 litres at 0.1 L/MJ is 200 kJ, all but a little slip of which is now motion.
    double speed = speed_of(world, car);
    assert_int_equal(emptied, 1);
    assert_near((1500 + 6 / (0.35 * 0.35)) * speed * speed / 2, 200000, 6000);

    assert_ok(tread_vehicle_set_fuel(world, car, 100, &error));
    assert_near(vehicle_of(world, car).fuel, 0.02f, 0);
    run_seconds(world, 2);
    assert_true(speed_of(world, car) > speed + 1);
    tread_world_destroy(world);
}

// The engine's 190 kW or so, less losses, over the weight's pull and the rolling resistance, is the
// most that it can do. Steps between gears cost some of that, and hunting among them would cost
// most.
TEST(an_automatic_does_not_hunt_on_a_climb)
{
    for (int degrees = 5; degrees <= 25; degrees += 5) {
        tread_world *world = new_world(NULL);
        place_slope(world, degrees, TREAD_MATERIAL_PAVEMENT);
        tread_vehicle_tuning tuning = vehicle_preset("truck");
        tread_entity_def def = entity_at(0, 0, 0);
        def.rotation = turned(0, degrees, 0);
        tread_id truck = spawn_vehicle(world, &tuning, def);
        drive(world, truck, .throttle = 1);
        int32_t gear = 1;
        for (int tick = 0; tick < 20 * 60; tick++) {
            run_ticks(world, 1);
            assert_true(vehicle_of(world, truck).gear >= gear);
            gear = vehicle_of(world, truck).gear;
        }
        double most = 0.9 * 195000 / (15570 * GRAVITY * (sin(RADIANS(degrees)) + 0.015));
        assert_between(speed_of(world, truck), degrees < 15 ? 0.6 * most : 2.4, most);
        tread_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reverse_stops_at_the_rev_limit),
        cmocka_unit_test(wheelspin_alone_does_not_shift_up),
        cmocka_unit_test(the_brake_beats_a_little_throttle),
        cmocka_unit_test(stopping_distance_does_not_depend_on_the_tick_rate),
        cmocka_unit_test(abs_holds_the_peak_of_the_slip_curve),
        cmocka_unit_test(the_handbrake_locks_its_own_axle_despite_abs),
        cmocka_unit_test(launches_are_the_same_everywhere_and_within_the_grip),
        cmocka_unit_test(wheels_in_the_air_spin_up_to_the_limit_and_then_stop),
        cmocka_unit_test(a_tumbling_chassis_gains_no_energy),
        cmocka_unit_test(torque_follows_the_curve_through_the_gears),
        cmocka_unit_test(an_automatic_brakes_before_it_reverses),
        cmocka_unit_test(drag_rolling_resistance_and_the_engine_slow_a_coasting_car),
        cmocka_unit_test(downforce_loads_the_tyres),
        cmocka_unit_test(differentials_send_torque_to_the_wheel_that_grips),
        cmocka_unit_test(torque_is_split_between_axles_by_their_shares),
        cmocka_unit_test(traction_control_stops_wheelspin_and_launches_faster),
        cmocka_unit_test(air_control_turns_the_chassis_only_in_the_air),
        cmocka_unit_test(fuel_burns_with_the_work_done_and_can_be_refilled),
        cmocka_unit_test(an_automatic_does_not_hunt_on_a_climb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
