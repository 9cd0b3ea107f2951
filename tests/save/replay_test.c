// Saving a world, and replaying a game without its code.
#include "save/files.h"
#include "support/ledger.h"

#include <string.h>

TEST(a_saved_world_comes_back_with_the_same_future)
{
    tread_world *world = new_game(NULL);
    for (int round = 0; round < 10; round++) {
        tread_buffer first = {0};
        tread_buffer second = {0};
        assert_ok(tread_world_save(world, &first, &error));
        tread_file *file = NULL;
        assert_ok(tread_file_open(first.data, first.size, NULL, &file, &error));
        assert_true(info_of(file).first_tick == info_of(file).last_tick && info_of(file).checkable);
        tread_world *loaded = world_at(file, tread_world_tick(world));
        tread_file_close(file);
        assert_same_worlds(world, loaded);
        assert_ok(tread_world_save(loaded, &second, &error));
        assert_true(first.size == second.size && memcmp(first.data, second.data, first.size) == 0);
        hook_game(loaded);
        play_game(world, 17);
        play_game(loaded, 17);
        assert_same_worlds(world, loaded);
        assert_int_equal(query_digest(world), query_digest(loaded));
        tread_buffer_free(&first);
        tread_buffer_free(&second);
        tread_world_destroy(loaded);
    }
    tread_world_destroy(world);
}

static void mispredict(tread_world *world)
{
    tread_snapshot *confirmed = snapshot_of(world);
    spawn_prop(world, "ball", entity_at(0, 3, 0));
    place_box(world, (tread_vec3){7, 7, 7}, placement_at(0, 40, 0));
    play_game(world, 6);
    assert_ok(tread_world_restore(world, confirmed, &error));
    tread_snapshot_destroy(confirmed);
}

TEST(a_game_with_rollbacks_replays_and_seeks_without_its_code)
{
    tread_world *world = new_game(NULL);
    play_game(world, 1);
    tread_recorder *recorder = start_recording(world, 50);
    uint64_t hashes[221];
    for (int tick = 1; tick <= 220; tick++) {
        hashes[tick] = tread_world_hash(world);
        if (tick % 16 == 1) {
            mispredict(world);
        } else if (tick % 48 == 0) {
            // A snapshot that follows a tick's first commands is a state that no tick ended in.
            tread_world_random(world);
            mispredict(world);
        }
        play_game(world, tick < 220);
    }
    tread_file *file = open_file(bytes_of(recorder));
    tread_file_info info = info_of(file);
    assert_true(info.first_tick == 1 && info.last_tick == 220 && info.hashes == 219);
    assert_int_equal(info.keyframes, 6);
    assert_true(tread_file_has_keyframe(file, 150) && !tread_file_has_keyframe(file, 151));

    tread_world *replay = world_at(file, 1);
    play_to_end(file, replay, TREAD_CHECK_SAME);
    assert_same_worlds(world, replay);
    assert_int_equal(event_digest(world), event_digest(replay));
    const uint64_t ticks[] = {220, 1, 150, 49, 97, 96, 101, 48};
    for (int i = 0; i < 8; i++) {
        assert_ok(tread_file_seek(file, replay, ticks[i], &error));
        assert_int_equal(tread_world_hash(replay), hashes[ticks[i]]);
    }
    assert_fails(tread_file_seek(file, replay, 0, &error), TREAD_INVALID, "1 to 220");
    assert_fails(tread_file_seek(file, replay, 221, &error), TREAD_INVALID, "1 to 220");
    tread_file_close(file);
    tread_world_destroy(replay);
    tread_recorder_destroy(recorder);
    tread_world_destroy(world);
}

TEST(a_recording_follows_restores_from_outside_it)
{
    tread_world *world = new_game(NULL);
    tread_snapshot *early = snapshot_of(world);
    play_game(world, 40);
    tread_snapshot *late = snapshot_of(world);
    tread_recorder *recorder = start_recording(world, 0);
    play_game(world, 5);
    assert_ok(tread_world_restore(world, early, &error));
    play_game(world, 10);
    assert_ok(tread_world_restore(world, late, &error));
    play_game(world, 10);
    tread_file *file = open_file(bytes_of(recorder));
    tread_world *replay = world_at(file, 0);
    play_to_end(file, replay, TREAD_CHECK_SAME);
    assert_same_worlds(world, replay);
    assert_fails(tread_file_seek(file, replay, 25, &error), TREAD_INVALID, "skips");
    assert_same_worlds(world, replay);
    tread_world_destroy(replay);
    tread_world_destroy(world_at(file, 41));
    tread_file_close(file);
    tread_snapshot_destroy(early);
    tread_snapshot_destroy(late);
    tread_recorder_destroy(recorder);
    tread_world_destroy(world);
}

TEST(a_recording_goes_on_after_a_save_and_outlives_its_world)
{
    tread_world *world = new_game(NULL);
    tread_recorder *recorder = start_recording(world, 0);
    tread_recorder *second = NULL;
    assert_fails(tread_recorder_create(world, 0, &second, &error), TREAD_BUSY, "already");
    play_game(world, 10);
    tread_file_close(open_file(bytes_of(recorder)));
    play_game(world, 10);
    uint64_t hash = tread_world_hash(world);
    tread_world_destroy(world);
    tread_file *file = open_file(bytes_of(recorder));
    tread_recorder_destroy(recorder);
    world = world_at(file, 20);
    assert_int_equal(tread_world_hash(world), hash);
    tread_file_close(file);
    tread_world_destroy(world);
}

static tread_world *new_parked_car(void)
{
    tread_world *world = new_floor_world(NULL);
    tread_vehicle_tuning sedan = vehicle_preset("sedan");
    tread_entity_def def = entity_at(0, 0, 0);
    memcpy(def.name, "car", 4);
    spawn_vehicle(world, &sedan, def);
    return world;
}

static const float LATE_THROTTLE = 0.8125f;

// Records 60 ticks of driving, or only writes them down as a script.
static tread_buffer record_drive(tread_world *world, bool is_script)
{
    tread_recorder *recorder = start_recording(world, 25);
    for (int tick = 0; tick < 60; tick++) {
        drive(world, named(world, "car"), .throttle = tick < 30 ? 1 : LATE_THROTTLE);
        assert_ok(is_script ? tread_recorder_skip_tick(recorder, &error)
                            : tread_world_step(world, &error));
    }
    tread_buffer bytes = bytes_of(recorder);
    tread_recorder_destroy(recorder);
    return bytes;
}

TEST(a_script_plays_as_if_it_had_been_run)
{
    tread_world *run = new_parked_car();
    tread_world *written = new_parked_car();
    tread_file_close(open_file(record_drive(run, false)));
    tread_file *script = open_file(record_drive(written, true));
    assert_true(info_of(script).last_tick == 60 && info_of(script).hashes == 0);
    assert_ok(tread_file_seek(script, written, 0, &error));
    play_to_end(script, written, TREAD_CHECK_NONE);
    assert_same_worlds(run, written);
    assert_true(speed_of(run, named(run, "car")) > 1);
    tread_file_close(script);
    tread_world_destroy(run);
    tread_world_destroy(written);
}

static tread_buffer record_altered_drive(tread_world *world)
{
    tread_buffer bytes = record_drive(world, false);
    memcpy(find_bytes(bytes, &LATE_THROTTLE, 4), &(float){0.25f}, 4);
    repair_checksum(bytes);
    return bytes;
}

TEST(a_replay_that_goes_astray_is_named_by_tick_entity_and_field)
{
    tread_world *world = new_parked_car();
    tread_file *file = open_file(record_altered_drive(world));
    assert_ok(tread_file_seek(file, world, 0, &error));
    for (int tick = 1; tick <= 50; tick++) {
        tread_check check = TREAD_CHECK_NONE;
        assert_ok(tread_file_step(file, world, &check, &error));
        assert_int_equal(check, tick <= 30 ? TREAD_CHECK_SAME : TREAD_CHECK_DIFFERENT);
    }
    tread_world *recorded = world_at(file, 50);
    tread_difference found;
    assert_true(tread_world_compare(world, recorded, &found));
    assert_string_equal(found.name, "car");
    assert_non_null(strstr(found.field, "entity.position."));
    tread_file_close(file);
    tread_world_destroy(recorded);
    tread_world_destroy(world);
}

TEST(a_replay_from_another_simulation_version_snaps_to_its_keyframes)
{
    tread_world *world = new_parked_car();
    tread_buffer bytes = record_altered_drive(world);
    ((unsigned char *)bytes.data)[12]++;
    repair_checksum(bytes);
    tread_file *file = open_file(bytes);
    assert_false(info_of(file).checkable);
    tread_world *replay = world_at(file, 0);
    play_to_end(file, replay, TREAD_CHECK_NONE);
    tread_id car = named(world, "car");
    assert_true(distance(state_of(world, car).position, state_of(replay, car).position) == 0);
    tread_file_close(file);
    tread_world_destroy(replay);
    tread_world_destroy(world);
}

TEST(saving_and_opening_survive_each_failed_allocation)
{
    ledger book;
    open_ledger(&book, 0xa5);
    tread_world *world =
        new_game(&(tread_host){sizeof(tread_host), .threads = 1, .allocator = &book.allocator});
    long live = book.live;
    tread_buffer bytes = {0};
    survive_failures(&book, tread_world_save(world, &bytes, &error), book.live == live);
    tread_buffer_free(&bytes);
    tread_recorder *recorder = NULL;
    survive_failures(&book, tread_recorder_create(world, 4, &recorder, &error), book.live == live);
    play_game(world, 9);
    live = book.live;
    survive_failures(&book, tread_recorder_save(recorder, &bytes, &error), book.live == live);
    live = book.live;
    tread_file *file = NULL;
    survive_failures(&book, tread_file_open(bytes.data, bytes.size, &book.allocator, &file, &error),
                     book.live == live);
    tread_world *replay = new_counted_world(NULL, &book);
    uint64_t hash = tread_world_hash(replay);
    survive_failures(&book, tread_file_seek(file, replay, 9, &error),
                     tread_world_hash(replay) == hash);
    assert_same_worlds(world, replay);
    tread_world_destroy(replay);
    tread_file_close(file);
    tread_buffer_free(&bytes);

    book.fail_at = book.allocations + 1;
    while (book.allocations < book.fail_at) {
        run_ticks(world, 1);
    }
    assert_fails(tread_recorder_save(recorder, &bytes, &error), TREAD_NO_MEMORY, "recording");
    tread_recorder_destroy(recorder);
    tread_world_destroy(world);
    assert_int_equal(book.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_world_comes_back_with_the_same_future),
        cmocka_unit_test(a_game_with_rollbacks_replays_and_seeks_without_its_code),
        cmocka_unit_test(a_recording_follows_restores_from_outside_it),
        cmocka_unit_test(a_recording_goes_on_after_a_save_and_outlives_its_world),
        cmocka_unit_test(a_script_plays_as_if_it_had_been_run),
        cmocka_unit_test(a_replay_that_goes_astray_is_named_by_tick_entity_and_field),
        cmocka_unit_test(a_replay_from_another_simulation_version_snaps_to_its_keyframes),
        cmocka_unit_test(saving_and_opening_survive_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
