// Where a walker's foot can rest. Footfall events and drawing both ask here, and so agree.
#ifndef TR_WALKER_FOOTHOLD_H
#define TR_WALKER_FOOTHOLD_H

#include "walker/gait.h"

#include <tread/query.h>

// A walker as its feet see it.
typedef struct treading {
    const tread_world *world;
    body_ref ref;
    const tread_walker_tuning *tuning;
    tread_pose pose; // its true one, or as drawn
    vec3 up;         // its own
    gait going;
} treading;

typedef struct foot_goal {
    tread_hit hit; // its point is where the foot hangs, if there is no ground
    quat rotation; // before it is laid on that ground
} foot_goal;

// Its gait is that of its own velocity, which a proxy may not have.
treading tr_treading(const tread_world *world, uint32_t slot_index, tread_pose pose);

// The ground within a step's height of a point, if a foot can rest on it.
tread_hit tr_walker_ground_at(const treading *self, dvec3 place);

// For a foot that lands in `seconds`, or that should have landed that long ago.
foot_goal tr_foot_goal(const treading *self, uint32_t leg, float seconds);

#endif
