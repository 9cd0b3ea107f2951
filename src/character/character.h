// A character's state and model.
#ifndef TR_CHARACTER_H
#define TR_CHARACTER_H

#include "dynamics/dynamics.h"
#include "world/command.h"

#include <tread/character.h>

// What a character stands on.
typedef struct footing {
    tread_id entity; // 0 in the air
    vec3 point;      // from its feet
    vec3 surface;    // the normal of the ground there
    uint32_t material;
    tread_bool is_steep; // it is on the edge or the riser of a step
} footing;

#define NO_FOOTING ((footing){.surface = {0, 1, 0}})

// What it has hold of, in the modes of traversal. Each of them uses some of this.
typedef struct hold {
    tread_id feature, frame;
    float along, across, speed, turn;
    vec3 out, edge, way;
    tread_bool by_grab, reversed;
    uint32_t reserved;
} hold;

typedef struct character {
    tread_id id;
    footing ground;
    dvec3 anchor;       // the centre of its lower end, in the frame of its carrier
    tread_id pinned_by; // a body that had it crushed, and now meets it as it would a post
    hold held;
    tread_id shunned; // the feature that it has just left
    tread_character_input input;
    tread_character_control control;
    vec3 carry; // the velocity of its ground, or of the last that it had
    tread_character_mode mode, old_mode;
    float mode_time;       // s since it changed, up to the blend time
    float regrab_wait;     // s
    tread_bool is_turning; // back to its heading, from facing a hold
    float air_time;        // s
    float jump_wait;       // s for which a press of jump still counts
    float ground_turn, lift;
    tread_bool jump_held;
    tread_bool may_jump; // it left the ground without jumping or being thrown
    tread_bool placed;   // it has not moved since it was created or teleported
    tread_bool stuck;
    tread_bool was_shoved; // by a body, in the last tick
    float lead;       // s by which its carrier is ahead of it, when it is stepped alone to catch up
    float coast_time; // s for which it does not steer in the air
} character;

// A tuning has two of these: standing, then crouched.
typedef struct character_model {
    body_model body;
    float radius, height;
    float slope_cosine, slope_tangent; // of the steepest that it walks on
} character_model;

// No timer runs for longer (s).
#define LONGEST_TIME 1e5f
// No displacement is longer along an axis (m): a tick at the greatest speed and the lowest rate.
#define LONGEST_MOVE (TREAD_MAX_SPEED / 10)

extern const kind_def tr_character_kind;
extern const preset tr_character_presets[];
extern const tread_table tr_character_tuning_table, tr_character_tuning_rows,
    tr_character_input_table, tr_character_control_table, tr_character_rows, tr_traversal_table,
    tr_ladder_table, tr_pole_table, tr_climb_table, tr_ledge_table, tr_mantle_table, tr_rope_table,
    tr_tightrope_table, tr_rail_table, tr_hold_table;
extern const command_type tr_set_control, tr_move_character;

tread_status tr_character_cook(const void *data, void *result, tread_error *error);

// For a slot that is known to be a character's.
ALWAYS_INLINE body_ref character_at(const tread_world *world, uint32_t slot_index)
{
    body_ref ref = body_at(world, slot_index);
    ref.state = table_get(&world->tables[TABLE_STATES + TREAD_KIND_CHARACTER], slot_index);
    return ref;
}

ALWAYS_INLINE bool is_holding(const character *state)
{
    return (state->held.feature | state->held.frame) != 0;
}

// The entity that it moves with, or 0.
ALWAYS_INLINE tread_id carrier_of(const character *state)
{
    return is_holding(state) ? state->held.frame : state->ground.entity;
}

ALWAYS_INLINE float blend_of(const character *state, const tread_character_tuning *tuning)
{
    return smooth_step(state->mode_time / tuning->traversal.blend_time);
}

// Adding 0 turns -0 into 0, which is the only zero that state may hold.
ALWAYS_INLINE vec3 plain(vec3 a)
{
    return v_add(a, VEC3_ZERO);
}

// The stage of a tick in which characters move.
uint64_t tr_characters_memory(const tread_world *world, const census *room);
void tr_characters_settle(const tick *now, uint32_t only_slot);
void tr_characters_move(const tick *now, const tick_plan *plan, uint32_t only_slot);

#endif
