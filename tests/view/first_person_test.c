// The first-person camera: the mouse, kicks and the height of the eye.
#include "viewer.h"

static const int FRAME_RATES[] = {20, 60, 144, 500, 0};

static viewer enter(tread_world *world)
{
    return watch(world, cast_character(world, NULL, entity_at(0, 0, 0)), TREAD_CAMERA_FIRST_PERSON);
}

static void kick(viewer *game, double pitch, double roll)
{
    assert_ok(
        tread_camera_kick(&game->camera, (tread_angles){0, RADIANS(pitch), RADIANS(roll)}, &error));
}

TEST(it_starts_in_the_head_facing_as_the_body_does_and_hides_it)
{
    tread_world *world = new_stage(60);
    tread_entity_def def = entity_at(3, 0, 4);
    def.rotation = turned(120, 0, 0);
    viewer game = watch(world, cast_character(world, NULL, def), TREAD_CAMERA_FIRST_PERSON);
    assert_near(distance(game.view.pose.position, (tread_position){3, 1.65, 4}), 0, 1e-5);
    assert_near(view_angles(&game).heading, 120, 1e-3);
    assert_near(IN_DEGREES(game.view.field_of_view), 75, 1e-4);
    assert_near(game.view.near_plane, 0.1, 1e-6);
    assert_true(game.view.hide_entity);
    game.settings.eye_height = 1.2f;
    play_frames(&game, 2, 60);
    assert_near(game.view.pose.position.y - state_of(world, game.id).position.y, 1.2, 1e-4);
    tread_world_destroy(world);
}

TEST(counts_turn_it_at_once_by_the_same_angle_at_any_frame_rate_and_the_body_follows)
{
    for (const int *rate = FRAME_RATES; *rate != 0; rate++) {
        viewer game = enter(new_stage(60));
        game.settings.sensitivity = RADIANS(0.022);
        for (int frame = 1; frame <= *rate; frame++) {
            assert_ok(tread_camera_look(&game.camera, &game.settings, 5000.0f / *rate,
                                        -1000.0f / *rate, &error));
            next_frame(&game, 1.0 / *rate);
            assert_near(view_angles(&game).heading, 110.0 * frame / *rate, 0.01);
            assert_near(view_angles(&game).pitch, 22.0 * frame / *rate, 0.01);
        }
        game.input.forward = 1;
        play_frames(&game, 0.5, *rate);
        assert_near(IN_DEGREES(angles_of(game.world, game.id).heading), 110, 0.01);
        assert_near(IN_DEGREES(game.input.pitch), 22, 0.01);
        tread_vec3 velocity = state_of(game.world, game.id).velocity;
        assert_near(IN_DEGREES(atan2(velocity.x, -velocity.z)), 110, 0.01);
        tread_world_destroy(game.world);
    }
}

TEST(looking_up_and_down_have_limits_of_their_own)
{
    viewer game = enter(new_stage(60));
    turn_view(&game, 0, 500);
    assert_near(IN_DEGREES(game.camera.angles.pitch), 90, 1e-4);
    turn_view(&game, 0, -500);
    assert_near(IN_DEGREES(game.camera.angles.pitch), -90, 1e-4);
    next_frame(&game, 0.1);
    game.settings.up_limit = RADIANS(70);
    game.settings.down_limit = RADIANS(40);
    turn_view(&game, 0, 500);
    assert_near(IN_DEGREES(game.camera.angles.pitch), 70, 1e-4);
    turn_view(&game, 0, -500);
    assert_near(IN_DEGREES(game.camera.angles.pitch), -40, 1e-4);
    tread_world_destroy(game.world);
}

TEST(a_kick_stays_but_eases_back_from_past_a_limit)
{
    for (const int *rate = FRAME_RATES; *rate != 0; rate++) {
        viewer game = enter(new_stage(60));
        kick(&game, 80, 0);
        play_frames(&game, 0.5, *rate);
        assert_near(view_angles(&game).pitch, 80, 1e-3);
        kick(&game, 30, 0);
        turn_view(&game, 0, 5);
        assert_near(IN_DEGREES(game.camera.angles.pitch), 110, 1e-3);
        turn_view(&game, 0, -5);
        play_frames(&game, 0.25, *rate);
        assert_near(IN_DEGREES(game.camera.angles.pitch), 90 + 15 * exp(-0.25 / 0.1), 1e-2);
        assert_near(IN_DEGREES(game.input.pitch), 90, 1e-4);
        tread_world_destroy(game.world);
    }
}

TEST(roll_returns_to_level_the_short_way)
{
    for (const int *rate = FRAME_RATES; *rate != 0; rate++) {
        viewer game = enter(new_stage(60));
        kick(&game, 0, 200);
        play_frames(&game, 0.25, *rate);
        assert_near(view_angles(&game).roll, -160 * exp(-0.25 / 0.15), 1e-2);
        tread_world_destroy(game.world);
    }
}

TEST(the_eye_follows_a_crouch_alike_at_any_frame_rate_and_tick_rate)
{
    const uint32_t tick_rates[] = {20, 60, 240};
    for (int i = 0; i < 3; i++) {
        for (const int *rate = FRAME_RATES; *rate != 0; rate++) {
            viewer game = enter(new_stage(tick_rates[i]));
            game.input.crouch = true;
            play_frames(&game, 0.25, *rate);
            assert_near(game.view.pose.position.y - drawn_pose(&game).position.y,
                        0.85 + 0.8 * exp(-0.25 / 0.08), 1e-4);
            tread_world_destroy(game.world);
        }
    }
}

// Unsmoothed, a step of 0.18 m in a tick is 10.8 m/s. Smoothed, it starts at 0.18 / 0.08 m/s.
TEST(stairs_are_smoothed_both_ways)
{
    tread_world *world = new_stage(60);
    place_flight(world, 10);
    viewer game = enter(world);
    for (int way = 1; way >= -1; way -= 2) {
        game.input.forward = 0.25f * (float)way;
        for (int frame = 0; frame < 5 * 144; frame++) {
            double before = game.view.pose.position.y;
            next_frame(&game, 1.0 / 144);
            assert_between(way * (game.view.pose.position.y - before) * 144, -0.2, 2.5);
        }
        assert_near(game.view.pose.position.y, 1.65 + (way > 0 ? 1.8 : 0), 0.01);
    }
    tread_world_destroy(world);
}

TEST(a_jump_is_not_smoothed_and_tucking_the_feet_does_not_move_the_eye)
{
    double heights[2][30];
    for (int tucks = 0; tucks < 2; tucks++) {
        tread_world *world = new_stage(100);
        viewer game = watch(world, cast_character(world, "classic", entity_at(0, 0, 0)),
                            TREAD_CAMERA_FIRST_PERSON);
        play_frames(&game, 0.1, 100);
        game.input.jump = true;
        for (int frame = 0; frame < 30; frame++) {
            game.input.crouch = tucks && frame >= 10;
            next_frame(&game, 0.01);
            heights[tucks][frame] = game.view.pose.position.y;
            if (!tucks) {
                assert_near(heights[0][frame] - drawn_pose(&game).position.y, 1.65, 1e-4);
            }
        }
        assert_true(heights[tucks][29] > 2);
        tread_world_destroy(world);
    }
    // Its feet rise by half of the 36 u that it loses, and its head comes down by the rest.
    tread_character_tuning classic;
    assert_ok(tread_tuning_init(TREAD_KIND_CHARACTER, "classic", &classic, sizeof classic, &error));
    double drop = (classic.height - classic.crouch_height) * (1 - classic.crouch_lift);
    for (int frame = 10; frame < 30; frame++) {
        assert_near(heights[0][frame] - heights[1][frame],
                    drop * (1 - exp(-(frame - 9) * 0.01 / 0.08)), 1e-3);
    }
}

TEST(the_eye_stays_out_of_a_duct_that_is_entered_before_it_has_come_down)
{
    tread_world *world = new_stage(60);
    place_box(world, (tread_vec3){4, 3, 10}, placement_at(0, 2.55, -15));
    viewer game = enter(world);
    game.settings.eye_time = 1;
    game.input.forward = 1;
    for (int frame = 0; frame < 400; frame++) {
        game.input.crouch = drawn_pose(&game).position.z < -9.3;
        next_frame(&game, 1.0 / 144);
        tread_position eye = game.view.pose.position;
        assert_true(hypot(fmax(eye.z + 10, 0), fmax(1.05 - eye.y, 0)) > 0.18);
    }
    assert_true(game.view.pose.position.z < -11);
    tread_world_destroy(world);
}

TEST(it_turns_steadily_with_a_platform_unless_told_not_to)
{
    for (int turns = 0; turns < 2; turns++) {
        tread_world *world = new_stage(60);
        tread_placement_def deck = placement_at(0, 0.5, 0);
        deck.spin.y = -RADIANS(30);
        place_box(world, (tread_vec3){10, 1, 10}, deck);
        viewer game = watch(world, cast_character(world, NULL, entity_at(2, 1, 0)),
                            TREAD_CAMERA_FIRST_PERSON);
        game.settings.turn_with_ground = turns;
        play_frames(&game, 0.5, 144);
        double start = view_angles(&game).heading;
        for (int frame = 1; frame <= 288; frame++) {
            next_frame(&game, 1.0 / 144);
            assert_near(view_angles(&game).heading - start, turns * 30.0 * frame / 144, 0.01);
        }
        tread_world_destroy(world);
    }
}

TEST(a_teleport_turns_it_and_leaves_no_smoothing_behind)
{
    viewer game = enter(new_stage(60));
    game.input.crouch = true;
    turn_view(&game, 20, 10);
    play_frames(&game, 0.05, 60);
    assert_ok(tread_entity_set_pose(game.world, game.id, (tread_pose){{1, 0, 0}, turned(-90, 0, 0)},
                                    &error));
    assert_ok(tread_tracks_correct(game.world, NULL, &game.id, &game.track, 1, &error));
    next_frame(&game, 0);
    next_frame(&game, 0.001);
    assert_near(distance(game.view.pose.position, (tread_position){1, 0.85, 0}), 0, 0.005);
    assert_near(view_angles(&game).heading, -90, 1e-3);
    assert_near(view_angles(&game).pitch, 10, 1e-3);
    tread_world_destroy(game.world);
}

TEST(a_spectator_looks_where_the_character_does)
{
    viewer game = enter(new_stage(60));
    game.settings.spectate = true;
    game.input.heading = RADIANS(40);
    game.input.pitch = RADIANS(-20);
    turn_view(&game, 90, 0);
    next_frame(&game, 1.0 / 120);
    assert_near(view_angles(&game).heading, 20, 1e-3);
    assert_near(view_angles(&game).pitch, -10, 1e-3);
    tread_world_destroy(game.world);
}

TEST(bad_arguments_are_named_and_change_nothing)
{
    viewer game = enter(new_stage(60));
    tread_camera kept = game.camera;
    assert_fails(tread_camera_look(&game.camera, NULL, 5, NAN, &error), TREAD_INVALID, "down is");
    assert_fails(tread_camera_kick(&game.camera, (tread_angles){1, 0, INFINITY}, &error),
                 TREAD_INVALID, "kick.roll");
    assert_fails(tread_camera_advance(&game.camera, NULL, game.world, &(tread_track){0}, &error),
                 TREAD_INVALID, "track follows nothing");
    assert_fails(tread_camera_get_view(&game.camera, NULL, game.world, &game.track, 1, -1,
                                       &game.view, sizeof game.view, &error),
                 TREAD_INVALID, "seconds is -1");
    game.settings.near_plane = 0;
    assert_fails(tread_camera_look(&game.camera, &game.settings, 1, 1, &error), TREAD_INVALID,
                 "near_plane is 0");
    assert_ok(tread_entity_remove(game.world, game.id, &error));
    assert_fails(tread_camera_advance(&game.camera, NULL, game.world, &game.track, &error),
                 TREAD_STALE_ID, "id");
    assert_memory_equal(&game.camera, &kept, sizeof kept);
    tread_world_destroy(game.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_starts_in_the_head_facing_as_the_body_does_and_hides_it),
        cmocka_unit_test(
            counts_turn_it_at_once_by_the_same_angle_at_any_frame_rate_and_the_body_follows),
        cmocka_unit_test(looking_up_and_down_have_limits_of_their_own),
        cmocka_unit_test(a_kick_stays_but_eases_back_from_past_a_limit),
        cmocka_unit_test(roll_returns_to_level_the_short_way),
        cmocka_unit_test(the_eye_follows_a_crouch_alike_at_any_frame_rate_and_tick_rate),
        cmocka_unit_test(stairs_are_smoothed_both_ways),
        cmocka_unit_test(a_jump_is_not_smoothed_and_tucking_the_feet_does_not_move_the_eye),
        cmocka_unit_test(the_eye_stays_out_of_a_duct_that_is_entered_before_it_has_come_down),
        cmocka_unit_test(it_turns_steadily_with_a_platform_unless_told_not_to),
        cmocka_unit_test(a_teleport_turns_it_and_leaves_no_smoothing_behind),
        cmocka_unit_test(a_spectator_looks_where_the_character_does),
        cmocka_unit_test(bad_arguments_are_named_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
