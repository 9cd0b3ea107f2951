// Scenarios from text, and what the tests ask of their worlds.
#ifndef LOADING_H
#define LOADING_H

#include "support/work_folder.h"

#include <tread/io/scenario.h>

#define FLOOR "level: [{box: [400, 1, 400], position: [0, -0.5, 0]}]\n"
#define DEGREES (3.14159265358979323846 / 180)

// A 10 m square in two halves: "Ice" at positive X and "Grass" at negative X.
#define TWO_HALVES_OBJ                                                                             \
    "v -5 0 -5\nv 0 0 -5\nv 5 0 -5\nv -5 0 5\nv 0 0 5\nv 5 0 5\n"                                  \
    "usemtl Grass\nf 1 4 5 2\nusemtl Ice\nf 2 5 6 3\n"

// These write the text to s.yaml, after the line "tread: 1".
tread_status try_scenario(const char *text, tread_scenario **scenario);
tread_scenario *scenario_of(const char *text);
tread_world *world_of(const char *text);
uint64_t hash_of(const char *text);

// The hash of a file's world after its whole duration.
uint64_t final_hash_of_file(const char *path);

tread_world *start_of(const tread_scenario *scenario);
void play_to(const tread_scenario *scenario, tread_world *world, uint64_t tick);
tread_entity_state entity_named(const tread_world *world, const char *name);
tread_vehicle_tuning tuning_of(const tread_world *world, const char *name);
// What a ray from far above finds.
tread_hit surface_at(const tread_world *world, double x, double z);

#endif
