// Short ways to build and run the scenes of tests. Each call asserts that it succeeds.
#ifndef SCENE_H
#define SCENE_H

#include "support/test.h"

#include <math.h>

#define GRAVITY 9.81
#define RADIANS(degrees) ((float)((degrees) * M_PI / 180))
#define IN_DEGREES(radians) ((double)(radians) * 180 / M_PI)
#define NO_TURN ((tread_quat){0, 0, 0, 1})
#define NO_VECTOR ((tread_vec3){0, 0, 0})

tread_settings default_settings(void);
// `settings` may be NULL.
tread_world *new_world(const tread_settings *settings);
// With a slab 4 km square whose top is at 0.
tread_world *new_floor_world(const tread_settings *settings);

tread_piece *new_primitive(tread_primitive type, tread_vec3 extent);
tread_placement_def placement_at(double x, double y, double z);
// Releases the caller's reference to the piece.
tread_id place_piece(tread_world *world, tread_piece *piece, tread_placement_def def);
tread_id place_box(tread_world *world, tread_vec3 extent, tread_placement_def def);
// Two triangles, with no thickness. The corners go round the edge.
tread_id place_quad(tread_world *world, const tread_vec3 corners[4], tread_placement_def def);
// A large slab whose top passes through the origin and rises toward -Z.
tread_id place_slope(tread_world *world, double degrees, uint32_t material);
uint32_t add_material(tread_world *world, const char *name, float grip);

tread_quat turned(double heading_degrees, double pitch_degrees, double roll_degrees);
tread_entity_def entity_at(double x, double y, double z);

tread_prop_tuning prop_preset(const char *name);
tread_vehicle_tuning vehicle_preset(const char *name);
tread_id add_prop_tuning(tread_world *world, const tread_prop_tuning *tuning);
tread_id add_vehicle_tuning(tread_world *world, const tread_vehicle_tuning *tuning);
tread_id spawn(tread_world *world, tread_id tuning, tread_entity_def def);
// Each of these adds a tuning of its own.
tread_id spawn_prop(tread_world *world, const char *preset, tread_entity_def def);
tread_id spawn_character(tread_world *world, const char *preset, tread_entity_def def);
tread_id spawn_vehicle(tread_world *world, const tread_vehicle_tuning *tuning,
                       tread_entity_def def);

// Takes designated initialisers, as in drive(world, car, .throttle = 1). The rest are 0.
#define drive(world, id, ...)                                                                      \
    set_input((world), (id),                                                                       \
              (tread_vehicle_input){.size = sizeof(tread_vehicle_input), __VA_ARGS__})
void set_input(tread_world *world, tread_id vehicle, tread_vehicle_input input);

void run_ticks(tread_world *world, long ticks);
void run_seconds(tread_world *world, double seconds);

tread_entity_state state_of(const tread_world *world, tread_id id);
tread_vehicle_state vehicle_of(const tread_world *world, tread_id id);
tread_wheel_state wheel_of(const tread_world *world, tread_id id, uint32_t wheel);
tread_world_stats stats_of(const tread_world *world);
tread_angles angles_of(const tread_world *world, tread_id id);
double speed_of(const tread_world *world, tread_id id);

// How many of the last tick's events are of a type. `last` gets the last of them, and may be NULL.
size_t count_events(const tread_world *world, tread_event_type type, tread_event *last);

double length(tread_vec3 v);
double dot(tread_vec3 a, tread_vec3 b);
double distance(tread_position a, tread_position b);

#endif
