// Speeds, jumps and the three ground models, against their own arithmetic.
#include "support/trial.h"

static trial on_floor(const tread_character_tuning *tuning, double rate)
{
    return enter(floor_at_rate(rate), tuning, entity_at(0, 0, 0));
}

TEST(the_presets_have_their_stated_sizes)
{
    static const struct {
        const char *name;
        tread_ground_model model;
        double radius, height, crouched, step, slope, speed;
    } expected[] = {
        {"standard", TREAD_GROUND_RAMP, 0.4, 1.8, 1, 0.45, 45, 6},
        {"classic", TREAD_GROUND_FRICTION, 16 * UNIT, 72 * UNIT, 36 * UNIT, 18 * UNIT, 45.573,
         320 * UNIT},
        {"smooth", TREAD_GROUND_DRAG, 0.4, 1.8, 1, 0.45, 45, 5.4},
    };
    for (uint32_t i = 0; i < COUNT(expected); i++) {
        assert_string_equal(tread_kind_preset(TREAD_KIND_CHARACTER, i), expected[i].name);
        tread_character_tuning tuning = character_preset(expected[i].name);
        assert_int_equal(tuning.ground_model, expected[i].model);
        assert_near(tuning.step_height, expected[i].step, 1e-6);
        assert_near(IN_DEGREES(tuning.slope_limit), expected[i].slope, 1e-4);
        trial run = on_floor(&tuning, 100);
        press(&run, .forward = 1, .right = 1);
        go_on(&run, 2);
        assert_near(level_speed(&run), expected[i].speed, 1e-4);
        assert_near(run.now.velocity.x, -run.now.velocity.z, 1e-4);
        assert_near(run.own.radius, expected[i].radius, 1e-6);
        assert_near(run.own.height, expected[i].height, 1e-6);
        press(&run, .forward = 1, .sprint = true, .heading = RADIANS(450));
        go_on(&run, 3);
        assert_near(run.now.velocity.x, 1.35 * expected[i].speed, 1e-3);
        assert_near(IN_DEGREES(angles_of(run.world, run.id).heading), 90, 1e-3);
        press(&run, .crouch = true);
        tick(&run);
        assert_near(run.own.height, expected[i].crouched, 1e-6);
        finish(&run);
    }
}

// To reach v takes v / 40 s, and costs v² / 80 m against having had it all along.
TEST(the_ramp_is_exact_at_any_rate_and_any_analogue_speed)
{
    static const double sticks[] = {0.01, 0.37, 1};
    EACH(rate, RATES)
    {
        EACH(stick, sticks)
        {
            trial run = on_floor(NULL, *rate);
            double speed = *stick * 6 * 1.35;
            press(&run, .forward = (float)*stick, .sprint = true);
            go_on(&run, 5);
            assert_near(-run.now.position.z, 5 * speed - speed * speed / 80, 1e-4);
            press(&run, .forward = 0);
            go_on(&run, 0.25);
            assert_near(-run.now.position.z, 5 * speed, 1e-4);
            assert_true(length(run.now.velocity) == 0);
            finish(&run);
        }
    }
}

TEST(a_jump_is_as_high_at_any_rate)
{
    static const char *const presets[] = {"standard", "smooth", "classic"};
    EACH(rate, RATES)
    {
        for (size_t i = 0; i < COUNT(presets); i++) {
            tread_character_tuning tuning = character_preset(presets[i]);
            trial run = on_floor(&tuning, *rate);
            press(&run, .jump = true);
            go_on(&run, 3);
            assert_near(run.highest, i < 2 ? 1.032 : 45 * UNIT, 0.005);
            assert_int_equal(run.event_counts[TREAD_EVENT_JUMPED], 1);
            assert_int_equal(run.event_counts[TREAD_EVENT_LANDED], 1);
            assert_int_equal(run.event_counts[TREAD_EVENT_MODE_CHANGED], 2);
            assert_int_equal(run.last_events[TREAD_EVENT_MODE_CHANGED].old_mode, TREAD_MODE_AIR);
            assert_string_equal(run.now.mode, "walk");
            if (i < 2) {
                assert_near(run.last_events[TREAD_EVENT_LANDED].speed, 4.5, 0.01);
            }
            finish(&run);
        }
    }
}

TEST(turning_hops_reach_the_same_speed_at_any_rate)
{
    double least = INFINITY;
    double most = 0;
    EACH(rate, RATES)
    {
        tread_character_tuning tuning = character_preset("standard");
        tuning.auto_jump = true;
        trial run = on_floor(&tuning, *rate);
        double fastest = 0;
        press(&run, .forward = 1);
        go_on(&run, 1);
        for (long i = 0; run.event_counts[TREAD_EVENT_LANDED] < 20; i++) {
            press(&run, .forward = 1, .jump = true, .heading = RADIANS(100 * (double)i / *rate));
            tick(&run);
            fastest = fmax(level_speed(&run), fastest);
        }
        least = fmin(fastest, least);
        most = fmax(fastest, most);
        finish(&run);
    }
    assert_between(most / least, 1, 1.02);
}

static trial in_the_air(const tread_character_tuning *tuning, double rate, tread_vec3 velocity)
{
    tread_entity_def def = entity_at(0, 0, 0);
    def.velocity = velocity;
    return enter(world_at_rate(rate), tuning, def);
}

TEST(air_steering_takes_only_the_momentum_that_it_opposes)
{
    static const struct {
        float forward, right;
        double east, north;
    } cases[] = {{0, 0, 7, 0}, {0, 1, 7, 0}, {1, 0, 7, 4}, {0, -1, 3, 0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        trial run = in_the_air(NULL, 60, (tread_vec3){7, 0, 0});
        press(&run, .forward = cases[i].forward, .right = cases[i].right);
        go_on(&run, 0.5);
        assert_near(run.now.velocity.x, cases[i].east, 1e-4);
        assert_near(-run.now.velocity.z, cases[i].north, 1e-4);
        assert_near(-run.now.position.z, cases[i].north / 4, 1e-4);
        finish(&run);
    }
}

TEST(at_speed_air_steering_turns_it_and_no_hopping_adds_up)
{
    trial run = in_the_air(NULL, 60, (tread_vec3){20, 0, 0});
    press(&run, .forward = 1);
    go_on(&run, 0.5);
    assert_near(level_speed(&run), 20, 1e-4);
    assert_near(run.now.velocity.z, -4, 0.1);
    finish(&run);

    run = on_floor(NULL, 60);
    for (int i = 0; i < 1800; i++) {
        press(&run, .right = 1, .jump = i % 2, .heading = RADIANS(i / 3.0));
        tick(&run);
        assert_between(level_speed(&run), 0, 6 * M_SQRT2 + 1e-4);
    }
    finish(&run);
}

TEST(classic_runs_and_stops_by_the_numbers)
{
    static const double speeds[] = {32, 60, 88, 116, 143.36, 169.63};
    tread_character_tuning classic = character_preset("classic");
    trial run = on_floor(&classic, 100);
    press(&run, .forward = 1);
    for (size_t i = 0; i < 13; i++) {
        assert_true(level_speed(&run) / UNIT < 319);
        tick(&run);
        if (i < COUNT(speeds)) {
            assert_near(level_speed(&run) / UNIT, speeds[i], 0.005);
        }
    }
    assert_near(level_speed(&run) / UNIT, 320, 0.001);

    double start = run.now.position.z;
    int ticks = 0;
    for (press(&run, .forward = 0); level_speed(&run) > 0; ticks++) {
        tick(&run);
    }
    assert_int_equal(ticks, 54);
    assert_near((start - run.now.position.z) / UNIT, 64.8, 0.05);
    press(&run, .forward = 1, .crouch = true);
    go_on(&run, 1);
    assert_near(level_speed(&run) / UNIT, 320.0 / 3, 0.001);
    finish(&run);
}

TEST(classic_air_strafing_adds_900_to_the_square_of_its_speed)
{
    tread_character_tuning classic = character_preset("classic");
    trial run = in_the_air(&classic, 100, (tread_vec3){0, 0, (float)(-320 * UNIT)});
    for (int i = 1; i <= 100; i++) {
        press(&run, .right = 1, .heading = atan2f(run.now.velocity.x, -run.now.velocity.z));
        tick(&run);
        assert_near(pow(level_speed(&run) / UNIT, 2), 320 * 320 + 900 * i, 2);
    }
    assert_near(run.now.position.y / UNIT, -400, 0.01);
    finish(&run);
}

TEST(classic_keeps_its_speed_through_a_hop_and_loses_it_by_waiting)
{
    tread_character_tuning classic = character_preset("classic");
    tread_entity_def def = entity_at(0, 0.5, 0);
    def.velocity.x = (float)(600 * UNIT);
    trial run = enter(floor_at_rate(100), &classic, def);
    while (run.event_counts[TREAD_EVENT_LANDED] < 3) {
        press(&run, .jump = run.now.grounded);
        tick(&run);
    }
    assert_near(level_speed(&run) / UNIT, 600, 0.001);
    tick(&run);
    assert_near(level_speed(&run) / UNIT, 576, 0.001);
    finish(&run);
}

TEST(classic_friction_doubles_just_before_a_deep_drop)
{
    static const double cases[][3] = {{15, 35, 0.92}, {17, 35, 0.96}, {15, 33, 0.96}};
    tread_character_tuning classic = character_preset("classic");
    for (size_t i = 0; i < COUNT(cases); i++) {
        tread_world *world = floor_at_rate(100);
        double height = cases[i][1] * UNIT;
        place_block(world, (tread_position){-2, 0, 0}, (tread_position){2, height, 4});
        tread_entity_def def = entity_at(0, height, cases[i][0] * UNIT);
        def.velocity.z = -5;
        trial run = enter(world, &classic, def);
        tick(&run);
        assert_near(level_speed(&run), 5 * cases[i][2], 1e-5);
        finish(&run);
    }
}

// Shrinking about its middle lifts its feet by 18 u, which makes the 63 u crouch jump.
TEST(classic_lifts_its_feet_by_crouching_in_the_air)
{
    tread_character_tuning classic = character_preset("classic");
    trial run = on_floor(&classic, 100);
    press(&run, .jump = true);
    go_on(&run, 0.1);
    press(&run, .crouch = true);
    go_on(&run, 0.4);
    assert_near(run.highest / UNIT, 63, 0.05);
    double middle = run.now.center_of_mass.y;
    press(&run, .crouch = false);
    tick(&run);
    assert_near(run.own.lift / UNIT, -18, 0.001);
    assert_near(run.now.center_of_mass.y, middle, 0.05);
    finish(&run);
}

TEST(the_drag_model_follows_the_exact_solution)
{
    EACH(rate, RATES)
    {
        tread_character_tuning tuning = character_preset("smooth");
        tuning.run_speed = 40.0f / 8;
        trial run = on_floor(&tuning, *rate);
        press(&run, .forward = 1);
        go_on(&run, 0.5);
        assert_near(level_speed(&run), 4.9084, 0.0001);
        assert_near(-run.now.position.z, 1.8864, 0.0001);
        press(&run, .forward = 0);
        go_on(&run, 2);
        assert_true(level_speed(&run) == 0);
        assert_near(-run.now.position.z, 2.5, 0.0002);
        finish(&run);

        tuning.drag = 0;
        run = on_floor(&tuning, *rate);
        press(&run, .forward = 1);
        go_on(&run, 0.5);
        assert_near(level_speed(&run), 20, 0.001);
        assert_near(-run.now.position.z, 5, 0.001);
        finish(&run);
    }
}

static uint32_t jumps_after_leaving_an_edge(float coyote_time, double delay)
{
    tread_character_tuning tuning = character_preset("standard");
    tuning.coyote_time = coyote_time;
    tread_world *world = world_at_rate(100);
    place_block(world, (tread_position){-2, -1, -2}, (tread_position){2, 0, 2});
    trial run = enter(world, &tuning, entity_at(0, 0, 0));
    for (press(&run, .forward = 1); run.air_ticks == 0;) {
        tick(&run);
    }
    go_on(&run, delay);
    for (int i = 0; i < 4; i++) {
        press(&run, .jump = i % 2 == 0);
        tick(&run);
    }
    finish(&run);
    return run.event_counts[TREAD_EVENT_JUMPED];
}

TEST(coyote_time_allows_one_late_jump)
{
    assert_int_equal(jumps_after_leaving_an_edge(0.1f, 0), 1);
    assert_int_equal(jumps_after_leaving_an_edge(0.1f, 0.08), 1);
    assert_int_equal(jumps_after_leaving_an_edge(0.1f, 0.11), 0);
    assert_int_equal(jumps_after_leaving_an_edge(0, 0), 0);
}

// The fall takes half a second.
TEST(an_early_press_of_jump_counts_within_the_buffer)
{
    static const double cases[][3] = {{0.1, 0.42, 1}, {0.1, 0.38, 0}, {0, 0.48, 0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        tread_character_tuning tuning = character_preset("standard");
        tuning.jump_buffer = (float)cases[i][0];
        trial run = enter(floor_at_rate(100), &tuning, entity_at(0, GRAVITY / 8, 0));
        go_on(&run, cases[i][1]);
        press(&run, .jump = true);
        go_on(&run, 0.5);
        assert_int_equal(run.event_counts[TREAD_EVENT_JUMPED], (int)cases[i][2]);
        finish(&run);
    }
}

TEST(sprint_below_one_is_a_walk_key)
{
    tread_character_tuning tuning = character_preset("standard");
    tuning.sprint_factor = 0.25f;
    trial run = on_floor(&tuning, 60);
    press(&run, .forward = 1, .sprint = true);
    go_on(&run, 1);
    assert_near(level_speed(&run), 1.5, 1e-6);
    finish(&run);
}

TEST(the_ground_sets_its_speed_and_grip_and_is_reported)
{
    tread_world *world = world_at_rate(60);
    tread_material ice;
    tread_material_init(&ice, sizeof ice);
    ice.name[0] = 'i';
    ice.grip = 0.1f;
    ice.walk_speed = 0.6f;
    tread_placement_def def = placement_at(0, -1, 0);
    assert_ok(tread_material_set(world, &ice, &def.material, &error));
    tread_id floor = place_box(world, (tread_vec3){50, 2, 50}, def);
    trial run = enter(world, NULL, entity_at(0, 0, 0));
    press(&run, .forward = 1);
    go_on(&run, 0.5);
    assert_near(level_speed(&run), 2, 1e-4);
    go_on(&run, 1);
    assert_near(level_speed(&run), 3.6, 1e-4);
    assert_true(run.own.ground == floor && run.own.ground_material == def.material);
    finish(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_presets_have_their_stated_sizes),
        cmocka_unit_test(the_ramp_is_exact_at_any_rate_and_any_analogue_speed),
        cmocka_unit_test(a_jump_is_as_high_at_any_rate),
        cmocka_unit_test(turning_hops_reach_the_same_speed_at_any_rate),
        cmocka_unit_test(air_steering_takes_only_the_momentum_that_it_opposes),
        cmocka_unit_test(at_speed_air_steering_turns_it_and_no_hopping_adds_up),
        cmocka_unit_test(classic_runs_and_stops_by_the_numbers),
        cmocka_unit_test(classic_air_strafing_adds_900_to_the_square_of_its_speed),
        cmocka_unit_test(classic_keeps_its_speed_through_a_hop_and_loses_it_by_waiting),
        cmocka_unit_test(classic_friction_doubles_just_before_a_deep_drop),
        cmocka_unit_test(classic_lifts_its_feet_by_crouching_in_the_air),
        cmocka_unit_test(the_drag_model_follows_the_exact_solution),
        cmocka_unit_test(coyote_time_allows_one_late_jump),
        cmocka_unit_test(an_early_press_of_jump_counts_within_the_buffer),
        cmocka_unit_test(sprint_below_one_is_a_walk_key),
        cmocka_unit_test(the_ground_sets_its_speed_and_grip_and_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
