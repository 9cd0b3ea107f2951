// Journeys along routes, and the pilots that take bodies on them.
#ifndef TR_PILOT_H
#define TR_PILOT_H

#include "dynamics/dynamics.h"
#include "world/command.h"

extern const command_type tr_set_journey;

// Sets the input of each body that is on a route; of all with a slot of NONE, or else of one.
void tr_pilots_steer(const tick *now, uint32_t only_slot);

// Ends a journey, and leaves the body with the input that keeps it still.
void tr_pilot_stop(tread_world *world, pilot *row);

#endif
