// Finding contacts, once in a tick.
#ifndef TR_COLLIDE_H
#define TR_COLLIDE_H

#include "dynamics/group.h"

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

#endif
