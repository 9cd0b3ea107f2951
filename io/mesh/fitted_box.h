// A box that is turned to lie close round some triangles.
#ifndef TR_IO_MESH_FITTED_BOX_H
#define TR_IO_MESH_FITTED_BOX_H

#include "mesh/soup.h"

typedef struct box_side {
    double direction[3]; // of unit length
    double length;
} box_side;

typedef struct fitted_box {
    double centre[3];
    box_side sides[3]; // the longest first
} fitted_box;

// The smaller of two: the box along the axes of `frame`, in which the triangles were modelled, and
// the one along their principal axes, for a model whose rotation was applied to its vertices.
fitted_box tr_fit_box(const soup *triangles, const transform *frame);

#endif
