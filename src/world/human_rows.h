// The state of humans and routes. A human has no row among the colliders or the bodies: with its
// slot, all of it fits in 128 bytes.
#ifndef TR_HUMAN_ROWS_H
#define TR_HUMAN_ROWS_H

#include "world/rows.h"

#include <tread/human.h>
#include <tread/route.h>

enum {
    HUMAN_OFF = 1 << 0,
    HUMAN_PROXY = 1 << 1,
    HUMAN_USES_MOVE_HEADING = 1 << 2,
    HUMAN_UNSETTLED = 1 << 3, // the level has changed since it found its ground
    HUMAN_ALL_FLAGS = (1 << 4) - 1
};

#define FASTEST_HUMAN 100 // m/s
// The duration of a leg that only the game or the level can end.
#define FOR_EVER 1e30f

// A human moves in legs: straight lines at a steady velocity, each of which ends where something
// changes, such as the slope. Its position follows from its leg and the time, so no tick before the
// leg's end need touch it. Times are in ticks, with their fractions.
typedef struct human {
    tread_id id;
    dvec3 origin;
    double start;
    vec3 velocity; // over its ground
    float duration;
    uint32_t tuning, ground; // slots
    uint32_t flags;
    tread_stall stall;
    uint32_t teleports;

    float speed, heading, move_heading; // its input; a route sets the heading
    tread_posture posture;

    uint32_t route; // a slot
    uint32_t route_point;
    float route_speed, offset_x, offset_z;
} human;

_Static_assert(sizeof(human) + sizeof(slot) <= 128, "a million must fit in 128 MB");

// Only a human that differs from the defaults has one.
typedef struct human_extra {
    tread_id id;
    uint64_t user;
    uint32_t layer, mask;
    uint32_t material;
    uint32_t reserved;
} human_extra;

// The names "stem.7", "stem.8" and so on, of ids that follow each other. Sorted by `first`.
typedef struct name_run {
    tread_id first;
    uint32_t count, first_number;
    uint32_t living;
    uint32_t reserved;
    char stem[TREAD_NAME_SIZE];
} name_run;

typedef struct route {
    tread_id id;
    tread_route_def def;
    uint32_t first_point, point_count;
} route;

typedef struct route_point {
    dvec3 point;
    uint32_t owner; // the slot of its route
    uint32_t reserved;
} route_point;

extern const tread_table tr_human_rows, tr_human_extra_rows, tr_name_run_rows, tr_route_rows,
    tr_route_point_rows;

#endif
