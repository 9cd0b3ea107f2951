// A group: whole islands of bodies, which one worker takes through all of a tick on its own.
//
// Islands cannot affect each other within a tick. So groups need no barrier between substeps, their
// data stays in one core's cache, and the number of threads cannot change a result.
#ifndef TR_GROUP_H
#define TR_GROUP_H

#include "dynamics/motion.h"
#include "world/world.h"

// A contact as a spring and a damper, in the form of Catto's soft constraints.
typedef struct softness {
    float push_rate; // 1/s
    float mass_share, impulse_share;
} softness;

typedef struct tick {
    tread_world *world;
    float seconds, substep_seconds;
    uint32_t substeps;
    vec3 gravity;
    vec3 up;    // against gravity; +Y where there is none
    bool alone; // one body is being stepped, and all else stands still
    softness between_bodies, against_level;
} tick;

// A body that takes part in this tick.
typedef struct member {
    uint32_t slot;
    uint32_t batch_key; // bodies that have the same can share a block
    uint32_t first_neighbour, neighbour_count;
    uint32_t lane; // in its group: block * LANE_COUNT + lane
    uint32_t news; // its kind's own bits, for its `report`
    float landing_speed;
    vec3 received, received_twist; // by a proxy
} member;

typedef struct island {
    uint32_t first, count; // members
} island;

// A member while its group runs.
typedef struct mover {
    member *member; // NULL in a spare lane
    body_ref ref;
    dvec3 center;      // of mass, when the tick began
    mat3 axes;         // likewise
    uint64_t recalled; // one bit for each of its old contacts that has been used
    uint32_t colours;  // one bit for each that its new contacts have taken
    float inverse_mass;
    float level_gap; // the least of its contacts with the level; FLT_MAX if it has none
    bool restless;   // its controller keeps it awake
    bool grounded;
} mover;

// A contact when its tick is over.
typedef struct contact_record {
    contact memory;
    dvec3 point;
    vec3 impulse, twist; // what the first body received in all; the twist is about `point`
    float hit_speed;     // 0 unless this was a fresh impact
    uint32_t material;
} contact_record;

enum {
    COLOUR_COUNT = 12,
    // For contacts that find all the other colours taken. They are solved one at a time.
    SHARED_COLOUR = COLOUR_COUNT - 1
};

typedef struct contact_list {
    struct contact_block *first, *last;
} contact_list;

typedef struct group {
    const tick *tick;
    const struct tick_plan *plan;
    const uint64_t *islands; // the low half of each is an index
    uint32_t island_count;

    uint32_t block_count;
    motion_block *blocks;
    mover *movers; // by lane
    struct contact_block *contact_blocks;
    contact_list colours[COLOUR_COUNT];
    contact_record *records; // one for each contact
    uint32_t contact_block_count, contact_count, dropped_contacts;
    bool is_last_substep;
} group;

// Up to LANE_COUNT bodies with one tuning, for their kind's controller.
typedef struct batch {
    group *group;
    const kind_def *kind;
    motion_block *motion;
    mover *movers;
    uint32_t count;
    void *memory; // the kind's `batch_size` bytes, not cleared
} batch;

ALWAYS_INLINE motion_block *block_of(const group *bodies, uint32_t lane)
{
    return &bodies->blocks[lane / LANE_COUNT];
}

// In the world's axes, as the body lay when the tick began.
mat3 tr_mover_inverse_inertia(const mover *moving);

void tr_mover_load(const tick *now, mover *moving, motion_block *block, uint32_t lane);
void tr_mover_store(const group *bodies, mover *moving);
void tr_island_rest(const group *bodies, island whole);

// Something near a mover: a placement or another body.
typedef struct obstacle {
    const collider *collider;
    const tread_piece *piece; // NULL for a body
    body_ref ref;
    uint32_t lane; // NONE unless it can be pushed
    dvec3 pivot;
    vec3 velocity, spin;
    vec3 half_turn; // in this tick
} obstacle;

void tr_placement_obstacle(const tick *now, uint32_t slot_index, obstacle *found);
// Only the placements that the mover collides with, in order of slot.
bool tr_next_placement(const group *bodies, const mover *moving, tree_search *search,
                       obstacle *found);
void tr_neighbour(const group *bodies, const mover *moving, uint32_t index, obstacle *found);

ALWAYS_INLINE void search_level(const group *bodies, const mover *moving, tree_search *search)
{
    const tread_world *world = bodies->tick->world;
    search_begin(search, &world->trees[TREE_LEVEL],
                 tree_box(&world->trees[TREE_BODIES], moving->member->slot));
}

// A point's mean velocity over the tick. Its velocity at the start is a tangent, along which a
// rider would spiral off a turntable.
ALWAYS_INLINE vec3 velocity_at_lever(const obstacle *other, vec3 lever)
{
    vec3 tangent = v_cross(other->spin, lever);
    return v_add(other->velocity, v_add(tangent, v_cross(other->half_turn, tangent)));
}

ALWAYS_INLINE vec3 obstacle_velocity(const obstacle *other, dvec3 place)
{
    return v_is_zero(other->spin) ? other->velocity
                                  : velocity_at_lever(other, d_relative(place, other->pivot));
}

#endif
