// The jointed figure, and the inverse kinematics of its limbs.
#include "support/chance.h"
#include "viewer.h"

enum {
    LEFT_FOOT = TREAD_BONE_LEFT_FOOT,
    SIDE = TREAD_BONE_RIGHT_FOOT - TREAD_BONE_LEFT_FOOT
};

typedef struct skeleton {
    tread_bone bones[TREAD_BONE_COUNT];
} skeleton;

static viewer enter(tread_world *world, double height)
{
    return watch(world, cast_character(world, NULL, entity_at(0, height, 0)), TREAD_CAMERA_ORBIT);
}

static skeleton posed(const viewer *game, const tread_figure_targets *targets)
{
    skeleton whole;
    assert_ok(tread_figure_get_bones(&game->figure, &game->track, game->share, targets, whole.bones,
                                     TREAD_BONE_COUNT, &error));
    const tread_bone *bones = whole.bones;
    for (const tread_bone *bone = bones; bone < bones + TREAD_BONE_COUNT; bone++) {
        tread_vec3 along = tread_rotate(bone->rotation, (tread_vec3){0, bone->length, 0});
        tread_position end = {bone->start.x + along.x, bone->start.y + along.y,
                              bone->start.z + along.z};
        assert_near(distance(end, bone->end), 0, 1e-4);
    }
    assert_near(distance(bones[TREAD_BONE_HIPS].start, bones[TREAD_BONE_LEFT_THIGH].start), 0,
                1e-4);
    assert_near(distance(bones[TREAD_BONE_HIPS].end, bones[TREAD_BONE_RIGHT_THIGH].start), 0, 1e-4);
    assert_near(distance(bones[TREAD_BONE_SHOULDERS].end, bones[TREAD_BONE_RIGHT_UPPER_ARM].start),
                0, 1e-4);
    return whole;
}

static skeleton next_pose(viewer *game, double seconds)
{
    next_frame(game, seconds);
    return posed(game, NULL);
}

static double top_of(const skeleton *whole)
{
    return whole->bones[TREAD_BONE_HEAD].end.y + whole->bones[TREAD_BONE_HEAD].radius;
}

static double sole_of(const skeleton *whole, int side)
{
    const tread_bone *foot = &whole->bones[LEFT_FOOT + side * SIDE];
    return foot->end.y - foot->radius;
}

TEST(a_limb_keeps_its_lengths_and_reaches_what_it_can)
{
    tread_limb square = tread_limb_reach(3, 4, (tread_vec3){5, 0, 0}, (tread_vec3){7, 0, -1});
    assert_near(hypot(square.joint.x - 1.8, square.joint.z + 2.4), 0, 1e-5);
    chance dice = {1};
    for (int i = 0; i < 10000; i++) {
        float upper = any_between(&dice, 0.1, 2),
              lower = i % 7 == 0 ? upper : any_between(&dice, 0.1, 2);
        tread_vec3 target = i % 11 == 0 ? NO_VECTOR : any_vector(&dice, 2);
        tread_vec3 bend = i % 5 == 0 ? target : any_direction(&dice);
        tread_limb limb = tread_limb_reach(upper, lower, target, bend);
        tread_vec3 second = {limb.end.x - limb.joint.x, limb.end.y - limb.joint.y,
                             limb.end.z - limb.joint.z};
        tread_vec3 miss = {limb.end.x - target.x, limb.end.y - target.y, limb.end.z - target.z};
        assert_near(length(limb.joint), upper, 1e-4);
        assert_near(length(second), lower, 1e-4);
        assert_near(
            length(miss),
            fmax(fmax(length(target) - upper - lower, fabsf(upper - lower) - length(target)), 0),
            1e-4);
    }
}

TEST(it_stands_still_and_fills_the_capsule_standing_and_crouched)
{
    const char *const presets[] = {"standard", "classic"};
    const double heights[][2] = {{1.8, 1}, {72 * 0.0254, 36 * 0.0254}};
    for (int run = 0; run < 4; run++) {
        tread_world *world = new_stage(60);
        viewer game = watch(world, cast_character(world, presets[run / 2], entity_at(0, 0, 0)),
                            TREAD_CAMERA_ORBIT);
        game.input.crouch = run % 2;
        turn_view(&game, 0, 15);
        play_frames(&game, 3, 60);
        skeleton before = posed(&game, NULL), after = next_pose(&game, 0.3);
        double height = heights[run / 2][run % 2];
        assert_between(top_of(&after), height - 0.1, height + 0.005);
        assert_near(sole_of(&after, 0), 0, 0.001);
        assert_near(sole_of(&after, 1), 0, 0.001);
        for (int i = 0; i < TREAD_BONE_COUNT; i++) {
            assert_near(distance(before.bones[i].end, after.bones[i].end), 0, 1e-4);
            assert_between(hypot(after.bones[i].end.x, after.bones[i].end.z), 0, 0.41);
        }
        assert_true(after.bones[TREAD_BONE_LEFT_THIGH].end.z <
                    after.bones[TREAD_BONE_LEFT_SHIN].end.z);
        tread_world_destroy(world);
    }
}

typedef struct tally {
    double frames, on_both, on_neither, steps;
} tally;

// Follows it over level ground. Whatever touches that must not move, and nothing may be below it.
static tally watch_feet(viewer *game, double seconds)
{
    tally seen = {0};
    skeleton last = next_pose(game, 1.0 / 240);
    for (; seen.frames < seconds * 240; seen.frames++) {
        skeleton now = next_pose(game, 1.0 / 240);
        int down = 0;
        for (int side = 0; side < 2; side++) {
            bool is_down = sole_of(&now, side) < 1e-5, was_down = sole_of(&last, side) < 1e-5;
            int foot = LEFT_FOOT + side * SIDE;
            if (is_down && was_down) {
                assert_near(distance(now.bones[foot].end, last.bones[foot].end), 0, 1e-4);
            }
            down += is_down;
            seen.steps += is_down && !was_down;
        }
        for (int i = 0; i < TREAD_BONE_COUNT; i++) {
            assert_between(now.bones[i].end.y - now.bones[i].radius, -0.002, 2);
        }
        seen.on_both += down == 2;
        seen.on_neither += down == 0;
        last = now;
    }
    return seen;
}

// People take about 2 steps a second at a walk of 1.4 m/s, and 3 to 4 at 6 m/s.
TEST(a_walk_always_has_a_foot_down_and_a_run_flies)
{
    for (int run = 0; run < 4; run++) {
        viewer game = enter(new_stage(run < 2 ? 60 : 240), 0);
        bool runs = run % 2;
        game.input.forward = runs ? 1 : 1.4f / 6;
        play_frames(&game, 1, 60);
        tally seen = watch_feet(&game, 10);
        assert_between(seen.steps / 10, runs ? 3 : 1.7, runs ? 4 : 2.2);
        assert_between(seen.on_both / seen.frames, runs ? 0 : 0.1, runs ? 0 : 0.3);
        assert_between(seen.on_neither / seen.frames, runs ? 0.3 : 0, runs ? 0.7 : 0);
        tread_world_destroy(game.world);
    }
}

TEST(planted_feet_do_not_slide_whatever_the_player_does)
{
    chance dice = {2};
    viewer game = enter(new_stage(60), 0);
    double steps = 0;
    for (int i = 0; i < 300; i++) {
        float pace = any_below(&dice, 4) == 0 ? 0 : any_between(&dice, 0, 1);
        game.input.forward = pace * (float)((int)any_below(&dice, 3) - 1);
        game.input.right = pace * (float)((int)any_below(&dice, 3) - 1);
        game.input.sprint = any_below(&dice, 3) == 0;
        game.input.crouch = any_below(&dice, 4) == 0;
        turn_view(&game, any_between(&dice, -60, 60), 0);
        steps += watch_feet(&game, any_between(&dice, 0.05, 1)).steps;
    }
    assert_true(steps > 200);
    tread_world_destroy(game.world);
}

TEST(it_brings_its_feet_together_after_a_stop_or_a_turn_on_the_spot)
{
    viewer game = enter(new_stage(60), 0);
    game.input.forward = 1;
    play_frames(&game, 1.1, 60);
    game.input.forward = 0;
    for (int turn = 0; turn < 2; turn++) {
        turn_view(&game, 90 * turn, 0);
        assert_between(watch_feet(&game, 1.5).steps, 1, 3);
        assert_near(watch_feet(&game, 1).steps, 0, 0);
        skeleton now = posed(&game, NULL);
        for (int side = 0; side < 2; side++) {
            const tread_bone *foot = &now.bones[LEFT_FOOT + side * SIDE];
            assert_near(IN_DEGREES(atan2(foot->end.x - foot->start.x, foot->start.z - foot->end.z)),
                        90 * turn, 25);
            assert_between(distance(foot->start, drawn_pose(&game).position), 0, 0.2);
        }
    }
    tread_world_destroy(game.world);
}

TEST(feet_rest_on_stairs_and_the_head_glides)
{
    tread_world *world = new_stage(60);
    place_flight(world, 10);
    viewer game = enter(world, 0);
    game.input.forward = 0.2f;
    skeleton last = next_pose(&game, 1.0 / 60);
    int rests = 0;
    for (int frame = 0; frame < 720; frame++) {
        turn_view(&game, frame == 360 ? 180 : 0, 0);
        skeleton now = next_pose(&game, 1.0 / 60);
        for (int foot = LEFT_FOOT, side = 0; side < 2; side++, foot += SIDE) {
            double tread = fmin(fmax(ceil((-2 - now.bones[foot].end.z) / 0.3), 0), 10) * 0.18;
            assert_between(sole_of(&now, side), tread - 0.005, tread + 0.6);
            if (distance(now.bones[foot].end, last.bones[foot].end) < 1e-4) {
                assert_near(remainder(sole_of(&now, side), 0.18), 0, 0.001);
                rests += tread > 0 && tread < 1.7;
            }
        }
        assert_near(top_of(&now), top_of(&last), 0.06);
        last = now;
    }
    assert_true(rests > 200);
    tread_world_destroy(world);
}

TEST(feet_lie_on_a_slope)
{
    tread_world *world = new_world(NULL);
    place_slope(world, 25, 0);
    viewer game = enter(world, 0.1);
    turn_view(&game, 60, 0);
    play_frames(&game, 3, 60);
    skeleton now = posed(&game, NULL);
    for (int side = 0; side < 2; side++) {
        const tread_bone *foot = &now.bones[LEFT_FOOT + side * SIDE];
        assert_near(foot->end.y * cos(RADIANS(25)) + foot->end.z * sin(RADIANS(25)), foot->radius,
                    0.001);
        assert_near(foot->start.y * cos(RADIANS(25)) + foot->start.z * sin(RADIANS(25)),
                    foot->radius, 0.005);
    }
    tread_world_destroy(world);
}

TEST(riding_a_platform_is_not_walking)
{
    tread_world *world = new_stage(60);
    tread_placement_def def = placement_at(3, 0.5, 0);
    def.velocity = (tread_vec3){5, 1, 0};
    def.spin.y = 1;
    tread_id deck = place_box(world, (tread_vec3){10, 1, 10}, def);
    viewer game = enter(world, 1);
    play_frames(&game, 2, 60);
    double radius =
        distance(posed(&game, NULL).bones[LEFT_FOOT].end, state_of(world, deck).position);
    for (int frame = 0; frame < 600; frame++) {
        skeleton now = next_pose(&game, 1.0 / 60);
        assert_near(distance(now.bones[LEFT_FOOT].end, state_of(world, deck).position), radius,
                    0.001);
        assert_near(sole_of(&now, 1) - state_of(world, deck).position.y, 0.5, 0.001);
    }
    tread_world_destroy(world);
}

TEST(a_jump_tucks_the_legs_and_the_landing_bends_them)
{
    viewer game = enter(new_stage(60), 0);
    skeleton last = next_pose(&game, 0.5);
    game.input.jump = true;
    double highest_sole = 0, lowest_top = 2;
    for (int frame = 0; frame < 120; frame++) {
        skeleton now = next_pose(&game, 1.0 / 60);
        highest_sole = fmax(highest_sole, fmin(sole_of(&now, 0), sole_of(&now, 1)));
        lowest_top = fmin(lowest_top, top_of(&now));
        // It leaves the ground at 4.5 m/s, and no joint goes twice as fast.
        for (int i = 0; i < TREAD_BONE_COUNT; i++) {
            assert_between(distance(now.bones[i].end, last.bones[i].end) * 60, 0, 9);
        }
        last = now;
    }
    assert_between(highest_sole, 1.032 + 0.1, 1.032 + 0.4);
    assert_between(lowest_top, 1.5, 1.72);
    assert_near(top_of(&last), 1.8, 0.02);
    tread_world_destroy(game.world);
}

TEST(a_proxy_walks_too)
{
    viewer game = enter(new_stage(60), 0);
    assert_ok(tread_entity_set_proxy(game.world, game.id, true, 0, &error));
    assert_ok(tread_entity_set_velocity(game.world, game.id, (tread_vec3){0, 0, -1.4f}, NO_VECTOR,
                                        &error));
    assert_between(watch_feet(&game, 5).steps / 5, 1.7, 2.3);
    tread_world_destroy(game.world);
}

TEST(hands_and_feet_go_to_their_targets_by_weight)
{
    viewer game = enter(new_stage(60), 0);
    skeleton free = next_pose(&game, 0.5);
    tread_figure_targets targets;
    tread_figure_targets_init(&targets, sizeof targets);
    targets.left_hand = (tread_limb_target){.position = {-0.2, 1.9, -0.3}, .weight = 1};
    targets.right_hand = (tread_limb_target){.position = {0.2, 1.9, -0.3}, .weight = 0.5f};
    targets.right_foot = (tread_limb_target){.position = {0.1, 0.5, -0.3}, .weight = 1};
    skeleton now = posed(&game, &targets);
    assert_near(distance(now.bones[TREAD_BONE_LEFT_FOREARM].end, targets.left_hand.position), 0,
                1e-4);
    assert_near(distance(now.bones[TREAD_BONE_RIGHT_SHIN].end, targets.right_foot.position), 0,
                1e-4);
    assert_near(now.bones[TREAD_BONE_RIGHT_FOREARM].end.y,
                (free.bones[TREAD_BONE_RIGHT_FOREARM].end.y + 1.9) / 2, 1e-4);
    assert_near(distance(now.bones[LEFT_FOOT].end, free.bones[LEFT_FOOT].end), 0, 0);

    targets.left_foot.weight = 2;
    assert_fails(
        tread_figure_get_bones(&game.figure, &game.track, 1, &targets, now.bones, 1, &error),
        TREAD_INVALID, "left_foot.weight is 2");
    assert_fails(
        tread_figure_get_bones(&(tread_figure){0}, &game.track, 1, NULL, now.bones, 1, &error),
        TREAD_INVALID, "figure has not been advanced");
    tread_id crate = spawn_prop(game.world, "crate", entity_at(9, 0, 0));
    assert_ok(tread_tracks_advance(game.world, NULL, &crate, &game.track, 1, &error));
    assert_fails(tread_figure_advance(&game.figure, game.world, &game.track, &error),
                 TREAD_WRONG_KIND, "prop");
    tread_world_destroy(game.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limb_keeps_its_lengths_and_reaches_what_it_can),
        cmocka_unit_test(it_stands_still_and_fills_the_capsule_standing_and_crouched),
        cmocka_unit_test(a_walk_always_has_a_foot_down_and_a_run_flies),
        cmocka_unit_test(planted_feet_do_not_slide_whatever_the_player_does),
        cmocka_unit_test(it_brings_its_feet_together_after_a_stop_or_a_turn_on_the_spot),
        cmocka_unit_test(feet_rest_on_stairs_and_the_head_glides),
        cmocka_unit_test(feet_lie_on_a_slope),
        cmocka_unit_test(riding_a_platform_is_not_walking),
        cmocka_unit_test(a_jump_tucks_the_legs_and_the_landing_bends_them),
        cmocka_unit_test(a_proxy_walks_too),
        cmocka_unit_test(hands_and_feet_go_to_their_targets_by_weight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
