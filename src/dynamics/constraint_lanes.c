// Makes the rows of eight contacts.
#include "dynamics/contact_sides.h"
#include "dynamics/tensor.h"

// A body that is wedged in the level is pushed from both sides, ever harder. Were that stress kept,
// it would fire the body off as soon as one side let go. So deep in an overlap, a point keeps no
// more of last tick's impulse than would change its speed by this much (m/s) in a substep.
static const float WEDGED_CHANGE = 0.5f;

// `response` is what the row would yield to a unit impulse if neither body could turn.
static void weigh_row(const contact_block *c, const float *response, row_block *row)
{
    lanes sum = load(response);
    for (uint32_t side = 0; side < 2; side++) {
        lanes3 arm = load3(&row->arm[side]);
        lanes3 turn = apply_tensor(&c->sides[side].inverse_inertia, arm);
        store3(&row->turn[side], turn);
        sum = add(sum, dot3(arm, turn));
    }
    store(row->mass, only(above(sum, zero()), reciprocal(greater(sum, splat(FLT_MIN)))));
}

// The surface moves as in `velocity_at_lever`.
static void make_push_row(const contact_block *c, const vec3_block *place, const vec3_block *along,
                          float seconds, row_block *row)
{
    lanes3 direction = load3(along);
    lanes3 lever = add3(load3(place), load3(&c->to_second));
    store3(&row->arm[0], cross3(load3(place), direction));
    store3(&row->arm[1], cross3(lever, direction));
    lanes3 spin = load3(&c->surface_spin);
    lanes3 tangent = cross3(spin, lever);
    lanes3 chord = step3(tangent, cross3(spin, tangent), splat(seconds / 2));
    store(row->surface_speed, dot3(add3(load3(&c->surface_velocity), chord), direction));
    lane_floats response;
    store(response, add(load(c->sides[0].inverse_mass), load(c->sides[1].inverse_mass)));
    weigh_row(c, response, row);
}

ALWAYS_INLINE void make_points(const group *bodies, contact_block *c)
{
    sides_block both;
    gather_sides(bodies, c, (lane_span){0, c->count}, false, &both);
    for (uint32_t i = 0; i < c->most_points; i++) {
        point_block *point = &c->points[i];
        make_push_row(c, &point->place, &c->normal, bodies->tick->seconds, &point->row);
        mask is_there = above(load(c->point_count), splat((float)i));
        store(point->row.mass, only(is_there, load(point->row.mass)));
        store(point->gap_now, load(point->gap));
        store(point->closing, negate(row_speed(&point->row, load3(&c->normal), &both)));
        lanes3 spoke = sub3(load3(&point->place), load3(&c->center));
        store(point->lever, root(dot3(spoke, spoke)));
    }
}

ALWAYS_INLINE void make_friction(contact_block *c, float seconds)
{
    static const lane_floats no_response = {0};
    for (uint32_t i = 0; i < 2; i++) {
        make_push_row(c, &c->center, &c->tangents[i], seconds, &c->slides[i]);
        c->twist.arm[i] = c->normal;
    }
    weigh_row(c, no_response, &c->twist);
    store(c->twist.surface_speed, dot3(load3(&c->surface_spin), load3(&c->normal)));
}

ALWAYS_INLINE void scale_impulse(row_block *row, lanes share)
{
    store(row->impulse, mul(load(row->impulse), share));
}

ALWAYS_INLINE void ease_wedged(contact_block *c)
{
    lanes share = splat(1);
    for (const point_block *point = c->points; point < c->points + c->most_points; point++) {
        lanes most = scale(load(point->row.mass), WEDGED_CHANGE);
        lanes impulse = load(point->row.impulse);
        mask wedged = both(below(load(point->gap), splat(-CONTACT_MARGIN)), above(impulse, most));
        lanes allowed = divide(most, greater(impulse, splat(FLT_MIN)));
        share = choose(wedged, lesser(allowed, share), share);
    }
    for (uint32_t i = 0; i < c->most_points; i++) {
        scale_impulse(&c->points[i].row, share);
    }
    scale_impulse(&c->slides[0], share);
    scale_impulse(&c->slides[1], share);
    scale_impulse(&c->twist, share);
}

void KERNEL(tr_contacts_prepare)(group *bodies)
{
    for (uint32_t i = 0; i < bodies->contact_block_count; i++) {
        contact_block *c = &bodies->contact_blocks[i];
        make_points(bodies, c);
        make_friction(c, bodies->tick->seconds);
        ease_wedged(c);
    }
}
