// Turning toward a heading.
#include "walker/outing.h"

TEST(it_turns_on_the_spot_to_the_edge_of_the_dead_zone_without_overshoot)
{
    AT_EACH_RATE(rate)
    {
        outing walk = on_the_flat(rate);
        walk.input.heading = RADIANS(170);
        go(&walk, 2);
        assert_near(turn_rate_of(&walk), 45, 0.01);
        for (uint32_t i = 0; i < 8 * rate; i++) {
            go_one_tick(&walk);
            assert_between(heading_of(&walk), 0, 167.001);
        }
        assert_near(heading_of(&walk), 167, 0.05);
        assert_near(flat_distance(center_of(&walk), (tread_position){0, 0, 0}), 0, 1e-3);
        tread_world_destroy(walk.world);
    }
}

TEST(the_rate_is_eased_with_the_response_time)
{
    AT_EACH_RATE(rate)
    {
        outing walk = on_the_flat(rate);
        walk.input.heading = RADIANS(-120);
        go(&walk, 0.25);
        assert_near(turn_rate_of(&walk), -45 * (1 - exp(-0.25 / 0.15)), 0.01);
        tread_world_destroy(walk.world);
    }
}

TEST(the_limit_blends_from_the_spot_rate_to_the_walking_rate)
{
    const double cases[][2] = {{1, 37.5}, {2, 30}, {8, 30}};
    AT_EACH_RATE(rate)
    {
        for (size_t i = 0; i < 3; i++) {
            outing walk = on_the_flat(rate);
            walk.input.forward = (float)cases[i][0] / 8;
            go(&walk, 6);
            walk.input.heading = RADIANS(170);
            go(&walk, 2.5);
            assert_near(turn_rate_of(&walk), cases[i][1], 0.15);
            assert_near(walker_of(&walk).speed, cases[i][0], 0.01);
            // It goes the way that it faces.
            tread_vec3 velocity = state_of(walk.world, walk.id).velocity;
            assert_near(IN_DEGREES(atan2f(velocity.x, -velocity.z)), heading_of(&walk), 0.2);
            tread_world_destroy(walk.world);
        }
    }
}

TEST(it_turns_the_short_way_however_the_heading_is_wound)
{
    outing walk = new_outing(60, "biped");
    enter_on_slope(&walk, 0, 170);
    go(&walk, 1);
    assert_near(heading_of(&walk), 170, 1e-3);
    walk.input.heading = RADIANS(-150 - 3 * 360);
    go(&walk, 0.5);
    assert_between(turn_rate_of(&walk), 10, 45);
    go(&walk, 8);
    assert_near(heading_of(&walk), -153, 0.05);
    tread_world_destroy(walk.world);
}

// With gain g and response r, the error dies away at the slower root of r s² + s + g = 0.
TEST(dead_zone_and_gain_are_each_players_own)
{
    AT_EACH_RATE(rate)
    {
        outing walk = on_the_flat(rate);
        walk.input.heading = RADIANS(2.9);
        go(&walk, 1);
        assert_near(heading_of(&walk), 0, 1e-4);
        const double gains[] = {1.5, 0.5};
        for (size_t i = 0; i < 2; i++) {
            double goal = heading_of(&walk) + 15;
            walk.input.heading = RADIANS(goal + 10);
            walk.input.dead_zone = RADIANS(10);
            walk.input.turn_gain = i == 0 ? walk.input.turn_gain : (float)gains[i];
            go(&walk, 1.5);
            double gap = goal - heading_of(&walk);
            go(&walk, 0.5);
            double decay = (1 - sqrt(1 - 4 * 0.15 * gains[i])) / (2 * 0.15);
            assert_near(log(gap / (goal - heading_of(&walk))) / 0.5, decay, 0.06 * decay);
        }
        tread_world_destroy(walk.world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_turns_on_the_spot_to_the_edge_of_the_dead_zone_without_overshoot),
        cmocka_unit_test(the_rate_is_eased_with_the_response_time),
        cmocka_unit_test(the_limit_blends_from_the_spot_rate_to_the_walking_rate),
        cmocka_unit_test(it_turns_the_short_way_however_the_heading_is_wound),
        cmocka_unit_test(dead_zone_and_gain_are_each_players_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
