#include "mesh/fitted_box.h"

#include <math.h>
#include <string.h>

// Jacobi's method converges quadratically, and is done with three rows after five sweeps or so.
enum {
    JACOBI_SWEEPS = 12
};

// The principal axes of a square are arbitrary, so they have to beat the model's own by this
// factor.
static const double CLEAR_GAIN = 0.99;

typedef struct matrix {
    double row[3][3];
} matrix;

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double result[3])
{
    for (int i = 0; i < 3; i++) {
        result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

static void subtract(const double a[3], const double b[3], double result[3])
{
    for (int i = 0; i < 3; i++) {
        result[i] = a[i] - b[i];
    }
}

static double area_of(const soup_triangle *triangle)
{
    double u[3], v[3], normal[3];
    subtract(triangle->corners[1], triangle->corners[0], u);
    subtract(triangle->corners[2], triangle->corners[0], v);
    cross(u, v, normal);
    return sqrt(dot(normal, normal)) / 2;
}

// Of the surface rather than of the vertices, so that how it is cut up makes no difference. Over a
// triangle, the mean of p pT is (a aT + b bT + c cT + s sT) / 12, where s = a + b + c.
static matrix covariance_of(const soup *triangles)
{
    matrix moments = {0};
    double mean[3] = {0}, total = 0;
    for (uint32_t t = 0; t < triangles->count; t++) {
        double area = area_of(&triangles->triangles[t]), terms[4][3] = {{0}};
        for (int corner = 0; corner < 3; corner++) {
            subtract(triangles->triangles[t].corners[corner], triangles->triangles[0].corners[0],
                     terms[corner]);
        }
        for (int i = 0; i < 3; i++) {
            terms[3][i] = terms[0][i] + terms[1][i] + terms[2][i];
            mean[i] += area * terms[3][i] / 3;
        }
        for (int cell = 0; cell < 9; cell++) {
            for (int k = 0; k < 4; k++) {
                moments.row[cell / 3][cell % 3] +=
                    area * terms[k][cell / 3] * terms[k][cell % 3] / 12;
            }
        }
        total += area;
    }
    for (int cell = 0; cell < 9 && total > 0; cell++) {
        moments.row[cell / 3][cell % 3] -= mean[cell / 3] * mean[cell % 3] / total;
    }
    return moments;
}

static void turn_pair(double *a, double *b, double cosine, double sine)
{
    double first = cosine * *a - sine * *b;
    *b = sine * *a + cosine * *b;
    *a = first;
}

// The eigenvectors of a symmetric matrix, as rows, by Jacobi's rotations.
static matrix principal_axes(matrix m)
{
    matrix axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int step = 0; step < 3 * JACOBI_SWEEPS; step++) {
        int p = step % 3, q = (p + 1) % 3;
        if (m.row[p][q] == 0) {
            continue;
        }
        double ratio = (m.row[q][q] - m.row[p][p]) / (2 * m.row[p][q]);
        double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(ratio * ratio + 1));
        double cosine = 1 / sqrt(tangent * tangent + 1), sine = tangent * cosine;
        for (int i = 0; i < 3; i++) {
            turn_pair(&m.row[i][p], &m.row[i][q], cosine, sine);
        }
        for (int i = 0; i < 3; i++) {
            turn_pair(&m.row[p][i], &m.row[q][i], cosine, sine);
            turn_pair(&axes.row[p][i], &axes.row[q][i], cosine, sine);
        }
    }
    return axes;
}

// Made square, in case the frame is sheared. False if it is flat.
static bool axes_of_frame(const transform *frame, matrix *axes)
{
    for (int cell = 0; cell < 6; cell++) {
        axes->row[cell / 3][cell % 3] = frame->row[cell % 3][cell / 3];
    }
    cross(axes->row[0], axes->row[1], axes->row[2]);
    cross(axes->row[2], axes->row[0], axes->row[1]);
    for (int axis = 0; axis < 3; axis++) {
        double length = sqrt(dot(axes->row[axis], axes->row[axis]));
        if (!(length > 0)) {
            return false;
        }
        for (int i = 0; i < 3; i++) {
            axes->row[axis][i] /= length;
        }
    }
    return true;
}

static fitted_box box_along(const soup *triangles, const matrix *axes)
{
    box reach = tr_box_empty();
    for (uint32_t t = 0; t < triangles->count; t++) {
        for (int cell = 0; cell < 9; cell++) {
            tr_box_grow(&reach, cell % 3,
                        dot(triangles->triangles[t].corners[cell / 3], axes->row[cell % 3]));
        }
    }
    fitted_box fitted = {0};
    for (int axis = 0; axis < 3; axis++) {
        box_side side = {.length = reach.max[axis] - reach.min[axis]};
        memcpy(side.direction, axes->row[axis], sizeof side.direction);
        for (int i = 0; i < 3; i++) {
            fitted.centre[i] += side.direction[i] * (reach.min[axis] + reach.max[axis]) / 2;
        }
        int place = axis;
        for (; place > 0 && fitted.sides[place - 1].length < side.length; place--) {
            fitted.sides[place] = fitted.sides[place - 1];
        }
        fitted.sides[place] = side;
    }
    return fitted;
}

static double surface_of(const fitted_box *fitted)
{
    const box_side *sides = fitted->sides;
    return sides[0].length * (sides[1].length + sides[2].length) +
           sides[1].length * sides[2].length;
}

fitted_box tr_fit_box(const soup *triangles, const transform *frame)
{
    matrix axes = principal_axes(covariance_of(triangles));
    fitted_box principal = box_along(triangles, &axes);
    if (!axes_of_frame(frame, &axes)) {
        return principal;
    }
    fitted_box modelled = box_along(triangles, &axes);
    return surface_of(&principal) < CLEAR_GAIN * surface_of(&modelled) ? principal : modelled;
}
