// One character in a world, watched on every tick by queries that its controller does not use.
#ifndef TRIAL_H
#define TRIAL_H

#include "support/scene.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define EACH(item, array)                                                                          \
    for (const double *item = (array); item < (array) + COUNT(array); item++) // NOLINT

// The unit of the `classic` preset (m).
#define UNIT 0.0254

static const double RATES[] = {20, 60, 144, 1000};

typedef struct trial {
    tread_world *world;
    tread_id id;
    double tick_seconds;
    tread_entity_state now, before;
    tread_character_state own;
    bool may_overlap; // so that it is not checked for that
    // Since it was created, by type.
    uint32_t event_counts[TREAD_EVENT_STUCK + 1];
    tread_event last_events[TREAD_EVENT_STUCK + 1];
    uint32_t air_ticks;
    double highest;
    double stepped;        // the sum of the heights of its steps
    double longest_travel; // level, in one tick
} trial;

tread_character_tuning character_preset(const char *name);
tread_world *world_at_rate(double rate);
// With a slab whose top is at 0.
tread_world *floor_at_rate(double rate);
// From its least corner to its greatest.
tread_id place_block(tread_world *world, tread_position low, tread_position high);
// A grid of triangles from a corner along two sides.
tread_id place_grid(tread_world *world, tread_position corner, tread_vec3 first, tread_vec3 second,
                    uint32_t first_cells, uint32_t second_cells);

// NULL is the `standard` preset, with traversal off.
trial enter(tread_world *world, const tread_character_tuning *tuning, tread_entity_def def);
// Destroys the world.
void finish(trial *run);

// Takes designated initialisers, as in press(&run, .forward = 1). The rest are 0.
#define press(run, ...)                                                                            \
    set_keys((run), (tread_character_input){.size = sizeof(tread_character_input), __VA_ARGS__})
void set_keys(trial *run, tread_character_input input);
void set_velocity(trial *run, tread_vec3 velocity);
tread_character_control default_control(void);

// Takes in a tick that the world has run, and asserts that the character neither crossed the level
// nor ended more than a millimetre inside it.
void watch(trial *run);
void tick(trial *run);
void go_on(trial *run, double seconds);

double level_speed(const trial *run);
// In the last tick.
double level_travel(const trial *run);

#endif
