#include "mesh/transform.h"

#include <math.h>

// Below this ratio of its volume to that of a box with the same edges, a transformed cube is flat
// but for rounding.
static const double FLAT_VOLUME = 1e-12;

transform tr_transform_scale(double x, double y, double z)
{
    return (transform){{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}}};
}

transform tr_transform_compose(const double translation[3], const double rotation[4],
                               const double scale[3])
{
    double x = rotation[0];
    double y = rotation[1];
    double z = rotation[2];
    double w = rotation[3];
    double k = 2 / (x * x + y * y + z * z + w * w);
    transform result = {{
        {1 - k * (y * y + z * z), k * (x * y - z * w), k * (x * z + y * w), translation[0]},
        {k * (x * y + z * w), 1 - k * (x * x + z * z), k * (y * z - x * w), translation[1]},
        {k * (x * z - y * w), k * (y * z + x * w), 1 - k * (x * x + y * y), translation[2]},
    }};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            result.row[row][column] *= scale[column];
        }
    }
    return result;
}

transform tr_transform_from_columns(const double matrix[16])
{
    transform result;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            result.row[row][column] = matrix[4 * column + row];
        }
    }
    return result;
}

transform tr_transform_multiply(const transform *outer, const transform *inner)
{
    transform result;
    for (int row = 0; row < 3; row++) {
        const double *left = outer->row[row];
        for (int column = 0; column < 4; column++) {
            result.row[row][column] = left[0] * inner->row[0][column] +
                                      left[1] * inner->row[1][column] +
                                      left[2] * inner->row[2][column];
        }
        result.row[row][3] += left[3];
    }
    return result;
}

void tr_transform_point(const transform *matrix, const double point[3], double result[3])
{
    for (int axis = 0; axis < 3; axis++) {
        const double *row = matrix->row[axis];
        result[axis] = row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
    }
}

int tr_transform_handedness(const transform *matrix)
{
    const double *a = matrix->row[0];
    const double *b = matrix->row[1];
    const double *c = matrix->row[2];
    double volume = 0;
    double edges = 1;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        volume += a[i] * (b[j] * c[k] - b[k] * c[j]);
        edges *= sqrt(a[i] * a[i] + b[i] * b[i] + c[i] * c[i]);
    }
    return (volume > FLAT_VOLUME * edges) - (volume < -FLAT_VOLUME * edges);
}

box tr_box_empty(void)
{
    return (box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

void tr_box_grow(box *bounds, int axis, double value)
{
    bounds->min[axis] = value < bounds->min[axis] ? value : bounds->min[axis];
    bounds->max[axis] = value > bounds->max[axis] ? value : bounds->max[axis];
}

double tr_box_origin(const box *bounds, int axis)
{
    double size = 1;
    for (int i = 0; i < 3; i++) {
        size = fmax(size, bounds->max[i] - bounds->min[i]);
    }
    double centre = (bounds->min[axis] + bounds->max[axis]) / 2;
    return fabs(centre) > size ? round(centre) : 0;
}
