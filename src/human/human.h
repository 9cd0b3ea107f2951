// Humans. world/crowd.h has their state; this folder gives each a new leg when its last has ended.
#ifndef TR_HUMAN_H
#define TR_HUMAN_H

#include "dynamics/plan.h"
#include "world/crowd.h"

extern const kind_def tr_human_kind;

uint64_t tr_humans_memory(const tread_world *world, const census *room);
// Brings every human to the end of the tick.
void tr_humans_move(tread_world *world, const tick_plan *plan);

// Raises TREAD_EVENT_HIT for each human that a body has run into.
void tr_humans_report_strikes(tread_world *world, const tick_plan *plan);

#endif
