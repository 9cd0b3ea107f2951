// The convex hull of a few points. With so few, every triple can be tried as a face, which needs no
// repair of a growing mesh and finds faces with many corners directly.
#include "geometry/convex.h"

#include <string.h>

// Each face is the set of points that lie in its plane, one bit for each.
typedef struct face_sets {
    uint32_t count;
    uint32_t members[MAX_FACES];
    dvec3 normals[MAX_FACES];
} face_sets;

// False when there is no room.
static bool add_face(face_sets *faces, uint32_t members, dvec3 normal)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < faces->count; i++) {
        if ((members & ~faces->members[i]) == 0) {
            return true;
        }
    }
    for (uint32_t i = 0; i < faces->count; i++) {
        if ((faces->members[i] & ~members) != 0) {
            faces->members[kept] = faces->members[i];
            faces->normals[kept++] = faces->normals[i];
        }
    }
    if (kept == MAX_FACES) {
        return false;
    }
    faces->members[kept] = members;
    faces->normals[kept] = normal;
    faces->count = kept + 1;
    return true;
}

static bool try_triple(const dvec3 *points, uint32_t count, const uint32_t triple[3],
                       double tolerance, face_sets *faces)
{
    dvec3 origin = points[triple[0]];
    dvec3 first = d_sub(points[triple[1]], origin);
    dvec3 second = d_sub(points[triple[2]], origin);
    dvec3 normal = d_cross(first, second);
    double area = d_length(normal);
    if (area <= tolerance * maxd(d_length(first), d_length(second))) {
        return true;
    }
    uint32_t members = 0;
    bool ahead = false;
    bool behind = false;
    for (uint32_t i = 0; i < count; i++) {
        double distance = d_dot(normal, d_sub(points[i], origin)) / area;
        ahead |= distance > tolerance;
        behind |= distance < -tolerance;
        members |= (uint32_t)(fabs(distance) <= tolerance) << i;
    }
    return ahead == behind || add_face(faces, members, d_scale(normal, (ahead ? -1 : 1) / area));
}

static bool find_faces(const dvec3 *points, uint32_t count, double tolerance, face_sets *faces)
{
    faces->count = 0;
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = a + 1; b < count; b++) {
            for (uint32_t c = b + 1; c < count; c++) {
                if (!try_triple(points, count, (uint32_t[]){a, b, c}, tolerance, faces)) {
                    return false;
                }
            }
        }
    }
    return faces->count >= 4;
}

static uint32_t furthest_member(const dvec3 *points, uint32_t members, dvec3 from)
{
    uint32_t best = lowest_bit(members);
    for (uint32_t rest = members; rest != 0; rest &= rest - 1) {
        uint32_t i = lowest_bit(rest);
        best = d_length(d_sub(points[i], from)) > d_length(d_sub(points[best], from)) ? i : best;
    }
    return best;
}

// The corner that follows `from`, by gift wrapping. Points along an edge are passed over.
static uint32_t next_corner(const dvec3 *points, uint32_t members, dvec3 normal, uint32_t from,
                            double tolerance)
{
    uint32_t best = furthest_member(points, members, points[from]);
    for (uint32_t rest = members; rest != 0; rest &= rest - 1) {
        uint32_t i = lowest_bit(rest);
        dvec3 edge = d_sub(points[best], points[from]);
        dvec3 other = d_sub(points[i], points[from]);
        double longer = maxd(d_length(edge), d_length(other));
        double turn = d_dot(d_cross(edge, other), normal) / longer;
        if (turn < -tolerance || (turn <= tolerance && d_length(other) > d_length(edge))) {
            best = i;
        }
    }
    return best;
}

static uint8_t vertex_for(convex *hull, dvec3 point)
{
    vec3 vertex = narrow(point);
    uint32_t index = 0;
    while (index < hull->vertex_count && !v_is_zero(v_sub(hull->vertices[index], vertex))) {
        index++;
    }
    hull->vertices[index] = vertex;
    hull->vertex_count = maxu(hull->vertex_count, index + 1);
    return (uint8_t)index;
}

static bool wrap_face(const dvec3 *points, uint32_t members, dvec3 normal, double tolerance,
                      convex *hull)
{
    uint32_t start = furthest_member(points, members, points[lowest_bit(members)]);
    uint32_t first = hull->corner_count;
    uint32_t corner = start;
    do {
        if (hull->corner_count == COUNT_OF(hull->corners) ||
            hull->corner_count - first == MAX_VERTICES) {
            return false;
        }
        hull->corners[hull->corner_count++] = vertex_for(hull, points[corner]);
        corner = next_corner(points, members, normal, corner, tolerance);
    } while (corner != start);
    hull->planes[hull->face_count] = (plane){narrow(normal), (float)d_dot(normal, points[start])};
    hull->faces[hull->face_count++] =
        (convex_face){(uint8_t)first, (uint8_t)(hull->corner_count - first)};
    return hull->corner_count - first >= 3;
}

// False unless each edge has exactly one face on either side.
static bool link_edges(convex *hull)
{
    uint8_t face_after[MAX_VERTICES][MAX_VERTICES] = {0};
    for (uint32_t f = 0; f < hull->face_count; f++) {
        const uint8_t *corners = hull->corners + hull->faces[f].first;
        for (uint32_t i = 0; i < hull->faces[f].count; i++) {
            uint8_t *entry = &face_after[corners[i]][corners[(i + 1) % hull->faces[f].count]];
            if (*entry != 0) {
                return false;
            }
            *entry = (uint8_t)(f + 1);
        }
    }
    for (uint32_t from = 0; from < hull->vertex_count; from++) {
        for (uint32_t to = from + 1; to < hull->vertex_count; to++) {
            uint8_t left = face_after[from][to];
            uint8_t right = face_after[to][from];
            if ((left == 0) != (right == 0)) {
                return false;
            }
            if (left != 0) {
                hull->edges[hull->edge_count++] = (convex_edge){
                    (uint8_t)from, (uint8_t)to, (uint8_t)(left - 1), (uint8_t)(right - 1)};
            }
        }
    }
    return hull->vertex_count + hull->face_count == hull->edge_count + 2;
}

static vec3 edge_direction(const convex *hull, uint32_t index)
{
    convex_edge edge = hull->edges[index];
    return v_normalize(v_sub(hull->vertices[edge.to], hull->vertices[edge.from]), VEC3_UP);
}

// A box has twelve edges but three directions, and only directions make separating axes.
static void put_directions_first(convex *hull)
{
    for (uint32_t i = 0; i < hull->edge_count; i++) {
        bool is_new = true;
        for (uint32_t j = 0; j < hull->direction_count; j++) {
            vec3 across = v_cross(edge_direction(hull, i), edge_direction(hull, j));
            is_new &= v_length_squared(across) > 1e-10f;
        }
        if (is_new) {
            convex_edge edge = hull->edges[i];
            hull->edges[i] = hull->edges[hull->direction_count];
            hull->edges[hull->direction_count++] = edge;
        }
    }
}

static bool build_with(const dvec3 *points, uint32_t count, double tolerance, convex *hull)
{
    face_sets faces;
    memset(hull, 0, sizeof *hull);
    if (!find_faces(points, count, tolerance, &faces)) {
        return false;
    }
    for (uint32_t i = 0; i < faces.count; i++) {
        if (!wrap_face(points, faces.members[i], faces.normals[i], tolerance, hull)) {
            return false;
        }
    }
    return link_edges(hull);
}

// With under 2^16 steps of a power of two across the hull, doubles hold each product above exactly.
static void snap_to_grid(dvec3 *points, uint32_t count, double size)
{
    double step = 1;
    while (step > size * 0x1p-14 && step > 0x1p-40) {
        step /= 2;
    }
    // Adding this rounds a double to a multiple of the step.
    const double rounder = step * 0x1.8p52;
    const dvec3 shift = {rounder, rounder, rounder};
    for (uint32_t i = 0; i < count; i++) {
        points[i] = d_sub(d_add(points[i], shift), shift);
    }
}

bool tr_hull_build(const vec3 *points, uint32_t count, convex *result)
{
    // Points at the very edge of a tolerance can make faces that do not meet. Another then serves,
    // or at last none at all, on a grid where there is no rounding to allow for.
    static const double tolerances[] = {1e-6, 1e-5, 1e-4, 0};
    dvec3 wide[MAX_VERTICES];
    for (uint32_t i = 0; i < count; i++) {
        wide[i] = widen(points[i]);
    }
    double size = (double)v_length(box_half(tr_cloud_bounds((cloud){points, count, 0})));
    for (uint32_t i = 0; i < COUNT_OF(tolerances); i++) {
        if (tolerances[i] == 0) {
            snap_to_grid(wide, count, size);
        }
        if (build_with(wide, count, tolerances[i] * size, result)) {
            put_directions_first(result);
            return true;
        }
    }
    return false;
}
