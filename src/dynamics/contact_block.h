// Contacts as the solver holds them, eight to a block.
//
// Each contact takes the first colour that neither of its bodies has yet, and a block holds one
// colour. So its lanes share no body, and are solved at once. An island's colours follow from its
// own contacts alone, so what else is in its group cannot change a result.
#ifndef TR_CONTACT_BLOCK_H
#define TR_CONTACT_BLOCK_H

#include "dynamics/group.h"

// One direction in which a contact pushes. Index 0 is the first body and 1 the second.
typedef struct row_block {
    vec3_block arm[2];         // the lever crossed with the direction
    vec3_block turn[2];        // the spin that a unit impulse gives
    lane_floats mass;          // that the row feels; 0 for a point that the lane lacks
    lane_floats surface_speed; // of a second side that cannot be pushed
    lane_floats impulse;       // in this substep
    lane_floats total;         // impulse in this tick
} row_block;

typedef struct point_block {
    vec3_block place;    // from the first body's centre of mass
    lane_floats gap;     // when the tick began
    lane_floats closing; // the speed at which it was closing then
    lane_floats gap_now;
    lane_floats lever; // from the centre of friction
    row_block row;
} point_block;

typedef struct side_block {
    uint32_t lanes[LANE_COUNT]; // in the group; NONE if it cannot be pushed
    lane_floats inverse_mass;
    tensor_block inverse_inertia; // in the world's axes
} side_block;

// Friction acts at the centre of the points, as two rows across the normal and one about it.
typedef struct contact_block {
    side_block sides[2];
    vec3_block normal, tangents[2];
    vec3_block center;    // of friction, from the first body's centre of mass
    vec3_block to_second; // added to a lever on the first body, it gives the lever on the second
    vec3_block surface_velocity, surface_spin; // of a second side that cannot be pushed
    lane_floats friction, bounce, point_count;
    lane_floats was_pressed; // 1 or 0
    point_block points[MANIFOLD_POINTS];
    row_block slides[2], twist;
    uint32_t records[LANE_COUNT]; // in the group
    uint32_t count, most_points;
    struct contact_block *next; // of the same colour
} contact_block;

// Slower impacts (m/s) do not bounce, so that bouncing ends.
static const float BOUNCE_SPEED = 1;

// Every colour that is in use may leave its last block part empty.
ALWAYS_INLINE uint64_t most_contact_blocks(uint64_t contacts)
{
    uint64_t most = contacts / LANE_COUNT + COLOUR_COUNT;
    return contacts < most ? contacts : most;
}

// Makes the rows from what `tr_contact_add` has left.
typedef void contact_prepare_kernel(group *bodies);
DECLARE_KERNEL(contact_prepare_kernel, tr_contacts_prepare);

typedef enum contact_stage {
    CONTACTS_WARM_START,
    CONTACTS_SOLVE,
    CONTACTS_RELAX,
    CONTACTS_BOUNCE
} contact_stage;

// `elapsed` is the time since the tick began, which relaxing alone needs.
typedef void contact_kernel(const group *bodies, contact_stage stage, float elapsed);
DECLARE_KERNEL(contact_kernel, tr_contacts_solve);

// Fills in the records, and marks the bodies that stand on something.
void tr_contacts_finish(group *bodies);

#endif
