// Ladders and poles.
#include "support/game.h"
#include "traversal/climb.h"

// A block whose face is at z = 0, with a ladder 5 cm before it.
static tread_world *ladder_world(double rate, double landing)
{
    tread_world *world = floor_at_rate(rate);
    place_block(world, (tread_position){-3, 0, -30}, (tread_position){3, landing, 0});
    add_line(world, feature_of(TREAD_FEATURE_LADDER), (tread_position){0, 0, 0.05},
             (tread_position){0, 4, 0.05});
    return world;
}

static tread_character_tuning sized(double scale)
{
    tread_character_tuning tuning = character_preset("standard");
    tuning.radius *= (float)scale;
    tuning.height *= (float)scale;
    tuning.crouch_height *= (float)scale;
    return tuning;
}

static const double LANDINGS[] = {4.1, 4, 3.5};
static const double SCALES[] = {0.6, 1, 1.5};

static void climb_to_landing(double rate, double landing, double scale)
{
    tread_character_tuning tuning = sized(scale);
    trial run = climber(ladder_world(rate, landing), &tuning, entity_at(0.1, 0, 2));
    press(&run, .forward = 1);
    until_mode(&run, TREAD_MODE_LADDER, 1);
    while (run.now.position.y < fmin(landing, 4) - 0.05) {
        assert_mode(&run, "ladder");
        hold_on(&run, 1 / rate, 2);
    }
    until_mode(&run, TREAD_MODE_WALK, 0.75);
    go_on(&run, 0.3);
    assert_near(run.now.position.y, landing, 0.001);
    assert_int_equal(run.event_counts[TREAD_EVENT_MODE_CHANGED], 2);
    finish(&run);
}

static void descend_from_landing(double rate, double landing, double scale)
{
    tread_character_tuning tuning = sized(scale);
    tread_entity_def def = entity_at(0.1, landing, -3);
    def.rotation = turned(180, 0, 0);
    trial run = climber(ladder_world(rate, landing), &tuning, def);
    press(&run, .forward = 1, .heading = RADIANS(180));
    until_mode(&run, TREAD_MODE_LADDER, 1);
    hold_on(&run, 1, 2);
    assert_near(facing_of(&run), 0, 0.01);
    until_mode(&run, TREAD_MODE_WALK, 2);
    hold_on(&run, 0.5, 2);
    assert_true(run.now.position.y < 0.001 && run.now.position.z > 2);
    assert_near(fabs(facing_of(&run)), 180, 0.01);
    assert_int_equal(run.event_counts[TREAD_EVENT_MODE_CHANGED], 2);
    finish(&run);
}

TEST(it_gets_on_and_off_at_both_ends_once)
{
    EACH(rate, RATES)
    {
        EACH(landing, LANDINGS)
        {
            EACH(scale, SCALES)
            {
                climb_to_landing(*rate, *landing, *scale);
                descend_from_landing(*rate, *landing, *scale);
            }
        }
    }
}

TEST(it_leaps_on_holding_jump_and_only_a_fresh_press_lets_go)
{
    EACH(scale, SCALES)
    {
        tread_character_tuning tuning = sized(*scale);
        tread_entity_def def = entity_at(0, 0, 2.5);
        def.velocity.z = -6;
        trial run = climber(ladder_world(60, 4), &tuning, def);
        press(&run, .forward = 1, .jump = true);
        until_mode(&run, TREAD_MODE_LADDER, 1);
        assert_int_equal(run.own.old_mode, TREAD_MODE_AIR);
        assert_between(run.own.blend, 0.001, 0.1);
        press(&run, .jump = true);
        hold_on(&run, 1, 2);
        assert_true(run.own.blend == 1 && length(run.now.velocity) == 0 &&
                    run.now.position.y > 0.5);
        press(&run, .jump = false);
        tick(&run);
        press(&run, .jump = true);
        tick(&run);
        assert_mode(&run, "air");
        assert_near(run.now.velocity.z, 3.5, 0.001);
        until_mode(&run, TREAD_MODE_WALK, 1);
        assert_int_equal(run.event_counts[TREAD_EVENT_JUMPED], 2);
        finish(&run);
    }
}

TEST(no_mix_of_input_climbs_faster_or_gets_through_the_wall)
{
    static const double pitches[] = {-89, -45, 0, 45, 89};
    static const double sticks[] = {-1, 0, 1};
    EACH(pitch, pitches)
    {
        EACH(right, sticks)
        {
            for (int hops = 0; hops < 2; hops++) {
                tread_world *world = floor_at_rate(60);
                place_block(world, (tread_position){-30, 0, -0.2}, (tread_position){30, 30, 0});
                tread_feature_def def = feature_of(TREAD_FEATURE_LADDER);
                def.heading = RADIANS(180);
                add_line(world, def, (tread_position){0, 0, -0.22}, (tread_position){0, 30, -0.22});
                tread_id near =
                    add_line(world, feature_of(TREAD_FEATURE_LADDER), (tread_position){0, 30, 0.02},
                             (tread_position){0, 0, 0.02});
                trial run = climber(world, NULL, entity_at(0, 0, 0.5));
                for (int i = 0; i < 300; i++) {
                    press(&run, .forward = 1, .right = (float)*right, .pitch = RADIANS(*pitch),
                          .sprint = true, .jump = hops && run.own.feature != 0 && i % 2);
                    tick(&run);
                    assert_between(run.now.position.y - run.before.position.y, -1, 2.02 / 60);
                    assert_true(run.own.feature == 0 || run.own.feature == near);
                }
                assert_true(hops || run.now.position.y > 9.7);
                finish(&run);
            }
        }
    }
}

TEST(classic_climbs_by_where_it_looks)
{
    static const double cases[][2] = {{0, 200}, {45, 282.84}, {90, 200}, {-45, 0}, {-90, -200}};
    tread_character_tuning classic = character_preset("classic");
    for (size_t i = 0; i < COUNT(cases); i++) {
        trial run = climber(ladder_world(100, 4), &classic, entity_at(0, 0, 0.5));
        press(&run, .forward = 1);
        go_on(&run, 0.3);
        press(&run, .forward = 1, .pitch = RADIANS(cases[i][0]));
        go_on(&run, 0.1);
        assert_near(run.now.velocity.y / UNIT, cases[i][1], 0.1);
        finish(&run);
    }
}

TEST(a_ladder_may_lean_roll_and_bend)
{
    static const tread_position points[] = {
        {0, 0, 0}, {0, 2, -1}, {1, 4, -1}, {1, 6, -0.5}, {1, 8, -0.5}};
    tread_world *world = floor_at_rate(60);
    for (size_t i = 1; i < COUNT(points); i++) {
        const tread_position *from = &points[i - 1];
        place_grid(world, (tread_position){from->x - 1, from->y, from->z}, (tread_vec3){2, 0, 0},
                   (tread_vec3){(float)(points[i].x - from->x), 2, (float)(points[i].z - from->z)},
                   1, 1);
    }
    place_block(world, (tread_position){-1, 7.8, -4}, (tread_position){3, 8, -0.5});
    add_feature(world, feature_of(TREAD_FEATURE_LADDER), points, COUNT(points));
    trial run = climber(world, NULL, entity_at(0, 0, 1));
    press(&run, .forward = 1);
    hold_on(&run, 4, 2);
    assert_mode(&run, "ladder");
    until_mode(&run, TREAD_MODE_WALK, 1.5);
    assert_near(run.now.position.x, 1, 0.001);
    assert_near(run.now.position.y, 8, 0.001);
    finish(&run);
}

TEST(with_no_landing_it_stops_at_the_top_and_with_no_floor_it_drops_off_the_bottom)
{
    tread_world *world = floor_at_rate(60);
    add_line(world, feature_of(TREAD_FEATURE_LADDER), (tread_position){0, 2, 0},
             (tread_position){0, 5, 0});
    trial run = climber(world, NULL, entity_at(0, 0, 0.45));
    press(&run, .grab = true, .jump = true);
    until_mode(&run, TREAD_MODE_LADDER, 0.5);
    press(&run, .forward = 1);
    hold_on(&run, 3, 2);
    assert_at(&run, 0, 5, APART, 0.001);
    press(&run, .forward = -1);
    until_mode(&run, TREAD_MODE_AIR, 2.5);
    assert_near(run.now.position.y, 2 - 0.7 * 1.8, 0.05);
    finish(&run);
}

TEST(hands_and_feet_rest_on_rungs)
{
    trial run = climber(ladder_world(60, 4), NULL, entity_at(0, 0, 0.5));
    press(&run, .forward = 1);
    go_on(&run, 0.25);
    int on_rungs = 0;
    for (int i = 0; i < 54; i++) {
        tick(&run);
        tread_limb_target hand = targets_of(&run).left_hand;
        assert_true(hand.weight == 1 && fabs(hand.position.z - 0.05) < 1e-6 && hand.position.x < 0);
        assert_between(hand.position.y - run.now.position.y, 1.1, 1.8);
        on_rungs += fabs(remainder(hand.position.y, 0.3)) < 1e-4;
    }
    assert_between(on_rungs, 27, 40);
    finish(&run);
}

typedef enum upset {
    TELEPORT,
    REMOVE_CLIMBER,
    REMOVE_LADDER,
    REMOVE_PARENT,
    SWITCH_OFF,
    BLAST,
    MOVE_LADDER,
    UPSETS
} upset;

static void cause(upset what, trial *run, tread_id ladder, tread_id wall)
{
    tread_world *world = run->world;
    tread_character_tuning tuning = character_preset("standard");
    tuning.ladder.enabled = false;
    switch (what) {
    case TELEPORT:
        assert_ok(tread_entity_set_pose(world, run->id, (tread_pose){{0, 2, 6}, NO_TURN}, &error));
        break;
    case REMOVE_LADDER:
        assert_ok(tread_feature_remove(world, ladder, &error));
        add_line(world, feature_of(TREAD_FEATURE_RAIL), (tread_position){9, 0, 0},
                 (tread_position){9, 0, 9});
        assert_fails(tread_feature_remove(world, ladder, &error), TREAD_STALE_ID, "names nothing");
        break;
    case REMOVE_PARENT:
        assert_ok(tread_entity_remove(world, wall, &error));
        break;
    case SWITCH_OFF:
        assert_ok(tread_tuning_set(world, run->now.tuning, TREAD_KIND_CHARACTER, &tuning, &error));
        break;
    default:
        assert_ok(
            tread_entity_apply_impulse(world, run->id, (tread_vec3){0, 0, 1200}, NULL, &error));
    }
}

static void upset_climb(upset what, int ticks)
{
    tread_world *world = floor_at_rate(60);
    tread_id wall = place_box(world, (tread_vec3){4, 20, 1}, placement_at(0, 10, -0.55));
    tread_feature_def def = feature_of(TREAD_FEATURE_LADDER);
    def.parent = wall;
    tread_id ladder =
        add_line(world, def, (tread_position){0, -10, 0.55}, (tread_position){0, 10, 0.55});
    trial run = climber(world, NULL, entity_at(0, 0, 0.6));
    press(&run, .forward = 1);
    go_on(&run, ticks / 60.0);
    assert_true(run.own.feature == ladder);
    if (what == MOVE_LADDER) {
        assert_ok(tread_entity_set_velocity(world, wall, (tread_vec3){3, 0, 4}, NO_VECTOR, &error));
        go_on(&run, 1);
        assert_near(run.now.position.x, 3, 0.001);
        assert_near(run.now.position.z, 4 + APART, 0.001);
    } else if (what == REMOVE_CLIMBER) {
        assert_ok(tread_entity_remove(world, run.id, &error));
        run = climber(world, NULL, entity_at(0, 0, 0.6));
        press(&run, .forward = 1);
        until_mode(&run, TREAD_MODE_LADDER, 0.1);
    } else {
        cause(what, &run, ladder, wall);
        tick(&run);
        assert_true(run.own.mode <= TREAD_MODE_AIR && run.own.feature == 0);
    }
    assert_sound(world);
    finish(&run);
}

TEST(a_hold_outlives_neither_its_ladder_nor_its_climber)
{
    for (upset what = TELEPORT; what < UPSETS; what++) {
        for (int ticks = 1; ticks < 20; ticks++) {
            upset_climb(what, ticks);
        }
    }
}

static trial at_pole(double rate, tread_entity_def def)
{
    tread_world *world = floor_at_rate(rate);
    place_piece(world, new_primitive(TREAD_PRIMITIVE_CYLINDER, (tread_vec3){0.08f, 6, 0.08f}),
                placement_at(0, 3, 0));
    add_line(world, feature_of(TREAD_FEATURE_POLE), (tread_position){0, 0, 0},
             (tread_position){0, 6, 0});
    return climber(world, NULL, def);
}

TEST(a_pole_has_no_dead_spots)
{
    trial run = at_pole(60, entity_at(0, 0, 0.6));
    press(&run, .grab = true);
    hold_on(&run, 0.5, 2);
    const double top = 6 - 0.85 * 1.8;
    for (int i = 0; i < 89; i++) {
        static const float moves[][2] = {{1, 0}, {1, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        for (size_t j = 0; j < COUNT(moves); j++) {
            double room = moves[j][0] > 0 ? top - run.now.position.y : 1;
            press(&run, .grab = true, .forward = moves[j][0], .right = moves[j][1]);
            tick(&run);
            assert_near(distance(run.now.position, run.before.position),
                        fmin(moves[j][1] != 0 ? 0.02 : 0.025, room), 0.0002);
            press(&run, .grab = true);
            tick(&run);
            assert_near(length(run.now.velocity), 0, 0.002);
        }
    }
    assert_near(run.now.position.y, top - 0.025, 0.001);
    finish(&run);
}

TEST(a_pole_is_caught_from_a_standing_jump_and_from_a_running_one)
{
    EACH(rate, RATES)
    {
        for (int runs = 0; runs < 2; runs++) {
            tread_entity_def def = entity_at(runs ? 0.55 : 0, 0, runs ? 3 : 0.7);
            def.velocity.z = runs ? -8 : 0;
            trial run = at_pole(*rate, def);
            press(&run, .forward = (float)runs, .jump = true);
            go_on(&run, 0.2);
            press(&run, .grab = true);
            until_mode(&run, TREAD_MODE_POLE, 0.3);
            hold_on(&run, 0.5, 2);
            assert_near(hypot(run.now.position.x, run.now.position.z), APART + 0.04, 0.001);
            assert_true(run.now.position.y > 0.6);
            finish(&run);
        }
    }
}

TEST(it_circles_a_pole_and_leaves_by_sliding_jumping_or_letting_go)
{
    for (int way = 0; way < 3; way++) {
        trial run = at_pole(60, entity_at(0, 0, APART + 0.04));
        press(&run, .grab = true, .forward = 1);
        hold_on(&run, 2, 1.5);
        press(&run, .grab = true, .right = 1);
        hold_on(&run, 37.0 / 60, 1.2);
        assert_at(&run, APART + 0.04, 3, 0, 0.005);
        assert_near(facing_of(&run), -90, 3);
        press(&run, .grab = way < 2, .crouch = way == 0, .jump = way == 1, .heading = RADIANS(180));
        tick(&run);
        assert_mode(&run, way == 0 ? "pole" : "air");
        assert_near(run.now.velocity.z, way == 1 ? 3.5 : way == 2 ? -1.2 : 0, 0.01);
        // The slide is a fall up to 5 m/s.
        double taken = until_mode(&run, TREAD_MODE_WALK, 1.5);
        assert_true(way != 0 || fabs(taken - (3 / 5.0 + 5 / (2 * GRAVITY))) < 0.04);
        go_on(&run, 1);
        assert_mode(&run, "walk");
        finish(&run);
    }
}

TEST(bad_features_are_refused_and_change_nothing)
{
    tread_world *world = ladder_world(60, 4);
    uint64_t hash = tread_world_hash(world);
    tread_feature_def def = feature_of(TREAD_FEATURE_LADDER);
    const tread_position level[] = {{0, 0, 0}, {0, 2, 0}, {3, 2, 0}};
    const tread_position same[] = {{1, 1, 1}, {1, 1, 1}};
    const tread_position broken[] = {{0, 0, 0}, {0, NAN, 0}};
    assert_fails(tread_feature_add(world, &def, level, 1, NULL, &error), TREAD_INVALID, "from 2");
    assert_fails(tread_feature_add(world, &def, level, 3, NULL, &error), TREAD_INVALID,
                 "must rise");
    assert_fails(tread_feature_add(world, &def, same, 2, NULL, &error), TREAD_INVALID, "0 m long");
    assert_fails(tread_feature_add(world, &def, broken, 2, NULL, &error), TREAD_INVALID,
                 "points[1]");
    def.parent = 12345;
    assert_fails(tread_feature_add(world, &def, level, 2, NULL, &error), TREAD_STALE_ID, "12345");
    assert_true(tread_world_hash(world) == hash);
    tread_world_destroy(world);
}

TEST(removing_a_feature_leaves_the_others_their_points)
{
    tread_world *world = world_at_rate(60);
    tread_id ids[3];
    for (int i = 0; i < 3; i++) {
        ids[i] = add_line(world, feature_of(TREAD_FEATURE_RAIL), (tread_position){i, 0, 0},
                          (tread_position){i, 0, 9});
    }
    assert_ok(tread_feature_remove(world, ids[0], &error));
    assert_int_equal(tread_entities_list(world, TREAD_KIND_FEATURE, NULL, 0), 2);
    for (int i = 1; i < 3; i++) {
        tread_position points[2];
        size_t count = 0;
        assert_ok(tread_feature_get_points(world, ids[i], points, 2, &count, &error));
        assert_true(count == 2 && points[0].x == i && points[1].z == 9);
    }
    assert_sound(world);
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gets_on_and_off_at_both_ends_once),
        cmocka_unit_test(it_leaps_on_holding_jump_and_only_a_fresh_press_lets_go),
        cmocka_unit_test(no_mix_of_input_climbs_faster_or_gets_through_the_wall),
        cmocka_unit_test(classic_climbs_by_where_it_looks),
        cmocka_unit_test(a_ladder_may_lean_roll_and_bend),
        cmocka_unit_test(
            with_no_landing_it_stops_at_the_top_and_with_no_floor_it_drops_off_the_bottom),
        cmocka_unit_test(hands_and_feet_rest_on_rungs),
        cmocka_unit_test(a_hold_outlives_neither_its_ladder_nor_its_climber),
        cmocka_unit_test(a_pole_has_no_dead_spots),
        cmocka_unit_test(a_pole_is_caught_from_a_standing_jump_and_from_a_running_one),
        cmocka_unit_test(it_circles_a_pole_and_leaves_by_sliding_jumping_or_letting_go),
        cmocka_unit_test(bad_features_are_refused_and_change_nothing),
        cmocka_unit_test(removing_a_feature_leaves_the_others_their_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
