// Follows the floor of a section, stretch by stretch, until something would stop the human. Its leg
// is the first stretch, or as much of that as keeps its leading face short of what stops it.
#include "human/block.h"
#include "human/section.h"

// The floor that counts lies this far ahead (m), so that at an edge it is the one being entered.
static const float PROBE = 0.001f;
// Heights and distances that differ by less than this (m) are the same.
static const float SAME = 2e-4f;
// The longest leg (m) on a section, and on one with no floor.
static const float LONGEST = 1, LONGEST_UNSURE = 0.25f;
// Ground of no more triangles than this is cheap to cut, so legs on it are as long as any may be.
static const uint32_t PLAIN_GROUND = 64;

typedef struct tracer {
    const section *cuts;
    const human_model *model;
    float step, height; // of the human as it moves
    float face;         // from its centre to its leading face
    float longest;      // leg
    float horizon;      // where the section ends
} tracer;

// A straight part of the floor.
typedef struct stretch {
    float from, to; // along
    float height;   // at `from`
    float gradient;
    const cut *floor; // NULL across a gap
} stretch;

static float gradient_of(const cut *line)
{
    return (line->far_height - line->near_height) / (line->far - line->near);
}

static bool can_be_floor(const cut *line)
{
    return line->far - line->near > PROBE;
}

static float height_on(const cut *line, float along)
{
    return line->near_height +
           gradient_of(line) * (clampf(along, line->near, line->far) - line->near);
}

static float height_at(const stretch *part, float along)
{
    return part->height + part->gradient * (along - part->from);
}

// The first place between two at which a cut lies from `low` to `high` above a stretch's line, or
// FLT_MAX. Each bound keeps a share of the cut, and the first of what is left is the answer.
static float first_within(const cut *line, const stretch *part, float from, float to, float low,
                          float high)
{
    float near_gap = line->near_height - height_at(part, line->near);
    float far_gap = line->far_height - height_at(part, line->far);
    const float margins[4][2] = {{line->near - from, line->far - from},
                                 {to - line->near, to - line->far},
                                 {near_gap - low, far_gap - low},
                                 {high - near_gap, high - far_gap}};
    float first = 0, last = 1;
    for (uint32_t i = 0; i < COUNT_OF(margins); i++) {
        float near = margins[i][0], far = margins[i][1];
        if (near < 0 && far < 0) {
            return FLT_MAX;
        }
        first = near < 0 ? maxf(first, near / (near - far)) : first;
        last = far < 0 ? minf(last, near / (near - far)) : last;
    }
    return first <= last ? maxf(line->near + first * (line->far - line->near), from) : FLT_MAX;
}

// The highest floor just ahead of a place that is at most a step above it.
static const cut *floor_at(const tracer *self, float along, float height)
{
    const cut *best = NULL;
    float best_height = -FLT_MAX;
    for (const cut *line = self->cuts->cuts; line < self->cuts->cuts + self->cuts->count; line++) {
        if (line->near <= along + PROBE && line->far > along + PROBE && can_be_floor(line)) {
            float own = height_on(line, along + PROBE);
            if (own <= height + self->step + SAME && own > best_height) {
                best = line;
                best_height = own;
            }
        }
    }
    return best;
}

// Where the floor goes on beyond a gap narrower than the human's radius, or FLT_MAX.
static float far_side(const tracer *self, float along, float height, float deepest)
{
    float nearest = FLT_MAX;
    for (const cut *line = self->cuts->cuts; line < self->cuts->cuts + self->cuts->count; line++) {
        if (can_be_floor(line) && line->near > along + PROBE &&
            line->near <= along + self->model->tuning.radius &&
            line->near_height >= height - deepest &&
            line->near_height <= height + self->step + SAME) {
            nearest = minf(nearest, line->near);
        }
    }
    return nearest;
}

// False where the floor ends.
static bool find_stretch(const tracer *self, float along, float height, stretch *part)
{
    const cut *floor = floor_at(self, along, height);
    *part = (stretch){along, along + LONGEST_UNSURE, height, 0, NULL};
    if (floor == NULL || height_on(floor, along + PROBE) < height - self->step) {
        float deepest = floor == NULL ? self->model->tuning.max_drop : self->step;
        float beyond = far_side(self, along, height, deepest);
        if (beyond != FLT_MAX) {
            part->to = beyond;
            return true;
        }
        if (floor == NULL) {
            return false;
        }
    }
    *part = (stretch){along, minf(floor->far, self->horizon), height_on(floor, along),
                      gradient_of(floor), floor};
    // It ends early where another floor comes up through it, or lies a step above it.
    for (const cut *line = self->cuts->cuts; line < self->cuts->cuts + self->cuts->count; line++) {
        if (line != floor && can_be_floor(line)) {
            part->to = minf(part->to, first_within(line, part, along + PROBE, part->to, SAME,
                                                   self->step + SAME));
        }
    }
    part->to = maxf(part->to, along + PROBE);
    return true;
}

typedef struct obstacle {
    tread_stall cause;
    float along;
    const cut *line;
} obstacle;

// What lies higher than a step and lower than the head. Up to the probe, that is measured from the
// floor that it comes from, so the side of a ledge that it steps off is not in its way.
static obstacle find_obstacle(const tracer *self, const stretch *part, float old_height)
{
    const stretch before = {part->from, part->from + PROBE, maxf(old_height, part->height), 0,
                            NULL};
    obstacle found = {TREAD_STALL_NONE, FLT_MAX, NULL};
    float best = FLT_MAX;
    for (const cut *line = self->cuts->cuts; line < self->cuts->cuts + self->cuts->count; line++) {
        float low = self->step + 2 * SAME, high = self->height - SAME;
        float along =
            minf(first_within(line, &before, maxf(before.from, 1e-5f), before.to, low, high),
                 first_within(line, part, before.to, part->to, low, high));
        // The side of a box goes before its top, which starts at the same place.
        float rank = along + (can_be_floor(line) ? PROBE : 0);
        if (along != FLT_MAX && rank < best) {
            best = rank;
            found = (obstacle){TREAD_STALL_BLOCKED, along, line};
        }
    }
    return found;
}

// Stretches on end that are too steep to walk. A low enough run of them is only a step.
typedef struct run {
    float direction; // 1 going up, -1 going down, and 0 for no run
    stretch first;
    float height; // where it starts
} run;

static float room_for_step(const tracer *self)
{
    return maxf(self->step, self->model->tuning.radius);
}

// Adds a stretch to a run, or ends it. Returns what stops the human at the start of the run.
static obstacle follow_run(const tracer *self, run *steep, const stretch *part, float old_height)
{
    float direction = part->gradient >= self->model->steepest ? 1.0f
                      : part->gradient < -CLIFF_GRADIENT      ? -1.0f
                                                              : 0.0f;
    if (steep->direction == 0 || steep->direction == -direction) {
        *steep = (run){direction, *part, old_height};
    }
    float end = direction != 0 ? part->to : part->from;
    float climb = height_at(part, end) - steep->height;
    bool is_long = end - steep->first.from > room_for_step(self) || end >= self->horizon;
    obstacle found = {TREAD_STALL_NONE, steep->first.from, steep->first.floor};
    if (steep->direction > 0 && (climb > self->step + SAME || is_long)) {
        bool is_wall = steep->first.gradient > CLIFF_GRADIENT && self->model->tuning.wall_checks;
        found.cause = is_wall ? TREAD_STALL_BLOCKED : TREAD_STALL_TOO_STEEP;
    } else if (self->model->tuning.wall_checks && (-climb > self->model->tuning.max_drop + SAME ||
                                                   (direction < 0 && end >= self->horizon))) {
        found = (obstacle){TREAD_STALL_DROP, steep->first.from, NULL};
    }
    steep->direction = direction;
    return found;
}

// Looks as far as the leading face will be at the end of the first stretch.
static obstacle look_ahead(const tracer *self, stretch part, float reach, bool needs_floor)
{
    bool checks_walls = self->model->tuning.wall_checks;
    float wanted = minf(part.to, reach) + (checks_walls ? self->face : 0);
    float old_height = 0;
    run steep = {0};
    for (;;) {
        obstacle found = follow_run(self, &steep, &part, old_height);
        if (found.cause == TREAD_STALL_NONE && checks_walls) {
            found = find_obstacle(self, &part, old_height);
        }
        bool is_done = part.to >= wanted && (steep.direction == 0 || steep.first.from > wanted);
        if (found.cause != TREAD_STALL_NONE || is_done || part.to >= self->horizon) {
            return found;
        }
        old_height = height_at(&part, part.to);
        if (!find_stretch(self, part.to, old_height, &part) && needs_floor) {
            // The foot of a wall may be where the floor ends.
            part.to = part.from + 2 * PROBE;
            found = find_obstacle(self, &part, old_height);
            return found.cause != TREAD_STALL_NONE ? found
                                                   : (obstacle){TREAD_STALL_DROP, part.from, NULL};
        }
    }
}

static footing stall(obstacle found, vec3 way)
{
    footing none = {.stall = found.cause, .slot = found.line != NULL ? found.line->slot : NONE};
    if (found.cause == TREAD_STALL_BLOCKED && found.line != NULL) {
        vec3 normal = v_normalize((vec3){found.line->normal_x, 0, found.line->normal_z}, way);
        none.normal = v_dot(normal, way) > 0 ? v_negate(normal) : normal;
    }
    return none;
}

static tracer measure(const tread_world *world, const human *row, vec3 way, const section *cuts)
{
    const human_model *model = human_model_of(world, row);
    const tread_human_tuning *tuning = &model->tuning;
    tracer self = {cuts,    model, step_height_of(row, tuning), tuning->height, tuning->radius,
                   LONGEST, 0};
    if (ground_of(world, row) != NULL &&
        piece_at(world, row->ground)->triangle_count <= PLAIN_GROUND) {
        self.longest = LONGEST_LEG;
    }
    if (is_lying(row)) {
        float lengthwise = way.x * tread_sin(row->heading) - way.z * tread_cos(row->heading);
        self.height = tuning->prone_height;
        self.face = (self.height + (tuning->height - self.height) * fabsf(lengthwise)) / 2;
    }
    self.horizon = self.longest + self.face + room_for_step(&self);
    return self;
}

footing tr_find_footing_ahead(const tread_world *world, const human *row, vec3 way, float reach,
                              section *memory)
{
    tracer self = measure(world, row, way, memory);
    const tread_human_tuning *tuning = &self.model->tuning;
    float fall = self.horizon * CLIFF_GRADIENT;
    tr_section_make(world, row, way, self.horizon + tuning->radius, -tuning->max_drop - fall,
                    self.height + self.step + fall, memory);
    if (memory->count > MOST_CUTS) {
        return stall((obstacle){TREAD_STALL_BLOCKED, 0, &memory->cuts[0]}, way);
    }

    stretch first;
    bool needs_floor = tuning->wall_checks && row->ground != NONE;
    bool has_floor = find_stretch(&self, 0, 0, &first);
    if (!has_floor && needs_floor) {
        first.to = PROBE;
    }
    reach = minf(reach, self.longest);
    obstacle found = look_ahead(&self, first, reach, needs_floor);
    // It goes right up to the foot of a slope.
    float room = found.along - (found.cause == TREAD_STALL_TOO_STEEP ? 0 : self.face);
    if (found.cause != TREAD_STALL_NONE && room < SAME) {
        return stall(found, way);
    }
    float soil = first.floor != NULL ? world_material(world, first.floor->material)->walk_speed : 1;
    if (soil == 0) {
        return stall((obstacle){TREAD_STALL_SOIL, 0, first.floor}, way);
    }
    bool is_step = first.gradient >= self.model->steepest || first.gradient < -CLIFF_GRADIENT;
    return (footing){
        .slot = first.floor != NULL ? first.floor->slot : row->ground,
        .is_unsure = !has_floor,
        .rise = first.height,
        .gradient = first.gradient,
        .felt_gradient = is_step ? 0 : first.gradient,
        .length = minf(minf(first.to, reach), found.cause != TREAD_STALL_NONE ? room : FLT_MAX),
        .soil = soil};
}
