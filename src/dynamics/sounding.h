// A body's probes against one obstacle.
#ifndef TR_SOUNDING_H
#define TR_SOUNDING_H

#include "dynamics/probe.h"

// In the world's axes.
typedef struct sounding {
    const group *bodies;
    const mover *moving;
    const obstacle *other;
    vec3 lead; // how far ahead of their places the probes look
} sounding;

// Replaces each footing for which it finds nearer ground. The probes are all rays, or all wheels.
void tr_sound(const sounding *look, const probe *probes, uint32_t count, footing *footings);

#endif
