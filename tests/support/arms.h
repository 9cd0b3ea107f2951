// Short ways to arm, harm and read entities. Each call asserts that it succeeds.
#ifndef ARMS_H
#define ARMS_H

#include "support/scene.h"

tread_health_def health_of_size(float max_health);
// Returns the id.
tread_id give_health(tread_world *world, tread_id id, tread_health_def def);
tread_health_state health_of(const tread_world *world, tread_id id);
void deal(tread_world *world, tread_id id, float amount, uint32_t part);

tread_weapon_def weapon_preset(const char *name);
tread_id add_weapon(tread_world *world, tread_id owner, tread_weapon_def def);
tread_weapon_state weapon_of(const tread_world *world, tread_id id);
// Takes designated initialisers, as in aim(world, gun, .fire = true). The rest are 0.
#define aim(world, id, ...)                                                                        \
    set_weapon_input((world), (id),                                                                \
                     (tread_weapon_input){.size = sizeof(tread_weapon_input), __VA_ARGS__})
void set_weapon_input(tread_world *world, tread_id id, tread_weapon_input input);

// Runs, and counts the events of a type. `last` may be NULL.
size_t count_over(tread_world *world, double seconds, tread_event_type type, tread_event *last);

#endif
