// The one place that knows every kind of body and every command.
#ifndef TR_ENGINE_H
#define TR_ENGINE_H

#include "world/command.h"

extern const engine tr_engine;

// NULL past the last.
const command_type *tr_command_at(uint32_t index);

extern const command_type tr_step_alone;

// A tick with neither hook.
void tr_step_unhooked(tread_world *world);

// Fails inside a hook.
tread_status tr_check_idle(const tread_world *world, tread_error *error);

#endif
