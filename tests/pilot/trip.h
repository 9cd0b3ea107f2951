// Sends a body along a route, and measures how it went.
#ifndef TRIP_H
#define TRIP_H

#include "support/people.h"

// A preset, with figures from its tuning that courses and limits are scaled by.
typedef struct traveller {
    tread_kind kind;
    const char *preset;
    double width, length; // m
    double turn;          // m: its tightest radius, or its length if that is more
    float speed;          // m/s: a brisk one for it
} traveller;

enum {
    TRAVELLER_COUNT = 10
};

extern const traveller TRAVELLERS[TRAVELLER_COUNT];
#define SEDAN (&TRAVELLERS[2])
#define BIPED (&TRAVELLERS[4])
#define RUNNER (&TRAVELLERS[7])
extern const traveller *const ONE_OF_EACH[3];

tread_world *new_field(uint32_t tick_rate);
// On the ground at a place, facing north.
tread_id spawn_traveller(tread_world *world, const traveller *who, double x, double z);
// 10 m high.
tread_id place_block(tread_world *world, double x, double z, double width, double depth);
// A field in which it has been sent to a point behind a wall.
tread_world *new_walled_trip(const traveller *who, tread_id *id);
tread_journey journey_of(const tread_world *world, tread_id id);
double level_distance(tread_position a, tread_position b);

typedef struct trip {
    bool arrived;
    double seconds;
    double length;    // m that it travelled
    double straying;  // m from the line, at worst
    double miss;      // m from the end, when it had come to rest
    double top_speed; // m/s
    double least_up;  // the y of its own up, at worst
    double reversed;  // m that it went backward
    uint32_t reached, stalls, hits;
    tread_event first_stall;
} trip;

// Runs until it arrives and for three seconds more, or until the time is up. The line is that of
// the route, from where it starts.
trip take_trip(tread_world *world, tread_id id, const tread_position *points, size_t count,
               float speed, double most_seconds);

#endif
