// Soft contacts in substeps. Each substep solves once with a push out of overlap, moves, and then
// solves once more without the push, so that it leaves no velocity behind.
#include "dynamics/solver.h"

// Well above critical, so that a body leaves an overlap without overshooting.
static const float DAMPING_RATIO = 10;

// The fastest (m/s) that an overlap is undone.
static const float PUSH_OUT_SPEED = 3;

// An overlap deeper than this (m) comes from a bad spawn or a teleport, and is undone more gently
// (m/s), so that it cannot press the body through a floor that it was resting on properly.
static const float BURIED_DEPTH = 0.25f;
static const float BURIED_SPEED = 0.75f;

// Slower impacts (m/s) do not bounce, so that bouncing ends.
static const float BOUNCE_SPEED = 1;

// An impact has no warm start, and what one round leaves unsolved among its points would show as a
// bounce and a spin.
enum {
    IMPACT_ROUNDS = 4
};

// The cosine of the steepest slope that counts as ground.
static const float GROUND_COSINE = 0.5f;

softness tr_softness(float hertz, float seconds)
{
    float rate = 2 * PI * hertz;
    float damping = 2 * DAMPING_RATIO + seconds * rate;
    float stiffness = seconds * rate * damping;
    return (softness){rate / damping, stiffness / (1 + stiffness), 1 / (1 + stiffness)};
}

// The two bodies of a constraint. A second side that cannot be pushed stays at zero.
typedef struct sides {
    vec3 velocity[2], spin[2];
} sides;

ALWAYS_INLINE sides load_sides(const group *bodies, const constraint *c)
{
    sides both = {0};
    for (uint32_t side = 0; side < 2 && c->lanes[side] != NONE; side++) {
        const motion_block *block = block_of(bodies, c->lanes[side]);
        both.velocity[side] = block_get(&block->velocity, c->lanes[side] % LANE_COUNT);
        both.spin[side] = block_get(&block->spin, c->lanes[side] % LANE_COUNT);
    }
    return both;
}

// How far each has moved and turned, in the same form.
ALWAYS_INLINE sides load_travel(const group *bodies, const constraint *c)
{
    sides both = {0};
    for (uint32_t side = 0; side < 2 && c->lanes[side] != NONE; side++) {
        const motion_block *block = block_of(bodies, c->lanes[side]);
        both.velocity[side] = block_get(&block->shift, c->lanes[side] % LANE_COUNT);
        both.spin[side] = block_get(&block->turn, c->lanes[side] % LANE_COUNT);
    }
    return both;
}

ALWAYS_INLINE void store_sides(const group *bodies, const constraint *c, const sides *both)
{
    for (uint32_t side = 0; side < 2 && c->lanes[side] != NONE; side++) {
        motion_block *block = block_of(bodies, c->lanes[side]);
        block_set(&block->velocity, c->lanes[side] % LANE_COUNT, both->velocity[side]);
        block_set(&block->spin, c->lanes[side] % LANE_COUNT, both->spin[side]);
    }
}

// The first side's motion along a row, relative to the second's.
ALWAYS_INLINE float along_row(const constraint_row *row, vec3 direction, const sides *both)
{
    return v_dot(v_sub(both->velocity[0], both->velocity[1]), direction) +
           (v_dot(both->spin[0], row->arm[0]) - v_dot(both->spin[1], row->arm[1]));
}

ALWAYS_INLINE float row_speed(const constraint_row *row, vec3 direction, const sides *both)
{
    return along_row(row, direction, both) - row->surface_speed;
}

ALWAYS_INLINE void push(const constraint *c, const constraint_row *row, vec3 direction,
                        float impulse, sides *both)
{
    both->velocity[0] = v_step(both->velocity[0], direction, impulse * c->inverse_mass[0]);
    both->velocity[1] = v_step(both->velocity[1], direction, -impulse * c->inverse_mass[1]);
    both->spin[0] = v_step(both->spin[0], row->turn[0], impulse);
    both->spin[1] = v_step(both->spin[1], row->turn[1], -impulse);
}

ALWAYS_INLINE void set_impulse(const constraint *c, constraint_row *row, vec3 direction,
                               float impulse, sides *both)
{
    // Most rows stay at 0. Passing over them lets the processor start on the next at once.
    if (impulse != row->impulse) {
        push(c, row, direction, impulse - row->impulse, both);
        row->impulse = impulse;
    }
}

ALWAYS_INLINE bool has_friction(const constraint *c)
{
    return c->slides[0].impulse != 0 || c->slides[1].impulse != 0 || c->twist.impulse != 0;
}

void tr_contacts_warm_start(group *bodies)
{
    for (constraint *c = bodies->constraints; c < bodies->constraints + bodies->contact_count;
         c++) {
        sides both = load_sides(bodies, c);
        for (uint32_t i = 0; i < c->point_count; i++) {
            if (c->points[i].row.impulse != 0) {
                push(c, &c->points[i].row, c->normal, c->points[i].row.impulse, &both);
            }
        }
        if (has_friction(c)) {
            push(c, &c->slides[0], c->tangents[0], c->slides[0].impulse, &both);
            push(c, &c->slides[1], c->tangents[1], c->slides[1].impulse, &both);
            push(c, &c->twist, VEC3_ZERO, c->twist.impulse, &both);
        }
        store_sides(bodies, c, &both);
    }
}

ALWAYS_INLINE float push_out(softness soft, float gap)
{
    return maxf(soft.push_rate * gap, gap < -BURIED_DEPTH ? -BURIED_SPEED : -PUSH_OUT_SPEED);
}

ALWAYS_INLINE void solve_points(constraint *c, softness soft, float elapsed, float substep_rate,
                                const sides *travel, sides *both)
{
    for (constraint_point *point = c->points; point < c->points + c->point_count; point++) {
        constraint_row *row = &point->row;
        float gap = point->gap + along_row(row, c->normal, travel) - row->surface_speed * elapsed;
        float speed = row_speed(row, c->normal, both);
        // Across a gap the contact is rigid, and lets the two close by just that much.
        float change = gap > 0 ? -row->mass * (speed + gap * substep_rate)
                               : -row->mass * soft.mass_share * (speed + push_out(soft, gap)) -
                                     soft.impulse_share * row->impulse;
        set_impulse(c, row, c->normal, clampf(row->impulse + change, 0, MAX_IMPULSE), both);
    }
}

ALWAYS_INLINE void solve_friction(constraint *c, sides *both)
{
    float pressure = 0;
    float leverage = 0;
    for (const constraint_point *point = c->points; point < c->points + c->point_count; point++) {
        pressure += point->row.impulse;
        leverage += point->row.impulse * point->lever;
    }
    if (pressure == 0 && !has_friction(c)) {
        return;
    }
    float twist = c->twist.impulse - c->twist.mass * row_speed(&c->twist, VEC3_ZERO, both);
    float most_twist = minf(c->friction * leverage, MAX_IMPULSE);
    set_impulse(c, &c->twist, VEC3_ZERO, clampf(twist, -most_twist, most_twist), both);

    // Both rows use one mass, so that the friction of a slide directly opposes it.
    float mass = minf(c->slides[0].mass, c->slides[1].mass);
    float slides[2];
    for (uint32_t i = 0; i < 2; i++) {
        slides[i] = c->slides[i].impulse - mass * row_speed(&c->slides[i], c->tangents[i], both);
    }
    float most = minf(c->friction * pressure, MAX_IMPULSE / 2);
    float squared = square(slides[0]) + square(slides[1]);
    float share = squared > square(most) ? most / sqrtf(squared) : 1;
    for (uint32_t i = 0; i < 2; i++) {
        set_impulse(c, &c->slides[i], c->tangents[i], slides[i] * share, both);
    }
}

static void solve_one(const group *bodies, constraint *c, softness soft, float elapsed)
{
    sides both = load_sides(bodies, c);
    sides travel = load_travel(bodies, c);
    uint32_t rounds = !c->was_pressed && c->point_count > 1 && c->points[0].closing > BOUNCE_SPEED
                          ? IMPACT_ROUNDS
                          : 1;
    for (uint32_t round = 0; round < rounds; round++) {
        solve_points(c, soft, elapsed, 1 / bodies->tick->substep_seconds, &travel, &both);
    }
    solve_friction(c, &both);
    store_sides(bodies, c, &both);
}

void tr_contacts_solve(group *bodies, float elapsed)
{
    const tick *now = bodies->tick;
    for (constraint *c = bodies->constraints; c < bodies->constraints + bodies->contact_count;
         c++) {
        solve_one(bodies, c, c->lanes[1] == NONE ? now->against_level : now->between_bodies,
                  elapsed);
    }
}

void tr_contacts_relax(group *bodies, float elapsed)
{
    const softness rigid = {0, 1, 0};
    for (constraint *c = bodies->constraints; c < bodies->constraints + bodies->contact_count;
         c++) {
        solve_one(bodies, c, rigid, elapsed);
        for (uint32_t i = 0; i < c->point_count; i++) {
            c->points[i].total += c->points[i].row.impulse;
        }
        c->total_slides[0] += c->slides[0].impulse;
        c->total_slides[1] += c->slides[1].impulse;
        c->total_twist += c->twist.impulse;
    }
}

// The rebound is given afresh, and not kept for the warm start, as it will not be needed again.
static void bounce(const group *bodies, constraint *c)
{
    enum {
        ROUNDS = 4
    };
    sides both = load_sides(bodies, c);
    for (uint32_t turn = 0; turn < ROUNDS * c->point_count; turn++) {
        constraint_point *point = &c->points[turn % c->point_count];
        if (point->closing > BOUNCE_SPEED && point->total > 0) {
            float lacking = c->bounce * point->closing - row_speed(&point->row, c->normal, &both);
            float impulse = maxf(point->row.mass * lacking, -0.5f * point->total);
            push(c, &point->row, c->normal, impulse, &both);
            point->total += impulse;
        }
    }
    store_sides(bodies, c, &both);
}

static vec3 across_normal(const constraint *c, float first, float second)
{
    return v_step(v_scale(c->tangents[0], first), c->tangents[1], second);
}

// Returns the whole impulse along the normal.
static float record_outcome(const constraint *c, contact_record *record)
{
    float pressed = 0;
    record->twist = v_scale(c->normal, c->total_twist);
    for (uint32_t i = 0; i < c->point_count; i++) {
        const constraint_point *point = &c->points[i];
        record->memory.points[i].impulse = point->row.impulse;
        vec3 about_center = v_sub(point->row.arm[0], v_cross(c->center, c->normal));
        record->twist = v_step(record->twist, about_center, point->total);
        pressed += point->total;
        if (point->total > 0 && !c->was_pressed) {
            record->hit_speed = maxf(point->closing, record->hit_speed);
        }
    }
    record->impulse =
        v_step(across_normal(c, c->total_slides[0], c->total_slides[1]), c->normal, pressed);
    record->memory.friction =
        v_limit(across_normal(c, c->slides[0].impulse, c->slides[1].impulse), MAX_IMPULSE);
    record->memory.twist = c->twist.impulse;
    return pressed;
}

void tr_contacts_finish(group *bodies)
{
    for (uint32_t i = 0; i < bodies->contact_count; i++) {
        constraint *c = &bodies->constraints[i];
        if (c->bounce > 0) {
            bounce(bodies, c);
        }
        float upward =
            record_outcome(c, &bodies->records[i]) > 0 ? v_dot(c->normal, bodies->tick->up) : 0;
        bodies->movers[c->lanes[0]].grounded |= upward > GROUND_COSINE;
        if (c->lanes[1] != NONE) {
            bodies->movers[c->lanes[1]].grounded |= -upward > GROUND_COSINE;
        }
    }
}
