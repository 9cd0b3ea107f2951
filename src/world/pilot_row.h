// The state of a pilot. Only a vehicle, a walker or a character that is on a route has one.
#ifndef TR_PILOT_ROW_H
#define TR_PILOT_ROW_H

#include "world/human_rows.h"

// The bounds of its fields.
#define LONGEST_DETOUR 1e5f    // m
#define TIGHTEST_CURVE 1e3f    // 1/m
#define MOST_GROUND_LOST 10.0f // m
#define LONGEST_WAIT 100.0f    // s
enum {
    MOST_DETOURS = 7
};

typedef struct pilot {
    tread_id id;
    // The row outlives its journey until the next tick, with a route of 0, so that a game may swap
    // routes in any order and the pilot forgets nothing.
    tread_journey journey;
    dvec3 last_place;
    uint32_t teleports; // the entity's count, when it was there
    tread_bool on_line; // it comes from the point before, and not from wherever it is

    // A vehicle's, of which the last two keep its wheel and its pedals steady.
    tread_bool reversing;
    float curvature, pace;

    float progress, waited; // m and s since it last made headway
    tread_bool stalled;     // it has said so, and has not moved since

    // A detour is a straight lane past where it last stalled.
    dvec3 stall_place;
    vec3 lane_way;
    float lane_shift, lane_setback; // m: it starts to the right of that place, and behind it
    float backing;                  // m left, before it sets off again
    tread_bool on_lane;
    uint32_t tries;
} pilot;

// Whether a journey from outside is one along a route, which may be NULL.
ALWAYS_INLINE bool leads_along(const tread_journey *journey, const route *line)
{
    return line != NULL && line->id == journey->route && journey->point < line->point_count;
}

extern const tread_table tr_journey_table, tr_pilot_rows;

#endif
