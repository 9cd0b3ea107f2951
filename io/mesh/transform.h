// Affine transforms and boxes in doubles.
#ifndef TR_IO_MESH_TRANSFORM_H
#define TR_IO_MESH_TRANSFORM_H

#include <tread/base.h>

// The top three rows of a 4 x 4 matrix that multiplies column vectors.
typedef struct transform {
    double row[3][4];
} transform;

typedef struct box {
    double min[3], max[3];
} box;

transform tr_transform_scale(double x, double y, double z);
// Scales, rotates, then translates. The quaternion (x, y, z, w) may have any length but 0.
transform tr_transform_compose(const double translation[3], const double rotation[4],
                               const double scale[3]);
// From a 4 x 4 matrix stored column by column.
transform tr_transform_from_columns(const double matrix[16]);
// `inner` applies first.
transform tr_transform_multiply(const transform *outer, const transform *inner);
void tr_transform_point(const transform *matrix, const double point[3], double result[3]);
// -1 if it mirrors, 0 if it flattens space, otherwise 1.
int tr_transform_handedness(const transform *matrix);

box tr_box_empty(void);
void tr_box_grow(box *bounds, int axis, double value);
// What to take from coordinates along an axis so that floats hold them best: 0 for a box near
// zero, and otherwise a whole number, which is taken from a float without rounding.
double tr_box_origin(const box *bounds, int axis);

#endif
