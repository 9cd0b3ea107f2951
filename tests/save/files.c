#include "save/files.h"

#include <string.h>

tread_file *open_file(tread_buffer bytes)
{
    tread_file *file = NULL;
    assert_ok(tread_file_open(bytes.data, bytes.size, NULL, &file, &error));
    tread_buffer_free(&bytes);
    return file;
}

tread_buffer bytes_of(tread_recorder *recorder)
{
    tread_buffer bytes = {0};
    assert_ok(tread_recorder_save(recorder, &bytes, &error));
    return bytes;
}

tread_recorder *start_recording(tread_world *world, uint32_t keyframe_interval)
{
    tread_recorder *recorder = NULL;
    assert_ok(tread_recorder_create(world, keyframe_interval, &recorder, &error));
    return recorder;
}

tread_file_info info_of(const tread_file *file)
{
    tread_file_info info;
    tread_file_get_info(file, &info, sizeof info);
    return info;
}

tread_world *world_at(const tread_file *file, uint64_t tick)
{
    tread_world *world = new_world(NULL);
    assert_ok(tread_file_seek(file, world, tick, &error));
    assert_int_equal(tread_world_tick(world), tick);
    return world;
}

void play_to_end(const tread_file *file, tread_world *world, tread_check expected)
{
    while (tread_world_tick(world) < info_of(file).last_tick) {
        tread_check check = TREAD_CHECK_MAX;
        assert_ok(tread_file_step(file, world, &check, &error));
        assert_int_equal(check, expected);
    }
}

unsigned char *find_bytes(tread_buffer file, const void *wanted, size_t size)
{
    unsigned char *bytes = file.data;
    size_t at = 0;
    while (at + size <= file.size && memcmp(bytes + at, wanted, size) != 0) {
        at++;
    }
    assert_true(at + size <= file.size);
    return bytes + at;
}

static uint64_t scrambled(uint64_t value)
{
    static const uint64_t factors[] = {0xbf58476d1ce4e5b9u, 0x94d049bb133111ebu, 1};
    static const int shifts[] = {30, 27, 31};
    for (int i = 0; i < 3; i++) {
        value = (value ^ value >> shifts[i]) * factors[i];
    }
    return value;
}

// The checksum is part of the format, so it is worked out here afresh: stored files would stop
// opening if the library's changed.
void repair_checksum(tread_buffer file)
{
    const uint64_t golden = 0x9e3779b97f4a7c15u;
    unsigned char *bytes = file.data;
    size_t size = file.size - 8;
    uint64_t chains[] = {1, 2, 3, 4};
    memset(bytes + size, 0, 8);
    for (size_t at = 0; at < size / 32 * 32 + 32; at += 8) {
        uint64_t word = 0;
        if (at < size) {
            memcpy(&word, bytes + at, 8);
        }
        word = (chains[at / 8 % 4] ^ word) * golden;
        chains[at / 8 % 4] = word ^ word >> 29;
    }
    uint64_t sum = scrambled(golden) ^ size;
    for (int i = 0; i < 4; i++) {
        sum = scrambled(sum ^ chains[i]);
    }
    memcpy(bytes + size, &sum, 8);
}
