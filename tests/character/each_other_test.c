// Characters among other characters.
#include "support/game.h"
#include "support/trial.h"

TEST(two_who_push_each_other_on_a_deck_are_not_crushed)
{
    tread_world *world = world_at_rate(60);
    tread_placement_def def = placement_at(0, -0.5, 0);
    def.velocity.x = 5;
    tread_id deck = place_box(world, (tread_vec3){10, 1, 10}, def);
    trial west = enter(world, NULL, entity_at(-1, 0, 0));
    trial east = enter(world, NULL, entity_at(1, 0, 0));
    press(&west, .right = 1);
    press(&east, .right = -1);
    for (int i = 0; i < 300; i++) {
        tick(&west);
        watch(&east);
        assert_true(distance(west.now.position, east.now.position) > 0.799);
    }
    assert_near(west.now.position.x - state_of(world, deck).position.x, -0.4, 0.1);
    assert_near(distance(west.now.position, east.now.position), 0.8, 0.001);
    assert_int_equal(
        west.event_counts[TREAD_EVENT_BLOCKED] + east.event_counts[TREAD_EVENT_BLOCKED], 0);
    assert_int_equal(west.air_ticks + east.air_ticks, 0);
    finish(&west);
}

TEST(characters_pass_through_each_other_if_either_says_so)
{
    tread_character_tuning ghost = character_preset("standard");
    ghost.collide_with_characters = false;
    tread_world *world = floor_at_rate(60);
    trial still = enter(world, &ghost, entity_at(0, 0, -2));
    trial run = enter(world, NULL, entity_at(0, 0, 0));
    press(&run, .forward = 1);
    go_on(&run, 1);
    watch(&still);
    assert_near(run.now.position.z, -5.55, 0.001);
    assert_true(still.now.position.z == -2);
    finish(&run);
}

TEST(characters_put_at_one_point_part_without_speed)
{
    tread_world *world = floor_at_rate(60);
    trial first = enter(world, NULL, entity_at(0, 0, 0));
    trial second = enter(world, NULL, entity_at(0, 0, 0));
    for (int i = 0; i < 30; i++) {
        tick(&first);
        watch(&second);
        assert_true(length(first.now.velocity) == 0 && length(second.now.velocity) == 0);
    }
    assert_near(distance(first.now.position, second.now.position), 0.8, 0.001);
    assert_int_equal(first.event_counts[TREAD_EVENT_STUCK] + first.air_ticks, 0);
    assert_sound(world);
    finish(&first);
}

TEST(it_rides_on_another_characters_head)
{
    for (int order = 0; order < 2; order++) {
        tread_world *world = floor_at_rate(60);
        trial pair[2] = {enter(world, NULL, entity_at(0, order * 1.8, 0)),
                         enter(world, NULL, entity_at(0, 1.8 - order * 1.8, 0))};
        press(&pair[order], .forward = 0.2f);
        go_on(&pair[!order], 3);
        assert_near(pair[!order].now.position.z, -3.58, 0.05);
        assert_near(pair[!order].now.position.y, 1.8, 0.01);
        tread_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_who_push_each_other_on_a_deck_are_not_crushed),
        cmocka_unit_test(characters_pass_through_each_other_if_either_says_so),
        cmocka_unit_test(characters_put_at_one_point_part_without_speed),
        cmocka_unit_test(it_rides_on_another_characters_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
