// Short ways to set up and read matches. Each call asserts that it succeeds.
#ifndef MATCHES_H
#define MATCHES_H

#include "arena/arena.h"
#include "support/game.h"

// On the built-in level if `level` is NULL, with bots in its first places.
tread_world *new_match(const tread_world *level, uint64_t seed, uint32_t bots);
// A bare slab, `side` m square, with its top at 0.
tread_world *new_slab(float side);

arena_player_view player_of(const tread_world *world, uint32_t player);
void set_controls(tread_world *world, uint32_t player, arena_controls controls);
// Takes designated initialisers, as in press(world, 0, .fire = true). The rest are 0.
#define press(world, player, ...) set_controls((world), (player), (arena_controls){__VA_ARGS__})

// It passes all armour, and lands in the next tick.
void harm(tread_world *world, tread_id body, float amount, tread_id attacker);
uint32_t total_kills(const tread_world *world);

#endif
