// Convex shapes, cooked. Each is a core grown by a radius: a sphere is one vertex, a capsule two,
// and a box or a hull is a polyhedron with no radius.
#ifndef TR_CONVEX_H
#define TR_CONVEX_H

#include "base/maths.h"

#include <tread/fields.h>
#include <tread/shape.h>

// Euler's formula bounds the rest.
enum {
    MAX_VERTICES = TREAD_MAX_HULL_POINTS,
    MAX_FACES = 2 * MAX_VERTICES - 4,
    MAX_EDGES = 3 * MAX_VERTICES - 6
};

typedef struct plane {
    vec3 normal;
    float offset;
} plane;

ALWAYS_INLINE float plane_distance(plane p, vec3 point)
{
    return v_dot(p.normal, point) - p.offset;
}

typedef struct convex_face {
    uint8_t first, count; // in `corners`, anticlockwise seen from outside
} convex_face;

typedef struct convex_edge {
    uint8_t from, to;    // vertices
    uint8_t left, right; // faces
} convex_edge;

typedef struct convex {
    vec3 center;        // a point well inside
    float radius;       // of the rounding
    float reach;        // from the centre to its furthest point
    float inner_radius; // from the centre to its nearest surface
    uint32_t vertex_count, face_count, corner_count, edge_count;
    uint32_t direction_count; // the first so many edges are parallel to none before them
    vec3 vertices[MAX_VERTICES];
    plane planes[MAX_FACES];
    convex_face faces[MAX_FACES];
    uint8_t corners[2 * MAX_EDGES];
    convex_edge edges[MAX_EDGES];
} convex;

// Any points, grown by a radius, taken as their convex hull: all that distances and casts need.
typedef struct cloud {
    const vec3 *points;
    uint32_t count;
    float radius;
} cloud;

ALWAYS_INLINE cloud convex_cloud(const convex *shape)
{
    return (cloud){shape->vertices, shape->vertex_count, shape->radius};
}

// The index of the point that lies furthest along a direction.
ALWAYS_INLINE uint32_t cloud_support(cloud shape, vec3 direction)
{
    uint32_t best = 0;
    float furthest = v_dot(shape.points[0], direction);
    for (uint32_t i = 1; i < shape.count; i++) {
        float along = v_dot(shape.points[i], direction);
        best = along > furthest ? i : best;
        furthest = maxf(along, furthest);
    }
    return best;
}

// The least that any of it measures along a unit direction.
ALWAYS_INLINE float cloud_lowest(cloud shape, vec3 direction)
{
    float lowest = FLT_MAX;
    for (uint32_t i = 0; i < shape.count; i++) {
        lowest = minf(v_dot(shape.points[i], direction), lowest);
    }
    return lowest - shape.radius;
}

box3 tr_cloud_bounds(cloud shape);

extern const tread_table tr_shape_table;

// The core of a shape whose fields are in range, with its offset and turn applied. `points` has
// room for MAX_VERTICES.
tread_status tr_shape_cloud(const tread_shape *shape, vec3 *points, cloud *result,
                            tread_error *error);

tread_status tr_convex_from_shape(const tread_shape *shape, convex *result, tread_error *error);
void tr_convex_from_triangle(const vec3 *corners, vec3 normal, convex *result);

// False if the points enclose no volume.
bool tr_hull_build(const vec3 *points, uint32_t count, convex *result);

// `result` may be `shape`.
void tr_convex_transform(const convex *shape, const mat3 *rotation, vec3 offset, convex *result);

// For a density of 1.
typedef struct solid {
    float volume;
    vec3 centroid;
    mat3 inertia; // about the centroid
} solid;

solid tr_convex_solid(const convex *shape);
solid tr_solid_join(const solid *a, const solid *b);

#endif
