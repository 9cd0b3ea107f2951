// Saved files that are damaged, or come from another release.
#include "save/files.h"

#include <stdlib.h>
#include <string.h>

// Both forms of piece, both kinds of body, and commands with data, bytes and a piece.
static tread_buffer small_recording(void)
{
    tread_settings settings = default_settings();
    settings.game_bytes = 4;
    tread_world *world = new_world(&settings);
    tread_heightfield_def field = {
        sizeof field, 2, 2, 30, 30, (float[4]){0}, .materials = (uint8_t[]){1}};
    tread_piece *ground = NULL;
    assert_ok(tread_piece_create_heightfield(&field, &ground, &error));
    place_piece(world, ground, placement_at(0, 0, 0));
    tread_vehicle_tuning sedan = vehicle_preset("sedan");
    tread_id car = spawn_vehicle(world, &sedan, entity_at(0, 0, 0));
    tread_recorder *recorder = start_recording(world, 0);
    drive(world, car, .throttle = 1);
    spawn_prop(world, "crate", entity_at(5, 0, 0));
    run_ticks(world, 1);
    *(char *)tread_world_game_bytes(world) = 1;
    place_piece(world, new_primitive(TREAD_PRIMITIVE_RAMP, (tread_vec3){1, 1, 1}),
                placement_at(0, 0, 0));
    run_ticks(world, 1);
    tread_world_destroy(world);
    tread_buffer bytes = bytes_of(recorder);
    tread_recorder_destroy(recorder);
    return bytes;
}

// Whatever opens must play without harm. Returns whether it opened.
static bool try_file(tread_buffer bytes)
{
    tread_file *file = NULL;
    tread_status status = tread_file_open(bytes.data, bytes.size, NULL, &file, &error);
    if (status != TREAD_OK) {
        assert_true(status == TREAD_BAD_DATA || status == TREAD_WRONG_VERSION);
        assert_true(file == NULL && error.status == status && error.message[0] != '\0');
        return false;
    }
    tread_world *world = world_at(file, info_of(file).first_tick);
    for (int tick = 0; tick < 2; tick++) {
        tread_file_step(file, world, NULL, NULL);
    }
    assert_sound(world);
    tread_world_destroy(world);
    tread_file_close(file);
    return true;
}

TEST(a_file_that_is_cut_short_or_altered_is_refused)
{
    tread_buffer bytes = small_recording();
    assert_true(try_file(bytes));
    for (size_t at = 0; at < bytes.size; at++) {
        assert_false(try_file((tread_buffer){bytes.data, at}));
        ((unsigned char *)bytes.data)[at] ^= 1 << at % 8;
        assert_false(try_file(bytes));
        ((unsigned char *)bytes.data)[at] ^= 1 << at % 8;
    }
    tread_buffer_free(&bytes);
}

TEST(damage_behind_a_good_checksum_is_refused_or_harmless)
{
    tread_buffer bytes = small_recording();
    size_t outcomes[2] = {0};
    for (size_t at = 0; at + 8 < bytes.size; at++) {
        for (int cut = 0; cut < 2; cut++) {
            // A block of just this size lets a sanitizer see any read past its end.
            size_t size = cut ? at + 8 : bytes.size;
            unsigned char *copy = malloc(size);
            assert_non_null(copy);
            memcpy(copy, bytes.data, size);
            copy[at] ^= (const uint8_t[]){0x01, 0x80, 0x7f, 0x04, 0xff}[at % 5];
            repair_checksum((tread_buffer){copy, size});
            outcomes[try_file((tread_buffer){copy, size})]++;
            free(copy);
        }
    }
    assert_true(outcomes[false] > 1000 && outcomes[true] > 1000);
    tread_buffer_free(&bytes);
}

TEST(a_later_format_is_refused_as_such)
{
    tread_buffer bytes = small_recording();
    ((unsigned char *)bytes.data)[8]++;
    assert_false(try_file(bytes));
    assert_fails(error.status, TREAD_WRONG_VERSION, "format version 2");
    tread_buffer_free(&bytes);
}

// Under another name a field is unknown to this release, and the file lacks the one that is known.
TEST(unknown_fields_are_skipped_and_missing_ones_get_their_defaults)
{
    tread_settings settings = default_settings();
    settings.hit_speed = 7;
    settings.player_count = 3;
    tread_world *world = new_world(&settings);
    tread_vehicle_tuning car = vehicle_preset("sedan");
    car.steering.curve = 3;
    car.drag_area = 9;
    tread_id tuning = add_vehicle_tuning(world, &car);
    tread_buffer bytes = {0};
    assert_ok(tread_world_save(world, &bytes, &error));
    tread_world_destroy(world);
    *find_bytes(bytes, "hit_speed", 9) = 'x';
    *find_bytes(bytes, "steering", 8) = 'x';
    repair_checksum(bytes);

    tread_file *file = open_file(bytes);
    world = world_at(file, 0);
    tread_world_get_settings(world, &settings, sizeof settings);
    assert_true(settings.hit_speed == default_settings().hit_speed && settings.player_count == 3);
    assert_ok(tread_tuning_get(world, tuning, TREAD_KIND_VEHICLE, &car, sizeof car, &error));
    assert_true(car.steering.curve == 1 && car.drag_area == 9);
    tread_file_close(file);
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_is_cut_short_or_altered_is_refused),
        cmocka_unit_test(damage_behind_a_good_checksum_is_refused_or_harmless),
        cmocka_unit_test(a_later_format_is_refused_as_such),
        cmocka_unit_test(unknown_fields_are_skipped_and_missing_ones_get_their_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
