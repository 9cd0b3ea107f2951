// The one place that knows every kind of body and every command.
#ifndef TR_ENGINE_H
#define TR_ENGINE_H

#include "world/command.h"

extern const engine tr_engine;

// NULL if there is none of that name.
const command_type *tr_find_command(const char *name);

extern const command_type tr_step_alone;

// A tick with neither hook.
void tr_step_unhooked(tread_world *world);

// Fails inside a hook.
tread_status tr_check_idle(const tread_world *world, tread_error *error);

#endif
