// One pilot, while it decides on an input. Vectors are level and start at the entity's position.
#ifndef TR_HELM_H
#define TR_HELM_H

#include "pilot/pilot.h"
#include "world/route.h"

#include <tread/query.h>

// No look along a route takes in more points, which bounds the cost of a tick.
enum {
    MOST_POINTS_SEEN = 4096
};

// What a body can do here and now, with a margin.
typedef struct ability {
    vec3 velocity; // over its ground
    vec3 facing;   // the way that it must go, if it cannot step aside; or else zero
    vec3 up;       // the normal of its ground, which is not level

    float sight;              // m: how far along the route it aims
    float tolerance;          // m: it is at a point when it is this near
    float lag;                // s before a change of speed takes hold
    float braking, cornering; // m/s²
    float turn_rate;          // rad/s
    float turning_radius;     // m
    float widening;           // s: what that grows by for each m/s

    float clearance; // m: what is lower is not in its way
    float patience;  // s without headway, after which it has stalled
    bool is_bogged;  // its ground allows no speed
} ability;

// Where it should go.
typedef struct bearing {
    vec3 aim;
    vec3 onward; // the way that the route leads there, of any length
    float speed; // m/s
    // A place that it must not miss: the end once that is in sight, or a point that is not yet.
    vec3 goal;
    bool has_goal, goal_is_end;
} bearing;

typedef struct helm {
    const tick *now;
    pilot *row;
    const route *line;
    body_ref ref;
    const void *tuning;
    ability can;
    float speed; // m/s, as it goes now
} helm;

typedef struct pilot_kind {
    ability (*measure)(const helm *self);
    // Changes the input, and returns the velocity that it is after.
    vec3 (*steer)(const helm *self, const bearing *course, void *input);
    void (*rest)(const body_ref *ref, void *input);
} pilot_kind;

extern const pilot_kind tr_vehicle_pilot, tr_walker_pilot, tr_character_pilot;

ALWAYS_INLINE vec3 toward(const helm *self, dvec3 place)
{
    return level_part(d_relative(place, self->ref.collider->position));
}

// Of its own copy of the route, in doubles, as a leg may be very long.
ALWAYS_INLINE dvec3 far_point(const helm *self, uint32_t index)
{
    dvec3 point =
        d_sub(route_point_at(self->now->world, self->line, index), self->ref.collider->position);
    const tread_journey *journey = &self->row->journey;
    return (dvec3){point.x + (double)journey->offset_x, 0, point.z + (double)journey->offset_z};
}

ALWAYS_INLINE vec3 right_of(vec3 way)
{
    return (vec3){-way.z, 0, way.x};
}

// Clockwise, from -pi to pi.
ALWAYS_INLINE float angle_between(vec3 from, vec3 to)
{
    return tread_atan2(v_dot(right_of(from), to), v_dot(from, to));
}

// Whether its ground rises by more than 10° along a way.
ALWAYS_INLINE bool is_climbing(const helm *self, vec3 way)
{
    return -v_dot(self->can.up, way) > 0.17f;
}

// Within an input's range, and never -0.
ALWAYS_INLINE float stick(float value)
{
    return clampf(value, -1, 1) + 0.0f;
}

ALWAYS_INLINE const tread_material *material_or_last(const tread_world *world, uint32_t index)
{
    return world_material(world, minu(index, world->tables[TABLE_MATERIALS].count - 1));
}

// Finds the aim and the goal, and counts off the points that it has passed. Returns false once it
// has arrived.
bool tr_follow_line(const helm *self, bearing *course);

// The fastest (m/s) that it may go round a circle.
float tr_circling_speed(const ability *can, float radius);
// The fastest from which it can still slow for each corner, and stop at the end.
float tr_plan_speed(const helm *self);

// What its outline meets within half its width of its front, going along a way.
tread_hit tr_look_just_ahead(const helm *self, vec3 way);
// Changes the course of one that is backing out, or going round something.
void tr_follow_detour(const helm *self, bearing *course);
// Raises the event for one that has stalled while it went along `wish`, and finds another way.
void tr_start_detour(const helm *self, vec3 wish, const bearing *course);

#endif
