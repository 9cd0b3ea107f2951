// The public shape, and cooking it.
#include "base/error.h"
#include "base/fields.h"
#include "geometry/convex.h"

#include <string.h>

static const char *const SHAPE_TYPES[] = {"box", "sphere", "capsule", "hull", NULL};

#define HOLDER tread_shape
static const tread_field SHAPE_FIELDS[] = {
    CHOICE_FIELD(type, SHAPE_TYPES, TREAD_SHAPE_BOX, "its form"),
    VECTOR_FIELD(offset, "m", 1000, "where its centre, or the origin of its points, lies"),
    ANGLE_FIELD(heading, "rad", -360, 360, 0, "how it is turned there"),
    ANGLE_FIELD(pitch, "rad", -360, 360, 0, "how it is tipped there"),
    ANGLE_FIELD(roll, "rad", -360, 360, 0, "how it is rolled there"),
    VEC3_FIELD(extent, "m", 0, 1000, 1, 1, 1, "the full size of a box"),
    FLOAT_FIELD(radius, "m", 0, 500, 0.5, "of a sphere or a capsule"),
    FLOAT_FIELD(height, "m", 0, 1000, 2, "of a capsule along its own Y, both caps included"),
    {FIELD(points, TREAD_FIELD_FLOAT, 3, "m", "what a hull is wrapped round"),
     LIST(points, point_count, 0), RANGE(-500, 500)},
};
const tread_table tr_shape_table = FIELD_TABLE("shape", SHAPE_FIELDS);
#undef HOLDER

// The solver's tolerances are about a millimetre, so a body's parts must be thicker (m).
static const float THINNEST_PART = 0.002f;

static tread_shape default_shape(uint32_t type)
{
    tread_shape shape;
    tr_fields_default(&tr_shape_table, &shape);
    shape.type = type;
    return shape;
}

tread_shape tread_shape_box(tread_vec3 extent)
{
    tread_shape shape = default_shape(TREAD_SHAPE_BOX);
    shape.extent = extent;
    return shape;
}

tread_shape tread_shape_sphere(float radius)
{
    tread_shape shape = default_shape(TREAD_SHAPE_SPHERE);
    shape.radius = radius;
    return shape;
}

tread_shape tread_shape_capsule(float radius, float height)
{
    tread_shape shape = default_shape(TREAD_SHAPE_CAPSULE);
    shape.radius = radius;
    shape.height = height;
    return shape;
}

box3 tr_cloud_bounds(cloud shape)
{
    box3 bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < shape.count; i++) {
        bounds = box_include(bounds, shape.points[i]);
    }
    return box_grow(bounds, shape.radius);
}

// The core in the shape's own frame.
static tread_status own_cloud(const tread_shape *shape, vec3 *points, cloud *result,
                              tread_error *error)
{
    *result = (cloud){points, 1, 0};
    points[0] = VEC3_ZERO;
    if (shape->type == TREAD_SHAPE_BOX) {
        vec3 half = v_scale(shape->extent, 0.5f);
        for (uint32_t i = 0; i < 8; i++) {
            points[i] = (vec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                               i & 4 ? half.z : -half.z};
        }
        result->count = 8;
    } else if (shape->type == TREAD_SHAPE_HULL) {
        if (shape->point_count == 0) {
            return tr_fail_field(error, "points", "is empty, but a hull needs some");
        }
        memcpy(points, shape->points, shape->point_count * sizeof *points);
        result->count = shape->point_count;
    } else {
        result->radius = shape->radius;
        float half = shape->type == TREAD_SHAPE_CAPSULE ? shape->height / 2 - shape->radius : 0;
        if (half < 0) {
            return tr_fail_field(error, "height", "is %g m, but must be at least twice the radius",
                                 (double)shape->height);
        }
        if (half > 0) {
            points[0].y = -half;
            points[1] = (vec3){0, half, 0};
            result->count = 2;
        }
    }
    return TREAD_OK;
}

static mat3 shape_rotation(const tread_shape *shape)
{
    return m_from_quat(
        tread_quat_from_angles((tread_angles){shape->heading, shape->pitch, shape->roll}));
}

tread_status tr_shape_cloud(const tread_shape *shape, vec3 *points, cloud *result,
                            tread_error *error)
{
    TRY(own_cloud(shape, points, result, error));
    mat3 rotation = shape_rotation(shape);
    for (uint32_t i = 0; i < result->count; i++) {
        points[i] = v_add(m_apply(&rotation, points[i]), shape->offset);
    }
    return TREAD_OK;
}

static void measure(convex *shape)
{
    shape->center = tr_convex_solid(shape).centroid;
    shape->reach = 0;
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        float distance = v_length(v_sub(shape->vertices[i], shape->center));
        shape->reach = maxf(shape->reach, distance + shape->radius);
    }
    shape->inner_radius = shape->face_count > 0 ? FLT_MAX : shape->radius;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        shape->inner_radius =
            minf(shape->inner_radius, -plane_distance(shape->planes[i], shape->center));
    }
}

tread_status tr_convex_from_shape(const tread_shape *shape, convex *result, tread_error *error)
{
    static const char *const size_fields[] = {"extent", "radius", "radius", "points"};
    vec3 points[MAX_VERTICES];
    cloud core;
    TRY(own_cloud(shape, points, &core, error));

    memset(result, 0, sizeof *result);
    bool has_volume = core.radius > 0;
    if (has_volume) {
        memcpy(result->vertices, points, core.count * sizeof *points);
        result->vertex_count = core.count;
        result->radius = core.radius;
    } else {
        has_volume = tr_hull_build(points, core.count, result);
    }
    if (has_volume) {
        measure(result);
    }
    if (!has_volume || !(result->inner_radius >= 0.49f * THINNEST_PART)) {
        return tr_fail_field(error, size_fields[shape->type],
                             "must make a solid at least %g m thick", (double)THINNEST_PART);
    }
    mat3 rotation = shape_rotation(shape);
    tr_convex_transform(result, &rotation, shape->offset, result);
    return TREAD_OK;
}

void tr_convex_from_triangle(const vec3 *corners, vec3 normal, convex *result)
{
    static const uint8_t both_sides[] = {0, 1, 2, 2, 1, 0};
    static const convex_edge edges[] = {{0, 1, 0, 1}, {1, 2, 0, 1}, {2, 0, 0, 1}};
    result->center = v_scale(v_add(v_add(corners[0], corners[1]), corners[2]), 1.0f / 3);
    result->radius = result->reach = result->inner_radius = 0;
    result->vertex_count = result->edge_count = result->direction_count = 3;
    result->face_count = 2;
    result->corner_count = 6;
    memcpy(result->vertices, corners, 3 * sizeof *corners);
    result->planes[0] = (plane){normal, v_dot(normal, corners[0])};
    result->planes[1] = (plane){v_negate(normal), -result->planes[0].offset};
    result->faces[0] = (convex_face){0, 3};
    result->faces[1] = (convex_face){3, 3};
    memcpy(result->corners, both_sides, sizeof both_sides);
    memcpy(result->edges, edges, sizeof edges);
}

void tr_convex_transform(const convex *shape, const mat3 *rotation, vec3 offset, convex *result)
{
    if (result != shape) {
        memcpy(result, shape, offsetof(convex, vertices));
        memcpy(result->faces, shape->faces, shape->face_count * sizeof *shape->faces);
        memcpy(result->corners, shape->corners, shape->corner_count);
        memcpy(result->edges, shape->edges, shape->edge_count * sizeof *shape->edges);
    }
    result->center = v_add(m_apply(rotation, shape->center), offset);
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        result->vertices[i] = v_add(m_apply(rotation, shape->vertices[i]), offset);
    }
    for (uint32_t i = 0; i < shape->face_count; i++) {
        vec3 normal = m_apply(rotation, shape->planes[i].normal);
        result->planes[i] = (plane){normal, shape->planes[i].offset + v_dot(normal, offset)};
    }
}
