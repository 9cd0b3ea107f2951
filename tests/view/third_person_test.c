// Chase and orbit cameras, and keeping every camera out of geometry.
#include "support/chance.h"
#include "viewer.h"

// From the eye to a corner of the default near plane: 0.1 sqrt(1 + tan²(37.5°) (1 + (16/9)²)).
static const double CORNER = 0.18573;

static tread_id spawn_kind(tread_world *world, int kind, tread_entity_def def)
{
    tread_vehicle_tuning car = vehicle_preset(kind == 1 ? "buggy" : "truck");
    return kind == 0   ? cast_character(world, NULL, def)
           : kind <= 2 ? spawn_vehicle(world, &car, def)
                       : spawn_prop(world, "ball", def);
}

// A level boom of 5 m, behind a character at the origin.
static viewer orbit_character(tread_world *world)
{
    viewer game = watch(world, cast_character(world, NULL, entity_at(0, 0, 0)), TREAD_CAMERA_ORBIT);
    game.settings.distance = 5;
    game.settings.size_factor = 0;
    turn_view(&game, 0, 15);
    return game;
}

TEST(an_orbit_keeps_its_distance_and_looks_at_the_focus)
{
    viewer game = orbit_character(new_stage(60));
    turn_view(&game, 90, -30);
    play_frames(&game, 3, 60);
    assert_near(
        distance(game.view.pose.position, (tread_position){-5 * cos(M_PI / 6), 1.8 + 2.5, 0}), 0,
        0.005);
    assert_near(view_angles(&game).heading, 90, 1e-3);
    assert_near(view_angles(&game).pitch, -30, 1e-3);
    assert_false(game.view.hide_entity);
    tread_world_destroy(game.world);
}

TEST(every_kind_is_seen_from_behind_and_from_further_the_larger_it_is)
{
    double back[5];
    for (int kind = 0; kind < 5; kind++) {
        tread_world *world = new_stage(60);
        tread_id id = kind < 4 ? spawn_kind(world, kind, entity_at(0, 0, 0))
                               : place_box(world, (tread_vec3){20, 1, 20}, placement_at(0, 3, 0));
        viewer game = watch(world, id, TREAD_CAMERA_CHASE);
        play_frames(&game, 1, 60);
        assert_near(game.view.pose.position.x, 0, 0.01);
        assert_near(view_angles(&game).pitch, -15, 0.01);
        assert_false(game.view.hide_entity);
        back[kind] = game.view.pose.position.z;
        tread_world_destroy(world);
    }
    assert_true(1.5 < back[3] && back[3] < back[0] && back[0] < back[1] && back[1] < back[2]);
    assert_near(back[4], (1.5 + sqrt(801)) * cos(M_PI / 12), 0.001);
}

TEST(a_chase_waits_for_the_mouse_then_swings_back_alike_at_any_rate)
{
    const int rates[][2] = {{60, 20}, {60, 144}, {20, 500}, {240, 60}};
    for (int i = 0; i < 4; i++) {
        tread_world *world = new_stage(rates[i][0]);
        viewer game = watch(world, spawn_kind(world, 1, entity_at(0, 0, 0)), TREAD_CAMERA_CHASE);
        turn_view(&game, 200, -20);
        play_frames(&game, 1, rates[i][1]);
        assert_near(view_angles(&game).heading, -160, 0.01);
        play_frames(&game, 0.5, rates[i][1]);
        assert_near(view_angles(&game).heading, -160 * exp(-0.5 / 0.3), 0.05);
        assert_near(view_angles(&game).pitch, -15 - 20 * exp(-0.5 / 0.3), 0.05);
        tread_world_destroy(world);
    }
}

TEST(a_chase_follows_the_travel_of_a_ball_and_not_its_tumbling)
{
    tread_world *world = new_stage(60);
    tread_entity_def def = entity_at(0, 0, 0);
    def.velocity.x = 12;
    viewer game = watch(world, spawn_prop(world, "ball", def), TREAD_CAMERA_CHASE);
    play_frames(&game, 3, 60);
    double height = game.view.pose.position.y;
    for (int frame = 0; frame < 144; frame++) {
        next_frame(&game, 1.0 / 144);
        assert_near(view_angles(&game).heading, 90, 0.1);
        assert_near(game.view.pose.position.y, height, 0.005);
    }
    tread_world_destroy(world);
}

TEST(it_trails_a_rising_entity_by_speed_times_time_up_to_a_limit)
{
    for (int run = 0; run < 4; run++) {
        tread_world *world = new_stage(run % 2 == 0 ? 20 : 240);
        tread_placement_def def = placement_at(0, 5, 0);
        def.velocity.y = run < 2 ? 3 : 30;
        viewer game =
            watch(world, place_box(world, (tread_vec3){1, 1, 1}, def), TREAD_CAMERA_ORBIT);
        double rest = game.view.pose.position.y - 5;
        play_frames(&game, 2, 144);
        assert_near(drawn_pose(&game).position.y + rest - game.view.pose.position.y,
                    run < 2 ? 3 * 0.12 : 1, 0.001);
        tread_world_destroy(world);
    }
}

TEST(a_wall_draws_it_in_at_once_and_it_eases_out_alike_at_any_frame_rate)
{
    const int rates[] = {20, 60, 500};
    for (int i = 0; i < 3; i++) {
        viewer game = orbit_character(new_stage(60));
        const tread_vec3 corners[] = {{-9, 0, 2}, {9, 0, 2}, {9, 9, 2}, {-9, 9, 2}};
        tread_id wall = place_quad(game.world, corners, placement_at(0, 0, 0));
        next_frame(&game, 0);
        double near = game.view.pose.position.z;
        assert_between(2 - near, CORNER, CORNER + 0.01);
        assert_ok(tread_entity_remove(game.world, wall, &error));
        play_frames(&game, 0.5, rates[i]);
        assert_near(game.view.pose.position.z, 5 - (5 - near) * exp(-0.5 / 0.3), 0.001);
        tread_world_destroy(game.world);
    }
}

TEST(characters_triggers_and_other_layers_are_no_obstacle)
{
    viewer game = orbit_character(new_stage(60));
    cast_character(game.world, NULL, entity_at(0, 0, 1));
    tread_placement_def def = placement_at(0, 2, 2);
    def.trigger = true;
    place_box(game.world, (tread_vec3){4, 4, 0.1f}, def);
    def.trigger = false;
    def.layer = 4;
    place_box(game.world, (tread_vec3){4, 4, 0.1f}, def);
    game.settings.mask = ~4u;
    next_frame(&game, 0);
    assert_near(game.view.pose.position.z, 5, 1e-4);
    tread_world_destroy(game.world);
}

TEST(it_backs_down_a_low_corridor_and_hides_the_entity_when_pressed_into_it)
{
    viewer game = orbit_character(new_stage(60));
    place_box(game.world, (tread_vec3){4, 1, 40}, placement_at(0, 2.4, 0));
    turn_view(&game, 0, -4);
    play_frames(&game, 3, 60);
    assert_near(game.view.pose.position.z, 5 * cos(RADIANS(4)), 0.01);
    place_box(game.world, (tread_vec3){4, 4, 1}, placement_at(0, 2, 1));
    next_frame(&game, 0);
    assert_true(game.view.hide_entity);
    tread_world_destroy(game.world);
}

enum {
    BLOCKS = 40
};

typedef struct maze {
    tread_id ids[BLOCKS];
    tread_vec3 extents[BLOCKS];
    tread_track tracks[BLOCKS];
} maze;

// Those that move fly high enough to miss the entities, and low enough to sweep through the boom.
static void build_maze(tread_world *world, maze *level, chance *dice, double far, double headroom)
{
    for (int i = 0; i < BLOCKS; i++) {
        double angle = any_between(dice, 0, 2 * M_PI), away = any_between(dice, 7, 18);
        tread_placement_def def = placement_at(far + away * cos(angle), 1, away * sin(angle));
        level->extents[i] = (tread_vec3){any_between(dice, 0.02, 4), any_between(dice, 1, 5),
                                         any_between(dice, 0.02, 4)};
        def.rotation = any_rotation(dice);
        if (i % 4 == 0) {
            level->extents[i] = (tread_vec3){12, 1, 1};
            def.position.y = headroom + 1;
            def.rotation = NO_TURN;
            def.spin.y = any_between(dice, -4, 4);
            def.velocity = (tread_vec3){-(float)cos(angle), 0, -(float)sin(angle)};
        }
        level->ids[i] = place_box(world, level->extents[i], def);
    }
}

// By plain geometry, which the camera's sweeps do not share.
static double gap_to_box(tread_position point, tread_pose pose, tread_vec3 extent)
{
    tread_quat back = {-pose.rotation.x, -pose.rotation.y, -pose.rotation.z, pose.rotation.w};
    tread_vec3 own = tread_rotate(back, (tread_vec3){(float)(point.x - pose.position.x),
                                                     (float)(point.y - pose.position.y),
                                                     (float)(point.z - pose.position.z)});
    return hypot(hypot(fmax(fabsf(own.x) - extent.x / 2, 0), fmax(fabsf(own.y) - extent.y / 2, 0)),
                 fmax(fabsf(own.z) - extent.z / 2, 0));
}

// Returns whether it is up against something.
static bool assert_clear(const viewer *game, const maze *level)
{
    tread_pose poses[BLOCKS];
    assert_ok(tread_tracks_get_poses(level->tracks, BLOCKS, game->share, poses, &error));
    double gap = game->view.pose.position.y;
    for (int i = 0; i < BLOCKS; i++) {
        gap = fmin(gap, gap_to_box(game->view.pose.position, poses[i], level->extents[i]));
    }
    assert_between(gap, CORNER * game->view.near_plane / 0.1, 1000);
    return gap < 0.25;
}

static void steer_at_random(viewer *game, chance *dice)
{
    turn_view(game, any_between(dice, -120, 120), any_between(dice, -50, 50));
    game->input.forward = any_between(dice, -1, 1);
    game->input.jump = any_below(dice, 4) == 0;
    game->input.crouch = any_below(dice, 4) == 0;
    if (tread_id_kind(game->id) == TREAD_KIND_VEHICLE) {
        drive(game->world, game->id, .throttle = any_between(dice, -0.5, 0.8),
              .steer = any_between(dice, -1, 1));
    } else if (tread_id_kind(game->id) == TREAD_KIND_PROP) {
        tread_vec3 velocity = {any_between(dice, -8, 8), 0, any_between(dice, -8, 8)};
        assert_ok(tread_entity_set_velocity(game->world, game->id, velocity, NO_VECTOR, &error));
    }
}

TEST(no_near_plane_enters_anything_as_it_is_drawn)
{
    chance dice = {1};
    int pressed = 0;
    for (int run = 0; run < 12; run++) {
        int kind = run % 4;
        double far = run % 3 == 0 ? 1e6 : 0;
        tread_settings settings = default_settings();
        settings.tick_rate = 30;
        tread_world *world = new_world(&settings);
        place_box(world, (tread_vec3){1000, 2, 1000}, placement_at(far, -1, 0));
        maze level = {0};
        build_maze(world, &level, &dice, far, kind == 2 ? 4.5 : 3);
        tread_camera_mode mode =
            run == 0 ? TREAD_CAMERA_FIRST_PERSON : TREAD_CAMERA_CHASE + run / 4 % 2;
        viewer game = watch(world, spawn_kind(world, kind, entity_at(far, 0, 0)), mode);
        assert_ok(tread_tracks_correct(world, NULL, level.ids, level.tracks, BLOCKS, &error));
        for (int frame = 0; frame < 2000; frame++) {
            if (frame % 40 == 0) {
                steer_at_random(&game, &dice);
            }
            uint64_t tick = tread_world_tick(world);
            next_frame(&game, 0.01);
            if (tread_world_tick(world) != tick) {
                assert_ok(
                    tread_tracks_advance(world, NULL, level.ids, level.tracks, BLOCKS, &error));
            }
            pressed += assert_clear(&game, &level);
        }
        tread_world_destroy(world);
    }
    assert_true(pressed > 2400);
}

TEST(the_near_plane_shrinks_for_an_entity_that_is_smaller_than_it)
{
    tread_world *world = new_stage(60);
    tread_prop_tuning marble = prop_preset("ball");
    marble.parts[0].radius = marble.parts[0].offset.y = 0.05f;
    viewer game = watch(world, spawn(world, add_prop_tuning(world, &marble), entity_at(0, 0, 0)),
                        TREAD_CAMERA_ORBIT);
    assert_true(game.view.pose.position.z > 1.5);
    turn_view(&game, 0, 40);
    next_frame(&game, 0);
    assert_between(game.view.near_plane, 0.01, 0.05);
    assert_between(game.view.pose.position.y, CORNER * game.view.near_plane / 0.1, 0.1);
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_orbit_keeps_its_distance_and_looks_at_the_focus),
        cmocka_unit_test(every_kind_is_seen_from_behind_and_from_further_the_larger_it_is),
        cmocka_unit_test(a_chase_waits_for_the_mouse_then_swings_back_alike_at_any_rate),
        cmocka_unit_test(a_chase_follows_the_travel_of_a_ball_and_not_its_tumbling),
        cmocka_unit_test(it_trails_a_rising_entity_by_speed_times_time_up_to_a_limit),
        cmocka_unit_test(a_wall_draws_it_in_at_once_and_it_eases_out_alike_at_any_frame_rate),
        cmocka_unit_test(characters_triggers_and_other_layers_are_no_obstacle),
        cmocka_unit_test(it_backs_down_a_low_corridor_and_hides_the_entity_when_pressed_into_it),
        cmocka_unit_test(no_near_plane_enters_anything_as_it_is_drawn),
        cmocka_unit_test(the_near_plane_shrinks_for_an_entity_that_is_smaller_than_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
