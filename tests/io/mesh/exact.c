#include "exact.h"

#include "support/test.h"

#include <math.h>

vector widen(tread_vec3 a)
{
    return (vector){a.x, a.y, a.z};
}

tread_vec3 narrow(vector a)
{
    return (tread_vec3){(float)a.x, (float)a.y, (float)a.z};
}

vector add_scaled(vector a, vector b, double factor)
{
    return (vector){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

vector subtract(vector a, vector b)
{
    return add_scaled(a, b, -1);
}

vector cross(vector a, vector b)
{
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

double dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

double length(vector a)
{
    return sqrt(dot(a, a));
}

vector unit(vector a)
{
    return add_scaled((vector){0, 0, 0}, a, 1 / length(a));
}

tread_mesh_def source_of(const tread_piece *piece)
{
    tread_mesh_def mesh;
    assert_true(tread_piece_get_mesh(piece, &mesh, sizeof mesh));
    return mesh;
}

triangle triangle_of(const tread_mesh_def *mesh, uint32_t index)
{
    triangle shape;
    for (uint32_t corner = 0; corner < 3; corner++) {
        size_t vertex = mesh->indices[3 * index + corner];
        const float *at = mesh->vertices + vertex * (mesh->vertex_stride / sizeof(float));
        shape.corners[corner] = add_scaled(mesh->origin, (vector){at[0], at[1], at[2]}, 1);
    }
    return shape;
}

vector area_normal(triangle shape)
{
    return cross(subtract(shape.corners[1], shape.corners[0]),
                 subtract(shape.corners[2], shape.corners[0]));
}

double distance_to_edges(vector point, triangle shape)
{
    double nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        vector edge = subtract(shape.corners[(i + 1) % 3], shape.corners[i]);
        vector offset = subtract(point, shape.corners[i]);
        double along = dot(edge, edge) > 0 ? dot(offset, edge) / dot(edge, edge) : 0;
        nearest = fmin(nearest, length(add_scaled(offset, edge, -fmax(0, fmin(1, along)))));
    }
    return nearest;
}

// Whether a point, seen along the normal, lies inside a triangle or on its edge.
static bool is_over(vector point, triangle shape, vector normal)
{
    for (int i = 0; i < 3; i++) {
        vector edge = subtract(shape.corners[(i + 1) % 3], shape.corners[i]);
        if (dot(cross(edge, subtract(point, shape.corners[i])), normal) < 0) {
            return false;
        }
    }
    return dot(normal, normal) > 0;
}

double distance_to_triangle(vector point, triangle shape)
{
    vector normal = area_normal(shape);
    return is_over(point, shape, normal)
               ? fabs(dot(subtract(point, shape.corners[0]), unit(normal)))
               : distance_to_edges(point, shape);
}

double ray_to_triangle(vector origin, vector direction, triangle shape)
{
    vector normal = area_normal(shape);
    double distance = dot(subtract(shape.corners[0], origin), normal) / dot(direction, normal);
    bool hits = distance >= 0 && isfinite(distance) &&
                is_over(add_scaled(origin, direction, distance), shape, normal);
    return hits ? distance : INFINITY;
}

// Knuth's linear congruential generator, of which only the high bits are used.
double random_between(double low, double high)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * ldexp((double)(state >> 11), -53);
}

vector random_direction(void)
{
    double height = random_between(-1, 1);
    double angle = random_between(0, 2 * M_PI);
    double radius = sqrt(1 - height * height);
    return (vector){radius * cos(angle), height, radius * sin(angle)};
}

vector random_point_on(triangle shape)
{
    double reach = sqrt(random_between(0, 1));
    vector far_edge = subtract(shape.corners[2], shape.corners[1]);
    vector end = add_scaled(shape.corners[1], far_edge, random_between(0, 1));
    return add_scaled(shape.corners[0], subtract(end, shape.corners[0]), reach);
}

static double point_to_segment(vector point, vector from, vector to)
{
    vector along = subtract(to, from);
    double share = dot(subtract(point, from), along) / fmax(dot(along, along), 1e-300);
    return length(subtract(add_scaled(from, along, fmin(fmax(share, 0), 1)), point));
}

// The nearest pair has an end of the segment, a corner, or the common normal of the segment and an
// edge. Or else the segment passes through.
double segment_to_triangle(vector from, vector to, triangle shape)
{
    vector along = subtract(to, from);
    if (ray_to_triangle(from, unit(along), shape) <= length(along)) {
        return 0;
    }
    double least = fmin(distance_to_triangle(from, shape), distance_to_triangle(to, shape));
    for (int i = 0; i < 3; i++) {
        vector corner = shape.corners[i];
        vector next = shape.corners[(i + 1) % 3];
        vector across = cross(along, subtract(next, corner));
        double share = dot(cross(subtract(corner, from), subtract(next, corner)), across) /
                       dot(across, across);
        least = fmin(point_to_segment(corner, from, to), least);
        if (share > 0 && share < 1) {
            least = fmin(point_to_segment(add_scaled(from, along, share), corner, next), least);
        }
    }
    return least;
}
