// Walls, steps, drops and water. An adult's radius is 0.25 m, its step 0.45 m and its drop 1 m.
#include "grounds.h"

typedef struct trial {
    tread_world *world;
    tread_id id;
} trial;

static trial start(tread_human_tuning tuning)
{
    tread_world *world = new_floor_world(NULL);
    return (trial){world, spawn(world, add_human_tuning(world, tuning), entity_at(0, 0, 0))};
}

// Walks north for ten seconds, and ends the trial.
static tread_human_state walk_north(trial run, tread_posture posture)
{
    stroll(run.world, run.id, .speed = 1.4f, .posture = posture);
    run_seconds(run.world, 10);
    tread_human_state own = human_of(run.world, run.id);
    tread_world_destroy(run.world);
    return own;
}

static void assert_stops(trial run, double ahead, tread_stall cause)
{
    tread_human_state own = walk_north(run, TREAD_POSTURE_STANDING);
    assert_int_equal(own.stall, cause);
    assert_near(-own.position.z, ahead, 2e-3);
}

static void assert_passes(trial run, double height)
{
    tread_human_state own = walk_north(run, TREAD_POSTURE_STANDING);
    assert_near(-own.position.z, 14, 1e-3);
    assert_near(own.position.y, height, 1e-4);
}

TEST(a_wall_stops_its_leading_face_in_whatever_direction_it_moves)
{
    for (int degrees = -60; degrees <= 60; degrees += 20) {
        trial run = start(adult());
        tread_id wall = place_across(run.world, 3, 3.01, 0, 3);
        stroll(run.world, run.id, .speed = 3, .heading = RADIANS(3 * degrees + 180),
               .move_heading = RADIANS(degrees), .use_move_heading = true);
        tread_event event = run_to_stall(run.world, 5);
        assert_int_equal(event.cause, TREAD_STALL_BLOCKED);
        assert_int_equal(event.other, wall);
        assert_near(event.normal.z, 1, 1e-5);
        assert_near(event.point.z, -3 + 0.25 * cos(RADIANS(degrees)), 1e-3);
        assert_true(speed_of(run.world, run.id) == 0);
        tread_world_destroy(run.world);
    }
}

TEST(it_is_never_put_further_back_than_it_began)
{
    trial run = start(adult());
    place_across(run.world, 0.1, 1, 0, 3);
    assert_stops(run, 0, TREAD_STALL_BLOCKED);
}

TEST(it_goes_on_when_the_wall_goes)
{
    trial run = start(adult());
    tread_id wall = place_across(run.world, 2, 3, 0, 3);
    stroll(run.world, run.id, .speed = 1);
    run_seconds(run.world, 5);
    assert_ok(tread_entity_remove(run.world, wall, &error));
    run_seconds(run.world, 2);
    assert_near(human_of(run.world, run.id).position.z, -3.75, 1e-3);
    // And one that comes in the middle of a leg stops it.
    place_across(run.world, 4.1, 5, 0, 3);
    assert_stops(run, 3.85, TREAD_STALL_BLOCKED);
}

TEST(it_takes_a_step_and_is_stopped_by_anything_higher_up_to_its_head)
{
    const struct {
        double bottom, top;
        bool stops;
        double height;
    } cases[] = {{0, 0.44, false, 0.44}, {0, 0.47, true, 0},    {0.6, 0.62, true, 0},
                 {1.75, 2.5, true, 0},   {1.82, 2.5, false, 0}, {0.2, 0.3, false, 0.3}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        trial run = start(adult());
        place_across(run.world, 5, 20, cases[i].bottom, cases[i].top);
        if (cases[i].stops) {
            assert_stops(run, 4.75, TREAD_STALL_BLOCKED);
        } else {
            assert_passes(run, cases[i].height);
        }
    }
}

TEST(it_crawls_under_what_stops_it_upright_and_leads_with_its_head)
{
    trial run = start(adult());
    place_across(run.world, 1, 3, 0.5, 1);
    place_across(run.world, 5, 6, 0, 1);
    tread_human_state own = walk_north(run, TREAD_POSTURE_PRONE);
    assert_near(own.position.z, -5 + 0.9, 2e-3);
}

TEST(it_climbs_stairs_and_a_bevelled_kerb_at_its_level_pace)
{
    trial run = start(adult());
    for (int i = 0; i < 10; i++) {
        place_across(run.world, 2 + 0.28 * i, 20, 0, 0.18 * (i + 1));
    }
    assert_passes(run, 1.8);

    run = start(adult());
    place_piece(run.world, new_primitive(TREAD_PRIMITIVE_RAMP, (tread_vec3){9, 0.3f, 0.1f}),
                placement_at(0, 0.15, -2.95));
    place_across(run.world, 3, 20, 0, 0.3);
    assert_passes(run, 0.3);
}

TEST(it_goes_right_up_to_a_steep_bank)
{
    trial run = start(adult());
    place_piece(run.world, new_primitive(TREAD_PRIMITIVE_RAMP, (tread_vec3){9, 3, 2}),
                placement_at(0, 1.5, -4));
    assert_stops(run, 3, TREAD_STALL_TOO_STEEP);
}

static trial start_on_ledge(tread_human_tuning tuning, double height)
{
    trial run = start(tuning);
    place_across(run.world, -5, 5, 0, height);
    assert_ok(
        tread_entity_set_pose(run.world, run.id, (tread_pose){{0, height, 0}, NO_TURN}, &error));
    return run;
}

TEST(a_drop_past_its_limit_stops_it)
{
    assert_passes(start_on_ledge(adult(), 0.95), 0);
    assert_stops(start_on_ledge(adult(), 1.05), 4.75, TREAD_STALL_DROP);
    assert_stops(start_on_ledge(adult(), 300), 4.75, TREAD_STALL_DROP);
}

TEST(it_steps_over_a_crack_but_not_over_a_chasm)
{
    const double heights[] = {0.8, 5};
    for (int i = 0; i < 2; i++) {
        trial run = start_on_ledge(adult(), heights[i]);
        place_across(run.world, 5.1, 20, 0, heights[i]);
        assert_passes(run, heights[i]);
    }
    trial run = start_on_ledge(adult(), 5);
    place_across(run.world, 5.6, 20, 0, 5);
    assert_stops(run, 4.75, TREAD_STALL_DROP);
}

TEST(without_wall_checks_it_only_keeps_to_the_ground)
{
    tread_human_tuning ghost = adult();
    ghost.wall_checks = false;
    trial run = start_on_ledge(ghost, 30);
    place_across(run.world, 8, 9, -0.5, 3);
    assert_passes(run, 0);
}

static float mesa(double x, double z, double depth)
{
    (void)x;
    return z < -5 ? (float)-depth : 0;
}

TEST(a_terrains_cliffs_and_its_border_stop_it)
{
    const struct {
        double depth, stop;
        tread_stall cause;
    } cases[] = {
        {20, 5, TREAD_STALL_DROP}, {-20, 5, TREAD_STALL_BLOCKED}, {0, 11.75, TREAD_STALL_DROP}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        trial run = {new_world(NULL), 0};
        place_field(run.world, 24, 1, mesa, cases[i].depth, NULL, placement_at(0, 0, 0));
        run.id = spawn_human(run.world, entity_at(0.3, 0, 0));
        assert_stops(run, cases[i].stop, cases[i].cause);
    }
}

TEST(deep_water_stops_it_on_the_shore_and_it_can_turn_back)
{
    enum {
        CELLS = 30
    };
    uint8_t materials[CELLS * CELLS] = {0};
    for (int i = 0; i < CELLS * 12; i++) {
        materials[i] = TREAD_MATERIAL_DEEP_WATER;
    }
    for (int degrees = -80; degrees <= 80; degrees += 10) {
        tread_world *world = new_world(NULL);
        place_field(world, CELLS, 30, mesa, 0, materials, placement_at(0, 0, 0));
        tread_id id = spawn_human(world, entity_at(0, 0, -88));
        stroll(world, id, .speed = 3, .heading = RADIANS(degrees));
        tread_event event = run_to_stall(world, 10);
        assert_int_equal(event.cause, TREAD_STALL_SOIL);
        assert_near(event.point.z, -90, 2e-3);
        stroll(world, id, .speed = 1, .heading = RADIANS(degrees + 180));
        run_seconds(world, 1);
        assert_near(distance(human_of(world, id).position, event.point), 1, 1e-4);
        tread_world_destroy(world);
    }
}

TEST(sliding_keeps_the_part_of_its_velocity_along_the_wall)
{
    tread_human_tuning slider = adult();
    slider.slide_along_walls = true;
    trial run = start(slider);
    place_across(run.world, 1, 2, 0, 3);
    place_box(run.world, (tread_vec3){1, 3, 10}, placement_at(8.5, 1.5, 0));
    stroll(run.world, run.id, .speed = 2, .heading = RADIANS(30));
    run_seconds(run.world, 5);
    tread_human_state own = human_of(run.world, run.id);
    assert_near(own.position.x, 5, 1e-3);
    assert_near(own.position.z, -1 + 0.25 * cos(RADIANS(30)), 2e-3);
    assert_near(IN_DEGREES(own.heading), 30, 1e-3);
    assert_near(run_to_stall(run.world, 5).point.x, 7.75, 2e-3); // the corner
    tread_world_destroy(run.world);
}

TEST(what_its_layers_do_not_meet_does_not_stop_it)
{
    trial run = start(adult());
    tread_id wall = place_across(run.world, 2, 3, 0, 3);
    assert_ok(tread_entity_set_layers(run.world, wall, 16, TREAD_ALL_LAYERS, &error));
    assert_ok(
        tread_entity_set_layers(run.world, run.id, TREAD_LAYER_ENTITY, TREAD_LAYER_LEVEL, &error));
    assert_passes(run, 0);
}

// Whatever it tries, at whatever angle to the walls.
TEST(none_escapes_a_pen_with_walls_of_no_thickness)
{
    enum {
        CROWD = 200
    };
    tread_world *world = new_floor_world(NULL);
    for (int side = 0; side < 4; side++) {
        tread_placement_def def = placement_at(0, 0, 0);
        def.rotation = turned(90 * side, 0, 0);
        place_quad(world, (tread_vec3[]){{-2, 0, 2}, {2, 0, 2}, {2, 2, 2}, {-2, 2, 2}}, def);
    }
    tread_human_tuning slider = adult();
    slider.slide_along_walls = true;
    tread_id tunings[] = {add_human_tuning(world, adult()), add_human_tuning(world, slider)};
    tread_id ids[CROWD];
    for (int i = 0; i < CROWD; i++) {
        ids[i] = spawn(world, tunings[i % 2], entity_at(0, 0, 0));
    }
    for (int round = 0; round < 60; round++) {
        for (int i = 0; i < CROWD; i++) {
            uint64_t luck = tread_world_random(world);
            double off = pow(0.1, (double)(luck / 8 % 5)) * (luck / 4 % 2 ? 0.7 : -0.7);
            stroll(world, ids[i], .speed = 3,
                   .heading = (float)((double)(luck % 4) * M_PI / 2 + off));
        }
        run_ticks(world, 40);
    }
    for (int i = 0; i < CROWD; i++) {
        tread_position place = human_of(world, ids[i]).position;
        assert_true(fabs(place.x) < 2 && fabs(place.z) < 2);
    }
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_stops_its_leading_face_in_whatever_direction_it_moves),
        cmocka_unit_test(it_is_never_put_further_back_than_it_began),
        cmocka_unit_test(it_goes_on_when_the_wall_goes),
        cmocka_unit_test(it_takes_a_step_and_is_stopped_by_anything_higher_up_to_its_head),
        cmocka_unit_test(it_crawls_under_what_stops_it_upright_and_leads_with_its_head),
        cmocka_unit_test(it_climbs_stairs_and_a_bevelled_kerb_at_its_level_pace),
        cmocka_unit_test(it_goes_right_up_to_a_steep_bank),
        cmocka_unit_test(a_drop_past_its_limit_stops_it),
        cmocka_unit_test(it_steps_over_a_crack_but_not_over_a_chasm),
        cmocka_unit_test(without_wall_checks_it_only_keeps_to_the_ground),
        cmocka_unit_test(a_terrains_cliffs_and_its_border_stop_it),
        cmocka_unit_test(deep_water_stops_it_on_the_shore_and_it_can_turn_back),
        cmocka_unit_test(sliding_keeps_the_part_of_its_velocity_along_the_wall),
        cmocka_unit_test(what_its_layers_do_not_meet_does_not_stop_it),
        cmocka_unit_test(none_escapes_a_pen_with_walls_of_no_thickness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
