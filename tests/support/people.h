// Short ways to make, send and read humans. Each call asserts that it succeeds.
#ifndef PEOPLE_H
#define PEOPLE_H

#include "support/scene.h"

tread_human_tuning adult(void);
tread_id add_human_tuning(tread_world *world, tread_human_tuning tuning);
// With an adult's tuning of its own.
tread_id spawn_human(tread_world *world, tread_entity_def def);

// Takes designated initialisers, as in stroll(world, id, .speed = 1.4f). The rest are 0.
#define stroll(world, id, ...)                                                                     \
    set_human_input((world), (id),                                                                 \
                    (tread_human_input){.size = sizeof(tread_human_input), __VA_ARGS__})
void set_human_input(tread_world *world, tread_id id, tread_human_input input);
tread_human_state human_of(const tread_world *world, tread_id id);

tread_id add_route(tread_world *world, const tread_position *points, size_t count, bool loop);
void send_along(tread_world *world, tread_id id, tread_id route, float speed);

#endif
