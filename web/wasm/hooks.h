// Hooks that call the JavaScript which listens to their world.
#ifndef WASM_HOOKS_H
#define WASM_HOOKS_H

#include <tread/world.h>

void call_before(tread_world *world, void *context);
void call_after(tread_world *world, void *context);

#endif
