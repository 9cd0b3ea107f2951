// The room for a game's own rules: settings, hooks, bytes, inputs and random numbers.
#include "support/game.h"

#include <string.h>

TEST(settings_are_checked_and_some_are_fixed)
{
    tread_world *world = NULL;
    tread_settings settings = default_settings();
    settings.tick_rate = 0;
    assert_fails(tread_world_create(&settings, NULL, &world, &error), TREAD_INVALID,
                 "tick_rate is 0");
    world = new_floor_world(NULL);
    tread_id crate = spawn_prop(world, "crate", entity_at(0, 0, 0));
    run_seconds(world, 3);
    settings.tick_rate = 30;
    assert_fails(tread_world_set_settings(world, &settings, &error), TREAD_INVALID, "fixed at 60");
    settings.tick_rate = 60;
    settings.gravity.y = 2;
    settings.substep_rate = 4000;
    assert_ok(tread_world_set_settings(world, &settings, &error));
    run_seconds(world, 1);
    assert_near(state_of(world, crate).velocity.y, 2, 0.02);
    assert_int_equal(stats_of(world).substeps, 67);
    tread_world_destroy(world);
}

typedef struct hook_log {
    tread_snapshot *snapshot;
    uint64_t ticks[2];
    int calls;
} hook_log;

static void try_the_forbidden(tread_world *world, void *context)
{
    hook_log *log = context;
    log->ticks[log->calls++ % 2] = tread_world_tick(world);
    size_t size = 0;
    const void *bytes = tread_snapshot_bytes(log->snapshot, &size);
    assert_fails(tread_world_step(world, &error), TREAD_BUSY, "hook");
    assert_fails(tread_world_restore(world, log->snapshot, &error), TREAD_BUSY, "hook");
    assert_fails(tread_world_restore_bytes(world, bytes, size, NULL, 0, &error), TREAD_BUSY,
                 "hook");
}

TEST(hooks_run_either_side_of_a_tick_and_cannot_step_or_restore)
{
    tread_world *world = new_world(NULL);
    hook_log log = {.snapshot = snapshot_of(world)};
    tread_world_set_hooks(world, try_the_forbidden, try_the_forbidden, &log);
    run_ticks(world, 3);
    assert_true(log.calls == 6 && log.ticks[0] == 2 && log.ticks[1] == 3);
    tread_snapshot_destroy(log.snapshot);
    tread_world_destroy(world);
}

static void shatter(tread_world *world, void *context)
{
    size_t count = 0;
    const tread_event *events = tread_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        tread_id tuning = state_of(world, events[i].entity).tuning;
        for (int j = 0; j < 200; j++) {
            spawn(world, tuning, entity_at(3 * j, 500, events[i].point.z));
        }
        assert_ok(tread_entity_remove(world, events[i].entity, &error));
        assert_int_equal(events[i].type, TREAD_EVENT_HIT);
        ++*(int *)context;
    }
}

TEST(a_hook_may_grow_the_world_while_it_reads_events)
{
    tread_world *world = new_floor_world(NULL);
    spawn_prop(world, "crate", entity_at(0, 0.5, 0));
    spawn_prop(world, "crate", entity_at(0, 0.5, 9));
    int shattered = 0;
    tread_world_set_hooks(world, NULL, shatter, &shattered);
    run_ticks(world, 25);
    assert_int_equal(shattered, 2);
    assert_int_equal(stats_of(world).entities, 401);
    tread_world_destroy(world);
}

TEST(game_bytes_and_player_inputs_are_state)
{
    tread_settings settings = default_settings();
    settings.game_bytes = 5;
    settings.player_count = 2;
    settings.player_input_bytes = 3;
    tread_world *world = new_world(&settings);
    tread_snapshot *start = snapshot_of(world);
    unsigned char *bytes = tread_world_game_bytes(world);
    uint64_t hash = tread_world_hash(world);
    bytes[4] = 1;
    assert_int_not_equal(tread_world_hash(world), hash);
    hash = tread_world_hash(world);
    assert_fails(tread_world_set_player_input(world, 2, "ab", 2, &error), TREAD_INVALID,
                 "player is 2");
    assert_fails(tread_world_set_player_input(world, 0, "abcd", 4, &error), TREAD_INVALID,
                 "size is 4");
    assert_ok(tread_world_set_player_input(world, 1, "abc", 3, &error));
    assert_ok(tread_world_set_player_input(world, 1, "x", 1, &error));
    assert_int_not_equal(tread_world_hash(world), hash);
    fill_pen(world, 3, 9);
    run_ticks(world, 2);
    assert_memory_equal(tread_world_player_input(world, 1), "x\0", 3);
    assert_memory_equal(tread_world_player_input(world, 0), "\0\0", 3);
    assert_null(tread_world_player_input(world, 2));
    assert_ok(tread_world_set_player_input(world, 1, NULL, 0, &error));
    assert_memory_equal(tread_world_player_input(world, 1), "\0\0", 3);
    assert_ok(tread_world_restore(world, start, &error));
    assert_ptr_equal(tread_world_game_bytes(world), bytes);
    assert_memory_equal(bytes, "\0\0\0\0", 5);
    tread_snapshot_destroy(start);
    tread_world_destroy(world);
}

TEST(random_numbers_are_splitmix64_and_roll_back)
{
    tread_settings settings = default_settings();
    settings.seed = 0;
    tread_world *world = new_world(&settings);
    tread_snapshot *start = snapshot_of(world);
    for (int i = 0; i < 2; i++) {
        // The top halves of that generator's first outputs.
        assert_int_equal(tread_world_random(world), 0xe220a839);
        assert_int_equal(tread_world_random(world), 0x6e789e6a);
        assert_ok(tread_world_restore(world, start, &error));
    }
    tread_snapshot_destroy(start);
    tread_world_destroy(world);
}

static uint64_t run_into_a_wall(float zero)
{
    tread_world *world = new_floor_world(NULL);
    place_box(world, (tread_vec3){20, 4, 1}, placement_at(zero, 2, 8));
    tread_vehicle_tuning sedan = vehicle_preset("sedan");
    tread_entity_def def = entity_at(zero, zero, zero);
    def.rotation = tread_quat_from_angles((tread_angles){tread_atan2(zero, -1), zero, zero});
    def.velocity = def.spin = (tread_vec3){zero, zero, zero};
    tread_id car = spawn_vehicle(world, &sedan, def);
    for (int tick = 0; tick < 300; tick++) {
        drive(world, car, tick < 200 ? 1 : zero, zero, zero, zero, 0, zero, zero);
        run_ticks(world, 1);
    }
    assert_between(state_of(world, car).position.z, 3, 7);
    uint64_t hash = tread_world_hash(world);
    tread_world_destroy(world);
    return hash;
}

TEST(negative_zero_gives_the_same_run)
{
    assert_int_equal(run_into_a_wall(0.0f), run_into_a_wall(-0.0f));
}

TEST(degenerate_starts_stay_finite)
{
    const float sideways[] = {0, 1e-20f, 1e-40f};
    tread_vehicle_tuning sedan = vehicle_preset("sedan");
    for (uint32_t i = 0; i < 12; i++) {
        tread_world *world = new_floor_world(NULL);
        place_slope(world, 89, 0);
        tread_entity_def def = entity_at(0, 0, 3);
        def.velocity = (tread_vec3){sideways[i % 3], 4, -6};
        const char *preset = tread_kind_preset(TREAD_KIND_PROP, i / 3);
        tread_id twins[2];
        for (int j = 0; j < 2; j++) {
            twins[j] =
                preset != NULL ? spawn_prop(world, preset, def) : spawn_vehicle(world, &sedan, def);
        }
        run_seconds(world, 2);
        assert_sound(world);
        assert_between(distance(state_of(world, twins[0]).center_of_mass,
                                state_of(world, twins[1]).center_of_mass),
                       0.4, 30);
        tread_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_are_checked_and_some_are_fixed),
        cmocka_unit_test(hooks_run_either_side_of_a_tick_and_cannot_step_or_restore),
        cmocka_unit_test(a_hook_may_grow_the_world_while_it_reads_events),
        cmocka_unit_test(game_bytes_and_player_inputs_are_state),
        cmocka_unit_test(random_numbers_are_splitmix64_and_roll_back),
        cmocka_unit_test(negative_zero_gives_the_same_run),
        cmocka_unit_test(degenerate_starts_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
