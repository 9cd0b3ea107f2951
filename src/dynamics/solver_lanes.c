// Soft contacts in substeps. Each substep solves once with a push out of overlap, moves, and then
// solves once more without the push, so that it leaves no velocity behind.
#include "dynamics/contact_sides.h"

// The fastest (m/s) that an overlap is undone.
static const float PUSH_OUT_SPEED = 3;

// An overlap deeper than this (m) comes from a bad spawn or a teleport, and is undone more gently
// (m/s), so that it cannot press the body through a floor that it was resting on properly.
static const float BURIED_DEPTH = 0.25f;
static const float BURIED_SPEED = 0.75f;

enum {
    // An impact has no warm start, and what one round leaves unsolved among its points would show
    // as a bounce and a spin.
    IMPACT_ROUNDS = 4,
    BOUNCE_ROUNDS = 4
};

// Some lanes of a block, while they are solved.
typedef struct pass {
    contact_block *block;
    mask active;
    sides_block both;
} pass;

static void push(pass *now, const row_block *row, const vec3_block *along, const float *amount)
{
    lanes impulse = load(amount);
    for (uint32_t side = 0; side < 2; side++) {
        lanes change = mul(impulse, load(now->block->sides[side].inverse_mass));
        vec3_block *linear = &now->both.linear[side];
        vec3_block *angular = &now->both.angular[side];
        store3(linear, step3(load3(linear), load3(along), change));
        store3(angular, step3(load3(angular), load3(&row->turn[side]), impulse));
        impulse = negate(impulse);
    }
}

ALWAYS_INLINE void set_impulse(pass *now, mask where, row_block *row, const vec3_block *along,
                               lanes impulse)
{
    lanes before = load(row->impulse);
    lanes after = choose(where, impulse, before);
    lane_floats change;
    store(change, sub(after, before));
    store(row->impulse, after);
    push(now, row, along, change);
}

static const vec3_block NO_DIRECTION = {{0}, {0}, {0}};

ALWAYS_INLINE void warm_start(pass *now)
{
    const contact_block *c = now->block;
    for (const point_block *point = c->points; point < c->points + c->most_points; point++) {
        push(now, &point->row, &c->normal, point->row.impulse);
    }
    push(now, &c->slides[0], &c->tangents[0], c->slides[0].impulse);
    push(now, &c->slides[1], &c->tangents[1], c->slides[1].impulse);
    push(now, &c->twist, &NO_DIRECTION, c->twist.impulse);
}

typedef struct soft_lanes {
    lanes push_rate, mass_share, impulse_share;
} soft_lanes;

ALWAYS_INLINE soft_lanes choose_softness(const contact_block *c, softness between, softness against)
{
    mask is_pair = above(load(c->sides[1].inverse_mass), zero());
    return (soft_lanes){
        choose(is_pair, splat(between.push_rate), splat(against.push_rate)),
        choose(is_pair, splat(between.mass_share), splat(against.mass_share)),
        choose(is_pair, splat(between.impulse_share), splat(against.impulse_share))};
}

ALWAYS_INLINE void solve_points(pass *now, mask where, const soft_lanes *soft, float substep_rate)
{
    contact_block *c = now->block;
    for (point_block *point = c->points; point < c->points + c->most_points; point++) {
        row_block *row = &point->row;
        lanes gap = load(point->gap_now);
        lanes fastest =
            choose(below(gap, splat(-BURIED_DEPTH)), splat(-BURIED_SPEED), splat(-PUSH_OUT_SPEED));
        // Across a gap the contact is rigid, and lets the two close by just that much.
        mask apart = above(gap, zero());
        lanes bias =
            choose(apart, scale(gap, substep_rate), greater(mul(soft->push_rate, gap), fastest));
        lanes mass = mul(load(row->mass), choose(apart, splat(1), soft->mass_share));
        lanes kept = sub_product(load(row->impulse), choose(apart, zero(), soft->impulse_share),
                                 load(row->impulse));
        lanes speed = row_speed(row, load3(&c->normal), &now->both);
        set_impulse(now, where, row, &c->normal,
                    clamp(sub_product(kept, mass, add(speed, bias)), zero(), splat(MAX_IMPULSE)));
    }
}

ALWAYS_INLINE void solve_twist(pass *now, lanes leverage)
{
    row_block *row = &now->block->twist;
    lanes speed = row_speed(row, splat3(VEC3_ZERO), &now->both);
    lanes most = lesser(mul(load(now->block->friction), leverage), splat(MAX_IMPULSE));
    set_impulse(now, now->active, row, &NO_DIRECTION,
                limit(sub_product(load(row->impulse), load(row->mass), speed), most));
}

// Both rows use one mass, so that the friction of a slide directly opposes it.
ALWAYS_INLINE void solve_slides(pass *now, lanes pressure)
{
    contact_block *c = now->block;
    lanes mass = lesser(load(c->slides[0].mass), load(c->slides[1].mass));
    lanes slides[2];
    for (uint32_t i = 0; i < 2; i++) {
        lanes speed = row_speed(&c->slides[i], load3(&c->tangents[i]), &now->both);
        slides[i] = sub_product(load(c->slides[i].impulse), mass, speed);
    }
    lanes most = lesser(mul(load(c->friction), pressure), splat(MAX_IMPULSE / 2));
    lanes size = root(add_product(mul(slides[0], slides[0]), slides[1], slides[1]));
    lanes share = choose(above(size, most), divide(most, greater(size, splat(FLT_MIN))), splat(1));
    for (uint32_t i = 0; i < 2; i++) {
        set_impulse(now, now->active, &c->slides[i], &c->tangents[i], mul(slides[i], share));
    }
}

ALWAYS_INLINE void solve(pass *now, const soft_lanes *soft, float substep_rate)
{
    const contact_block *c = now->block;
    mask is_impact =
        both(both(at_most(load(c->was_pressed), zero()), above(load(c->point_count), splat(1))),
             above(load(c->points[0].closing), splat(BOUNCE_SPEED)));
    mask where = now->active;
    for (uint32_t round = 0; round < IMPACT_ROUNDS && any(where); round++) {
        solve_points(now, where, soft, substep_rate);
        where = both(where, is_impact);
    }
    lanes pressure = zero();
    lanes leverage = zero();
    for (const point_block *point = c->points; point < c->points + c->most_points; point++) {
        pressure = add(pressure, load(point->row.impulse));
        leverage = add_product(leverage, load(point->row.impulse), load(point->lever));
    }
    solve_twist(now, leverage);
    solve_slides(now, pressure);
}

// The gaps then hold until the bodies next move.
ALWAYS_INLINE void measure_gaps(const group *bodies, contact_block *c, float elapsed)
{
    sides_block travel;
    gather_sides(bodies, c, (lane_span){0, c->count}, true, &travel);
    for (point_block *point = c->points; point < c->points + c->most_points; point++) {
        lanes moved = along_row(&point->row, load3(&c->normal), &travel);
        store(point->gap_now,
              sub(add(load(point->gap), moved), scale(load(point->row.surface_speed), elapsed)));
    }
}

ALWAYS_INLINE void add_to_total(row_block *row)
{
    store(row->total, add(load(row->total), load(row->impulse)));
}

ALWAYS_INLINE void add_to_totals(contact_block *c)
{
    for (uint32_t i = 0; i < c->most_points; i++) {
        add_to_total(&c->points[i].row);
    }
    add_to_total(&c->slides[0]);
    add_to_total(&c->slides[1]);
    add_to_total(&c->twist);
}

// The rebound is given afresh, and not kept for the warm start, as it will not be needed again.
ALWAYS_INLINE void bounce(pass *now)
{
    contact_block *c = now->block;
    mask bouncy = both(now->active, above(load(c->bounce), zero()));
    for (uint32_t turn = 0; turn < BOUNCE_ROUNDS * c->most_points; turn++) {
        point_block *point = &c->points[turn % c->most_points];
        lanes total = load(point->row.total);
        mask struck = both(
            bouncy, both(above(load(point->closing), splat(BOUNCE_SPEED)), above(total, zero())));
        if (any(struck)) {
            lanes lacking = sub(mul(load(c->bounce), load(point->closing)),
                                row_speed(&point->row, load3(&c->normal), &now->both));
            lane_floats impulse;
            store(impulse,
                  only(struck, greater(mul(load(point->row.mass), lacking), scale(total, -0.5f))));
            push(now, &point->row, &c->normal, impulse);
            store(point->row.total, add(total, load(impulse)));
        }
    }
}

// A lane may be pushed by 0 for another's sake, which can change the sign of a zero. Adding 0
// takes that sign off, so that no lane's bits depend on its neighbours.
ALWAYS_INLINE void scatter_sides(const group *bodies, const contact_block *c, lane_span span,
                                 sides_block *both)
{
    for (uint32_t side = 0; side < 2; side++) {
        store3(&both->linear[side], add3(load3(&both->linear[side]), splat3(VEC3_ZERO)));
        store3(&both->angular[side], add3(load3(&both->angular[side]), splat3(VEC3_ZERO)));
        for (uint32_t i = span.first; i < span.end; i++) {
            uint32_t lane = c->sides[side].lanes[i];
            if (lane != NONE) {
                motion_block *block = block_of(bodies, lane);
                block_set(&block->velocity, lane % LANE_COUNT, block_get(&both->linear[side], i));
                block_set(&block->spin, lane % LANE_COUNT, block_get(&both->angular[side], i));
            }
        }
    }
}

static void run_pass(const group *bodies, contact_block *c, lane_span span, contact_stage stage)
{
    static const lane_floats numbers = {0, 1, 2, 3, 4, 5, 6, 7};
    static const softness rigid = {0, 1, 0};
    const tick *time = bodies->tick;
    pass now;
    now.block = c;
    now.active = both(at_least(load(numbers), splat((float)span.first)),
                      below(load(numbers), splat((float)span.end)));
    gather_sides(bodies, c, span, false, &now.both);
    if (stage == CONTACTS_WARM_START) {
        warm_start(&now);
    } else if (stage == CONTACTS_BOUNCE) {
        bounce(&now);
    } else {
        bool is_soft = stage == CONTACTS_SOLVE;
        soft_lanes soft = choose_softness(c, is_soft ? time->between_bodies : rigid,
                                          is_soft ? time->against_level : rigid);
        solve(&now, &soft, 1 / time->substep_seconds);
    }
    scatter_sides(bodies, c, span, &now.both);
}

void KERNEL(tr_contacts_solve)(const group *bodies, contact_stage stage, float elapsed)
{
    for (uint32_t colour = 0; colour < COLOUR_COUNT; colour++) {
        for (contact_block *c = bodies->colours[colour].first; c != NULL; c = c->next) {
            if (stage == CONTACTS_BOUNCE && !any(above(load(c->bounce), zero()))) {
                continue;
            }
            if (stage == CONTACTS_RELAX) {
                measure_gaps(bodies, c, elapsed);
            }
            uint32_t width = colour == SHARED_COLOUR ? 1 : c->count;
            for (uint32_t first = 0; first < c->count; first += width) {
                run_pass(bodies, c, (lane_span){first, first + width}, stage);
            }
            if (stage == CONTACTS_RELAX) {
                add_to_totals(c);
            }
        }
    }
}
