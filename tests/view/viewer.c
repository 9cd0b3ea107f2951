#include "viewer.h"

tread_world *new_stage(uint32_t tick_rate)
{
    tread_settings settings = default_settings();
    settings.tick_rate = tick_rate;
    return new_floor_world(&settings);
}

tread_id cast_character(tread_world *world, const char *preset, tread_entity_def def)
{
    tread_character_tuning tuning;
    tread_id shared = 0;
    assert_ok(tread_tuning_init(TREAD_KIND_CHARACTER, preset, &tuning, sizeof tuning, &error));
    assert_ok(tread_tuning_add(world, TREAD_KIND_CHARACTER, &tuning, &shared, &error));
    return spawn(world, shared, def);
}

void place_flight(tread_world *world, int steps)
{
    for (int i = 0; i < steps; i++) {
        place_box(world, (tread_vec3){8, 0.18f, 100},
                  placement_at(0, 0.18 * i + 0.09, -52 - 0.3 * i));
    }
}

static bool is_character(const viewer *game)
{
    return tread_id_kind(game->id) == TREAD_KIND_CHARACTER;
}

static void draw(viewer *game, double seconds)
{
    assert_ok(tread_camera_get_view(&game->camera, &game->settings, game->world, &game->track,
                                    game->share, (float)seconds, &game->view, sizeof game->view,
                                    &error));
}

viewer watch(tread_world *world, tread_id id, tread_camera_mode mode)
{
    viewer game = {.world = world, .id = id, .share = 1};
    tread_character_input_init(&game.input, sizeof game.input);
    tread_camera_settings_init(&game.settings, sizeof game.settings);
    game.settings.mode = mode;
    assert_ok(tread_tracks_correct(world, NULL, &id, &game.track, 1, &error));
    draw(&game, 0);
    return game;
}

static void run_tick(viewer *game)
{
    if (is_character(game)) {
        if (!game->settings.spectate) {
            assert_ok(tread_camera_aim(&game->camera, &game->input, &error));
        }
        assert_ok(tread_character_set_input(game->world, game->id, &game->input, &error));
    }
    run_ticks(game->world, 1);
    assert_ok(tread_tracks_advance(game->world, NULL, &game->id, &game->track, 1, &error));
    assert_ok(
        tread_camera_advance(&game->camera, &game->settings, game->world, &game->track, &error));
    if (is_character(game)) {
        assert_ok(tread_figure_advance(&game->figure, game->world, &game->track, &error));
    }
}

void next_frame(viewer *game, double seconds)
{
    tread_settings settings;
    tread_world_get_settings(game->world, &settings, sizeof settings);
    game->time += seconds;
    double due = game->time * settings.tick_rate;
    while ((double)tread_world_tick(game->world) < due - 1e-6) {
        run_tick(game);
    }
    game->share = (float)fmin(due - (double)tread_world_tick(game->world) + 1, 1);
    draw(game, seconds);
}

void play_frames(viewer *game, double seconds, int frame_rate)
{
    for (long i = 0; i < lround(seconds * frame_rate); i++) {
        next_frame(game, 1.0 / frame_rate);
    }
}

void turn_view(viewer *game, double right, double up)
{
    assert_ok(tread_camera_look(&game->camera, &game->settings, (float)(10 * right),
                                (float)(-10 * up), &error));
}

tread_angles view_angles(const viewer *game)
{
    tread_angles angles = tread_angles_from_quat(game->view.pose.rotation);
    return (tread_angles){(float)remainder(IN_DEGREES(angles.heading), 360),
                          (float)IN_DEGREES(angles.pitch), (float)IN_DEGREES(angles.roll)};
}

tread_pose drawn_pose(const viewer *game)
{
    return tread_pose_between(game->track.before, game->track.after, game->share);
}
