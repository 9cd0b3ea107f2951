// The jointed figure on what its character holds.
#include "viewer.h"

// At 144 frames a second, most frames fall between two ticks.
static const double FRAME = 1.0 / 144;

typedef struct limb_ends {
    tread_position hands[2], ankles[2];
} limb_ends;

static limb_ends next_ends(viewer *game)
{
    next_frame(game, FRAME);
    tread_bone bones[TREAD_BONE_COUNT];
    assert_ok(tread_figure_get_bones(&game->figure, &game->track, game->share, NULL, bones,
                                     TREAD_BONE_COUNT, &error));
    return (limb_ends){{bones[TREAD_BONE_LEFT_FOREARM].end, bones[TREAD_BONE_RIGHT_FOREARM].end},
                       {bones[TREAD_BONE_LEFT_SHIN].end, bones[TREAD_BONE_RIGHT_SHIN].end}};
}

static viewer face(tread_feature_type type, tread_position from, tread_position to)
{
    tread_world *world = new_stage(60);
    tread_feature_def def;
    tread_feature_def_init(&def, sizeof def);
    def.type = type;
    assert_ok(tread_feature_add(world, &def, (tread_position[]){from, to}, 2, NULL, &error));
    viewer game = watch(world, cast_character(world, NULL, entity_at(0, 0, 0)), TREAD_CAMERA_ORBIT);
    game.input.forward = 1;
    game.input.grab = true;
    return game;
}

static viewer climb_ladder(void)
{
    viewer game =
        face(TREAD_FEATURE_LADDER, (tread_position){0, 0, -1}, (tread_position){0, 20, -1});
    play_frames(&game, 1.5, 144);
    return game;
}

// Rungs and bars are 0.3 m apart.
static bool is_on_rung(double along)
{
    return fabs(remainder(along, 0.3)) < 0.01;
}

TEST(one_hand_is_always_on_a_rung)
{
    viewer game = climb_ladder();
    for (int frame = 0; frame < 288; frame++) {
        limb_ends ends = next_ends(&game);
        bool holds = false;
        for (int side = 0; side < 2; side++) {
            holds |= is_on_rung(ends.hands[side].y) && fabs(ends.hands[side].z + 1) < 0.01;
            assert_near(ends.ankles[side].z, -1, 0.2);
        }
        assert_true(holds);
    }
    tread_world_destroy(game.world);
}

TEST(one_hand_is_always_on_a_monkey_bar)
{
    viewer game =
        face(TREAD_FEATURE_MONKEY_BARS, (tread_position){0, 2.2, 0}, (tread_position){0, 2.2, -20});
    play_frames(&game, 1, 144);
    for (int frame = 0; frame < 288; frame++) {
        limb_ends ends = next_ends(&game);
        bool holds = false;
        for (int side = 0; side < 2; side++) {
            holds |= is_on_rung(ends.hands[side].z) && fabs(ends.hands[side].y - 2.2) < 0.01;
        }
        assert_true(holds);
    }
    tread_world_destroy(game.world);
}

TEST(limbs_do_not_snap_when_it_lets_go)
{
    viewer game = climb_ladder();
    game.input.forward = 0;
    play_frames(&game, 0.5, 144);
    limb_ends last = next_ends(&game);
    game.input.jump = true;
    for (int frame = 0; frame < 60; frame++) {
        limb_ends ends = next_ends(&game);
        // The body leaves at 4 m/s, and an arm has a metre to go in a fifth of a second.
        for (int side = 0; side < 2; side++) {
            assert_near(distance(ends.hands[side], last.hands[side]), 0, 12 * FRAME);
            assert_near(distance(ends.ankles[side], last.ankles[side]), 0, 12 * FRAME);
        }
        last = ends;
    }
    assert_true(last.hands[0].z > 0);
    tread_world_destroy(game.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_hand_is_always_on_a_rung),
        cmocka_unit_test(one_hand_is_always_on_a_monkey_bar),
        cmocka_unit_test(limbs_do_not_snap_when_it_lets_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
