// What a pilot does when it has stalled: it backs out, and takes the nearest clear lane that runs
// beside its way until it can see the route again. It plans no further than that.
#include "pilot/helm.h"

// Lanes lie so many of its half widths to each side.
static const float SHIFTS[] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32};

// Where walls keep it from all of those, it looks again from so many half lengths further back.
static const float SETBACKS[] = {0, 2, 4, 8, 16};

// A lane is this much wider than the body.
static const float ELBOW_ROOM = 1.3f;

// By the y of its normal, a face is ground to go over, a slope that may be too steep, or a wall.
static const float GROUND_COSINE = 0.85f;
static const float WALL_COSINE = 0.25f;

// An aim that is further round than this cosine (60°) lies another way altogether.
static const float ASIDE_COSINE = 0.5f;

// It gives up a lane that has not led back after so many of its own lengths.
static const float LONGEST_LANE = 20;

static float half_width(const helm *self)
{
    return box_half(self->ref.model->solid_bounds).x;
}

// From its origin to whichever end is further.
static float half_length(const helm *self)
{
    const body_model *model = self->ref.model;
    return box_half(model->solid_bounds).z +
           fabsf(box_center(model->solid_bounds).z + model->center.z);
}

static vec3 along_ground(const helm *self, vec3 level)
{
    level.y = -v_dot(level, self->can.up) / maxf(self->can.up.y, 0.5f);
    return level;
}

// Sweeps its outline, as seen from behind when it goes along `way`, from `start` by `move`.
static tread_hit sweep(const helm *self, vec3 way, vec3 start, vec3 move)
{
    const collider *entity = self->ref.collider;
    float top = self->ref.model->center.y + self->ref.model->solid_bounds.max.y;
    float height = maxf(top - self->can.clearance, 0.1f);
    tread_shape outline = tread_shape_box((vec3){2 * ELBOW_ROOM * half_width(self), height, 0.1f});
    vec3 across = along_ground(self, right_of(way));
    tread_angles lie = {heading_along(way), 0, -tread_atan2(across.y, 1)};
    start = v_step(along_ground(self, start), VEC3_UP, self->can.clearance + height / 2);
    move = along_ground(self, move);
    tread_ray ray = {d_offset(entity->position, start), move, v_length(move)};
    tread_filter filter = {.size = sizeof filter, .mask = entity->mask, .ignore = entity->id};
    tread_hit hit = {0};
    tread_cast_shape(self->now->world, &outline, tread_quat_from_angles(lie), &ray, &filter, &hit,
                     NULL);
    return hit;
}

static bool is_clear(const helm *self, vec3 way, vec3 start, vec3 move)
{
    tread_hit hit = sweep(self, way, start, move);
    return hit.entity == 0 || hit.normal.y > GROUND_COSINE;
}

tread_hit tr_look_just_ahead(const helm *self, vec3 way)
{
    return sweep(self, way, VEC3_ZERO, v_scale(way, half_length(self) + half_width(self)));
}

static void report_stall(const helm *self, vec3 way)
{
    tread_hit hit = tr_look_just_ahead(self, way);
    bool is_steep = hit.entity != 0 ? hit.normal.y > WALL_COSINE : is_climbing(self, way);
    tr_raise(self->now->world, (tread_event){.type = TREAD_EVENT_STALLED,
                                             .entity = self->row->id,
                                             .other = hit.entity,
                                             .point = self->ref.collider->position,
                                             .normal = hit.normal,
                                             .route_point = self->row->journey.point,
                                             .cause = self->can.is_bogged ? TREAD_STALL_SOIL
                                                      : is_steep          ? TREAD_STALL_TOO_STEEP
                                                                          : TREAD_STALL_BLOCKED});
}

// Counts down the lanes from one place that look clear, and keeps the last that it has counted.
static void try_lanes(const helm *self, float setback, uint32_t *left)
{
    pilot *row = self->row;
    vec3 way = row->lane_way;
    vec3 back = v_scale(way, -setback);
    vec3 ahead = v_scale(way, setback + half_length(self) + 2 * half_width(self));
    for (uint32_t i = 0; i < 2 * COUNT_OF(SHIFTS) && *left > 0; i++) {
        float shift = (i % 2 == 0 ? 1.0f : -1.0f) * SHIFTS[i / 2] * half_width(self);
        vec3 aside = v_scale(right_of(way), shift);
        // The sweep across starts off centre, to be free of what it touches on the other side.
        vec3 first_step = no_longer_than(aside, half_width(self) / 2);
        if (is_clear(self, way, v_add(back, aside), ahead) &&
            is_clear(self, way, v_add(back, first_step), v_sub(aside, first_step))) {
            row->on_lane = true;
            row->lane_shift = clampf(shift, -LONGEST_DETOUR, LONGEST_DETOUR);
            row->lane_setback = minf(setback, LONGEST_DETOUR);
            --*left;
        }
    }
}

// What stopped it may be something that no sweep shows, so each try takes the next lane.
static void find_lane(const helm *self)
{
    uint32_t left = self->row->tries + 1;
    for (uint32_t i = 0; i < COUNT_OF(SETBACKS) && left > 0; i++) {
        try_lanes(self, SETBACKS[i] * half_length(self), &left);
    }
}

void tr_start_detour(const helm *self, vec3 wish, const bearing *course)
{
    pilot *row = self->row;
    vec3 going = v_normalize(wish, (vec3){0, 0, -1});
    if (!row->stalled) {
        report_stall(self, going);
    }
    row->stalled = true;

    // A vehicle that was still turning round needs only the room to go on with that.
    bool has_wheels = !v_is_zero(self->can.facing);
    vec3 way = v_normalize(course->aim, going);
    bool was_turning = has_wheels && v_dot(way, going) < ASIDE_COSINE &&
                       is_clear(self, way, VEC3_ZERO, course->aim);
    bool is_same_place = !v_is_zero(row->lane_way) && v_length(toward(self, row->stall_place)) <
                                                          2 * half_length(self) + self->can.sight;
    row->tries = is_same_place && !was_turning ? (row->tries + 1) % (MOST_DETOURS + 1) : 0;
    row->stall_place = self->ref.collider->position;
    row->lane_way = v_add(course->goal_is_end ? way : v_normalize(course->onward, way), VEC3_ZERO);
    row->lane_shift = row->lane_setback = 0;
    row->on_lane = false;
    if (!was_turning) {
        find_lane(self);
    }

    // Two arcs of radius r shift it by s within a run of about 2 sqrt(r s).
    float radius = self->can.turning_radius;
    float run = row->on_lane ? 2 * sqrtf(radius * minf(fabsf(row->lane_shift), radius)) : radius;
    row->backing = minf(row->lane_setback + half_width(self) + run, LONGEST_DETOUR);
    row->reversing = has_wheels && !row->reversing;
}

// `along` is how far it has come past the place where it stalled.
static bool may_leave_lane(const helm *self, const bearing *course, float along)
{
    vec3 lane_way = self->row->lane_way;
    vec3 way = v_normalize(course->aim, lane_way);
    if (along > 2 * LONGEST_LANE * half_length(self) || v_dot(way, lane_way) < -ASIDE_COSINE) {
        return true;
    }
    float distance = course->has_goal && !self->row->on_line
                         ? minf(v_length(course->goal), 3 * self->can.sight)
                         : v_length(course->aim) + (course->goal_is_end ? 0 : half_length(self));
    return along > half_length(self) + half_width(self) &&
           is_clear(self, way, VEC3_ZERO, v_scale(way, distance));
}

static vec3 aim_on_lane(const helm *self, float along)
{
    const pilot *row = self->row;
    vec3 beside = v_step(toward(self, row->stall_place), right_of(row->lane_way), row->lane_shift);
    if (along > -row->lane_setback) {
        return row->backing > 0 ? row->lane_way
                                : v_step(beside, row->lane_way, along + self->can.sight);
    }
    // It makes for the lane's start until it is nearly there.
    vec3 start = v_step(beside, row->lane_way, -row->lane_setback);
    return v_step(start, row->lane_way, maxf(self->can.sight - v_length(start), 0));
}

void tr_follow_detour(const helm *self, bearing *course)
{
    pilot *row = self->row;
    if (row->on_lane) {
        float along = -v_dot(toward(self, row->stall_place), row->lane_way);
        row->on_lane = row->backing > 0 || !may_leave_lane(self, course, along);
        course->aim = row->on_lane ? aim_on_lane(self, along) : course->aim;
    }
    if (row->on_lane || row->backing > 0) {
        float room = row->backing > 0
                         ? minf(2 * row->backing + self->can.tolerance, self->can.sight)
                         : self->can.sight;
        course->has_goal = course->goal_is_end = false;
        course->speed = minf(sqrtf(self->can.braking * room), row->journey.speed);
    }
}
