// Bodies at rest: stacks, slopes and sleep.
#include "support/scene.h"

static tread_settings sleepless(void)
{
    tread_settings settings = default_settings();
    settings.sleep = false;
    return settings;
}

static void stack_crates(tread_world *world, double x, tread_id *crates, int count)
{
    tread_prop_tuning crate = prop_preset("crate");
    tread_id tuning = add_prop_tuning(world, &crate);
    for (int i = 0; i < count; i++) {
        // A little out of line and turned, as a person would stack them.
        tread_entity_def def = entity_at(x + 0.03 * (i % 2), i * 1.002, -0.02 * (i % 3));
        def.rotation = turned(7.0 * i, 0, 0);
        crates[i] = spawn(world, tuning, def);
    }
}

static void check_stack_stands(uint32_t tick_rate, double x)
{
    tread_settings settings = sleepless();
    settings.tick_rate = tick_rate;
    tread_world *world = new_world(&settings);
    place_box(world, (tread_vec3){20, 1, 20}, placement_at(x, -0.5, 0));
    tread_id crates[5];
    stack_crates(world, x, crates, 5);
    tread_position start = state_of(world, crates[4]).position;
    run_seconds(world, 3);
    tread_position settled = state_of(world, crates[4]).position;
    run_seconds(world, 57);

    assert_near(settled.y, 4, 0.01);
    assert_near(hypot(settled.x - start.x, settled.z - start.z), 0, 0.01);
    assert_near(distance(state_of(world, crates[4]).position, settled), 0, 0.001);
    assert_near(speed_of(world, crates[4]), 0, 0.001);
    assert_false(state_of(world, crates[4]).asleep);
    tread_world_destroy(world);
}

TEST(five_crates_stand_for_a_minute_with_sleep_off)
{
    check_stack_stands(60, 0);
    check_stack_stands(20, 0);
    check_stack_stands(144, 0);
}

TEST(five_crates_stand_a_thousand_kilometres_out)
{
    check_stack_stands(60, 1e6);
}

TEST(a_stack_sleeps_and_wakes_as_one)
{
    tread_world *world = new_floor_world(NULL);
    tread_id crates[5];
    stack_crates(world, 0, crates, 5);
    run_seconds(world, 4);
    assert_int_equal(stats_of(world).awake_bodies, 0);
    double height = state_of(world, crates[4]).position.y;

    // It kept its contacts, so it does not sag on waking.
    assert_ok(
        tread_entity_apply_impulse(world, crates[0], (tread_vec3){0.01f, 0, 0}, NULL, &error));
    for (int tick = 0; tick < 10; tick++) {
        run_ticks(world, 1);
        assert_int_equal(stats_of(world).awake_bodies, 5);
        assert_near(state_of(world, crates[4]).position.y, height, 1e-4);
    }
    run_seconds(world, 2);
    assert_ok(tread_entity_remove(world, crates[0], &error));
    run_seconds(world, 3);
    assert_near(state_of(world, crates[4]).position.y, 3, 0.02);
    tread_world_destroy(world);
}

static double slide_for_two_seconds(double degrees)
{
    tread_settings settings = sleepless();
    tread_world *world = new_world(&settings);
    place_slope(world, degrees, TREAD_MATERIAL_PAVEMENT);
    tread_entity_def def = entity_at(0, 0, 0);
    def.rotation = turned(0, degrees, 0);
    tread_id crate = spawn_prop(world, "crate", def);
    run_seconds(world, 2);
    double slid = distance(state_of(world, crate).position, def.position);
    tread_world_destroy(world);
    return slid;
}

// Its friction is 0.6, so it holds up to 31°.
TEST(a_crate_obeys_coulomb_on_a_slope)
{
    assert_near(slide_for_two_seconds(29), 0, 0.001);
    double acceleration = GRAVITY * (sin(RADIANS(36)) - 0.6 * cos(RADIANS(36)));
    assert_near(slide_for_two_seconds(36), acceleration * 2, 0.02 * acceleration * 2);
}

TEST(a_ball_rolls_down_at_five_sevenths)
{
    tread_world *world = new_world(NULL);
    place_slope(world, 20, TREAD_MATERIAL_PAVEMENT);
    tread_prop_tuning ball = prop_preset("ball");
    ball.angular_damping = 0;
    tread_entity_def def = entity_at(0, 0, 0);
    def.rotation = turned(0, 20, 0);
    tread_id id = spawn(world, add_prop_tuning(world, &ball), def);
    run_seconds(world, 3);
    double speed = 3 * GRAVITY * sin(RADIANS(20)) * 5 / 7;
    assert_near(speed_of(world, id), speed, 0.01 * speed);
    assert_near(length(state_of(world, id).spin) * 0.5, speed, 0.01 * speed);
    tread_world_destroy(world);
}

static tread_prop_tuning table_on_legs(void)
{
    tread_prop_tuning table = prop_preset("crate");
    table.part_count = 5;
    table.parts[0] = tread_shape_box((tread_vec3){2, 0.1f, 1});
    table.parts[0].offset.y = 0.85f;
    for (int i = 0; i < 4; i++) {
        table.parts[i + 1] = tread_shape_capsule(0.05f, 0.8f);
        table.parts[i + 1].offset = (tread_vec3){i & 1 ? 0.9f : -0.9f, 0.4f, i & 2 ? 0.4f : -0.4f};
    }
    return table;
}

TEST(every_shape_comes_to_rest_on_every_other)
{
    tread_prop_tuning log = prop_preset("crate");
    log.parts[0] = tread_shape_capsule(0.2f, 0.9f);
    log.parts[0].roll = RADIANS(90);
    log.parts[0].offset.y = 0.2f;
    log.angular_damping = 2;
    const tread_prop_tuning shapes[] = {prop_preset("crate"), prop_preset("barrel"),
                                        table_on_legs(), prop_preset("ball"), log};
    const double tops[] = {1, 0.88, 0.9};
    for (size_t lower = 0; lower < 3; lower++) {
        for (size_t upper = 0; upper < 5; upper++) {
            if (upper == 2) {
                continue;
            }
            tread_world *world = new_floor_world(NULL);
            spawn(world, add_prop_tuning(world, &shapes[lower]), entity_at(0, 0.05, 0));
            tread_id top = spawn(world, add_prop_tuning(world, &shapes[upper]),
                                 entity_at(0.02, tops[lower] + 0.08, 0.01));
            run_seconds(world, 6);
            assert_near(state_of(world, top).position.y, tops[lower], 0.005);
            assert_true(state_of(world, top).grounded);
            assert_int_equal(stats_of(world).awake_bodies, 0);
            tread_world_destroy(world);
        }
    }
}

TEST(a_heap_settles_inside_its_pen)
{
    tread_world *world = new_floor_world(NULL);
    for (int side = 0; side < 4; side++) {
        tread_placement_def wall =
            placement_at(3 * sin(side * M_PI / 2), 10, 3 * cos(side * M_PI / 2));
        wall.rotation = turned(90.0 * side, 0, 0);
        place_box(world, (tread_vec3){6, 20, 0.1f}, wall);
    }
    const tread_prop_tuning shapes[] = {prop_preset("crate"), prop_preset("barrel"),
                                        prop_preset("ball")};
    tread_id tunings[3];
    for (int i = 0; i < 3; i++) {
        tunings[i] = add_prop_tuning(world, &shapes[i]);
    }
    tread_id ids[72];
    for (int i = 0; i < 72; i++) {
        int row = i / 3 % 3;
        int layer = i / 9;
        tread_entity_def def = entity_at(1.7 * (i % 3 - 1), 1 + 1.9 * layer, 1.7 * (row - 1));
        def.rotation = turned(37.0 * i, 11.0 * (i % 3), 5.0 * (i % 5));
        ids[i] = spawn(world, tunings[i * 7 / 2 % 3], def);
    }
    for (int tick = 0; tick < 1800; tick++) {
        run_ticks(world, 1);
        assert_int_equal(stats_of(world).dropped_contacts, 0);
    }
    for (int i = 0; i < 72; i++) {
        tread_position center = state_of(world, ids[i]).center_of_mass;
        assert_between(center.y, 0.27, 6);
        assert_near(fmax(fabs(center.x), fabs(center.z)), 0, 2.95 - 0.27);
        assert_near(speed_of(world, ids[i]), 0, 0.05);
    }
    tread_world_destroy(world);
}

TEST(too_many_contacts_are_reported_and_the_floor_still_holds)
{
    tread_world *world = new_floor_world(NULL);
    tread_prop_tuning crate = prop_preset("crate");
    tread_id tuning = add_prop_tuning(world, &crate);
    tread_id ids[60];
    for (int i = 0; i < 60; i++) {
        ids[i] = spawn(world, tuning, entity_at(0.001 * i, 0, 0));
    }
    run_ticks(world, 1);
    assert_true(stats_of(world).dropped_contacts > 0);
    assert_true(stats_of(world).contacts <= 60 * default_settings().contacts_per_body);
    run_seconds(world, 5);
    for (int i = 0; i < 60; i++) {
        assert_true(state_of(world, ids[i]).center_of_mass.y > 0.4);
    }
    tread_world_destroy(world);
}

TEST(a_stack_stands_on_a_vast_tilted_floor)
{
    tread_settings settings = sleepless();
    tread_world *world = new_world(&settings);
    tread_placement_def floor = placement_at(0, -1, 0);
    floor.rotation = turned(30, 0.01, 0);
    place_box(world, (tread_vec3){1e6f, 2, 1e6f}, floor);
    tread_id crates[3];
    stack_crates(world, 0, crates, 3);
    run_seconds(world, 3);
    tread_position settled = state_of(world, crates[2]).position;
    run_seconds(world, 20);
    assert_near(settled.y, 2, 0.005);
    assert_near(distance(state_of(world, crates[2]).position, settled), 0, 0.001);
    tread_world_destroy(world);
}

// One body has more contacts than the solver has colours. Friction stops all at v / (mu g).
TEST(a_pallet_carries_thirty_crates_and_slides_to_a_stop_as_one)
{
    tread_settings settings = sleepless();
    tread_world *world = new_floor_world(&settings);
    tread_prop_tuning crate = prop_preset("crate");
    tread_prop_tuning pallet = crate;
    pallet.mass = 10 * crate.mass;
    pallet.friction = crate.friction / 4;
    pallet.parts[0] = tread_shape_box((tread_vec3){10, 1, 8});
    pallet.parts[0].offset.y = 0.5f;
    tread_entity_def sliding = entity_at(0, 0, 0);
    sliding.velocity.x = 3;
    tread_id base = spawn(world, add_prop_tuning(world, &pallet), sliding);
    tread_id tuning = add_prop_tuning(world, &crate);
    tread_id ids[30];
    for (int i = 0; i < 30; i++) {
        sliding.position = (tread_position){1.5 * (i % 6 - 2.5), 1, 1.5 * (i % 5 - 2)};
        ids[i] = spawn(world, tuning, sliding);
    }
    run_seconds(world, 5);
    double slide = 3 * 3 / (2 * pallet.friction * GRAVITY);
    assert_near(state_of(world, base).position.x, slide, 0.03 * slide);
    for (int i = 0; i < 30; i++) {
        tread_position place = state_of(world, ids[i]).position;
        assert_near(place.x - state_of(world, base).position.x, 1.5 * (i % 6 - 2.5), 0.01);
        assert_near(place.y, 1, 0.005);
        assert_near(speed_of(world, ids[i]), 0, 0.001);
    }
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_crates_stand_for_a_minute_with_sleep_off),
        cmocka_unit_test(five_crates_stand_a_thousand_kilometres_out),
        cmocka_unit_test(a_stack_sleeps_and_wakes_as_one),
        cmocka_unit_test(a_crate_obeys_coulomb_on_a_slope),
        cmocka_unit_test(a_ball_rolls_down_at_five_sevenths),
        cmocka_unit_test(every_shape_comes_to_rest_on_every_other),
        cmocka_unit_test(a_heap_settles_inside_its_pen),
        cmocka_unit_test(too_many_contacts_are_reported_and_the_floor_still_holds),
        cmocka_unit_test(a_stack_stands_on_a_vast_tilted_floor),
        cmocka_unit_test(a_pallet_carries_thirty_crates_and_slides_to_a_stop_as_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
