// Worlds that take part in an exercise on a simulated clock, and PDUs made by hand.
#ifndef PLAYERS_H
#define PLAYERS_H

#include "support/scene.h"

#include <tread/io/dis.h>

enum {
    PDU_BYTES = 144,
    TICK_RATE = 60
};

#define EQUATOR 6378137.0 // m from the Earth's centre
#define DEACTIVATED (1U << 23)

typedef struct player {
    tread_world *world;
    tread_dis *dis;
    double now;
    // The PDUs that it published last, end to end.
    const uint8_t *pdus;
    size_t pdu_count;
} player;

tread_dis_settings dis_defaults(uint32_t application);
// On a floor whose middle is at a place, in degrees.
player join_at(double latitude, double longitude, tread_dis_settings settings);
// Where the equator meets the prime meridian: the Earth's X is up there, its Y east and Z north.
player join(uint32_t application);
void leave(player *who);

// One tick: proxies, a step, and publishing to `listener`, which may be NULL.
void play_tick(player *who, player *listener);
void play_seconds(player *who, player *listener, double seconds);
void hear(player *who, const void *bytes, size_t size);

tread_dis_stats counts_of(const player *who);
tread_entity_def named(const char *name, tread_entity_def def);
// 0 if there is none.
tread_id called(const player *who, const char *name);
// rad
double angle_between(tread_quat a, tread_quat b);

// Big-endian fields, at the standard's offsets.
uint32_t whole_at(const uint8_t *pdu, size_t offset, size_t size);
float float_at(const uint8_t *pdu, size_t offset);
double double_at(const uint8_t *pdu, size_t offset);
void set_whole(uint8_t *pdu, size_t offset, size_t size, uint64_t value);
void set_floats(uint8_t *pdu, size_t offset, float x, float y, float z);
void set_double(uint8_t *pdu, size_t offset, double value);
// A still tank 9:9:`number` of exercise 1, 10 m above the origin of `join` and facing east.
void make_pdu(uint8_t pdu[PDU_BYTES], uint16_t number, const char *marking);

#endif
