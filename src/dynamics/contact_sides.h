// The two bodies of each contact in a block, for kernels.
#ifndef TR_CONTACT_SIDES_H
#define TR_CONTACT_SIDES_H

#include "base/lanes3.h"
#include "dynamics/contact_block.h"

// Velocities and spins, or shifts and turns. A side that cannot be pushed stays at zero.
typedef struct sides_block {
    vec3_block linear[2], angular[2];
} sides_block;

// The lanes of a block from `first` up to `end`.
typedef struct lane_span {
    uint32_t first, end;
} lane_span;

static void gather_sides(const group *bodies, const contact_block *c, lane_span span, bool travel,
                         sides_block *both)
{
    for (uint32_t side = 0; side < 2; side++) {
        store3(&both->linear[side], splat3(VEC3_ZERO));
        store3(&both->angular[side], splat3(VEC3_ZERO));
        for (uint32_t i = span.first; i < span.end; i++) {
            uint32_t lane = c->sides[side].lanes[i];
            if (lane != NONE) {
                const motion_block *block = block_of(bodies, lane);
                block_set(&both->linear[side], i,
                          block_get(travel ? &block->shift : &block->velocity, lane % LANE_COUNT));
                block_set(&both->angular[side], i,
                          block_get(travel ? &block->turn : &block->spin, lane % LANE_COUNT));
            }
        }
    }
}

// The first side's motion along a row, relative to the second's.
ALWAYS_INLINE lanes along_row(const row_block *row, lanes3 direction, const sides_block *both)
{
    return add(dot3(sub3(load3(&both->linear[0]), load3(&both->linear[1])), direction),
               sub(dot3(load3(&both->angular[0]), load3(&row->arm[0])),
                   dot3(load3(&both->angular[1]), load3(&row->arm[1]))));
}

ALWAYS_INLINE lanes row_speed(const row_block *row, lanes3 direction, const sides_block *both)
{
    return sub(along_row(row, direction, both), load(row->surface_speed));
}

#endif
