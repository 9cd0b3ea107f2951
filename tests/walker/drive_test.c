// The leg drive: its ramp, its limits, obstacles, slopes and the air.
#include "walker/outing.h"

TEST(it_stands_at_its_own_height)
{
    for (uint32_t i = 0; tread_kind_preset(TREAD_KIND_WALKER, i) != NULL; i++) {
        outing walk = new_outing(60, tread_kind_preset(TREAD_KIND_WALKER, i));
        tread_id floor = place_slope(walk.world, 0, 0);
        enter(&walk, entity_at(0, 0, 0));
        go(&walk, 5);
        tread_entity_state now = state_of(walk.world, walk.id);
        assert_near(distance(now.position, (tread_position){0, 0, 0}), 0, 1e-3);
        assert_string_equal(now.mode, "walk");
        assert_int_equal(walker_of(&walk).ground, floor);
        assert_int_equal(walker_of(&walk).leg_count, 2 * (i + 1));
        tread_world_destroy(walk.world);
    }
}

TEST(it_gathers_speed_along_its_ramp)
{
    AT_EACH_RATE(rate)
    {
        outing walk = on_the_flat(rate);
        assert_near(state_of(walk.world, walk.id).mass, 50000, 0);
        walk.input.forward = 1;
        go(&walk, 4);
        assert_near(walker_of(&walk).speed, 1.5 * 4, 0.01);
        assert_near(center_of(&walk).z, -1.5 * 4 * 4 / 2, 0.03);
        go(&walk, 4);
        assert_near(walker_of(&walk).speed, 8, 0.001);
        tread_world_destroy(walk.world);
    }
}

TEST(a_diagonal_is_no_faster)
{
    AT_EACH_RATE(rate)
    {
        outing walk = on_the_flat(rate);
        walk.input.forward = walk.input.right = 1;
        go(&walk, 2);
        assert_near(walker_of(&walk).speed, 3, 0.01);
        go(&walk, 6);
        tread_vec3 velocity = state_of(walk.world, walk.id).velocity;
        assert_near(velocity.x, 8 * M_SQRT1_2, 0.02);
        assert_near(velocity.z, -8 * M_SQRT1_2, 0.02);
        tread_world_destroy(walk.world);
    }
}

// v² / 2a is 64 / 6, in 8 / 3 s.
TEST(releasing_and_reversing_stop_in_the_same_distance)
{
    AT_EACH_RATE(rate)
    {
        for (int reverse = 0; reverse <= 1; reverse++) {
            outing walk = on_the_flat(rate);
            walk.input.forward = 1;
            go(&walk, 7);
            double start = center_of(&walk).z;
            double furthest = 0;
            walk.input.forward = (float)-reverse;
            for (uint32_t i = 0; i < 4 * rate; i++) {
                go_one_tick(&walk);
                furthest = fmax(start - center_of(&walk).z, furthest);
            }
            assert_near(furthest, 64.0 / 6, 0.03);
            assert_near(walker_of(&walk).command_forward, -reverse * 1.5 * (4 - 8.0 / 3), 0.002);
            tread_world_destroy(walk.world);
        }
    }
}

TEST(payload_limits_its_speed_along_the_curve)
{
    const double cases[][2] = {{0, 8}, {10000, 8}, {15000, 7}, {30000, 3.2}, {40000, 0}, {9e4, 0}};
    AT_EACH_RATE(rate)
    {
        outing walk = on_the_flat(rate);
        walk.input.forward = 1;
        for (size_t i = 0; i < 6; i++) {
            assert_ok(tread_walker_set_payload(walk.world, walk.id, (float)cases[i][0], &error));
            go(&walk, i == 0 ? 6 : 2);
            assert_near(walker_of(&walk).speed, cases[i][1], 0.002);
        }
        tread_world_destroy(walk.world);
    }
}

TEST(a_broken_leg_stops_a_biped_and_slows_a_quad)
{
    AT_EACH_RATE(rate)
    {
        for (uint32_t is_quad = 0; is_quad <= 1; is_quad++) {
            outing walk = new_outing(rate, is_quad ? "quad" : "biped");
            place_slope(walk.world, 0, 0);
            enter(&walk, entity_at(0, 0, 0));
            walk.input.forward = 1;
            assert_ok(tread_walker_set_leg_health(walk.world, walk.id, 1, 0.01f, &error));
            go(&walk, 6);
            assert_near(walker_of(&walk).speed, walk.tuning.top_speed, 0.002);
            assert_ok(tread_walker_set_leg_health(walk.world, walk.id, 1, 0, &error));
            go(&walk, 3);
            assert_near(walker_of(&walk).speed, is_quad ? 6 * 0.4 : 0, 0.002);
            assert_ok(tread_walker_set_leg_health(walk.world, walk.id, 0, 0, &error));
            go(&walk, 1);
            assert_near(walker_of(&walk).speed, 0, 0.002);
            tread_world_destroy(walk.world);
        }
    }
}

TEST(it_neither_shakes_against_a_wall_nor_leaps_when_freed)
{
    AT_EACH_RATE(rate)
    {
        outing walk = on_the_flat(rate);
        tread_id wall = place_box(walk.world, (tread_vec3){40, 20, 1}, placement_at(0, 10, -40));
        walk.input.forward = 1;
        go(&walk, 14);
        tread_position pressed = center_of(&walk);
        for (uint32_t i = 0; i < 2 * rate; i++) {
            go_one_tick(&walk);
            assert_near(distance(center_of(&walk), pressed), 0, 0.002);
            assert_between(walker_of(&walk).command_forward, 0, 0.1);
        }
        assert_true(walker_of(&walk).blocked);
        assert_ok(tread_entity_remove(walk.world, wall, &error));
        go(&walk, 1);
        assert_near(walker_of(&walk).speed, 1.5, 0.1);
        assert_false(walker_of(&walk).blocked);
        tread_world_destroy(walk.world);
    }
}

// Its velocity is held at a share of the command. With so gentle a ramp, that is all that acts.
TEST(under_half_its_command_the_gap_halves_every_sixtieth_of_a_second)
{
    AT_EACH_RATE(rate)
    {
        for (int tenths = 4; tenths <= 6; tenths += 2) {
            outing walk = new_outing(rate, "biped");
            walk.tuning.acceleration = 0.01f;
            place_slope(walk.world, 0, 0);
            tread_entity_def def = entity_at(0, 0, 0);
            def.velocity.z = -8;
            enter(&walk, def);
            walk.input.forward = 1;
            go(&walk, 0.5);
            float real = 0.8f * (float)tenths;
            blast(&walk, (tread_vec3){0, 0, 8 - real});
            go_one_tick(&walk);
            double expected = tenths < 5 ? real + (8 - real) * pow(0.5, 60.0 / rate) : 8;
            assert_near(walker_of(&walk).command_forward, expected, 0.005);
            tread_world_destroy(walk.world);
        }
    }
}

TEST(it_starts_from_rest_up_its_steepest_slope_and_no_steeper)
{
    AT_EACH_RATE(rate)
    {
        for (int degrees = 30; degrees <= 36; degrees += 6) {
            outing walk = new_outing(rate, "biped");
            enter_on_slope(&walk, degrees, 0);
            go(&walk, 3);
            walk.input.forward = 1;
            go(&walk, 4);
            assert_near(walker_of(&walk).speed, degrees == 30 ? 6 : 0, 0.05);
            assert_between(lean_from(&walk, slope_normal(degrees)), 0, 12);
            tread_world_destroy(walk.world);
        }
    }
}

TEST(it_slides_off_a_cliff_face)
{
    outing walk = new_outing(60, "biped");
    enter_on_slope(&walk, 65, 90);
    go(&walk, 3);
    assert_between(center_of(&walk).y, -45, -15);
    tread_world_destroy(walk.world);
}

TEST(it_walks_off_a_drop_and_lands_without_a_jerk)
{
    AT_EACH_RATE(rate)
    {
        for (int speed = 1; speed <= 8; speed *= 2) {
            outing walk = new_outing(rate, "biped");
            place_box(walk.world, (tread_vec3){40, 3, 40}, placement_at(0, 1.5, 12));
            tread_id floor = place_slope(walk.world, 0, 0);
            tread_entity_def def = entity_at(0, 3, 0);
            def.velocity.z = (float)-speed;
            enter(&walk, def);
            walk.input.forward = (float)speed / 8;
            size_t landings = 0;
            for (uint32_t i = 0; i < 16 * rate / (uint32_t)speed + 3 * rate; i++) {
                double before = walker_of(&walk).speed;
                go_one_tick(&walk);
                tread_event landed;
                if (count_events(walk.world, TREAD_EVENT_LANDED, &landed) > 0) {
                    landings++;
                    assert_int_equal(landed.other, floor);
                    assert_between(landed.speed, 3, sqrt(2 * GRAVITY * 3));
                }
                assert_near((walker_of(&walk).speed - before) * rate, 0, 3.01);
                assert_between(lean_from(&walk, UP), 0, 10);
            }
            assert_int_equal(landings, 1);
            assert_near(state_of(walk.world, walk.id).position.y, 0, 0.01);
            assert_near(walker_of(&walk).speed, speed, 0.01);
            tread_world_destroy(walk.world);
        }
    }
}

TEST(in_the_air_the_drive_lets_go)
{
    AT_EACH_RATE(rate)
    {
        outing walk = new_outing(rate, "biped");
        tread_entity_def def = entity_at(0, 0, 0);
        def.velocity = (tread_vec3){3, 0, 2};
        enter(&walk, def);
        walk.input.forward = 1;
        walk.input.heading = 2;
        go(&walk, 2);
        tread_entity_state now = state_of(walk.world, walk.id);
        assert_string_equal(now.mode, "air");
        assert_near(now.velocity.y, -2 * GRAVITY, 0.01);
        assert_near(now.velocity.z, 2, 1e-6);
        assert_near(heading_of(&walk), 0, 1e-4);
        assert_near(walker_of(&walk).command_right, 3, 1e-4);
        assert_near(walker_of(&walk).command_forward, -2, 1e-4);
        tread_world_destroy(walk.world);
    }
}

// It falls to 1/e in the shove time, and so carries the walker its speed times that time.
TEST(velocity_from_outside_dies_away)
{
    AT_EACH_RATE(rate)
    {
        outing walk = on_the_flat(rate);
        go(&walk, 1);
        blast(&walk, (tread_vec3){3, 0, 0});
        go(&walk, 0.5);
        assert_near(walker_of(&walk).speed, 3 * exp(-0.5 / 0.4), 0.01);
        go(&walk, 5);
        assert_near(center_of(&walk).x, 3 * 0.4, 0.02);
        tread_world_destroy(walk.world);
    }
}

static double gentle_hills(double x, double z)
{
    return 0.02 * x + 0.01 * z + 0.5 * sin(x / 40) * cos(z / 50);
}

// Its struts are a cell apart, and stand on vertices, edges and diagonals, and a hair to each side.
TEST(no_strut_slips_between_cells)
{
    tread_piece *terrain = new_terrain(gentle_hills, 64, 5);
    outing walk = new_outing(60, "biped");
    walk.tuning.stance_width = walk.tuning.stance_length = 5 / 0.95f;
    place_piece(walk.world, terrain, placement_at(0, 0, 0));
    enter(&walk, entity_at(0, 0, 0));
    for (int row = -60; row <= 60; row += 3) {
        for (int column = -60; column <= 60; column += 3) {
            double x = nextafterf(2.5f * (float)column, 2.5f * (float)column + (float)(row % 9));
            double z = 2.5 * row;
            tread_pose pose = {{x, gentle_hills(x, z), z}, NO_TURN};
            assert_ok(tread_entity_set_pose(walk.world, walk.id, pose, &error));
            assert_ok(tread_entity_set_velocity(walk.world, walk.id, NO_VECTOR, NO_VECTOR, &error));
            run_ticks(walk.world, 1);
            // With a strut missing, it would fall by a quarter of 9.81 / 60.
            assert_near(state_of(walk.world, walk.id).velocity.y, 0, 0.01);
        }
    }
    tread_world_destroy(walk.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stands_at_its_own_height),
        cmocka_unit_test(it_gathers_speed_along_its_ramp),
        cmocka_unit_test(a_diagonal_is_no_faster),
        cmocka_unit_test(releasing_and_reversing_stop_in_the_same_distance),
        cmocka_unit_test(payload_limits_its_speed_along_the_curve),
        cmocka_unit_test(a_broken_leg_stops_a_biped_and_slows_a_quad),
        cmocka_unit_test(it_neither_shakes_against_a_wall_nor_leaps_when_freed),
        cmocka_unit_test(under_half_its_command_the_gap_halves_every_sixtieth_of_a_second),
        cmocka_unit_test(it_starts_from_rest_up_its_steepest_slope_and_no_steeper),
        cmocka_unit_test(it_slides_off_a_cliff_face),
        cmocka_unit_test(it_walks_off_a_drop_and_lands_without_a_jerk),
        cmocka_unit_test(in_the_air_the_drive_lets_go),
        cmocka_unit_test(velocity_from_outside_dies_away),
        cmocka_unit_test(no_strut_slips_between_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
