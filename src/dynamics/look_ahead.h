// In a large world, a group would begin by waiting for memory. So its level is asked for all at
// once, and its rows a body at a time, while the substeps of the group before it keep the processor
// busy. No result depends on this.
#ifndef TR_LOOK_AHEAD_H
#define TR_LOOK_AHEAD_H

#include "dynamics/plan.h"

// The bodies of a group that have yet to be visited.
typedef struct look_ahead {
    const tread_world *world;
    const tick_plan *plan;
    uint32_t next_island, end_island; // in `island_order`
    uint32_t next_member, end_member;
} look_ahead;

// Asks for the level round this group. Returns the group that its worker is likely to take next.
look_ahead tr_look_ahead(const tread_world *world, const tick_plan *plan, const group_plan *part);
void tr_fetch_next_body(look_ahead *next);

#endif
