// Contacts: found once in a tick, then solved in every substep.
#ifndef TR_SOLVER_H
#define TR_SOLVER_H

#include "dynamics/group.h"

// One direction in which a contact pushes. Index 0 is the first body and 1 the second.
typedef struct constraint_row {
    vec3 arm[2];         // the lever crossed with the direction
    vec3 turn[2];        // the spin that a unit impulse gives
    float mass;          // that the row feels
    float surface_speed; // of a second side that cannot be pushed
    float impulse;       // in this substep
} constraint_row;

typedef struct constraint_point {
    constraint_row row;
    float gap;     // when the tick began
    float closing; // the speed at which it was closing then
    float lever;   // from the centre of friction
    float total;   // impulse in this tick
} constraint_point;

// Friction acts at the centre of the points, as two rows across the normal and one about it.
typedef struct constraint {
    uint32_t lanes[2]; // the second is NONE if it cannot be pushed
    float inverse_mass[2];
    vec3 normal, tangents[2];
    float friction, bounce;
    bool was_pressed;
    uint32_t point_count;
    constraint_point points[MANIFOLD_POINTS];
    constraint_row slides[2], twist;
    float total_slides[2], total_twist;
    vec3 center; // of friction, from the first body's centre of mass
} constraint;

// A manifold in the world's axes, about the mover's centre of mass.
typedef struct touch {
    manifold manifold;
    uint32_t parts; // as in a contact
    uint32_t material;
} touch;

void tr_island_collide(group *bodies, island whole);
// Makes at most `limit` contacts, the deepest.
void tr_collide_with_level(group *bodies, mover *moving, uint32_t limit);
void tr_contact_add(group *bodies, mover *moving, const obstacle *other, const touch *found);

// How far a mover's parts can swing in this tick, beyond where its velocity takes them.
ALWAYS_INLINE float swing_margin(const tick *now, vec3 spin, const body_model *model)
{
    return minf(v_length(spin) * now->seconds, 2) * model->reach;
}

// `elapsed` is the time since the tick began.
void tr_contacts_warm_start(group *bodies);
void tr_contacts_solve(group *bodies, float elapsed);
void tr_contacts_relax(group *bodies, float elapsed);
void tr_contacts_finish(group *bodies);

softness tr_softness(float hertz, float seconds);

#endif
