// All that Arena remembers, which is the world's game bytes, and what its files share.
#ifndef ARENA_MATCH_H
#define ARENA_MATCH_H

#include "arena.h"
#include "maths.h"

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define SECONDS(seconds) ((uint64_t)((seconds) * ARENA_TICK_RATE))
#define TRY(call)                                                                                  \
    do {                                                                                           \
        tread_status tried = (call);                                                               \
        if (tried != TREAD_OK) {                                                                   \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

enum {
    MAX_PLACES = 48
};

// Game bytes are hashed, so these structs have no pointers and no padding. Times are ticks on which
// something falls due: a countdown would put a change in the recording on every tick.

// A character, a vehicle or a walker, with its weapon.
typedef struct unit {
    tread_id body, weapon;
} unit;

typedef struct fighter {
    unit person; // zeros between lives
    unit mount;  // zeros on foot
    tread_position death_place;
    uint64_t death_tick, respawn_tick;
    uint64_t protected_until; // 0 once it can be harmed
    uint32_t occupant;        // as the roster had it, or 0 for nobody
    uint32_t ride;            // what it is now
    uint32_t kills, deaths, killer;
    uint32_t unused;
    arena_input input; // the last that it obeyed
    arena_bot bot;
} fighter;

typedef struct hulk {
    unit mount; // zeros for a free row
    uint64_t since, until;
    uint32_t ride;
    tread_bool wrecked;
} hulk;

typedef struct match {
    char name[8];
    uint32_t version;
    uint32_t place_count;
    // Open ground, spread over the level. Lives start at any, and the first few have pick-ups.
    tread_position places[MAX_PLACES];
    double lowest; // m: whatever falls below this is lost
    tread_id tunings[ARENA_RIDE_COUNT];
    uint64_t pickup_returns[ARENA_MAX_PICKUPS];
    fighter fighters[ARENA_MAX_PLAYERS];
    hulk hulks[ARENA_MAX_HULKS];
} match;

// world.c. The match is NULL in a world of another game.
const match *arena_match(const tread_world *world);
tread_status arena_fail(tread_error *error, tread_status status, const char *message);
// The caller frees `*ids`.
tread_status arena_list(const tread_world *world, tread_kind kind, tread_id **ids, size_t *count,
                        tread_error *error);

// level.c, level_copy.c and places.c
tread_status arena_build_level(tread_world *world, tread_error *error);
tread_status arena_copy_level(tread_world *world, const tread_world *from, tread_error *error);
tread_status arena_find_places(const tread_world *world, match *game, tread_error *error);

// rides.c
typedef struct ride_def {
    const char *name;
    tread_kind kind;
    const char *preset, *weapon_preset;
    float health, part_health;
    float front_armour, side_armour;
    float damage, fire_rate, spread, range; // of its weapon
    uint32_t magazine;
    float reload_time, traverse_rate;
    tread_vec3 pivot;
    float barrel_length;
    float half_width, half_length, middle; // m: its size, and the height to aim at
    float fighting_range;                  // m that a bot likes to keep
    float wreck_radius;                    // m of the blast when it is destroyed
} ride_def;

const ride_def *arena_ride_def(uint32_t ride);
tread_status arena_add_tunings(tread_world *world, match *game, tread_error *error);
// It starts with no health, so that nothing can harm it. Zeros if it could not be made.
unit arena_create_unit(tread_world *world, const match *game, uint32_t ride, tread_pose pose);
void arena_give_health(tread_world *world, unit which, uint32_t ride);
void arena_remove_unit(tread_world *world, unit *which);

#define FULL_TANK 100.0f // litres

// lives.c
void arena_start_life(tread_world *world, match *game, fighter *who, uint32_t ride);
void arena_end_life(tread_world *world, fighter *who, uint64_t wait);
void arena_end_protection(tread_world *world, fighter *who);

// hulks.c
void arena_leave_hulk(tread_world *world, match *game, fighter *who);
bool arena_take_seat(tread_world *world, tread_id character, tread_id carrier);
void arena_use(tread_world *world, match *game, fighter *who);
// Blows up those that were destroyed, and removes those whose time is up.
void arena_tend_hulks(tread_world *world, match *game);
// The row of the nearest empty ride within `range` m of a character, or ARENA_NOBODY.
uint32_t arena_empty_ride_near(const tread_world *world, const match *game, tread_id character,
                               float range);

#define BOARDING_RANGE 6.0f // m from a ride's middle

// rules.c
void arena_before_tick(tread_world *world, void *context);
void arena_after_tick(tread_world *world, void *context);

// What a fighter moves and shoots with now.
static inline unit unit_of(const fighter *who)
{
    return who->mount.body != 0 ? who->mount : who->person;
}

static inline bool has_wheels(uint32_t ride)
{
    return ride == ARENA_BUGGY || ride == ARENA_TANK;
}

static inline uint32_t pickup_count(const match *game)
{
    uint32_t count = (game->place_count + 2) / 3;
    return count < ARENA_MAX_PICKUPS ? count : ARENA_MAX_PICKUPS;
}

static inline arena_pickup_type pickup_type(uint32_t pickup)
{
    return pickup % 3 == 1 ? ARENA_FUEL : ARENA_REPAIR;
}

// senses.c: short ways to ask the world. Each gives zeros for what does not exist.
tread_entity_state arena_state_of(const tread_world *world, tread_id id);
tread_position arena_position_of(const tread_world *world, tread_id id);
float arena_heading_of(const tread_world *world, tread_id id);
tread_weapon_state arena_weapon_state(const tread_world *world, tread_id weapon);
tread_health_state arena_health_of(const tread_world *world, tread_id id);
// From 0 to 1, and 1 for what needs none.
float arena_fuel_of(const tread_world *world, tread_id body);
// The first thing on the way from one point to another.
tread_hit arena_look(const tread_world *world, tread_position from, tread_position to,
                     tread_id ignore);
// Whether any ride would fit on the ground there.
bool arena_has_room(const tread_world *world, tread_position place);

#endif
