#include "geometry/reference.h"

#include <stdlib.h>

point widened(tread_vec3 v)
{
    return (point){v.x, v.y, v.z};
}

point moved(point a, point b, double factor)
{
    return (point){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static double inner(point a, point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static point outer(point a, point b)
{
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

point in_world(tread_pose frame, point local)
{
    point axis = {frame.rotation.x, frame.rotation.y, frame.rotation.z};
    double w = frame.rotation.w;
    point across = moved(outer(axis, local), local, w);
    return moved(frame.position, moved(local, outer(axis, across), 2 / (inner(axis, axis) + w * w)),
                 1);
}

static point grid_corner(const tread_heightfield_def *field, uint32_t triangle, uint32_t corner)
{
    // Both halves of a cell have its north-west and south-east corners.
    uint32_t cell = triangle / 2;
    uint32_t column = cell % (field->columns - 1) + (corner == 2 ? triangle % 2 : corner);
    uint32_t row = cell / (field->columns - 1) + (corner == 2 ? 1 - triangle % 2 : corner);
    return (point){(column - (field->columns - 1) / 2.0) * field->cell_x,
                   field->heights[row * field->columns + column],
                   (row - (field->rows - 1) / 2.0) * field->cell_z};
}

soup soup_of(const tread_piece *piece, tread_pose frame)
{
    tread_piece_info info;
    tread_piece_get_info(piece, &info, sizeof info);
    soup made = {calloc(info.triangles, sizeof *made.corners), info.triangles};
    assert_non_null(made.corners);
    tread_mesh_def mesh = {0};
    tread_heightfield_def field = {0};
    bool is_mesh = tread_piece_get_mesh(piece, &mesh, sizeof mesh);
    tread_piece_get_heightfield(piece, &field, sizeof field);
    for (uint32_t i = 0; i < 3 * made.count; i++) {
        const float *v = is_mesh ? mesh.vertices + 3 * mesh.indices[i] : NULL;
        point local = is_mesh ? moved(mesh.origin, (point){v[0], v[1], v[2]}, 1)
                              : grid_corner(&field, i / 3, i % 3);
        made.corners[i / 3][i % 3] = in_world(frame, local);
    }
    return made;
}

soup place_soup(tread_world *world, tread_piece *piece, tread_pose frame)
{
    soup triangles = soup_of(piece, frame);
    tread_placement_def def = placement_at(0, 0, 0);
    def.position = frame.position;
    def.rotation = frame.rotation;
    place_piece(world, piece, def);
    return triangles;
}

// Möller and Trumbore's test, along the whole line.
static double triangle_line(const point *corners, point origin, point direction)
{
    point first = moved(corners[1], corners[0], -1);
    point second = moved(corners[2], corners[0], -1);
    point from = moved(origin, corners[0], -1);
    double determinant = inner(first, outer(direction, second));
    if (determinant == 0) {
        return INFINITY;
    }
    double u = inner(from, outer(direction, second)) / determinant;
    double v = inner(direction, outer(from, first)) / determinant;
    return u >= 0 && v >= 0 && u + v <= 1 ? inner(second, outer(from, first)) / determinant
                                          : INFINITY;
}

double soup_ray(soup triangles, point origin, point direction)
{
    double best = INFINITY;
    for (uint32_t i = 0; i < triangles.count; i++) {
        double along = triangle_line(triangles.corners[i], origin, direction);
        best = along >= 0 ? fmin(best, along) : best;
    }
    return best * sqrt(inner(direction, direction));
}

double soup_distance(soup triangles, point from)
{
    double best = INFINITY;
    for (uint32_t i = 0; i < triangles.count; i++) {
        const point *c = triangles.corners[i];
        point normal = outer(moved(c[1], c[0], -1), moved(c[2], c[0], -1));
        best = fmin(best, fabs(triangle_line(c, from, normal)) * sqrt(inner(normal, normal)));
        for (int j = 0; j < 3; j++) {
            point edge = moved(c[(j + 1) % 3], c[j], -1);
            double share = inner(moved(from, c[j], -1), edge) / inner(edge, edge);
            best = fmin(best, distance(from, moved(c[j], edge, fmax(0, fmin(share, 1)))));
        }
    }
    return best;
}

tread_hit cast_ray(const tread_world *world, tread_ray ray)
{
    tread_hit hit;
    assert_ok(tread_cast_ray(world, &ray, NULL, &hit, &error));
    return hit;
}

tread_hit cast_shape(const tread_world *world, tread_shape shape, tread_quat rotation,
                     tread_ray ray)
{
    tread_hit hit;
    assert_ok(tread_cast_shape(world, &shape, rotation, &ray, NULL, &hit, &error));
    return hit;
}

size_t count_overlaps(const tread_world *world, tread_shape shape, tread_pose pose)
{
    size_t count = 0;
    assert_ok(tread_overlap_shape(world, &shape, pose, NULL, NULL, 0, &count, &error));
    return count;
}

tread_id spawn_shape(tread_world *world, tread_shape shape, tread_pose pose)
{
    tread_prop_tuning tuning = prop_preset("crate");
    tuning.parts[0] = shape;
    tread_entity_def def = entity_at(0, 0, 0);
    def.position = pose.position;
    def.rotation = pose.rotation;
    return spawn(world, add_prop_tuning(world, &tuning), def);
}
