// The hull gyro and the upright assist. Each is switched off, to show what it is for.
#include "walker/outing.h"

static double wavelength;

static double bumps(double x, double z)
{
    double turn = 2 * M_PI / wavelength;
    return 0.15 * sin(turn * z + 0.7 * sin(turn * z / 3.3)) * cos(turn * x + 1) * (fabs(z) > 1);
}

// The RMS of its rate of pitch and roll.
static double rocking_over_bumps(uint32_t rate, double speed, bool gyro)
{
    outing walk = new_outing(rate, "biped");
    walk.tuning.gyro = gyro;
    place_piece(walk.world, new_terrain(bumps, 200, 0.5f), placement_at(0, 0, 0));
    tread_entity_def def = entity_at(0, 0, 36);
    def.velocity.z = (float)-speed;
    enter(&walk, def);
    walk.input.forward = (float)speed / 8;
    go(&walk, 2);
    double sum = 0;
    for (uint32_t i = 0; i < 7 * rate; i++) {
        go_one_tick(&walk);
        tread_vec3 spin = state_of(walk.world, walk.id).spin;
        sum += spin.x * spin.x + spin.z * spin.z;
    }
    tread_world_destroy(walk.world);
    return sqrt(sum / (7 * rate));
}

TEST(the_gyro_takes_out_the_rocking_over_bumps)
{
    AT_EACH_RATE(rate)
    {
        for (int metres = 5; metres <= 11; metres += 3) {
            for (int speed = 4; speed <= 8; speed += 4) {
                wavelength = metres;
                double without = rocking_over_bumps(rate, speed, false);
                double with = rocking_over_bumps(rate, speed, true);
                assert_between(without, 0.01, 1);
                assert_between(with / without, 0, 0.3);
            }
        }
    }
}

// In the air nothing else acts. With gain g and time constant t, the angle obeys t a'' + a' + g a =
// 0, whose roots are (-1 ± sqrt(1 - 4 t g)) / 2t.
TEST(the_hull_follows_with_its_gain_and_time_constant)
{
    double root = sqrt(1 - 4 * 0.15 * 1.5);
    double slow = (-1 + root) / 0.3;
    double fast = (-1 - root) / 0.3;
    AT_EACH_RATE(rate)
    {
        outing walk = new_outing(rate, "biped");
        tread_entity_def def = entity_at(0, 0, 0);
        def.rotation = turned(0, 0, 10);
        enter(&walk, def);
        for (int quarter = 1; quarter <= 6; quarter++) {
            go(&walk, 0.25);
            double t = quarter / 4.0;
            double expected = 10 * (fast * exp(slow * t) - slow * exp(fast * t)) / (fast - slow);
            assert_near(lean_from(&walk, UP), expected, 0.1);
        }
        tread_world_destroy(walk.world);
    }
}

TEST(slopes_stay_slopes)
{
    AT_EACH_RATE(rate)
    {
        for (int heading = 0; heading < 180; heading += 45) {
            outing walk = new_outing(rate, "biped");
            enter_on_slope(&walk, 20, heading);
            go(&walk, 4);
            assert_near(dot(walker_of(&walk).slope, slope_normal(20)), 1, 1e-6);
            assert_between(lean_from(&walk, slope_normal(20)), 0, 3);
            tread_world_destroy(walk.world);
        }
    }
}

static double valley(double x, double z)
{
    (void)x;
    return z < -4 ? -0.3 * (z + 4) : 0;
}

// The sample ahead is some way up a slope, and the one behind is level.
TEST(the_slope_is_sampled_nine_metres_to_each_side)
{
    outing walk = new_outing(60, "biped");
    place_piece(walk.world, new_terrain(valley, 40, 1), placement_at(0, 0, 0));
    enter(&walk, entity_at(0, 0, 0));
    go(&walk, 4);
    tread_vec3 slope = walker_of(&walk).slope;
    assert_near(slope.z / slope.y, valley(0, state_of(walk.world, walk.id).position.z - 9) / 18,
                0.0005);
    tread_world_destroy(walk.world);
}

// On one side is the ground below, and on the other the roof of a house. A deck passes overhead.
TEST(it_crosses_a_bridge_level)
{
    AT_EACH_RATE(rate)
    {
        for (int height = 2; height <= 8; height *= 2) {
            outing walk = new_outing(rate, "biped");
            place_slope(walk.world, 0, 0);
            place_box(walk.world, (tread_vec3){6, 0.5f, 80}, placement_at(0, height - 0.25, -25));
            place_box(walk.world, (tread_vec3){10, (float)height + 2, 20},
                      placement_at(9, height / 2.0 + 1, -20));
            place_box(walk.world, (tread_vec3){40, 0.5f, 8}, placement_at(0, height + 8, -30));
            tread_entity_def def = entity_at(0, height, 0);
            def.velocity.z = -8;
            enter(&walk, def);
            walk.input.forward = 1;
            for (uint32_t i = 0; i < 7 * rate; i++) {
                go_one_tick(&walk);
                assert_between(lean_from(&walk, UP), 0, 0.1);
            }
            assert_near(center_of(&walk).z, -56, 0.01);
            tread_world_destroy(walk.world);
        }
    }
}

// At full speed across a hill, it turns uphill and brakes.
static double worst_lean_in_a_hard_turn(uint32_t rate, bool assist)
{
    outing walk = new_outing(rate, "biped");
    walk.tuning.upright_assist = assist;
    enter_on_slope(&walk, 30, 180);
    walk.input.forward = 1;
    go(&walk, 6);
    walk.input.heading = RADIANS(5);
    double worst = 0;
    for (uint32_t i = 0; i < 8 * rate; i++) {
        walk.input.forward = i < 3 * rate / 2 ? 1 : -1;
        go_one_tick(&walk);
        worst = fmax(lean_from(&walk, slope_normal(30)), worst);
    }
    tread_world_destroy(walk.world);
    return worst;
}

TEST(the_upright_assist_stops_it_tipping_in_a_hard_turn_on_a_hill)
{
    AT_EACH_RATE(rate)
    {
        assert_between(worst_lean_in_a_hard_turn(rate, true), 20, 25);
        assert_between(worst_lean_in_a_hard_turn(rate, false), 70, 180);
    }
}

TEST(one_that_is_knocked_over_gets_up)
{
    for (int roll = 90; roll <= 180; roll += 90) {
        outing walk = new_outing(60, "biped");
        place_slope(walk.world, 0, 0);
        tread_entity_def def = entity_at(0, roll == 90 ? 2.1 : 6.9, 0);
        def.rotation = turned(0, 0, roll);
        enter(&walk, def);
        go(&walk, 12);
        assert_between(lean_from(&walk, UP), 0, 0.5);
        assert_near(state_of(walk.world, walk.id).position.y, 0, 0.01);
        tread_world_destroy(walk.world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gyro_takes_out_the_rocking_over_bumps),
        cmocka_unit_test(the_hull_follows_with_its_gain_and_time_constant),
        cmocka_unit_test(slopes_stay_slopes),
        cmocka_unit_test(the_slope_is_sampled_nine_metres_to_each_side),
        cmocka_unit_test(it_crosses_a_bridge_level),
        cmocka_unit_test(the_upright_assist_stops_it_tipping_in_a_hard_turn_on_a_hill),
        cmocka_unit_test(one_that_is_knocked_over_gets_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
