// Stairs, kerbs, drops and low roofs.
#include "support/trial.h"

static const double RISE = 0.18, TREAD = 0.28;

// Ten steps that rise toward -Z from the origin, then a landing, with a wall along their east side.
// All of it, and the floor, is pitched about the origin.
static tread_world *stairs_world(double rate, double tilt)
{
    static const double parts[][6] = {{0, -0.5, 0, 40, 1, 40},
                                      {0, 0.9, -1.4, 4, 1.8, 2.8},
                                      {0, 0.9, -12.8, 4, 1.8, 20},
                                      {2.5, 3, -8, 1, 6, 30}};
    tread_world *world = world_at_rate(rate);
    double sine = sin(tilt * M_PI / 180);
    double cosine = cos(tilt * M_PI / 180);
    for (size_t i = 0; i < COUNT(parts); i++) {
        const double *part = parts[i];
        tread_primitive_def shape;
        tread_primitive_def_init(&shape, sizeof shape);
        shape.type = i == 1 ? TREAD_PRIMITIVE_STAIRS : TREAD_PRIMITIVE_BOX;
        shape.extent = (tread_vec3){(float)part[3], (float)part[4], (float)part[5]};
        shape.segments = 10;
        tread_piece *piece = NULL;
        assert_ok(tread_piece_create_primitive(&shape, &piece, &error));
        tread_placement_def def = placement_at(part[0], part[1] * cosine - part[2] * sine,
                                               part[1] * sine + part[2] * cosine);
        def.rotation = turned(0, tilt, 0);
        place_piece(world, piece, def);
    }
    return world;
}

static void climb_stairs(double rate, double speed, double approach, double tilt)
{
    trial run =
        enter(stairs_world(rate, tilt), NULL, entity_at(1.4, -0.4 * tan(tilt * M_PI / 180), 0.4));
    press(&run, .forward = (float)(speed / 6), .heading = RADIANS(approach));
    double allowed = 2 + 1.2 * 3.4 / (speed * cos(approach * M_PI / 180));
    for (long i = 0; run.now.position.z > -10 * TREAD; i++) {
        assert_between(i / rate, 0, allowed);
        // The long runs would take minutes under the checks of every tick.
        run.may_overlap = allowed * rate > 3000 && i % 50 != 0;
        tick(&run);
    }
    assert_near(run.now.position.y,
                10 * RISE / cos(tilt * M_PI / 180) - run.now.position.z * tan(tilt * M_PI / 180),
                0.005);
    assert_between(run.longest_travel, 0, speed / rate + 0.001);
    assert_int_equal(run.air_ticks, 0);
    assert_near(run.stepped, 10 * RISE, 0.01);
    finish(&run);
}

TEST(stairs_are_climbed_at_any_speed_angle_and_rate)
{
    static const double speeds[] = {0.1, 1, 6};
    static const double approaches[] = {0, 45, 80};
    EACH(rate, RATES)
    {
        EACH(speed, speeds)
        {
            EACH(approach, approaches)
            {
                climb_stairs(*rate, *speed, *approach, 0);
                climb_stairs(*rate, *speed, *approach, 5);
            }
        }
    }
}

TEST(stairs_cost_no_speed)
{
    trial run = enter(stairs_world(60, 0), NULL, entity_at(0, 0, 2));
    press(&run, .forward = 1);
    go_on(&run, 0.2);
    double lifted = 0;
    for (int i = 0; i < 60; i++) {
        tick(&run);
        assert_near(level_travel(&run), 0.1, 0.0001);
        assert_true(run.now.velocity.y == 0);
        lifted += run.own.lift;
    }
    assert_near(lifted, 10 * RISE, 0.001);
    assert_near(run.last_events[TREAD_EVENT_STEPPED].height, RISE, 0.001);
    finish(&run);
}

typedef struct kerb {
    double height, tilt, place, speed, rate, heading;
    const char *preset;
} kerb;

static bool is_climbed(kerb block)
{
    tread_world *world = floor_at_rate(block.rate);
    tread_placement_def def = placement_at(block.place, block.height - 1, block.place - 100);
    def.rotation = (tread_quat){(float)(block.tilt / 2), 0, 0, 1};
    place_box(world, (tread_vec3){200, 2, 200}, def);
    tread_character_tuning tuning = character_preset(block.preset);
    tuning.run_speed = (float)block.speed;
    tuning.acceleration = 1000;
    tuning.stop_speed = 0;
    trial run = enter(world, &tuning, entity_at(block.place, 0, block.place + 0.45));
    press(&run, .forward = 1, .heading = RADIANS(block.heading));
    go_on(&run, 0.5 + 0.5 / (block.speed * cos(block.heading * M_PI / 180)));
    assert_int_equal(run.air_ticks, 0);
    bool is_up = run.highest > 0.001;
    assert_near(run.now.position.y, is_up ? block.height : 0, 0.001);
    finish(&run);
    return is_up;
}

TEST(it_steps_up_exactly_the_step_height)
{
    static const double tilts[] = {0, 1e-7, -1e-7};
    static const double places[] = {0, 1000};
    static const double speeds[] = {1, 6, 20};
    EACH(tilt, tilts)
    {
        EACH(place, places)
        {
            EACH(speed, speeds)
            {
                assert_true(is_climbed((kerb){0.44, *tilt, *place, *speed, 60, 0, NULL}));
                assert_false(is_climbed((kerb){0.46, *tilt, *place, *speed, 60, 0, NULL}));
                assert_false(is_climbed((kerb){0.8, *tilt, *place, *speed, 60, 0, NULL}));
            }
        }
    }
}

TEST(the_step_height_holds_at_any_speed_angle_and_rate)
{
    static const double speeds[] = {0.3, 6, 40};
    static const double headings[] = {0, 50, 85};
    EACH(rate, RATES)
    {
        EACH(speed, speeds)
        {
            EACH(heading, headings)
            {
                assert_true(is_climbed((kerb){0.45, 0, 0, *speed, *rate, *heading, NULL}));
                assert_false(is_climbed((kerb){0.453, 0, 0, *speed, *rate, *heading, NULL}));
            }
        }
    }
    assert_true(is_climbed((kerb){18 * UNIT, 0, 0, 8, 100, 0, "classic"}));
    assert_false(is_climbed((kerb){18.2 * UNIT, 0, 0, 8, 100, 0, "classic"}));
}

TEST(a_riser_that_leans_back_is_a_step_if_it_is_low_enough)
{
    static const double leans[] = {50, 70, 89.5};
    static const double speeds[] = {0.05, 1};
    static const double heights[] = {0.44, 0.47};
    EACH(lean, leans)
    {
        EACH(speed, speeds)
        {
            EACH(height, heights)
            {
                tread_world *world = floor_at_rate(60);
                double depth = *height / tan(*lean * M_PI / 180);
                place_grid(world, (tread_position){-2, 0, 0}, (tread_vec3){4, 0, 0},
                           (tread_vec3){0, (float)*height, (float)-depth}, 3, 2);
                place_block(world, (tread_position){-2, 0, -50},
                            (tread_position){2, *height, -depth});
                trial run = enter(world, NULL, entity_at(0, 0, 0.5));
                press(&run, .forward = (float)*speed);
                go_on(&run, 4);
                assert_near(run.now.position.y, *height < 0.45 ? *height : 0, 0.001);
                assert_int_equal(run.air_ticks, 0);
                finish(&run);
            }
        }
    }
}

TEST(a_low_rail_is_stepped_over_and_narrow_ledges_are_no_ladder)
{
    tread_world *world = floor_at_rate(60);
    place_grid(world, (tread_position){-2, 0, -1}, (tread_vec3){4, 0, 0}, (tread_vec3){0, 0.4f, 0},
               1, 1);
    for (int i = 0; i < 8; i++) {
        place_block(world, (tread_position){-2, 0.3 * i, -6},
                    (tread_position){2, 0.3 * i + 0.3, -4 - 0.04 * i});
    }
    trial run = enter(world, NULL, entity_at(0, 0, 0));
    press(&run, .forward = 0.3f);
    go_on(&run, 4);
    assert_near(run.now.position.z, -3.62, 0.03);
    assert_near(run.now.position.y, 0, 0.001);
    assert_near(run.highest, 0.4, 0.002);
    assert_int_equal(run.air_ticks, 0);
    finish(&run);
}

TEST(a_step_is_taken_beside_a_wall_just_too_high_to_step_on)
{
    static const double speeds[] = {0.1, 1};
    EACH(speed, speeds)
    {
        tread_world *world = floor_at_rate(60);
        place_block(world, (tread_position){-2, 0, -60}, (tread_position){0.4, 0.4, -1});
        place_block(world, (tread_position){0.4, 0, -1.2}, (tread_position){2, 0.5, 5});
        trial run = enter(world, NULL, entity_at(0, 0, 0));
        press(&run, .forward = (float)*speed, .heading = RADIANS(20));
        while (run.now.position.z > -1) {
            assert_between(tread_world_tick(world), 0, 300);
            tick(&run);
        }
        assert_int_equal(run.air_ticks, 0);
        finish(&run);
    }
}

TEST(it_keeps_to_the_ground_down_stairs)
{
    static const double speeds[] = {0.1, 0.5, 1};
    EACH(rate, RATES)
    {
        EACH(speed, speeds)
        {
            trial run = enter(stairs_world(*rate, 0), NULL, entity_at(0, 10 * RISE, -3));
            press(&run, .forward = (float)*speed, .sprint = true, .heading = RADIANS(180));
            go_on(&run, 0.3 + 0.5 / *speed);
            assert_near(run.now.position.y, 0, 0.0001);
            assert_int_equal(run.air_ticks, 0);
            assert_true(run.last_events[TREAD_EVENT_STEPPED].height < -0.17f);
            finish(&run);
        }
    }
}

// A landing, and from the origin a 40° ramp down toward +Z.
static trial atop_ramp(double rate)
{
    tread_world *world = floor_at_rate(rate);
    double depth = 8 / tan(40 * M_PI / 180);
    place_block(world, (tread_position){-2, 0, -4}, (tread_position){2, 8, 0});
    place_piece(world, new_primitive(TREAD_PRIMITIVE_RAMP, (tread_vec3){4, 8, (float)depth}),
                placement_at(0, 4, depth / 2));
    trial run = enter(world, NULL, entity_at(0, 8, -2));
    press(&run, .forward = -1);
    return run;
}

TEST(it_keeps_to_a_ramp_but_a_jump_leaves_it)
{
    EACH(rate, RATES)
    {
        trial run = atop_ramp(*rate);
        go_on(&run, 1);
        assert_near(run.now.velocity.y, -6 * tan(40 * M_PI / 180), 0.001);
        go_on(&run, 1.5);
        assert_near(run.now.position.y, 0, 0.0001);
        assert_int_equal(run.air_ticks + run.event_counts[TREAD_EVENT_STEPPED], 0);

        press(&run, .forward = 1);
        go_on(&run, 1.2);
        press(&run, .forward = 1, .jump = true);
        go_on(&run, 0.3);
        assert_int_equal(run.air_ticks, lround(0.3 * *rate));
        finish(&run);

        run = atop_ramp(*rate);
        go_on(&run, 0.75);
        run.highest = run.now.position.y;
        double start = run.highest;
        press(&run, .forward = -1, .jump = true);
        go_on(&run, 1);
        assert_near(run.highest - start, 1.032, 0.005);
        finish(&run);
    }
}

TEST(a_drop_deeper_than_a_step_is_a_fall)
{
    static const double speeds[] = {0.05, 0.3, 1};
    static const double drops[] = {0.44, 0.46, 0.6};
    EACH(rate, RATES)
    {
        EACH(speed, speeds)
        {
            EACH(drop, drops)
            {
                tread_world *world = floor_at_rate(*rate);
                place_block(world, (tread_position){-2, 0, 0}, (tread_position){2, *drop, 4});
                trial run = enter(world, NULL, entity_at(0, *drop, 0.1));
                press(&run, .forward = (float)*speed);
                go_on(&run, 2.2);
                assert_near(run.now.position.y, 0, 0.0001);
                assert_int_equal(run.event_counts[TREAD_EVENT_LANDED], *drop > 0.45);
                assert_true(*drop < 0.45 ? run.air_ticks == 0 : run.air_ticks >= 0.2 * *rate);
                finish(&run);
            }
        }
    }
}

TEST(a_ceiling_ends_a_jump_at_once)
{
    tread_world *world = floor_at_rate(60);
    place_block(world, (tread_position){-2, 2, -2}, (tread_position){2, 3, 2});
    trial run = enter(world, NULL, entity_at(0, 0, 0));
    press(&run, .jump = true);
    go_on(&run, 3.0 / 60);
    assert_near(run.now.position.y, 0.2, 0.001);
    assert_true(run.now.velocity.y <= 0);
    go_on(&run, sqrt(2 * 0.2 / GRAVITY) + 1.0 / 60);
    assert_true(run.now.grounded);
    finish(&run);
}

TEST(a_roof_that_comes_down_stops_it_without_wedging)
{
    EACH(rate, RATES)
    {
        tread_world *world = floor_at_rate(*rate);
        double slope = 15 * M_PI / 180;
        place_grid(world, (tread_position){-4, 0, -10}, (tread_vec3){8, 0, 0},
                   (tread_vec3){0, (float)(12 * tan(slope)), 12}, 8, 12);
        trial run = enter(world, NULL, entity_at(0, 0, 0));
        press(&run, .forward = 1);
        go_on(&run, 2);
        assert_near(run.now.position.z, -10 + (1.4 + 0.4 / cos(slope)) / tan(slope), 0.003);
        assert_near(length(run.now.velocity) + level_travel(&run), 0, 1e-5);
        press(&run, .forward = -1);
        go_on(&run, 0.5);
        assert_near(level_speed(&run), 6, 0.001);
        assert_int_equal(run.air_ticks, 0);
        finish(&run);
    }
}

TEST(a_step_needs_only_the_headroom_to_stand_on_it)
{
    static const double speeds[] = {0.05, 1};
    static const double steps[] = {0.18, 0.44};
    EACH(rate, RATES)
    {
        EACH(speed, speeds)
        {
            EACH(step, steps)
            {
                tread_world *world = floor_at_rate(*rate);
                place_block(world, (tread_position){-2, 0, -20}, (tread_position){2, *step, 0});
                place_block(world, (tread_position){-2, *step + 1.85, -20},
                            (tread_position){2, 4, 5});
                trial run = enter(world, NULL, entity_at(0, 0, 0.5));
                press(&run, .forward = (float)*speed);
                go_on(&run, 2);
                assert_near(run.now.position.y, *step, 0.0001);
                assert_int_equal(run.air_ticks, 0);
                finish(&run);
            }
        }
    }
}

TEST(it_stands_up_on_the_first_tick_that_there_is_room)
{
    tread_world *world = floor_at_rate(60);
    place_block(world, (tread_position){-2, 1.2, -6}, (tread_position){2, 3, -1});
    trial run = enter(world, NULL, entity_at(0, 0, 0));
    press(&run, .forward = 1, .crouch = true);
    go_on(&run, 1);
    assert_near(level_speed(&run), 3, 0.0001);
    for (int i = 0; i < 120; i++) {
        press(&run, .jump = i % 40 == 20, .crouch = i > 60 && i % 2);
        tick(&run);
        assert_near(run.own.height, 1, 0);
    }
    assert_near(run.highest, 0.2, 0.001);
    press(&run, .forward = 1);
    for (int i = 0; i < 120; i++) {
        tick(&run);
        assert_int_equal(run.own.crouched, run.before.position.z > -6.4);
    }
    assert_near(run.own.height, 1.8, 1e-6);
    finish(&run);
}

static trial jump_at_block(double height, double from)
{
    tread_world *world = floor_at_rate(60);
    place_block(world, (tread_position){-2, 0, -40}, (tread_position){2, height, 0});
    tread_entity_def def = entity_at(0, 0, from);
    def.velocity.z = -8.1f;
    trial run = enter(world, NULL, def);
    press(&run, .forward = 1, .sprint = true, .jump = true);
    return run;
}

TEST(a_kerb_neither_launches_a_jump_nor_stops_it)
{
    for (int i = 0; i < 100; i++) {
        trial run = jump_at_block(0.3, 0.4 + 0.08 * i);
        for (int step = 0; step < 80; step++) {
            tick(&run);
            assert_near(level_speed(&run), 8.1, 0.001);
        }
        assert_between(run.highest, 1.02, 1.032 + 0.3);
        finish(&run);
    }
}

// The capsule's round foot adds 0.4 (1 - cos 45°) to the height of its jump.
TEST(no_run_up_gets_it_onto_a_ledge_above_its_jump)
{
    for (int i = 0; i < 50; i++) {
        trial run = jump_at_block(1.17, 0.4 + 0.1 * i);
        go_on(&run, 2);
        assert_near(run.now.position.y, 0, 0.001);
        finish(&run);
    }
}

TEST(a_change_of_tuning_or_a_teleport_leaves_it_on_the_edge_of_a_step)
{
    tread_world *world = floor_at_rate(60);
    place_block(world, (tread_position){-2, 0, -4}, (tread_position){2, 0.4, 0});
    trial run = enter(world, NULL, entity_at(0, 0, 0.45));
    tread_character_tuning tuning = character_preset("standard");
    press(&run, .forward = 0.1f);
    while (run.now.position.y < 0.15) {
        tuning.sprint_factor += 0.01f;
        assert_ok(tread_tuning_set(world, run.now.tuning, TREAD_KIND_CHARACTER, &tuning, &error));
        tick(&run);
    }
    press(&run, .forward = 0);
    go_on(&run, 0.2);
    tread_pose rest = {run.now.position, NO_TURN};
    assert_ok(tread_entity_set_pose(world, run.id, rest, &error));
    go_on(&run, 0.5);
    assert_near(distance(run.now.position, rest.position), 0, 0.0001);
    assert_int_equal(run.air_ticks, 0);
    finish(&run);
}

TEST(a_runner_leaves_an_edge_on_a_parabola_and_bridges_a_crack)
{
    static const char *const presets[] = {"standard", "classic"};
    EACH(rate, RATES)
    {
        for (size_t i = 0; i < COUNT(presets); i++) {
            tread_character_tuning tuning = character_preset(presets[i]);
            tread_world *world = world_at_rate(*rate);
            place_block(world, (tread_position){-2, -1, 2.2}, (tread_position){2, 0, 9});
            place_block(world, (tread_position){-2, -1, 0}, (tread_position){2, 0, 2});
            trial run = enter(world, &tuning, entity_at(0, 0, 5.03));
            for (press(&run, .forward = 1); run.now.grounded;) {
                tick(&run);
            }
            assert_true(run.now.position.z < 0 && run.now.position.y > -0.01);
            go_on(&run, 0.25);
            assert_near(run.now.position.y, -tuning.gravity / 32, 0.01);
            assert_int_equal(run.event_counts[TREAD_EVENT_MODE_CHANGED], 1);
            finish(&run);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stairs_are_climbed_at_any_speed_angle_and_rate),
        cmocka_unit_test(stairs_cost_no_speed),
        cmocka_unit_test(it_steps_up_exactly_the_step_height),
        cmocka_unit_test(the_step_height_holds_at_any_speed_angle_and_rate),
        cmocka_unit_test(a_riser_that_leans_back_is_a_step_if_it_is_low_enough),
        cmocka_unit_test(a_low_rail_is_stepped_over_and_narrow_ledges_are_no_ladder),
        cmocka_unit_test(a_step_is_taken_beside_a_wall_just_too_high_to_step_on),
        cmocka_unit_test(it_keeps_to_the_ground_down_stairs),
        cmocka_unit_test(it_keeps_to_a_ramp_but_a_jump_leaves_it),
        cmocka_unit_test(a_drop_deeper_than_a_step_is_a_fall),
        cmocka_unit_test(a_ceiling_ends_a_jump_at_once),
        cmocka_unit_test(a_roof_that_comes_down_stops_it_without_wedging),
        cmocka_unit_test(a_step_needs_only_the_headroom_to_stand_on_it),
        cmocka_unit_test(it_stands_up_on_the_first_tick_that_there_is_room),
        cmocka_unit_test(a_kerb_neither_launches_a_jump_nor_stops_it),
        cmocka_unit_test(no_run_up_gets_it_onto_a_ledge_above_its_jump),
        cmocka_unit_test(a_change_of_tuning_or_a_teleport_leaves_it_on_the_edge_of_a_step),
        cmocka_unit_test(a_runner_leaves_an_edge_on_a_parabola_and_bridges_a_crack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
