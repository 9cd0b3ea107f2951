// Damage: health and armour for any entity, parts that it can lose, and blasts.
//
// All harm is done in one stage of the tick, after everything has moved. It raises
// TREAD_EVENT_DAMAGED, and then TREAD_EVENT_PART_LOST and TREAD_EVENT_DESTROYED where they apply.
// What is destroyed stays in the world as a wreck, which ignores its input and fires no weapon,
// until the game removes or repairs it.
#ifndef TREAD_DAMAGE_H
#define TREAD_DAMAGE_H

#include <tread/entity.h>
#include <tread/events.h>

// A vehicle's parts are its wheels, and a walker's its legs.
#define TREAD_MAX_LOSABLE_PARTS 16

typedef struct tread_health_def {
    uint32_t size;
    float max_health;
    // The share of a shot, a blast or a collision that each side stops, from 0 to 1.
    float armour_front, armour_back, armour_sides, armour_top, armour_bottom;
    // Of each part; with 0 none can be lost. A shot that strikes a part harms it with no armour in
    // the way, and harms the entity by `part_share` of what it would have.
    float part_health, part_share;
    // Each m/s by which a collision changes its velocity, beyond the safe speed, does this much.
    float safe_collision_speed, collision_damage;
    // Likewise each m/s at which it lands.
    float safe_fall_speed, fall_damage;
    // s for which its last attacker is blamed for falls, and for collisions with the level.
    float blame_time;
} tread_health_def;

TREAD_API void tread_health_def_init(tread_health_def *def, size_t size);
TREAD_API const tread_table *tread_health_def_table(void);

// Gives an entity full health and all of its parts. Without health nothing can harm it, and NULL
// takes that away again.
TREAD_API tread_status tread_entity_set_health(tread_world *world, tread_id id,
                                               const tread_health_def *def, tread_error *error);

typedef struct tread_health_state {
    tread_id attacker; // the last, while it is still blamed; it may no longer exist
    float health, max_health;
    tread_bool destroyed;
    uint32_t part_count;
    float part_health[TREAD_MAX_LOSABLE_PARTS]; // from 1, whole, to 0, lost
} tread_health_state;

// TREAD_NOT_FOUND for an entity that has no health.
TREAD_API tread_status tread_entity_get_health(const tread_world *world, tread_id id,
                                               tread_health_state *state, size_t size,
                                               tread_error *error);

// At once gives back so much health, and the same share of each part's. It revives a wreck.
TREAD_API tread_status tread_entity_repair(tread_world *world, tread_id id, float amount,
                                           tread_error *error);

// Harm of the game's own making.
typedef struct tread_damage {
    uint32_t size;
    float amount;
    tread_id attacker;    // or 0
    tread_vec3 direction; // in which it travels, which decides the side; zero passes all armour
    uint32_t part;        // that it strikes, or TREAD_NO_PART
} tread_damage;

TREAD_API void tread_damage_init(tread_damage *damage, size_t size);
TREAD_API const tread_table *tread_damage_table(void);

// It lands in the next tick, or in this one if the first hook calls. So does a blast.
TREAD_API tread_status tread_entity_damage(tread_world *world, tread_id id,
                                           const tread_damage *damage, tread_error *error);

// It harms and pushes whatever it can reach, from fully at its centre to not at all at `radius`
// from an entity's bounds. The level is cover, and what is half hidden gets half.
typedef struct tread_blast {
    uint32_t size;
    uint32_t mask; // the layers that it harms, and that are cover from it
    tread_position position;
    tread_id attacker; // or 0. It is not spared
    float radius;      // m
    float damage;
    float impulse;   // N s
    float max_speed; // m/s: the most that it gives anything, however light
} tread_blast;

TREAD_API void tread_blast_init(tread_blast *blast, size_t size);
TREAD_API const tread_table *tread_blast_table(void);

// It raises TREAD_EVENT_BLAST.
TREAD_API tread_status tread_world_blast(tread_world *world, const tread_blast *blast,
                                         tread_error *error);

#endif
