// Cuts faces into triangles by clipping ears. Assimp's own routine fills in or drops parts of
// outlines whose corners line up, such as the side of a staircase.
#include "mesh/polygon.h"

#include "error.h"

#include <math.h>
#include <string.h>

// Bounds the time for one face to about a second. An outline of 10,000 corners fits.
static const uint64_t MAX_CORNER_TESTS = 300000000;

// A turn this small beside the products that give it may have either sign from rounding alone.
static const double STRAIGHT = 1e-12;

typedef struct corner {
    double point[3];
    double u, v; // in the face's plane, where it runs anticlockwise
    struct corner *before, *after;
} corner;

tread_status tr_polygon_add_corner(polygon *face, const double point[3], tread_error *error)
{
    corner added = {.point = {point[0], point[1], point[2]}};
    return tr_array_append(&face->corners, &added, 1, sizeof added, error);
}

// Links the corners into a ring, and drops the axis along which the face looks largest.
static void flatten(corner *corners, size_t count)
{
    const double *first = corners[0].point;
    double normal[3] = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        corners[i].after = &corners[(i + 1) % count];
        corners[i].after->before = &corners[i];
        const double *a = corners[i].point;
        const double *b = corners[i].after->point;
        for (int axis = 0; axis < 3; axis++) {
            int u = (axis + 1) % 3;
            int v = (axis + 2) % 3;
            normal[axis] +=
                (a[u] - first[u]) * (b[v] - first[v]) - (a[v] - first[v]) * (b[u] - first[u]);
        }
    }
    int axis = fabs(normal[1]) > fabs(normal[0]) ? 1 : 0;
    axis = fabs(normal[2]) > fabs(normal[axis]) ? 2 : axis;
    for (size_t i = 0; i < count; i++) {
        corners[i].u = corners[i].point[(axis + 1) % 3] * (normal[axis] < 0 ? -1 : 1);
        corners[i].v = corners[i].point[(axis + 2) % 3];
    }
}

// Positive if the way from `a` through `b` to `c` turns left, and 0 if it is straight.
static double turn(const corner *a, const corner *b, const corner *c)
{
    double left = (b->u - a->u) * (c->v - a->v);
    double right = (b->v - a->v) * (c->u - a->u);
    return fabs(left - right) <= STRAIGHT * (fabs(left) + fabs(right)) ? 0 : left - right;
}

static double turn_at(const corner *tip)
{
    return turn(tip->before, tip, tip->after);
}

static bool coincide(const corner *a, const corner *b)
{
    return a->u == b->u && a->v == b->v;
}

// A corner that merely touches the ear blocks it too, unless it repeats one of the ear's own, as
// happens where a slit joins a hole to the outline.
static bool is_ear(const corner *tip, uint64_t *tests)
{
    const corner *a = tip->before;
    const corner *c = tip->after;
    ++*tests;
    if (!(turn_at(tip) > 0)) {
        return false;
    }
    for (const corner *other = c->after; other != a; other = other->after) {
        ++*tests;
        if (turn(c, a, other) >= 0 && turn(a, tip, other) >= 0 && turn(tip, c, other) >= 0 &&
            turn_at(other) <= 0 && !coincide(other, a) && !coincide(other, tip) &&
            !coincide(other, c)) {
            return false;
        }
    }
    return true;
}

// The first ear from `start` on, or else a corner without area, or else NULL: what is left of the
// face crosses itself.
static corner *next_to_clip(corner *start, uint64_t *tests)
{
    corner *flat = NULL;
    corner *tip = start;
    do {
        if (is_ear(tip, tests)) {
            return tip;
        }
        flat = flat == NULL && turn_at(tip) == 0 ? tip : flat;
        tip = tip->after;
    } while (tip != start && *tests <= MAX_CORNER_TESTS);
    return flat;
}

tread_status tr_polygon_finish(polygon *face, soup *triangles, const soup_object *object,
                               tread_error *error)
{
    corner *corners = face->corners.items;
    size_t count = face->corners.count;
    face->corners.count = 0;
    if (count < 3) {
        tr_soup_skip(triangles, 1);
        return TREAD_OK;
    }
    flatten(corners, count);
    // Starting here makes a convex face a fan from its first corner, as modellers draw it. What
    // crosses itself has no right answer, and becomes a fan too, which leaves no hole.
    corner *tip = &corners[1];
    bool crosses_itself = false;
    uint64_t tests = 0;
    for (size_t left = count; left >= 3; left--) {
        corner *found = left > 3 && !crosses_itself ? next_to_clip(tip, &tests) : NULL;
        if (tests > MAX_CORNER_TESTS) {
            return tr_io_fail(error, TREAD_LIMIT,
                              "a face of %zu corners is too intricate; export it as triangles",
                              count);
        }
        crosses_itself = found == NULL;
        tip = found != NULL ? found : tip;
        soup_triangle ear;
        memcpy(ear.corners[0], tip->before->point, sizeof tip->point);
        memcpy(ear.corners[1], tip->point, sizeof tip->point);
        memcpy(ear.corners[2], tip->after->point, sizeof tip->point);
        TRY(tr_soup_add(triangles, object, &ear, error));
        tip->before->after = tip->after;
        tip->after->before = tip->before;
        tip = tip->after;
    }
    return TREAD_OK;
}
