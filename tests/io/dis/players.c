#include "players.h"

#include <tread/io/globe.h>

#include <stdio.h>
#include <string.h>

tread_dis_settings dis_defaults(uint32_t application)
{
    tread_dis_settings settings;
    tread_dis_settings_init(&settings, sizeof settings);
    settings.application = application;
    return settings;
}

player join_at(double latitude, double longitude, tread_dis_settings settings)
{
    // Time stamps wrap three seconds after this start.
    player who = {.world = new_floor_world(NULL), .now = 3597};
    tread_map map;
    assert_ok(
        tread_map_init_at(&map, sizeof map, latitude * M_PI / 180, longitude * M_PI / 180, &error));
    assert_ok(tread_world_set_map(who.world, &map, &error));
    assert_ok(tread_dis_create(who.world, &settings, &who.dis, &error));
    return who;
}

player join(uint32_t application)
{
    return join_at(0, 0, dis_defaults(application));
}

void leave(player *who)
{
    tread_dis_destroy(who->dis);
    tread_world_destroy(who->world);
}

void play_tick(player *who, player *listener)
{
    if (listener != NULL) {
        play_tick(listener, NULL);
    }
    assert_ok(tread_dis_update_proxies(who->dis, who->now, &error));
    run_ticks(who->world, 1);
    who->now += 1.0 / TICK_RATE;
    const tread_datagram *datagrams = NULL;
    size_t count = 0;
    assert_ok(tread_dis_publish(who->dis, who->now, &datagrams, &count, &error));
    who->pdus = count > 0 ? datagrams[0].data : NULL;
    who->pdu_count = 0;
    for (size_t i = 0; i < count; i++) {
        assert_ptr_equal(datagrams[i].data, who->pdus + who->pdu_count * PDU_BYTES);
        who->pdu_count += datagrams[i].size / PDU_BYTES;
        if (listener != NULL) {
            hear(listener, datagrams[i].data, datagrams[i].size);
        }
    }
}

void play_seconds(player *who, player *listener, double seconds)
{
    for (long i = lround(seconds * TICK_RATE); i > 0; i--) {
        play_tick(who, listener);
    }
}

void hear(player *who, const void *bytes, size_t size)
{
    assert_ok(tread_dis_receive(who->dis, bytes, size, who->now, &error));
}

tread_dis_stats counts_of(const player *who)
{
    tread_dis_stats stats;
    tread_dis_get_stats(who->dis, &stats, sizeof stats);
    return stats;
}

tread_entity_def named(const char *name, tread_entity_def def)
{
    snprintf(def.name, sizeof def.name, "%s", name);
    return def;
}

tread_id called(const player *who, const char *name)
{
    tread_id id = 0;
    return tread_entity_find(who->world, name, &id, NULL) == TREAD_OK ? id : 0;
}

double angle_between(tread_quat a, tread_quat b)
{
    float sign = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1 : 1;
    double chord = hypot(length((tread_vec3){a.x - sign * b.x, a.y - sign * b.y, a.z - sign * b.z}),
                         (double)(a.w - sign * b.w));
    return 4 * asin(chord / 2);
}

uint32_t whole_at(const uint8_t *pdu, size_t offset, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value * 256 + pdu[offset + i];
    }
    return value;
}

float float_at(const uint8_t *pdu, size_t offset)
{
    uint32_t bits = whole_at(pdu, offset, 4);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double double_at(const uint8_t *pdu, size_t offset)
{
    uint64_t bits = (uint64_t)whole_at(pdu, offset, 4) << 32 | whole_at(pdu, offset + 4, 4);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

void set_whole(uint8_t *pdu, size_t offset, size_t size, uint64_t value)
{
    for (; size > 0; value /= 256) {
        pdu[offset + --size] = (uint8_t)value;
    }
}

void set_floats(uint8_t *pdu, size_t offset, float x, float y, float z)
{
    uint32_t bits[3];
    memcpy(bits, (const float[]){x, y, z}, sizeof bits);
    for (size_t i = 0; i < 3; i++) {
        set_whole(pdu, offset + 4 * i, 4, bits[i]);
    }
}

void set_double(uint8_t *pdu, size_t offset, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    set_whole(pdu, offset, 8, bits);
}

void make_pdu(uint8_t pdu[PDU_BYTES], uint16_t number, const char *marking)
{
    memset(pdu, 0, PDU_BYTES);
    set_whole(pdu, 0, 4, 0x07010101);
    set_whole(pdu, 8, 2, PDU_BYTES);
    set_whole(pdu, 12, 6, 0x000900090000U + number);
    set_whole(pdu, 20, 8, 0x010100e101010300);
    set_double(pdu, 48, EQUATOR + 10);
    set_floats(pdu, 72, RADIANS(90), 0, RADIANS(-90));
    pdu[88] = 1;
    pdu[128] = 1;
    snprintf((char *)pdu + 129, 12, "%s", marking);
}
