// Journeys along routes.
#ifndef TR_PILOT_H
#define TR_PILOT_H

#include "world/command.h"

extern const command_type tr_set_journey;

#endif
