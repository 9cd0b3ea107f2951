// A small game that uses every kind of change to a world, and ways to compare worlds.
#ifndef GAME_H
#define GAME_H

#include "support/scene.h"

// What the game's hooks keep in the game bytes.
typedef struct game_score {
    uint32_t events[TREAD_EVENT_DESTROYED + 1]; // by type
    uint32_t luck;
} game_score;

// `host` may be NULL.
tread_world *new_hosted_world(const tread_settings *settings, const tread_host *host);
tread_world *new_game(const tread_host *host);
// Gives a world the game's hooks, which a snapshot does not hold.
void hook_game(tread_world *world);
// Makes the changes that the script has for the world's tick, and steps.
void play_game(tread_world *world, long ticks);

// Vehicles driving at each other among props, within walls 30 m apart.
void fill_pen(tread_world *world, uint32_t vehicles, uint32_t props);
// Characters that run every way, from rows about the origin.
void add_runners(tread_world *world, uint32_t count, double height);

tread_id named(const tread_world *world, const char *name);
tread_snapshot *snapshot_of(const tread_world *world);
// Asserts that the world's own snapshot passes the checks on bytes from outside. Every number of
// the state is then finite and in range.
void assert_sound(tread_world *world);
// Names the field, if they differ.
void assert_same_worlds(const tread_world *first, const tread_world *second);
// A digest of where a fixed fan of rays and shapes lands, and of what they overlap.
uint64_t query_digest(const tread_world *world);
uint64_t event_digest(const tread_world *world);

#endif
