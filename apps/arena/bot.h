// What the two halves of a bot share: bot.c decides where to go and what to shoot, and
// bot_steering.c gets there.
#ifndef ARENA_BOT_H
#define ARENA_BOT_H

#include "match.h"

// A bot acts on every third tick, which is as often as a hand does, and counts time in these turns.
enum {
    TICKS_PER_TURN = 3,
    TURNS_PER_SECOND = ARENA_TICK_RATE / TICKS_PER_TURN
};

// What an arena_bot holds.
typedef struct mind {
    arena_input input; // held between turns; its aim moves on from here
    uint32_t beat;     // the group of ticks in which it last had a turn
    uint32_t dice;
    uint32_t turn; // since this life began
    uint32_t ride; // for its next life

    uint32_t target;    // a player
    uint32_t fire_turn; // when it has taken in that the target is there
    float heading_error, pitch_error;

    uint32_t errand; // the place that it roams to
    uint32_t errand_ends, detour_ends;
    uint32_t pickup, pickup_ends, shunned;
    float side;   // 1 or -1: which way it circles
    float course; // the heading that it has found clear
    float clear;  // m to what is straight ahead

    float anchor_x, anchor_z; // m from the first place: where it was at `anchor_turn`
    uint32_t anchor_turn;
    uint32_t struggles; // in a row, to get unstuck
    uint32_t backing_ends;
} mind;

_Static_assert(sizeof(mind) == sizeof(arena_bot), "an arena_bot holds a mind");

// A bot in one turn.
typedef struct bot {
    const tread_world *world;
    const match *game;
    mind *mind;
    arena_player_view self;
    const ride_def *ride;
    tread_entity_state body;
    tread_weapon_state weapon;
} bot;

// From 0 up to 1. A bot has dice of its own, as from outside it may not roll the world's.
static inline float roll(mind *own)
{
    own->dice = own->dice * 1664525u + 1013904223u;
    return (float)(own->dice >> 8) / 0x1p24f;
}

// The turn that is from `least` to `most` seconds away.
static inline uint32_t after(mind *own, float least, float most)
{
    return own->turn + (uint32_t)((least + (most - least) * roll(own)) * (float)TURNS_PER_SECOND);
}

// Sets the controls that take it toward a point, round what is in the way. Aim first.
void arena_bot_steer(const bot *me, tread_position goal, arena_controls *controls);

#endif
