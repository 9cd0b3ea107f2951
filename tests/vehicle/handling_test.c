// The presets and the plain vehicles against theory, and at their limits.
#include "support/vehicles.h"

static const double SEDAN_WHEELBASE = 1.1562 + 1.4227;

TEST(the_sedan_carries_its_published_axle_loads)
{
    tread_world *world = new_test_track(60);
    tread_vehicle_tuning tuning = vehicle_preset("sedan");
    tread_id car = spawn_rolling(world, &tuning, 0);
    run_seconds(world, 2);
    assert_near(2 * wheel_of(world, car, 0).load, 5917, 2);
    assert_near(2 * wheel_of(world, car, 3).load, 4808, 2);
    tread_world_destroy(world);
}

TEST(the_sedan_is_neutral)
{
    const uint32_t rates[] = {20, 60, 144};
    for (int i = 0; i < 3; i++) {
        tread_world *world = new_test_track(rates[i]);
        tread_vehicle_tuning tuning = vehicle_preset("sedan");
        tread_id car = spawn_rolling(world, &tuning, 20);
        cruise(world, car, 20.1, 0.02 / 1.066, 8);
        assert_near(speed_of(world, car), 20, 0.1);
        assert_near(yaw_rate(world, car), 0.155, 0.05 * 0.155);
        tread_world_destroy(world);
    }
}

// With a stiffness of c times the load, Wf/Cf - Wr/Cr is 1/cf - 1/cr.
TEST(a_softer_front_tyre_understeers_by_the_textbook_gradient)
{
    const double gradient = 1 / 12.0 - 1 / 21.92;
    for (int speed = 10; speed <= 30; speed += 10) {
        tread_world *world = new_test_track(60);
        tread_vehicle_tuning tuning = vehicle_preset("sedan");
        tuning.axles[0].tyre.stiffness_sideways = 12;
        // The formula has static loads, and drag would shift some to the rear.
        tuning.drag_area = 0;
        tread_id car = spawn_rolling(world, &tuning, speed);
        cruise(world, car, speed, 0.015 / 1.066, 10);
        double v = speed_of(world, car);
        double yaw = yaw_rate(world, car);
        assert_near(SEDAN_WHEELBASE * yaw / v + gradient * v * yaw / GRAVITY, 0.015, 0.05 * 0.015);
        tread_world_destroy(world);
    }
}

static double braking_distance(tread_vehicle_tuning tuning, double speed)
{
    tread_world *world = new_test_track(60);
    tuning.abs = true;
    tuning.drag_area = 0;
    tread_id id = spawn_rolling(world, &tuning, speed);
    drive(world, id, .brake = 1);
    double stopped = run_to_a_stop(world, id);
    tread_world_destroy(world);
    return stopped;
}

TEST(the_sedan_stops_from_a_hundred_as_its_grip_allows)
{
    assert_near(braking_distance(vehicle_preset("sedan"), 100 / 3.6), 33.5, 0.05 * 33.5);
}

TEST(the_truck_needs_bigger_brakes_to_use_its_grip)
{
    tread_vehicle_tuning truck = vehicle_preset("truck");
    assert_true(braking_distance(truck, 60 / 3.6) > 1.1 * 17.7);
    for (int i = 0; i < 4; i++) {
        truck.axles[i].brake_torque = 20000;
    }
    assert_near(braking_distance(truck, 60 / 3.6), 17.7, 0.05 * 17.7);
}

static tread_id reach_top_speed(tread_world *world, const tread_vehicle_tuning *tuning,
                                double seconds)
{
    place_box(world, (tread_vec3){4000, 2, 20000}, placement_at(0, -1, -9000));
    tread_id id = spawn_rolling(world, tuning, 0);
    drive(world, id, .throttle = 1);
    run_seconds(world, seconds);
    return id;
}

TEST(the_sedan_reaches_its_published_top_speed)
{
    tread_world *world = new_world(NULL);
    tread_vehicle_tuning tuning = vehicle_preset("sedan");
    assert_near(speed_of(world, reach_top_speed(world, &tuning, 180)), 50.8, 0.01 * 50.8);
    tread_world_destroy(world);
}

static double sideslip_degrees(const tread_world *world, tread_id id)
{
    tread_entity_state now = state_of(world, id);
    return IN_DEGREES(asin(dot(now.velocity, tread_rotate(now.rotation, (tread_vec3){1, 0, 0})) /
                           length(now.velocity)));
}

// Held, flicked from side to side, and with the throttle lifted or the brake on in the turn.
TEST(buggy_and_tank_take_full_steering_at_any_speed)
{
    for (int run = 0; run < 2 * 4 * 4; run++) {
        tread_world *world = new_world(NULL);
        tread_vehicle_tuning tuning = vehicle_preset(run % 2 == 0 ? "buggy" : "tank");
        const double run_ups[] = {1.5, 3, 6, 40};
        tread_id id = reach_top_speed(world, &tuning, run_ups[run / 2 % 4]);
        int style = run / 8;
        double turned_most = 0;
        for (int tick = 0; tick < 600 && speed_of(world, id) > 6; tick++) {
            drive(world, id, .steer = style == 1 && tick % 120 >= 60 ? -1 : 1,
                  .throttle = style < 2 || tick < 90, .brake = style == 3 && tick >= 90);
            run_ticks(world, 1);
            assert_true(uprightness(world, id) > cos(RADIANS(10)));
            assert_near(sideslip_degrees(world, id), 0, 20);
            turned_most = fmax(turned_most, yaw_rate(world, id) * speed_of(world, id));
        }
        assert_true(turned_most > 0.5 * GRAVITY);
        tread_world_destroy(world);
    }
}

static double turning_radius(const tread_vehicle_tuning *tuning)
{
    tread_world *world = new_test_track(60);
    tread_id id = spawn_rolling(world, tuning, 1);
    cruise(world, id, 1, 1, 10);
    double radius = speed_of(world, id) / yaw_rate(world, id);
    tread_world_destroy(world);
    return radius;
}

TEST(the_tank_turns_tighter_with_its_rear_steering)
{
    tread_vehicle_tuning tank = vehicle_preset("tank");
    double with = turning_radius(&tank);
    tank.axles[2].steer_factor = tank.axles[3].steer_factor = 0;
    assert_between(with, 4, 0.8 * turning_radius(&tank));
}

typedef struct limit_run {
    double most_acceleration; // in g
    double at_lift;           // in g, when all the inner wheels lifted; 0 if they never did
    double least_upright;
} limit_run;

// Steers to hold a circle of 30 m while the speed rises slowly.
static limit_run run_circle(const tread_vehicle_tuning *tuning, double wheelbase)
{
    tread_world *world = new_test_track(60);
    tread_id id = spawn_rolling(world, tuning, 8);
    limit_run seen = {0, 0, 1};
    double steer = wheelbase / 30 / tuning->axles[0].lock;
    for (int tick = 0; tick < 120 * 60 && seen.at_lift == 0; tick++) {
        double speed = speed_of(world, id);
        steer = fmin(fmax(steer + 0.2 * (1 / 30.0 - yaw_rate(world, id) / speed), -1), 1);
        cruise(world, id, 8 + tick / 600.0, steer, 1 / 60.0);
        double sideways = 0;
        double inner_load = 0;
        for (uint32_t i = 0; i < 2 * tuning->axle_count; i++) {
            tread_wheel_state wheel = wheel_of(world, id, i);
            tread_vec3 heading = state_of(world, id).velocity;
            sideways += (wheel.force.z * heading.x - wheel.force.x * heading.z) / speed;
            inner_load += i % 2 * wheel.load;
        }
        sideways /= tuning->mass * GRAVITY;
        seen.most_acceleration = fmax(seen.most_acceleration, sideways);
        seen.at_lift = inner_load == 0 ? sideways : 0;
        seen.least_upright = fmin(seen.least_upright, uprightness(world, id));
    }
    tread_world_destroy(world);
    return seen;
}

// As rigid bodies they would tip at 1.45 g and 0.79 g.
TEST(the_car_slides_and_the_truck_tips)
{
    tread_vehicle_tuning car = plain_car();
    limit_run sliding = run_circle(&car, 2.7);
    assert_near(sliding.at_lift, 0, 0);
    assert_between(sliding.most_acceleration, 0.85, 1.02);
    assert_true(sliding.least_upright > cos(RADIANS(10)));

    tread_vehicle_tuning truck = plain_truck();
    assert_between(run_circle(&truck, 4.65).at_lift, 0.6, 0.79);
}

TEST(a_vehicle_drives_the_same_far_out_and_on_every_ground)
{
    tread_position ends[4];
    for (int run = 0; run < 4; run++) {
        double x = run == 1 ? 1e6 : 0;
        tread_world *world = new_world(NULL);
        if (run == 2) {
            place_piece(world, new_primitive(TREAD_PRIMITIVE_HILLS, (tread_vec3){400, 0, 400}),
                        placement_at(0, 0, 0));
        } else {
            place_box(world, (tread_vec3){400, 2, 400}, placement_at(x, -1, 0));
        }
        tread_vehicle_tuning tuning = vehicle_preset("sedan");
        tuning.wheel_contact = run == 3 ? TREAD_WHEEL_RAY : TREAD_WHEEL_SHAPED;
        tread_id car = spawn_vehicle(world, &tuning, entity_at(x, 0, 0));
        drive(world, car, .throttle = 0.4f, .steer = 0.05f);
        run_seconds(world, 10);
        ends[run] = state_of(world, car).position;
        ends[run].x -= x;
        assert_true(distance(ends[run], (tread_position){0, 0, 0}) > 50);
        assert_near(distance(ends[run], ends[0]), 0, run == 3 ? 0.5 : 0.01);
        tread_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sedan_carries_its_published_axle_loads),
        cmocka_unit_test(the_sedan_is_neutral),
        cmocka_unit_test(a_softer_front_tyre_understeers_by_the_textbook_gradient),
        cmocka_unit_test(the_sedan_stops_from_a_hundred_as_its_grip_allows),
        cmocka_unit_test(the_truck_needs_bigger_brakes_to_use_its_grip),
        cmocka_unit_test(the_sedan_reaches_its_published_top_speed),
        cmocka_unit_test(buggy_and_tank_take_full_steering_at_any_speed),
        cmocka_unit_test(the_tank_turns_tighter_with_its_rear_steering),
        cmocka_unit_test(the_car_slides_and_the_truck_tips),
        cmocka_unit_test(a_vehicle_drives_the_same_far_out_and_on_every_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
