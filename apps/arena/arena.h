// Arena: an endless deathmatch, everyone against everyone, on Tread's public API alone.
//
// Its rules run in a world's two hooks and live in its game bytes, so an Arena world is stepped,
// rolled back, saved and recorded like any other. It has no calls for joining or leaving: whoever
// is on the world's roster (tread/player.h) plays, and bots play for "bot" and "dropped".
//
// Link the target `arena`, and include "arena/arena.h".
// No struct here has padding, and each is the same on 64-bit and in WebAssembly.
#ifndef ARENA_H
#define ARENA_H

#include <tread/tread.h>

// Peers must agree on both. The version rises when the same inputs give another match.
#define ARENA_NAME "arena"
#define ARENA_VERSION 1

#define ARENA_TICK_RATE 60
#define ARENA_MAX_PLAYERS 16
#define ARENA_MAX_PICKUPS 12
#define ARENA_MAX_HULKS 12

// Worlds.

// Makes a hooked world with nobody in it. With a NULL `level` it has the built-in one. Otherwise it
// copies that world's materials, placements and props, and leaves the rest; a level with
// no open ground is TREAD_INVALID. `host` may be NULL. tread_world_destroy ends it.
tread_status arena_world_create(const tread_world *level, uint64_t seed, const tread_host *host,
                                tread_world **world, tread_error *error);
// The same, on the level of a saved file's first tick.
tread_status arena_world_create_from_file(const tread_file *level, uint64_t seed,
                                          const tread_host *host, tread_world **world,
                                          tread_error *error);

// Whether a world holds a match of this version, however it came by it.
bool arena_world_is_arena(const tread_world *world);

// Sets the hooks of a world that gets its state from a snapshot or a file, before or after it does.
// They keep nothing outside the world, and do nothing while it holds no match.
void arena_world_hook(tread_world *world);

// Input.

typedef enum arena_ride {
    ARENA_BUGGY = 0,
    ARENA_TANK = 1,
    ARENA_WALKER = 2,
    ARENA_ON_FOOT = 3,
    ARENA_RIDE_COUNT = 4
} arena_ride;

// "buggy", "tank", "walker" and "foot"; NULL past the last.
const char *arena_ride_name(uint32_t ride);

// What a player asks for.
typedef struct arena_controls {
    float forward, right; // -1 to 1. On wheels, throttle and steering; on legs, about `heading`
    float heading, pitch; // rad: the aim from the weapon's pivot, in the world's axes
    tread_bool fire;
    tread_bool jump; // on wheels, the handbrake
    tread_bool use;  // each press gets out of a ride, or into an empty one
    uint32_t ride;   // an arena_ride, for the next life; or for this one, while it is protected
} arena_controls;

// The same, quantised for tread_world_set_player_input. Any bytes are valid, and zeros do nothing.
typedef struct arena_input {
    uint8_t bytes[8];
} arena_input;

// Values out of range are clamped, the heading wraps, and what is not a number counts as 0.
arena_input arena_input_pack(const arena_controls *controls);
arena_controls arena_input_unpack(arena_input input);

// Turns the controls' aim toward a point, such as the one under a crosshair.
void arena_aim_at(const tread_world *world, uint32_t player, tread_position point,
                  arena_controls *controls);

// Views, for drawing. They only read, need no hooks, and find nothing in a world of another game.
// Shots, hits and blasts are among the world's own events.

typedef struct arena_player_view {
    char name[TREAD_NAME_SIZE];
    // All three are 0 while it waits for a life.
    tread_id character;      // switched off while it is seated
    tread_id body;           // what to follow: its ride, or else the character
    tread_id weapon;         // the one that it fires now
    tread_position position; // of the body; or of its last death
    uint32_t status;         // a tread_player_status
    uint32_t ride;           // an arena_ride: what the body is, or was
    float health, max_health;
    float fuel;         // from 0 to 1; always 1 on legs
    float protection;   // s for which nothing can harm it; firing ends it
    float respawn_time; // s until its next life; 0 while it lives
    uint32_t kills, deaths;
    // Of its last death, for a list of kills: who did it, or ARENA_NOBODY, and on which tick.
    uint32_t killer;
    uint64_t death_tick;
    tread_id within_reach; // the empty ride that `use` would get it into, or 0
} arena_player_view;

#define ARENA_NOBODY 0xffffffffu

// False, and all zeros, for a place that nobody holds.
bool arena_get_player(const tread_world *world, uint32_t player, arena_player_view *view);
// Whose character or ride an entity is, or ARENA_NOBODY.
uint32_t arena_player_of(const tread_world *world, tread_id entity);

typedef enum arena_pickup_type {
    ARENA_REPAIR = 0,
    ARENA_FUEL = 1
} arena_pickup_type;

// A pick-up is a place, and no entity.
typedef struct arena_pickup_view {
    tread_position position; // on the ground
    uint32_t type;           // an arena_pickup_type
    float return_time;       // s until it is back; 0 while it is there
} arena_pickup_view;

// A ride that nobody is in: one that was left, or a wreck. It is an entity, and goes after a while.
typedef struct arena_hulk_view {
    tread_id body, weapon;
    uint32_t ride;
    tread_bool wrecked;
    float age, time_left; // s
} arena_hulk_view;

// Each returns how many it wrote.
uint32_t arena_get_pickups(const tread_world *world, arena_pickup_view views[ARENA_MAX_PICKUPS]);
uint32_t arena_get_hulks(const tread_world *world, arena_hulk_view views[ARENA_MAX_HULKS]);

// Bots.

// What a bot remembers. It is plain data that starts as zeros.
typedef struct arena_bot {
    uint32_t words[24];
} arena_bot;

// A bot's input for the next tick. Call it for each tick, or more often. It only reads the world,
// so it drives from outside a match as well as from within.
arena_input arena_bot_think(const tread_world *world, uint32_t player, arena_bot *memory);

#endif
