// Poses between ticks, through teleports, proxies' updates and rollbacks.
#include "support/scene.h"

static tread_world *new_void(void)
{
    tread_settings settings = default_settings();
    settings.gravity = NO_VECTOR;
    return new_world(&settings);
}

// Nothing slows it.
static tread_id launch(tread_world *world, double x, float speed)
{
    tread_prop_tuning tuning = prop_preset("crate");
    tuning.linear_damping = 0;
    tread_entity_def def = entity_at(x, 0, 0);
    def.velocity.x = speed;
    return spawn(world, add_prop_tuning(world, &tuning), def);
}

static void tick(tread_world *world, tread_id id, tread_track *track)
{
    run_ticks(world, 1);
    assert_ok(tread_tracks_advance(world, NULL, &id, track, 1, &error));
}

static tread_pose drawn(const tread_track *track, double share)
{
    tread_pose pose;
    assert_ok(tread_tracks_get_poses(track, 1, (float)share, &pose, &error));
    return pose;
}

static void put(tread_world *world, tread_id id, double x, double heading)
{
    assert_ok(
        tread_entity_set_pose(world, id, (tread_pose){{x, 0, 0}, turned(heading, 0, 0)}, &error));
}

TEST(steady_motion_is_drawn_steadily_at_any_display_rate_speed_and_place)
{
    const int rates[] = {24, 60, 144, 1000};
    for (int run = 0; run < 8; run++) {
        int rate = rates[run / 2];
        double start = run % 2 == 0 ? 0 : 1e6, speed = run % 2 == 0 ? 3 : 900;
        tread_world *world = new_void();
        tread_id id = launch(world, start, (float)speed);
        tread_track track = {0};
        assert_ok(tread_tracks_correct(world, NULL, &id, &track, 1, &error));
        for (int frame = 1; frame <= rate; frame++) {
            while (tread_world_tick(world) * rate < (uint64_t)frame * 60) {
                tick(world, id, &track);
            }
            double share = frame * 60.0 / rate - (double)tread_world_tick(world) + 1;
            assert_near(drawn(&track, share).position.x - start, speed * frame / rate,
                        1e-5 * speed);
        }
        tread_world_destroy(world);
    }
}

TEST(no_frame_falls_between_the_ends_of_a_teleport_however_short)
{
    tread_world *world = new_void();
    tread_id ids[] = {launch(world, 0, 0),
                      place_box(world, (tread_vec3){1, 1, 1}, placement_at(0, 9, 0))};
    for (int i = 0; i < 2; i++) {
        tread_track track = {0};
        tick(world, ids[i], &track);
        put(world, ids[i], 50 * i + 0.1, 90);
        tick(world, ids[i], &track);
        assert_near(drawn(&track, 0.01).position.x, 50 * i + 0.1, 1e-6);
        assert_near(IN_DEGREES(tread_angles_from_quat(drawn(&track, 0.01).rotation).heading), 90,
                    1e-3);
    }
    tread_world_destroy(world);
}

TEST(a_proxy_that_is_posed_on_every_tick_moves_smoothly_until_it_really_jumps)
{
    tread_world *world = new_void();
    tread_id id = launch(world, 0, 0);
    assert_ok(tread_entity_set_proxy(world, id, true, 0, &error));
    tread_track track = {0};
    tick(world, id, &track);
    for (int i = 1; i <= 20; i++) {
        put(world, id, 0.5 * i, 0);
        tick(world, id, &track);
        assert_near(drawn(&track, 0.25).position.x, 0.5 * (i - 0.75), 1e-6);
    }
    put(world, id, 13, 0);
    tick(world, id, &track);
    assert_near(drawn(&track, 0.25).position.x, 13, 1e-6);
    tread_world_destroy(world);
}

TEST(a_rollback_moves_nothing_at_once_and_fades_to_the_truth)
{
    tread_world *world = new_void();
    tread_id id = launch(world, 0, 3);
    tread_snapshot *past = NULL;
    assert_ok(tread_snapshot_create(NULL, &past, &error));
    assert_ok(tread_snapshot_take(past, world, &error));
    tread_track track = {0};
    for (int i = 0; i < 10; i++) {
        tick(world, id, &track);
    }
    // In truth it had stopped, and turned by 30°.
    assert_ok(tread_world_restore(world, past, &error));
    assert_ok(
        tread_entity_set_velocity(world, id, NO_VECTOR, (tread_vec3){0, -(float)M_PI, 0}, &error));
    run_ticks(world, 10);
    assert_ok(tread_entity_set_velocity(world, id, NO_VECTOR, NO_VECTOR, &error));
    double heading = angles_of(world, id).heading;
    assert_ok(tread_tracks_correct(world, NULL, &id, &track, 1, &error));
    assert_near(drawn(&track, 0.5).position.x, 0.475, 1e-5);
    for (int i = 1; i <= 120; i++) {
        tick(world, id, &track);
        double left = exp(-i / 60.0 / 0.1);
        assert_near(drawn(&track, 1).position.x, 0.5 * left, 1e-4);
        assert_near(tread_angles_from_quat(drawn(&track, 1).rotation).heading, heading * (1 - left),
                    1e-4);
    }
    assert_near(distance(track.after.position, state_of(world, id).position), 0, 0);
    tread_snapshot_destroy(past);
    tread_world_destroy(world);
}

TEST(a_rollback_that_undoes_a_teleport_cuts_back)
{
    tread_world *world = new_void();
    tread_id id = launch(world, 0, 0);
    tread_snapshot *past = NULL;
    assert_ok(tread_snapshot_create(NULL, &past, &error));
    assert_ok(tread_snapshot_take(past, world, &error));
    tread_track track = {0};
    put(world, id, 1, 0);
    tick(world, id, &track);
    assert_ok(tread_world_restore(world, past, &error));
    run_ticks(world, 1);
    assert_ok(tread_tracks_correct(world, NULL, &id, &track, 1, &error));
    assert_near(drawn(&track, 0).position.x, 0, 1e-6);
    tread_snapshot_destroy(past);
    tread_world_destroy(world);
}

TEST(a_crowd_is_tracked_whole_or_not_at_all)
{
    tread_world *world = new_void();
    tread_id ids[] = {launch(world, 0, 0), launch(world, 1.5, 0), launch(world, 9, 0)};
    tread_track tracks[3] = {0}, kept[3] = {0};
    assert_ok(tread_tracks_advance(world, NULL, ids, tracks, 3, &error));
    assert_ok(tread_tracks_advance(world, NULL, ids, kept, 3, &error));
    put(world, ids[0], -5, 0);
    assert_ok(tread_entity_remove(world, ids[2], &error));
    assert_fails(tread_tracks_advance(world, NULL, ids, tracks, 3, &error), TREAD_STALE_ID, "id");
    assert_memory_equal(tracks, kept, sizeof kept);

    // The list has closed up, so the first track is given a neighbour.
    assert_ok(tread_tracks_advance(world, NULL, ids + 1, tracks, 1, &error));
    assert_near(drawn(tracks, 0).position.x, 1.5, 1e-6);
    tread_pose pose;
    assert_fails(tread_tracks_get_poses(tracks, 1, 1.5f, &pose, &error), TREAD_INVALID,
                 "share is 1.5");
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steady_motion_is_drawn_steadily_at_any_display_rate_speed_and_place),
        cmocka_unit_test(no_frame_falls_between_the_ends_of_a_teleport_however_short),
        cmocka_unit_test(a_proxy_that_is_posed_on_every_tick_moves_smoothly_until_it_really_jumps),
        cmocka_unit_test(a_rollback_moves_nothing_at_once_and_fades_to_the_truth),
        cmocka_unit_test(a_rollback_that_undoes_a_teleport_cuts_back),
        cmocka_unit_test(a_crowd_is_tracked_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
