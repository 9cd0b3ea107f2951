// Keeping to the surface that it is on.
#include "grounds.h"

static float rough(double x, double z, double size)
{
    return (float)(size * (sin(x / size / 3) * cos(z / size / 4) + 0.2 * sin(x * 7 + z * 3)));
}

// Headings on the grid's own lines and diagonals are the hard ones.
static void assert_feet_on_field(float cell, tread_placement_def def, bool has_company)
{
    enum {
        CROWD = 48
    };
    tread_world *world = new_world(NULL);
    place_field(world, (uint32_t)fmaxf(60 / cell, 4), cell, rough, cell / 2, NULL, def);
    if (has_company) {
        place_box(world, (tread_vec3){99, 1, 99},
                  placement_at(def.position.x, def.position.y + 9, def.position.z));
    }
    tread_id tuning = add_human_tuning(world, adult());
    tread_id ids[CROWD];
    for (int i = 0; i < CROWD; i++) {
        ids[i] =
            spawn(world, tuning, entity_at(def.position.x, def.position.y + 2, def.position.z));
        stroll(world, ids[i], .speed = 1, .heading = RADIANS(7.5 * i));
    }
    for (int tick = 0; tick < 60; tick++) {
        run_ticks(world, 20);
        for (int i = 0; i < CROWD; i++) {
            tread_position place = human_of(world, ids[i]).position;
            assert_near(place.y, ground_under(world, place), 1e-3);
        }
    }
    for (int i = 0; i < CROWD; i++) {
        tread_position place = human_of(world, ids[i]).position;
        assert_near(place.x - def.position.x, 20 * sin(RADIANS(7.5 * i)), 1e-3);
        assert_near(place.z - def.position.z, -20 * cos(RADIANS(7.5 * i)), 1e-3);
    }
    tread_world_destroy(world);
}

TEST(its_feet_are_on_the_terrain_in_every_tick)
{
    assert_feet_on_field(0.25f, placement_at(0, 0, 0), false);
    assert_feet_on_field(2, placement_at(0, 0, 0), false);
    assert_feet_on_field(2, placement_at(0, 0, 0), true);
    assert_feet_on_field(90, placement_at(0, 0, 0), false);
}

TEST(that_holds_far_out_and_on_a_turned_terrain)
{
    tread_placement_def def = placement_at(1e6, 3000, -1e6);
    assert_feet_on_field(2, def, false);
    def.rotation = turned(33, 3, 0);
    assert_feet_on_field(2, def, false);
}

TEST(under_a_bridge_it_stays_under_and_on_top_it_stays_on_top)
{
    tread_world *world = new_floor_world(NULL);
    tread_id bridge = place_across(world, 2, 30, 2.5, 3);
    tread_id under = spawn_human(world, entity_at(0, 0, 0));
    tread_id over = spawn_human(world, entity_at(0, 3, -3));
    stroll(world, under, .speed = 2);
    stroll(world, over, .speed = 2);
    run_seconds(world, 5);
    assert_near(distance(human_of(world, under).position, (tread_position){0, 0, -10}), 0, 1e-4);
    assert_near(distance(human_of(world, over).position, (tread_position){0, 3, -13}), 0, 1e-4);
    assert_int_equal(human_of(world, over).ground, bridge);
    tread_world_destroy(world);
}

TEST(it_is_put_on_the_ground_from_above_or_below_and_when_its_floor_goes)
{
    tread_world *world = new_slope_world(0, true, 0);
    tread_id deck = place_across(world, -5, 5, 3, 4);
    tread_id high = spawn_human(world, entity_at(0, 50, 0));
    assert_near(human_of(world, high).position.y, 4, 1e-5);
    assert_near(human_of(world, spawn_human(world, entity_at(0, -50, 0))).position.y, 0, 1e-5);
    run_ticks(world, 5);
    assert_ok(tread_entity_set_enabled(world, deck, false, &error));
    run_ticks(world, 1);
    assert_near(human_of(world, high).position.y, 0, 1e-5);
    tread_world_destroy(world);
}

TEST(with_no_level_it_keeps_its_height_and_walks_on)
{
    tread_world *world = new_world(NULL);
    tread_id id = spawn_human(world, entity_at(0, 7, 0));
    stroll(world, id, .speed = 2);
    run_seconds(world, 3);
    assert_near(distance(human_of(world, id).position, (tread_position){0, 7, -6}), 0, 1e-4);
    assert_false(state_of(world, id).grounded);
    tread_world_destroy(world);
}

TEST(it_rides_a_platform_still_or_walking)
{
    tread_world *world = new_floor_world(NULL);
    tread_placement_def def = placement_at(0, 5, 0);
    def.velocity = (tread_vec3){4, 40, -2};
    tread_id lift = place_box(world, (tread_vec3){20, 1, 20}, def);
    tread_id still = spawn_human(world, entity_at(1, 5.5, 1));
    tread_id walking = spawn_human(world, entity_at(0, 5.5, 0));
    stroll(world, walking, .speed = 1);
    run_seconds(world, 5);
    assert_near(distance(human_of(world, still).position, (tread_position){21, 205.5, -9}), 0,
                1e-3);
    assert_near(distance(human_of(world, walking).position, (tread_position){20, 205.5, -15}), 0,
                1e-3);
    assert_near(state_of(world, walking).velocity.z, -3, 1e-4);
    assert_near(human_of(world, walking).speed, 1, 1e-5);

    assert_ok(
        tread_entity_set_velocity(world, lift, NO_VECTOR, (tread_vec3){0, RADIANS(90), 0}, &error));
    run_seconds(world, 1);
    assert_near(distance(human_of(world, still).position, (tread_position){21, 205.5, -11}), 0,
                1e-3);
    tread_world_destroy(world);
}

TEST(a_lift_takes_up_one_who_has_walked_onto_it)
{
    tread_world *world = new_floor_world(NULL);
    tread_id lift = place_across(world, 2, 6, 0, 0.2);
    tread_id id = spawn_human(world, entity_at(0, 0, 0));
    stroll(world, id, .speed = 1);
    run_seconds(world, 3);
    assert_ok(tread_entity_set_velocity(world, lift, (tread_vec3){0, 2, 0}, NO_VECTOR, &error));
    run_seconds(world, 4);
    tread_human_state own = human_of(world, id);
    assert_near(distance(own.position, (tread_position){0, 8.2, -5.75}), 0, 2e-3);
    assert_int_equal(own.stall, TREAD_STALL_DROP);
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_feet_are_on_the_terrain_in_every_tick),
        cmocka_unit_test(that_holds_far_out_and_on_a_turned_terrain),
        cmocka_unit_test(under_a_bridge_it_stays_under_and_on_top_it_stays_on_top),
        cmocka_unit_test(it_is_put_on_the_ground_from_above_or_below_and_when_its_floor_goes),
        cmocka_unit_test(with_no_level_it_keeps_its_height_and_walks_on),
        cmocka_unit_test(it_rides_a_platform_still_or_walking),
        cmocka_unit_test(a_lift_takes_up_one_who_has_walked_onto_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
