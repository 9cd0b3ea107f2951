// Loads, sag, kerbs, slots and hard landings.
#include "support/vehicles.h"

static void check_truck_loads(float mass, double load, double sag)
{
    tread_world *world = new_test_track(60);
    tread_vehicle_tuning tuning = plain_truck();
    tuning.mass = mass;
    tread_id truck = spawn_vehicle(world, &tuning, entity_at(0, 0.05, 0));
    run_seconds(world, 5);
    for (uint32_t i = 0; i < 8; i++) {
        assert_near(wheel_of(world, truck, i).load, load, 0.01 * load);
        assert_near(wheel_of(world, truck, i).compression, sag, 0.001);
    }
    assert_near(state_of(world, truck).position.y, 0, 1e-4);
    tread_world_destroy(world);
}

TEST(a_truck_shares_its_weight_among_eight_springs)
{
    check_truck_loads(24000, 29430, 0.098);
    check_truck_loads(40000, 49050, 0.164);
}

static tread_position drive_scaled_truck(float scale)
{
    tread_vehicle_tuning tuning = plain_truck();
    tuning.mass *= scale;
    tuning.engine.torque_curve[0].torque *= scale;
    tuning.engine.inertia *= scale;
    for (tread_axle *axle = tuning.axles; axle < tuning.axles + 4; axle++) {
        axle->spring *= scale;
        axle->bump_damping *= scale;
        axle->rebound_damping *= scale;
        axle->wheel_inertia *= scale;
        axle->brake_torque *= scale;
    }
    tread_world *world = new_test_track(60);
    tread_id truck = spawn_vehicle(world, &tuning, entity_at(0, 0.3, 0));
    drive(world, truck, .throttle = 1, .steer = 0.1f);
    run_seconds(world, 8);
    drive(world, truck, .brake = 0.2f, .steer = -0.2f);
    run_seconds(world, 6);
    tread_position end = state_of(world, truck).position;
    tread_world_destroy(world);
    return end;
}

TEST(units_are_real_so_a_scaled_truck_drives_the_same)
{
    tread_position usual = drive_scaled_truck(1);
    double travelled = distance(usual, (tread_position){0, 0, 0});
    assert_true(travelled > 50);
    assert_near(distance(drive_scaled_truck(0.01f), usual), 0, 0.01 * travelled);
    assert_near(distance(drive_scaled_truck(10), usual), 0, 0.01 * travelled);
}

TEST(sag_beyond_the_travel_is_reported_at_creation)
{
    tread_world *world = new_world(NULL);
    tread_vehicle_tuning tuning = plain_truck();
    tuning.mass = 90000;
    assert_fails(tread_tuning_add(world, TREAD_KIND_VEHICLE, &tuning, NULL, &error), TREAD_INVALID,
                 "sag 0.368 m");
    assert_string_equal(error.field, "axles[0].spring");
    tuning.mass = 70000;
    assert_ok(tread_tuning_check(TREAD_KIND_VEHICLE, &tuning, &error));
    tuning.axles[2].bump_stop = 1e6f;
    tuning.axles[2].bump_stop_length = 0.1f;
    assert_fails(tread_tuning_check(TREAD_KIND_VEHICLE, &tuning, &error), TREAD_INVALID,
                 "axles[2]");
    tread_world_destroy(world);
}

TEST(fields_that_contradict_each_other_are_named)
{
    tread_vehicle_tuning tuning = plain_car();
    tuning.axles[1].spring = 30000;
    assert_fails(tread_tuning_check(TREAD_KIND_VEHICLE, &tuning, &error), TREAD_INVALID,
                 "ride_frequency is 1.5");
    tuning = plain_car();
    tuning.axles[1].offset = 2;
    assert_fails(tread_tuning_check(TREAD_KIND_VEHICLE, &tuning, &error), TREAD_INVALID,
                 "axles[1].offset is 2");
    tuning = plain_car();
    tuning.center_of_mass.z = 1.5f;
    assert_fails(tread_tuning_check(TREAD_KIND_VEHICLE, &tuning, &error), TREAD_INVALID,
                 "axles[0] with no load");
    tuning = plain_car();
    tuning.gearbox.ratios[2] = 5;
    assert_fails(tread_tuning_check(TREAD_KIND_VEHICLE, &tuning, &error), TREAD_INVALID,
                 "gearbox.ratios[2] is 5");
}

// A damped oscillator peaks every 1 / (f sqrt(1 - z²)), lower each time by exp(-2 pi z / sqrt(1 -
// z²)).
TEST(a_ride_frequency_and_a_damping_ratio_give_that_ride)
{
    tread_world *world = new_test_track(240);
    tread_vehicle_tuning tuning = plain_car();
    tuning.axles[0].damping_ratio = tuning.axles[1].damping_ratio = 0.15f;
    tread_id car = spawn_vehicle(world, &tuning, entity_at(0, 0.04, 0));
    run_seconds(world, 0.4);
    double peak = 0;
    double peak_time = 0;
    for (int tick = 97; tick < 240; tick++) {
        run_ticks(world, 1);
        peak_time = state_of(world, car).position.y > peak ? tick / 240.0 : peak_time;
        peak = fmax(peak, state_of(world, car).position.y);
    }
    double damped = sqrt(1 - 0.15 * 0.15);
    assert_near(peak_time, 1 / (1.5 * damped), 0.01);
    assert_near(peak, 0.04 * exp(-2 * M_PI * 0.15 / damped), 0.0005);
    tread_world_destroy(world);
}

// The springs and bars resist roll with (k + 2 bar) track² / 2 at each axle, and gravity adds to
// it.
TEST(anti_roll_bars_cut_the_roll_as_theory_says)
{
    for (int bar = 0; bar <= 40000; bar += 40000) {
        tread_world *world = new_test_track(60);
        tread_vehicle_tuning tuning = plain_car();
        tuning.axles[0].anti_roll = tuning.axles[1].anti_roll = (float)bar;
        tread_id car = spawn_rolling(world, &tuning, 15);
        cruise(world, car, 15, 0.08, 6);
        double spring = 1500 / 4.0 * pow(2 * M_PI * 1.5, 2);
        double stiffness = (spring + 2 * bar) * 1.6 * 1.6 - 1500 * GRAVITY * 0.55;
        double roll = 1500 * speed_of(world, car) * yaw_rate(world, car) * 0.55 / stiffness;
        assert_near(-angles_of(world, car).roll, roll, 0.05 * roll);
        tread_world_destroy(world);
    }
}

typedef struct crossing {
    double rise_began; // how far short of the edge the front hub was
    double lowest_hub, highest_hub, fastest_chassis;
} crossing;

// At 0.5 m/s, until the rear wheels are past an edge that lies 3 m ahead.
static crossing cross_edge(tread_world *world, uint32_t wheel_contact)
{
    tread_vehicle_tuning tuning = plain_car();
    tuning.wheel_contact = wheel_contact;
    tuning.axles[0].drive_share = 1;
    tuning.engine.torque_curve[0].torque = 400;
    tuning.gearbox.center_differential = TREAD_DIFFERENTIAL_LOCKED;
    // The rev limiter holds the speed, however hard the wheels must climb.
    tuning.gearbox.gear_count = 1;
    tuning.gearbox.ratios[0] = 20;
    tuning.engine.idle_rpm = 0;
    tuning.engine.max_rpm = (float)(0.5 / 0.35 * 20 * 3.5 * 60 / (2 * M_PI));
    tread_id car = spawn_rolling(world, &tuning, 0.5);
    drive(world, car, .throttle = 1);
    crossing seen = {0, 1, 0, 0};
    for (int tick = 0; wheel_of(world, car, 2).pose.position.z > -3.6; tick++) {
        assert_true(tick < 1200);
        run_ticks(world, 1);
        tread_position hub = wheel_of(world, car, 0).pose.position;
        if (seen.rise_began == 0 && hub.y > 0.352) {
            seen.rise_began = hub.z + 3;
        }
        seen.lowest_hub = fmin(seen.lowest_hub, hub.y);
        seen.highest_hub = fmax(seen.highest_hub, hub.y);
        seen.fastest_chassis =
            fmax(seen.fastest_chassis, fabs((double)state_of(world, car).velocity.y));
    }
    tread_world_destroy(world);
    return seen;
}

static tread_world *new_kerb(bool is_a_body)
{
    tread_world *world = new_test_track(60);
    if (is_a_body) {
        tread_prop_tuning slab = prop_preset("crate");
        slab.mass = 50000;
        slab.parts[0] = tread_shape_box((tread_vec3){10, 0.15f, 10});
        spawn(world, add_prop_tuning(world, &slab), entity_at(0, 0.075, -8));
    } else {
        place_box(world, (tread_vec3){10, 0.15f, 10}, placement_at(0, 0.075, -8));
    }
    return world;
}

// A rim of 0.35 meets a kerb of 0.15 at sqrt(0.35² - 0.2²) = 0.287 short of it.
TEST(a_shaped_wheel_climbs_a_kerb_along_its_rim)
{
    for (int is_a_body = 0; is_a_body < 2; is_a_body++) {
        crossing shaped = cross_edge(new_kerb(is_a_body), TREAD_WHEEL_SHAPED);
        assert_near(shaped.rise_began, 0.287, 0.015);
        assert_near(shaped.highest_hub, 0.5, 0.005);
        assert_true(shaped.fastest_chassis < 0.5);
    }
    assert_near(cross_edge(new_kerb(false), TREAD_WHEEL_RAY).rise_began, 0, 0.03);
}

// Over a slot 0.2 wide, the hub drops 0.35 - sqrt(0.35² - 0.1²) = 0.0146.
TEST(a_shaped_wheel_bridges_a_slot)
{
    tread_world *world = new_world(NULL);
    place_box(world, (tread_vec3){10, 1, 10}, placement_at(0, -0.5, 2));
    place_box(world, (tread_vec3){10, 1, 10}, placement_at(0, -0.5, -8.2));
    place_box(world, (tread_vec3){10, 1, 10}, placement_at(0, -1.5, -3));
    assert_between(0.35 - cross_edge(world, TREAD_WHEEL_SHAPED).lowest_hub, 0.012, 0.02);
}

TEST(a_shaped_wheel_rides_over_a_rut_narrower_than_itself)
{
    tread_world *world = new_world(NULL);
    place_box(world, (tread_vec3){10, 1, 40}, placement_at(-4.25, -0.5, 0));
    place_box(world, (tread_vec3){10, 1, 40}, placement_at(5.85, -0.5, 0));
    tread_vehicle_tuning tuning = plain_car();
    tread_id car = spawn_rolling(world, &tuning, 2);
    run_seconds(world, 3);
    assert_int_equal(vehicle_of(world, car).grounded_wheels, 4);
    assert_near(wheel_of(world, car, 1).pose.position.y, 0.35, 0.03);
    tread_world_destroy(world);
}

static void check_travel(const tread_world *world, tread_id car, uint32_t wheel)
{
    assert_between(wheel_of(world, car, wheel).compression, 0, 0.25);
}

TEST(a_hard_landing_does_not_go_through_the_road)
{
    const tread_vec3 corners[] = {{-50, 0, -50}, {-50, 0, 50}, {50, 0, 50}, {50, 0, -50}};
    for (uint32_t contact = 0; contact < 2; contact++) {
        tread_world *world = new_world(NULL);
        tread_id road = place_quad(world, corners, placement_at(0, 0, 0));
        tread_vehicle_tuning tuning = plain_car();
        tuning.wheel_contact = contact;
        tread_id car = spawn_vehicle(world, &tuning, entity_at(0, 5, 0));
        tread_event landing = {0};
        size_t landings = 0;
        for (int tick = 0; tick < 300; tick++) {
            run_ticks(world, 1);
            landings += landings == 0 ? count_events(world, TREAD_EVENT_LANDED, &landing) : 0;
            for (uint32_t wheel = 0; wheel < 4; wheel++) {
                check_travel(world, car, wheel);
                assert_true(wheel_of(world, car, wheel).pose.position.y > 0.35 - 0.02);
            }
            assert_true(landings == 0 || state_of(world, car).position.y < 1);
        }
        assert_true(landing.other == road);
        assert_near(landing.speed, sqrt(2 * GRAVITY * 4.89), 0.2);
        assert_near(state_of(world, car).position.y, 0, 0.002);
        assert_near(uprightness(world, car), 1, 1e-5);
        tread_world_destroy(world);
    }
}

// The loop stops 60° short of closing, to let the car in.
TEST(a_car_goes_round_a_loop_at_ten_g)
{
    enum {
        FACETS = 300
    };
    static tread_vec3 vertices[FACETS * 6];
    static const int steps[6][2] = {{0, -1}, {0, 1}, {1, 1}, {0, -1}, {1, 1}, {1, -1}};
    for (int i = 0; i < FACETS * 6; i++) {
        int facet = i / 6 + steps[i % 6][0];
        double angle = facet * M_PI / 180;
        vertices[i] = (tread_vec3){6.0f * (float)steps[i % 6][1], (float)(10 - 10 * cos(angle)),
                                   (float)(-10 * sin(angle))};
    }
    for (uint32_t contact = 0; contact < 2; contact++) {
        tread_mesh_def mesh;
        tread_mesh_def_init(&mesh, sizeof mesh);
        mesh.vertices = &vertices->x;
        mesh.vertex_count = FACETS * 6;
        mesh.triangle_count = FACETS * 2;
        tread_piece *loop = NULL;
        assert_ok(tread_piece_create_mesh(&mesh, &loop, &error));
        tread_world *world = new_world(NULL);
        place_piece(world, loop, placement_at(0, 0, 0));
        place_box(world, (tread_vec3){12, 1, 20}, placement_at(0, -0.5, 10));
        tread_vehicle_tuning tuning = plain_car();
        tuning.wheel_contact = contact;
        tread_entity_def def = entity_at(0, 0, 4);
        def.velocity.z = -30;
        tread_id car = spawn_vehicle(world, &tuning, def);
        double highest = 0;
        for (int tick = 0; tick < 110; tick++) {
            run_ticks(world, 1);
            highest = fmax(highest, state_of(world, car).position.y);
            for (uint32_t wheel = 0; wheel < 4; wheel++) {
                tread_position hub = wheel_of(world, car, wheel).pose.position;
                check_travel(world, car, wheel);
                bool is_in_loop = hub.z < 0 || hub.y > 1;
                assert_between(is_in_loop ? hypot(hub.y - 10, hub.z) : 10 - hub.y, 9.9 - 0.35,
                               10.02 - 0.35);
            }
        }
        assert_true(highest > 19.5);
        assert_between(speed_of(world, car), 22,
                       sqrt(30 * 30 - 2 * GRAVITY * state_of(world, car).position.y));
        tread_world_destroy(world);
    }
}

TEST(wheels_push_back_on_what_they_stand_on)
{
    tread_world *world = new_test_track(60);
    tread_prop_tuning raft = prop_preset("crate");
    raft.mass = 3000;
    raft.friction = 0;
    raft.parts[0] = tread_shape_box((tread_vec3){6, 0.4f, 40});
    tread_id deck = spawn(world, add_prop_tuning(world, &raft), entity_at(0, 0.2, 0));
    tread_vehicle_tuning tuning = plain_car();
    tread_id car = spawn_vehicle(world, &tuning, entity_at(0, 0.4, 10));
    drive(world, car, .throttle = 0.5f);
    run_seconds(world, 2);
    assert_true(wheel_of(world, car, 0).ground == deck);
    assert_true(state_of(world, car).velocity.z < -3);
    assert_near(3000 * state_of(world, deck).velocity.z / (1500 * state_of(world, car).velocity.z),
                -1, 0.001);
    tread_world_destroy(world);
}

TEST(a_truck_rolls_over_a_light_plank_without_firing_it)
{
    tread_world *world = new_test_track(60);
    tread_prop_tuning plank = prop_preset("crate");
    plank.mass = 5;
    plank.parts[0] = tread_shape_box((tread_vec3){3, 0.08f, 0.6f});
    tread_id id = spawn(world, add_prop_tuning(world, &plank), entity_at(0, 0.04, -6));
    tread_vehicle_tuning tuning = plain_truck();
    tread_id truck = spawn_rolling(world, &tuning, 3);
    bool was_stood_on = false;
    for (int tick = 0; tick < 300; tick++) {
        cruise(world, truck, 3, 0, 1 / 60.0);
        was_stood_on |= wheel_of(world, truck, 0).ground == id;
        assert_true(speed_of(world, id) < 6);
        assert_true(state_of(world, id).center_of_mass.y > 0);
    }
    assert_true(was_stood_on);
    assert_true(state_of(world, truck).position.z < -13);
    tread_world_destroy(world);
}

// A wheel that is crossing a kerb's edge stands on a steep slope, but only for a moment. The hard
// stop and the springs together must not throw the car up at 2.5 m/s, which is a hop of 0.32 m.
TEST(a_kerb_at_speed_is_a_bump_and_not_a_ramp)
{
    const uint32_t rates[] = {10, 30, 60, 240};
    for (int run = 0; run < 4 * 6 * 2; run++) {
        tread_world *world = new_test_track(rates[run % 4]);
        int phase = run / 4 % 6;
        double height = run < 24 ? 0.15 : 0.22;
        place_box(world, (tread_vec3){10, (float)height, 200},
                  placement_at(0, height / 2, -107 - 0.137 * phase));
        tread_vehicle_tuning tuning = plain_car();
        tread_id car = spawn_rolling(world, &tuning, 30);
        for (uint32_t tick = 0; tick < 2 * rates[run % 4]; tick++) {
            run_ticks(world, 1);
            assert_true(state_of(world, car).position.y < height + 0.32);
        }
        assert_near(speed_of(world, car), 30, 1);
        tread_world_destroy(world);
    }
}

TEST(a_vast_floor_is_as_smooth_as_a_small_one)
{
    tread_world *world = new_world(NULL);
    place_box(world, (tread_vec3){400000, 2, 400000}, placement_at(0, -1, 0));
    tread_vehicle_tuning tuning = plain_car();
    tread_id car = spawn_rolling(world, &tuning, 15);
    drive(world, car, .steer = 0.05f);
    run_seconds(world, 5);
    for (int tick = 0; tick < 300; tick++) {
        float before = wheel_of(world, car, 0).load;
        run_ticks(world, 1);
        assert_near(wheel_of(world, car, 0).load, before, 1);
    }
    tread_world_destroy(world);
}

// Overlaps are undone at 3 m/s, and nothing else here gives the vehicle any energy.
TEST(a_vehicle_that_starts_wedged_in_the_level_is_not_fired_out)
{
    const char *presets[] = {"buggy", "tank", "sedan", "truck"};
    for (int run = 0; run < 24; run++) {
        tread_world *world = new_floor_world(NULL);
        int place = run / 4;
        place_piece(world, new_primitive(TREAD_PRIMITIVE_SPHERE, (tread_vec3){3, 3, 3}),
                    placement_at(0.3 * place, 1.2, 0.4));
        place_box(world, (tread_vec3){0.3f, 5, 6}, placement_at(-0.6, 2.5, 0));
        tread_vehicle_tuning tuning = vehicle_preset(presets[run % 4]);
        tread_id car = spawn_rolling(world, &tuning, 0);
        for (int tick = 0; tick < 180; tick++) {
            run_ticks(world, 1);
            assert_true(speed_of(world, car) < 10);
            // A part's centre never crosses the floor, and the lowest is within 0.25 of this one.
            assert_true(state_of(world, car).center_of_mass.y > -0.25);
        }
        tread_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_truck_shares_its_weight_among_eight_springs),
        cmocka_unit_test(units_are_real_so_a_scaled_truck_drives_the_same),
        cmocka_unit_test(sag_beyond_the_travel_is_reported_at_creation),
        cmocka_unit_test(fields_that_contradict_each_other_are_named),
        cmocka_unit_test(a_ride_frequency_and_a_damping_ratio_give_that_ride),
        cmocka_unit_test(anti_roll_bars_cut_the_roll_as_theory_says),
        cmocka_unit_test(a_shaped_wheel_climbs_a_kerb_along_its_rim),
        cmocka_unit_test(a_shaped_wheel_bridges_a_slot),
        cmocka_unit_test(a_shaped_wheel_rides_over_a_rut_narrower_than_itself),
        cmocka_unit_test(a_hard_landing_does_not_go_through_the_road),
        cmocka_unit_test(a_car_goes_round_a_loop_at_ten_g),
        cmocka_unit_test(wheels_push_back_on_what_they_stand_on),
        cmocka_unit_test(a_truck_rolls_over_a_light_plank_without_firing_it),
        cmocka_unit_test(a_kerb_at_speed_is_a_bump_and_not_a_ramp),
        cmocka_unit_test(a_vast_floor_is_as_smooth_as_a_small_one),
        cmocka_unit_test(a_vehicle_that_starts_wedged_in_the_level_is_not_fired_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
