// A straight feature from a model of it.
#ifndef TR_IO_MESH_LONG_AXIS_H
#define TR_IO_MESH_LONG_AXIS_H

#include "mesh/fitted_box.h"

// Finds the `ends` of a feature of `def`'s type that fills a box, and sets the width or the radius
// that the box gives it. A ladder's heading turns to the nearer of the two that face its rungs, or
// to the way that it leans. Fails if the model is too wide for its type to be straight.
tread_status tr_feature_from_box(const fitted_box *fitted, tread_feature_def *def,
                                 tread_position ends[2], tread_error *error);

#endif
