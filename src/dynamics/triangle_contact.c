#include "dynamics/triangle_contact.h"

// The cosine of the angle within which two normals are the same.
static const float SAME_NORMAL = 0.99999f;

// A normal may lean this far (rad) past an edge's exposure, which is stored in steps of 0.012.
static const float EXPOSURE_SLACK = 0.015f;

// Points this near (m) to a plane lie in it.
static const float FLUSH = 0.001f;

// `face` is the triangle's normal on the side of the contact.
static bool edge_allows(const level_triangle *triangle, uint32_t edge, vec3 face, vec3 normal)
{
    vec3 along = v_sub(triangle->corners[(edge + 1) % 3], triangle->corners[edge]);
    float outward = v_dot(normal, v_normalize(v_cross(along, triangle->normal), VEC3_ZERO));
    if (outward <= 0) {
        return true;
    }
    bool from_back = v_dot(face, triangle->normal) < 0;
    float exposure = tr_piece_exposure(triangle->piece, triangle->index, edge, from_back);
    return exposure > 0 && tread_atan2(outward, v_dot(normal, face)) <= exposure + EXPOSURE_SLACK;
}

// An edge or a corner can only push in the directions that its neighbours leave open.
static bool surface_allows(const level_triangle *triangle, vec3 face, vec3 normal)
{
    uint32_t corner = cloud_support((cloud){triangle->corners, 3, 0}, normal);
    uint32_t edges[2] = {corner, (corner + 2) % 3};
    for (uint32_t i = 0; i < 2; i++) {
        vec3 along = v_sub(triangle->corners[(edges[i] + 1) % 3], triangle->corners[edges[i]]);
        if (square(v_dot(along, normal)) <= 1e-6f * v_length_squared(along)) {
            return edge_allows(triangle, edges[i], face, normal);
        }
    }
    return edge_allows(triangle, edges[0], face, normal) &&
           edge_allows(triangle, edges[1], face, normal);
}

bool tr_collide_triangle(const convex *part, const level_triangle *triangle, vec3 motion,
                         float margin, triangle_contact *result)
{
    const vec3 *corners = triangle->corners;
    bool from_back = v_dot(triangle->normal, v_sub(part->center, corners[0])) < 0;
    vec3 face = from_back ? v_negate(triangle->normal) : triangle->normal;
    float clearance = cloud_lowest(convex_cloud(part), face) - v_dot(face, corners[0]);
    if (clearance + minf(v_dot(motion, face), 0) > margin) {
        return false;
    }

    convex flat;
    tr_convex_from_triangle(corners, triangle->normal, &flat);
    manifold *found = &result->touch.manifold;
    if (!tr_collide(part, &flat, motion, margin, found)) {
        return false;
    }
    if (v_dot(found->normal, face) < SAME_NORMAL &&
        !surface_allows(triangle, face, found->normal) &&
        !tr_collide_with_face(part, &flat, from_back, found->advance, margin, found)) {
        return false;
    }
    for (uint32_t i = 0; i < 3; i++) {
        result->corners[i] = corners[i];
    }
    result->is_cover = v_dot(found->normal, face) >= SAME_NORMAL && clearance > -CONTACT_MARGIN;
    result->clearance = clearance;
    result->is_hidden = false;
    return true;
}

// A part that is in front of a plane cannot strike the side of anything that lies behind it.
static bool covers(const triangle_contact *cover, const triangle_contact *other)
{
    vec3 normal = cover->touch.manifold.normal;
    return cover->is_cover && cover->touch.parts == other->touch.parts &&
           v_dot(normal, other->touch.manifold.normal) < SAME_NORMAL &&
           cloud_lowest((cloud){other->corners, 3, 0}, v_negate(normal)) >=
               -v_dot(normal, cover->corners[0]) - FLUSH;
}

// The two sides of a ridge cover each other. The one that the part is clearer of is the surface.
static bool hides(const triangle_contact *cover, const triangle_contact *other)
{
    return !cover->is_hidden && covers(cover, other) &&
           !(other->clearance > cover->clearance && covers(other, cover));
}

void tr_hide_covered(triangle_contact *contacts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t cover = 0; cover < count && !contacts[i].is_hidden; cover++) {
            contacts[i].is_hidden = hides(&contacts[cover], &contacts[i]);
        }
    }
}
