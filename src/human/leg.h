// Choosing legs, for up to eight humans at a time.
#ifndef TR_LEG_H
#define TR_LEG_H

#include "human/block.h"
#include "human/section.h"

// What befell a human in a tick, for the calling thread to tell.
typedef struct human_news {
    uint32_t row;
    uint32_t route, first_point, points_reached;
    uint32_t other; // the slot of what stopped it, or NONE
    float normal_x, normal_z;
    bool has_stalled, has_changed_square;
} human_news;

// A worker's own.
typedef struct leg_memory {
    leg_block legs;
    section cuts;
} leg_memory;

// Gives each human legs until one lasts beyond the end of the tick. `news` has their rows.
void tr_walk_to_end_of_tick(const tread_world *world, human_news *news, uint32_t count,
                            leg_memory *memory);

#endif
