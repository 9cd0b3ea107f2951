#include "mesh/soup.h"

#include "error.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A triangle whose height is below this fraction of its length is a line but for rounding.
static const double FLAT_HEIGHT = 1e-9;

tread_status tr_soup_check_limit(uint64_t count, tread_error *error)
{
    if (count > MAX_IMPORTED_TRIANGLES) {
        return tr_io_fail(error, TREAD_LIMIT,
                          "the scene has more than %u triangles, instances included",
                          MAX_IMPORTED_TRIANGLES);
    }
    return TREAD_OK;
}

tread_status tr_soup_reserve(soup *triangles, uint32_t more, tread_error *error)
{
    TRY(tr_soup_check_limit((uint64_t)triangles->count + more, error));
    size_t capacity = (size_t)triangles->count + more;
    if (capacity <= triangles->capacity) {
        return TREAD_OK;
    }
    capacity += triangles->capacity / 2;
    capacity = capacity < MAX_IMPORTED_TRIANGLES ? capacity : MAX_IMPORTED_TRIANGLES;
    soup_triangle *corners = realloc(triangles->triangles, capacity * sizeof *corners);
    if (corners == NULL) {
        return tr_io_fail_memory(error);
    }
    triangles->triangles = corners;
    uint32_t *materials = realloc(triangles->materials, capacity * sizeof *materials);
    if (materials == NULL) {
        return tr_io_fail_memory(error);
    }
    triangles->materials = materials;
    triangles->capacity = (uint32_t)capacity;
    return TREAD_OK;
}

soup_object tr_soup_begin_object(soup *triangles, const char *name, const transform *to_file,
                                 uint32_t material)
{
    if (triangles->count == 0) {
        snprintf(triangles->first_object, sizeof triangles->first_object, "%s", name);
    }
    soup_object object = {.to_world = tr_transform_multiply(&triangles->scale, to_file),
                          .material = material};
    object.handedness = tr_transform_handedness(&object.to_world);
    return object;
}

static bool has_area(const soup_triangle *triangle)
{
    const double *a = triangle->corners[0];
    const double *b = triangle->corners[1];
    const double *c = triangle->corners[2];
    double area_squared = 0;
    double length_squared = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        double cross = (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
        area_squared += cross * cross;
        length_squared += (b[i] - a[i]) * (b[i] - a[i]) + (c[i] - a[i]) * (c[i] - a[i]);
    }
    return sqrt(area_squared) > FLAT_HEIGHT * length_squared;
}

tread_status tr_soup_check_vertex(const double point[3], tread_error *error)
{
    if (!isfinite(point[0]) || !isfinite(point[1]) || !isfinite(point[2])) {
        return tr_io_fail(error, TREAD_BAD_DATA, "the vertex (%g, %g, %g) is not finite", point[0],
                          point[1], point[2]);
    }
    return TREAD_OK;
}

static tread_status place_corner(const soup_object *object, const double local[3], double world[3],
                                 tread_error *error)
{
    TRY(tr_soup_check_vertex(local, error));
    tr_transform_point(&object->to_world, local, world);
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(world[axis]) <= TREAD_MAX_COORDINATE)) {
            return tr_io_fail(
                error, TREAD_BAD_DATA,
                "a vertex lands at (%g, %g, %g); coordinates must be within %g m of 0", world[0],
                world[1], world[2], TREAD_MAX_COORDINATE);
        }
    }
    return TREAD_OK;
}

tread_status tr_soup_add(soup *triangles, const soup_object *object, const soup_triangle *local,
                         tread_error *error)
{
    TRY(tr_soup_reserve(triangles, 1, error));
    soup_triangle *placed = &triangles->triangles[triangles->count];
    // A mirror turns a triangle inside out, and reversing its corners turns it back.
    int second = object->handedness < 0 ? 2 : 1;
    TRY(place_corner(object, local->corners[0], placed->corners[0], error));
    TRY(place_corner(object, local->corners[1], placed->corners[second], error));
    TRY(place_corner(object, local->corners[2], placed->corners[3 - second], error));
    // A zero scale across a flat object loses nothing, so it is allowed.
    if (object->handedness == 0 && has_area(local) && !has_area(placed)) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "a zero scale, its own or a parent's, leaves its triangles without area");
    }
    triangles->materials[triangles->count++] = object->material;
    return TREAD_OK;
}

tread_status tr_soup_add_material(soup *triangles, const char *name, tread_error *error)
{
    size_t size = strlen(name) + 1;
    if (size > triangles->names_capacity - triangles->names_size) {
        size_t capacity = 2 * triangles->names_size + size;
        char *names = realloc(triangles->material_names, capacity);
        if (names == NULL) {
            return tr_io_fail_memory(error);
        }
        triangles->material_names = names;
        triangles->names_capacity = capacity;
    }
    memcpy(triangles->material_names + triangles->names_size, name, size);
    triangles->names_size += size;
    triangles->material_count++;
    return TREAD_OK;
}

tread_status tr_soup_append_point(const soup_object *object, const double local[3],
                                  growing_array *points, tread_error *error)
{
    double world[3];
    TRY(place_corner(object, local, world, error));
    // Adding 0 turns -0 into 0, so that equal points have equal bytes.
    tread_position point = {world[0] + 0.0, world[1] + 0.0, world[2] + 0.0};
    return tr_array_append(points, &point, 1, sizeof point, error);
}

tread_status tr_soup_add_feature(soup *triangles, const tread_feature_def *def,
                                 const soup_source *source, const tread_position *points,
                                 size_t count, tread_error *error)
{
    if (triangles->features.count == MAX_IMPORTED_FEATURES) {
        return tr_io_fail(error, TREAD_LIMIT, "the scene has more than %u features",
                          MAX_IMPORTED_FEATURES);
    }
    soup_feature feature = {*def, *source, count};
    TRY(tr_array_append(&triangles->feature_points, points, count, sizeof *points, error));
    return tr_array_append(&triangles->features, &feature, 1, sizeof feature, error);
}

void tr_soup_skip(soup *triangles, uint64_t primitives)
{
    uint64_t total = triangles->skipped_primitives + primitives;
    triangles->skipped_primitives = total < UINT32_MAX ? (uint32_t)total : UINT32_MAX;
}

void tr_soup_free(soup *triangles)
{
    free(triangles->triangles);
    free(triangles->materials);
    free(triangles->material_names);
    free(triangles->material_sources.items);
    free(triangles->features.items);
    free(triangles->feature_points.items);
}
