// Where on its route a pilot aims, and when it has passed a point.
//
// It aims where the route leaves a circle about it. That takes no account of how the points are
// spaced, and what wanders about within the circle, as a GPS track does, is never seen.
#include "pilot/helm.h"

// The aim is the mean for circles of these shares of the sight, which evens out noise.
static const float RINGS[] = {0.7f, 0.85f, 1, 1.15f, 1.3f};

// Further from the line than this share of its sight, the circles stay behind to keep hold of it.
static const float LEASH = 0.5f;

// Within this share of its tolerance, it does not try to get nearer to the end.
static const float NEAR_ENOUGH = 0.1f;

// More in one tick could fill the queue of events.
enum {
    MOST_POINTS_PASSED = 64
};

typedef struct outlook {
    vec3 center;
    vec3 aim;
    vec3 furthest;     // where the route leaves the widest circle, or else its last point in it
    uint32_t in_sight; // how many points come before that
    bool leaves, ends; // neither, if a whole loop lies within
} outlook;

// The share of the way from `start` to `end` at which their line is nearest to the origin.
static double nearest_share(dvec3 start, dvec3 end)
{
    dvec3 leg = d_sub(end, start);
    return -d_dot(start, leg) / maxd(d_dot(leg, leg), 1e-12);
}

static dvec3 point_before(const helm *self, uint32_t index)
{
    return far_point(self, (index > 0 ? index : self->line->point_count) - 1);
}

static dvec3 nearest_on_leg(const helm *self)
{
    if (!self->row->on_line) {
        return (dvec3){0, 0, 0};
    }
    uint32_t index = self->row->journey.point;
    dvec3 start = point_before(self, index);
    dvec3 end = far_point(self, index);
    return d_add(start, d_scale(d_sub(end, start), clampd(nearest_share(start, end), 0, 1)));
}

// Of a leg from inside a circle about the origin to outside it.
static vec3 crossing(vec3 inside, vec3 outside, float radius)
{
    vec3 way = v_normalize(v_sub(outside, inside), VEC3_ZERO);
    vec3 nearest = v_step(inside, way, -v_dot(inside, way));
    return v_step(nearest, way, sqrtf(maxf(square(radius) - v_length_squared(nearest), 0)));
}

static outlook look_ahead(const helm *self)
{
    vec3 foot = narrow(nearest_on_leg(self));
    outlook seen = {.center = v_sub(foot, no_longer_than(foot, LEASH * self->can.sight))};
    vec3 last = v_sub(foot, seen.center);
    vec3 sum = VEC3_ZERO;
    uint32_t ring = 0;
    uint32_t index = self->row->journey.point;
    uint32_t most = minu(self->line->point_count, MOST_POINTS_SEEN);
    while (ring < COUNT_OF(RINGS) && index != NONE && seen.in_sight < most) {
        vec3 point = v_sub(narrow(far_point(self, index)), seen.center);
        float radius = RINGS[ring] * self->can.sight;
        if (v_length_squared(point) > square(radius)) {
            last = crossing(last, point, radius);
            sum = v_add(sum, last);
            ring++;
        } else {
            last = point;
            index = next_route_point(self->line, index);
            seen.in_sight++;
        }
    }
    seen.leaves = ring == COUNT_OF(RINGS);
    seen.ends = index == NONE;
    sum = v_step(sum, last, (float)(COUNT_OF(RINGS) - ring));
    seen.aim = v_step(seen.center, sum, 1 / (float)COUNT_OF(RINGS));
    seen.furthest = v_add(seen.center, last);
    if (!seen.leaves && !seen.ends) {
        seen.aim = seen.furthest = narrow(far_point(self, self->row->journey.point));
        seen.in_sight = 1;
    }
    return seen;
}

// It would come to rest within its tolerance, and is as near as it will get.
static bool is_at_end(const helm *self, vec3 end)
{
    const ability *can = &self->can;
    float distance = v_length(end);
    float stopping = self->speed * (can->lag + self->speed / (2 * can->braking));
    return maxf(distance, stopping) < can->tolerance &&
           (distance < NEAR_ENOUGH * can->tolerance || v_dot(end, can->velocity) <= 0);
}

// A point in sight is passed when it is no longer ahead, along its own leg or along the way on. The
// last must be stopped at.
static bool has_passed(const helm *self, const outlook *seen, uint32_t index)
{
    if (seen->ends && is_at_end(self, seen->furthest)) {
        return true;
    }
    vec3 point = narrow(far_point(self, index));
    vec3 leg =
        self->row->on_line ? v_sub(point, narrow(point_before(self, index))) : self->can.velocity;
    return next_route_point(self->line, index) != NONE &&
           (v_dot(point, leg) < 0 || v_dot(point, v_sub(seen->furthest, seen->center)) <= 0 ||
            (!seen->leaves && v_length(point) < self->can.tolerance));
}

bool tr_follow_line(const helm *self, bearing *course)
{
    pilot *row = self->row;
    outlook seen = look_ahead(self);
    tread_event event = {.entity = row->id, .point = self->ref.collider->position};
    for (uint32_t i = 0;
         i < minu(seen.in_sight, MOST_POINTS_PASSED) && has_passed(self, &seen, row->journey.point);
         i++) {
        uint32_t next = tr_raise_reached(self->now->world, event, self->line, row->journey.point);
        if (next == NONE) {
            return false;
        }
        row->journey.point = next;
        row->on_line = true;
    }
    *course =
        (bearing){.aim = seen.aim,
                  .onward = v_sub(seen.furthest, seen.aim),
                  .goal = seen.leaves ? narrow(far_point(self, row->journey.point)) : seen.furthest,
                  .has_goal = !seen.leaves || seen.in_sight == 0,
                  .goal_is_end = seen.ends};
    return true;
}
