// Eight humans that are choosing their next legs. A leg takes three steps: aim, footing and pace.
#ifndef TR_HUMAN_BLOCK_H
#define TR_HUMAN_BLOCK_H

#include "base/dispatch.h"

// Ground steeper than 75° is a cliff: a wall going up, and a drop going down.
#define CLIFF_GRADIENT 3.732f

// A leg on a heightfield ends this far (in cells) before its triangle does, and the next belongs to
// the triangle twice as far ahead. So rounding never leaves a human on the wrong side of an edge.
#define CELL_SLACK 4e-6f

// Flags are 0 or 1.
typedef struct leg_block {
    // Where it wants to go: along a compass heading, or to a point that lies so far off (m).
    lane_floats heading, to_x, to_z, on_route;
    // From aiming: a unit direction, its heading, and the longest leg (m).
    lane_floats way_x, way_z, way_heading, reach;

    // On open terrain: its place in a cell, the cells in a metre, and how far the cell's other
    // corners lie above its north-west one (m).
    lane_floats across, down, cells_per_x, cells_per_z;
    lane_floats north_east, south_west, south_east;
    // From the footing: the ground's height above that corner, its gradient along the way, and how
    // far that holds (m).
    lane_floats rise, gradient, length;

    // The gradient that slows it, which leaves out steps; its wish, and its limit on the level
    // (m/s); and the share of its speed that sliding along a wall leaves it.
    lane_floats felt_gradient, wish, top_speed, share;
    lane_floats max_slope, uses_tobler;
    // From the pace.
    vec3_block velocity;
    lane_floats seconds;
} leg_block;

typedef void leg_kernel(leg_block *legs);
DECLARE_KERNEL(leg_kernel, tr_legs_aim);
DECLARE_KERNEL(leg_kernel, tr_legs_cross_cells);
DECLARE_KERNEL(leg_kernel, tr_legs_pace);

#endif
