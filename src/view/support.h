// Riding on the ground.
#ifndef TR_SUPPORT_H
#define TR_SUPPORT_H

#include "view/drawing.h"

// What something stands on, and where that was when last seen.
typedef struct support {
    tread_id entity;
    tread_pose pose;
} support;

support tr_support_at(const tread_world *world, tread_id id);
// Moves a place with its support, and returns how far that turned (rad).
float tr_support_carry(const tread_world *world, support *ground, dvec3 *place);

#endif
