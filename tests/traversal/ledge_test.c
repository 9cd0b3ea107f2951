// Ledges, mantling and climbable walls.
#include "traversal/climb.h"

// A block 4 m square whose south face is at z = 0.
static tread_world *block_world(double rate, double height)
{
    tread_world *world = floor_at_rate(rate);
    place_block(world, (tread_position){-2, 0, -4}, (tread_position){2, height, 0});
    return world;
}

static trial hanging(tread_world *world, double height)
{
    trial run = climber(world, NULL, entity_at(0, height - 1.5, 0.6));
    press(&run, .grab = true);
    until_mode(&run, TREAD_MODE_LEDGE, 0.1);
    hold_on(&run, 0.5, 2);
    assert_at(&run, 0, height - HANG, APART, 0.001);
    return run;
}

TEST(a_ledge_is_caught_with_grab_from_the_ground_or_from_a_jump)
{
    static const double heights[] = {2.2, 3.2, 3.5};
    EACH(rate, RATES)
    {
        EACH(height, heights)
        {
            trial run = climber(block_world(*rate, *height), NULL, entity_at(0, 0, 0.6));
            press(&run, .grab = true, .jump = *height > 3, .heading = RADIANS(30));
            hold_on(&run, 1.5, 2);
            assert_mode(&run, *height < 3.4 ? "ledge" : "walk");
            if (*height < 3.4) {
                assert_at(&run, 0, *height - HANG, APART, 0.001);
                assert_near(facing_of(&run), 0, 0.01);
                assert_near(distance(targets_of(&run).right_hand.position,
                                     (tread_position){0.2, *height, 0}),
                            0, 0.15);
            }
            finish(&run);
        }
    }
}

static bool catches_falling(double rate, double from, float forward, bool automatic)
{
    tread_character_tuning tuning = character_preset("standard");
    tuning.ledge.automatic = automatic;
    tuning.mantle.enabled = false;
    tread_world *world = floor_at_rate(rate);
    place_block(world, (tread_position){-2, 0, -0.2}, (tread_position){2, 5, 0});
    place_block(world, (tread_position){-2, 0, -4}, (tread_position){2, 50, -0.2});
    tread_entity_def def = entity_at(0, 4, 0.45);
    def.velocity.y = (float)-from;
    trial run = climber(world, &tuning, def);
    press(&run, .forward = forward);
    hold_on(&run, 1.5, 2);
    finish(&run);
    return run.own.mode == TREAD_MODE_LEDGE;
}

TEST(a_ledge_is_caught_automatically_only_by_one_who_makes_for_it)
{
    EACH(rate, RATES)
    {
        assert_true(catches_falling(*rate, 0, 1, true));
        assert_true(catches_falling(*rate, 13, 1, true));
        assert_false(catches_falling(*rate, 16, 1, true));
        assert_false(catches_falling(*rate, 0, 0, true));
        assert_false(catches_falling(*rate, 0, 1, false));
    }
}

TEST(it_may_turn_and_hang_from_an_edge_that_it_walks_off)
{
    EACH(rate, RATES)
    {
        tread_character_tuning tuning = character_preset("standard");
        tuning.ledge.on_leaving = true;
        tread_entity_def def = entity_at(0, 5, -2);
        def.rotation = turned(180, 0, 0);
        trial run = climber(block_world(*rate, 5), &tuning, def);
        press(&run, .forward = 0.5f, .heading = RADIANS(180));
        hold_on(&run, 3, 2);
        assert_at(&run, 0, 5 - HANG, APART, 0.001);
        assert_near(facing_of(&run), 0, 0.01);
        finish(&run);
    }
}

TEST(it_leaves_a_ledge_by_dropping_jumping_or_pulling_up)
{
    for (int way = 0; way < 4; way++) {
        trial run = hanging(block_world(60, 5), 5);
        press(&run, .grab = way != 0, .crouch = way == 1, .jump = way == 2, .forward = way == 3);
        tick(&run);
        assert_mode(&run, way == 3 ? "mantle" : "air");
        assert_near(run.now.velocity.z, way == 2 ? 3.5 : 0, 0.001);
        if (way == 3) {
            hold_on(&run, 0.6, 3);
        }
        until_mode(&run, TREAD_MODE_WALK, 1.5);
        assert_near(run.now.position.y, way == 3 ? 5 : 0, 0.001);
        finish(&run);
    }
}

// Round a block, its axis covers the four sides and a whole circle of its distance from them.
TEST(it_shimmies_right_round_a_block)
{
    EACH(rate, RATES)
    {
        trial run = hanging(block_world(*rate, 5), 5);
        press(&run, .grab = true, .right = 1);
        hold_on(&run, (2 + M_PI / 2 * APART + 2) / 1.2, 2);
        assert_at(&run, 2 + APART, 5 - HANG, -2, 0.08);
        assert_near(facing_of(&run), -90, 0.01);
        hold_on(&run, 3 * (4 + M_PI / 2 * APART) / 1.2, 2);
        assert_at(&run, 0, 5 - HANG, APART, 0.25);
        finish(&run);
    }
}

TEST(it_turns_an_inside_corner_and_stops_where_the_ledge_does)
{
    tread_world *world = block_world(60, 5);
    place_block(world, (tread_position){1.5, 0, 0}, (tread_position){4, 5, 2});
    place_block(world, (tread_position){1.5, 0, 2}, (tread_position){4, 9, 6});
    trial run = hanging(world, 5);
    press(&run, .grab = true, .right = 1);
    hold_on(&run, 4, 2);
    assert_at(&run, 1.5 - APART, 5 - HANG, 2, 0.04);
    assert_near(facing_of(&run), 90, 0.01);
    assert_true(length(run.now.velocity) == 0);
    press(&run, .grab = true, .right = -1);
    hold_on(&run, 3, 2);
    assert_near(facing_of(&run), 0, 0.01);
    assert_true(run.now.position.x < 0);
    finish(&run);
}

TEST(a_ledge_may_slope_and_be_a_thin_plate)
{
    tread_world *world = floor_at_rate(60);
    place_grid(world, (tread_position){-4, 4, 0}, (tread_vec3){8, 2, 0}, (tread_vec3){0, 0, -2}, 8,
               2);
    trial run = climber(world, NULL, entity_at(0, 3.3, 0.5));
    press(&run, .grab = true, .right = 1);
    hold_on(&run, 2.5, 2);
    assert_true(run.now.position.x > 2.5);
    assert_near(run.now.position.y + HANG, 5 + run.now.position.x / 4, 0.05);
    press(&run, .grab = true, .forward = 1);
    until_mode(&run, TREAD_MODE_WALK, 1.2);
    assert_true(run.now.position.y > 5.5);
    finish(&run);
}

TEST(a_ledge_that_moves_carries_it_and_one_that_goes_drops_it)
{
    tread_world *world = floor_at_rate(60);
    tread_id block = place_block(world, (tread_position){-2, 4, -4}, (tread_position){2, 5, 0});
    trial run = hanging(world, 5);
    assert_ok(tread_entity_set_velocity(world, block, (tread_vec3){5, 1, 0},
                                        (tread_vec3){0, RADIANS(-90), 0}, &error));
    go_on(&run, 1);
    assert_at(&run, 3 - APART, 6 - HANG, -2, 0.001);
    assert_near(facing_of(&run), 90, 0.01);
    assert_ok(tread_entity_remove(world, block, &error));
    tick(&run);
    assert_mode(&run, "air");
    finish(&run);
}

static void mantle_at_corner(double headroom, double offset)
{
    tread_world *world = floor_at_rate(60);
    tread_placement_def def = placement_at(0, 0.75, -3);
    def.rotation = turned(45, 0, 0);
    place_box(world, (tread_vec3){4, 1.5f, 4}, def);
    place_block(world, (tread_position){-9, 1.5 + headroom, -9}, (tread_position){9, 5, 9});
    trial run = climber(world, NULL, entity_at(offset, 0, 0.6));
    for (int i = 0; i < 90; i++) {
        bool is_done = run.highest > 0.1;
        press(&run, .forward = is_done ? 0 : 0.2f, .grab = !is_done);
        hold_on(&run, 1.0 / 60, 3);
    }
    go_on(&run, 0.5);
    assert_mode(&run, "walk");
    assert_near(run.now.position.y, headroom < 1 ? 0 : 1.5, 0.001);
    assert_near(run.highest, run.now.position.y, 0.03);
    assert_int_equal(run.own.crouched, headroom == 1.2);
    finish(&run);
}

TEST(a_mantle_needs_room_and_ends_crouched_under_a_low_roof)
{
    static const double headrooms[] = {0.9, 1.2, 2};
    EACH(headroom, headrooms)
    {
        for (int i = -10; i <= 10; i++) {
            mantle_at_corner(*headroom, 0.05 * i);
        }
    }
}

TEST(nothing_is_grabbed_through_a_ceiling_or_on_a_seam_or_a_stair)
{
    tread_world *world = floor_at_rate(60);
    place_grid(world, (tread_position){-5, 2.3, -9}, (tread_vec3){10, 0, 0}, (tread_vec3){0, 0, 10},
               20, 20);
    for (int i = 0; i < 12; i++) {
        place_block(world, (tread_position){-5, 0.2 * i, -10},
                    (tread_position){5, 0.2 * i + 0.2, -8});
        place_block(world, (tread_position){-5, 0, 3 + 0.28 * i},
                    (tread_position){5, 0.18 * (i + 1), 30});
    }
    trial run = climber(world, NULL, entity_at(0, 0, 0));
    for (int i = 0; i < 400; i++) {
        press(&run, .forward = 1, .grab = true, .jump = i < 150 && i % 2,
              .heading = i < 200 ? 0 : RADIANS(180));
        tick(&run);
        assert_true(run.own.mode <= TREAD_MODE_AIR);
    }
    assert_near(run.now.position.y, 12 * 0.18, 0.001);
    finish(&run);
}

TEST(it_mantles_onto_a_fence_and_goes_on_over)
{
    tread_world *world = floor_at_rate(60);
    place_block(world, (tread_position){-5, 0, -0.06}, (tread_position){5, 1.3, 0});
    trial run = climber(world, NULL, entity_at(0, 0, 3));
    press(&run, .forward = 1, .grab = true);
    hold_on(&run, 2.5, 3);
    assert_true(run.now.position.z < -3 && run.now.grounded);
    finish(&run);
}

static uint32_t add_ivy(tread_world *world)
{
    tread_material ivy;
    tread_material_init(&ivy, sizeof ivy);
    ivy.name[0] = 'i';
    ivy.climbable = true;
    uint32_t index = 0;
    assert_ok(tread_material_set(world, &ivy, &index, &error));
    return index;
}

static void place_ivy(tread_world *world, tread_vec3 extent, double x, double z)
{
    tread_placement_def def = placement_at(x, extent.y / 2, z);
    def.material = add_ivy(world);
    place_box(world, extent, def);
}

static trial on_ivy(double rate)
{
    tread_world *world = floor_at_rate(rate);
    place_ivy(world, (tread_vec3){4, 6, 4}, 0, -2);
    trial run = climber(world, NULL, entity_at(0, 0, APART));
    press(&run, .grab = true, .forward = 1);
    hold_on(&run, 1, 1.5);
    assert_mode(&run, "wall");
    assert_at(&run, 0, 1.5, APART, 0.001);
    return run;
}

TEST(only_a_climbable_wall_is_climbed_and_only_with_grab)
{
    for (int is_ivy = 0; is_ivy < 2; is_ivy++) {
        tread_world *world = block_world(60, 6);
        place_ivy(world, (tread_vec3){4, 6, 4}, 4, -2);
        trial run = climber(world, NULL, entity_at(4 * is_ivy, 0, 1));
        press(&run, .forward = 1, .grab = !is_ivy);
        go_on(&run, 1);
        assert_int_equal(run.event_counts[TREAD_EVENT_MODE_CHANGED], 0);
        finish(&run);
    }
}

TEST(it_leaves_a_wall_over_the_top_at_the_bottom_by_jumping_or_by_letting_go)
{
    EACH(rate, RATES)
    {
        for (int way = 0; way < 4; way++) {
            trial run = on_ivy(*rate);
            press(&run, .grab = way != 3,
                  .forward = way == 0   ? 1.0f
                             : way == 1 ? -1.0f
                                        : 0,
                  .jump = way == 2);
            until_mode(&run,
                       way == 0   ? TREAD_MODE_MANTLE
                       : way == 1 ? TREAD_MODE_WALK
                                  : TREAD_MODE_AIR,
                       way < 2 ? 2 : 1 / *rate);
            until_mode(&run, TREAD_MODE_WALK, 1.2);
            assert_near(run.now.position.y, way == 0 ? 6 : 0, 0.001);
            finish(&run);
        }
    }
}

TEST(it_climbs_round_corners_and_stops_where_the_ivy_does)
{
    trial run = on_ivy(60);
    place_ivy(run.world, (tread_vec3){2, 6, 2}, 3, -3);
    place_block(run.world, (tread_position){4, 0, -4}, (tread_position){8, 6, -2});
    press(&run, .grab = true, .right = 1);
    hold_on(&run, 2.3, 2);
    assert_near(facing_of(&run), -90, 0.01);
    hold_on(&run, 3, 2);
    assert_near(facing_of(&run), 0, 0.5);
    assert_at(&run, 4, 1.5, APART - 2, 0.04);
    press(&run, .grab = true, .right = -1, .forward = 1);
    hold_on(&run, 0.5, 1.5);
    assert_near(length(run.now.velocity), 1.5, 0.001);
    finish(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ledge_is_caught_with_grab_from_the_ground_or_from_a_jump),
        cmocka_unit_test(a_ledge_is_caught_automatically_only_by_one_who_makes_for_it),
        cmocka_unit_test(it_may_turn_and_hang_from_an_edge_that_it_walks_off),
        cmocka_unit_test(it_leaves_a_ledge_by_dropping_jumping_or_pulling_up),
        cmocka_unit_test(it_shimmies_right_round_a_block),
        cmocka_unit_test(it_turns_an_inside_corner_and_stops_where_the_ledge_does),
        cmocka_unit_test(a_ledge_may_slope_and_be_a_thin_plate),
        cmocka_unit_test(a_ledge_that_moves_carries_it_and_one_that_goes_drops_it),
        cmocka_unit_test(a_mantle_needs_room_and_ends_crouched_under_a_low_roof),
        cmocka_unit_test(nothing_is_grabbed_through_a_ceiling_or_on_a_seam_or_a_stair),
        cmocka_unit_test(it_mantles_onto_a_fence_and_goes_on_over),
        cmocka_unit_test(only_a_climbable_wall_is_climbed_and_only_with_grab),
        cmocka_unit_test(it_leaves_a_wall_over_the_top_at_the_bottom_by_jumping_or_by_letting_go),
        cmocka_unit_test(it_climbs_round_corners_and_stops_where_the_ivy_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
