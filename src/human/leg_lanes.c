// The arithmetic of a leg, for eight humans at once.
#include "base/series.h"
#include "human/block.h"
#include "world/crowd.h"

ALWAYS_INLINE mask is_set(const float *flags)
{
    return above(load(flags), zero());
}

void KERNEL(tr_legs_aim)(leg_block *legs)
{
    mask on_route = is_set(legs->on_route);
    lanes to_x = load(legs->to_x), to_z = load(legs->to_z);
    lanes distance = greater(root(add_product(mul(to_x, to_x), to_z, to_z)), splat(1e-9f));
    lanes heading = load(legs->heading);
    sine_cosine compass = sine_and_cosine(heading);

    store(legs->way_x, choose(on_route, divide(to_x, distance), compass.sine));
    store(legs->way_z, choose(on_route, divide(to_z, distance), negate(compass.cosine)));
    store(legs->way_heading, choose(on_route, arctangent(to_x, negate(to_z)), heading));
    lanes longest = splat(LONGEST_LEG);
    store(legs->reach, choose(on_route, lesser(distance, longest), longest));
}

// How far (m) to an edge that is `room` cells off, closing on it by `rate` cells in each metre.
ALWAYS_INLINE lanes way_to_edge(lanes room, lanes rate)
{
    const float never = 1e-12f;
    return divide(greater(offset(room, -CELL_SLACK), splat(CELL_SLACK)),
                  greater(rate, splat(never)));
}

// The same, to whichever side of the cell lies ahead.
ALWAYS_INLINE lanes way_to_side(lanes place, lanes rate)
{
    lanes room = choose(below(rate, zero()), place, sub(splat(1), place));
    return way_to_edge(room, magnitude(rate));
}

void KERNEL(tr_legs_cross_cells)(leg_block *legs)
{
    lanes across = load(legs->across), down = load(legs->down);
    lanes across_rate = mul(load(legs->way_x), load(legs->cells_per_x));
    lanes down_rate = mul(load(legs->way_z), load(legs->cells_per_z));

    // This is positive in the north-east triangle, and negative in the south-west one.
    lanes beyond = sub(across, down), beyond_rate = sub(across_rate, down_rate);
    lanes side = add(beyond, with_sign(splat(2 * CELL_SLACK), beyond_rate));
    mask is_first = at_least(side, zero());
    lanes closing = negate(with_sign(beyond_rate, side));
    lanes to_diagonal =
        choose(above(closing, zero()), way_to_edge(magnitude(beyond), closing), splat(FLT_MAX));

    lanes north_east = load(legs->north_east), south_west = load(legs->south_west);
    lanes south_east = load(legs->south_east);
    lanes rise_across = choose(is_first, north_east, sub(south_east, south_west));
    lanes rise_down = choose(is_first, sub(south_east, north_east), south_west);
    store(legs->rise, add_product(mul(across, rise_across), down, rise_down));
    store(legs->gradient, add_product(mul(across_rate, rise_across), down_rate, rise_down));

    lanes to_side = lesser(way_to_side(across, across_rate), way_to_side(down, down_rate));
    store(legs->length, lesser(lesser(to_side, to_diagonal), load(legs->reach)));
}

ALWAYS_INLINE lanes slope_factor(const leg_block *legs)
{
    lanes gradient = load(legs->felt_gradient);
    lanes pitch = arctangent(gradient, splat(1));
    lanes linear = clamp(sub(splat(1), divide(pitch, load(legs->max_slope))), zero(), splat(1));
    mask uses_tobler = is_set(legs->uses_tobler);
    if (!any(uses_tobler)) {
        return linear;
    }
    lanes tobler = exponential(scale(magnitude(offset(gradient, 0.05f)), -3.5f));
    return choose(uses_tobler, tobler, linear);
}

void KERNEL(tr_legs_pace)(leg_block *legs)
{
    // The least speed (m/s) keeps the time finite.
    const float slowest = 1e-12f;
    lanes allowed = mul(load(legs->top_speed), slope_factor(legs));
    lanes speed =
        greater(mul(lesser(load(legs->wish), allowed), load(legs->share)), splat(slowest));

    // Adding 0 turns -0 into 0.
    store(legs->velocity.x, offset(mul(speed, load(legs->way_x)), 0));
    store(legs->velocity.z, offset(mul(speed, load(legs->way_z)), 0));
    store(legs->velocity.y,
          offset(limit(mul(speed, load(legs->gradient)), splat(TREAD_MAX_SPEED)), 0));
    store(legs->seconds, divide(load(legs->length), speed));
}
