// C cannot point to a JavaScript function, so the hooks of every world go through one import.
#include "hooks.h"

__attribute__((import_module("tread"), import_name("run_hook"))) void run_hook(tread_world *world,
                                                                               bool is_after);

__attribute__((export_name("use_hooks"))) void use_hooks(tread_world *world, bool is_on);

void call_before(tread_world *world, void *context)
{
    (void)context;
    run_hook(world, false);
}

void call_after(tread_world *world, void *context)
{
    (void)context;
    run_hook(world, true);
}

void use_hooks(tread_world *world, bool is_on)
{
    tread_world_set_hooks(world, is_on ? call_before : NULL, is_on ? call_after : NULL, NULL);
}
