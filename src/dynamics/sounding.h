// One probe against one obstacle.
#ifndef TR_SOUNDING_H
#define TR_SOUNDING_H

#include "dynamics/probe.h"

// In the world's axes.
typedef struct sounding {
    const tread_world *world;
    float substep_seconds;
    const mover *moving;
    const obstacle *other;
    const probe *probe;
    vec3 start; // from the mover's centre of mass
    dvec3 origin;
    vec3 down;
    mat3 other_axes; // of a body
} sounding;

// Replaces `best` if it finds nearer ground.
void tr_sound(const sounding *look, footing *best);

#endif
