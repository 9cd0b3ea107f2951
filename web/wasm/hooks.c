// C cannot point to a JavaScript function, so the hooks of every world go through one import.
#include <tread/world.h>

__attribute__((import_module("tread"), import_name("run_hook"))) void run_hook(tread_world *world,
                                                                               bool is_after);

__attribute__((export_name("use_hooks"))) void use_hooks(tread_world *world, bool is_on);

static void before(tread_world *world, void *context)
{
    (void)context;
    run_hook(world, false);
}

static void after(tread_world *world, void *context)
{
    (void)context;
    run_hook(world, true);
}

void use_hooks(tread_world *world, bool is_on)
{
    tread_world_set_hooks(world, is_on ? before : NULL, is_on ? after : NULL, NULL);
}
