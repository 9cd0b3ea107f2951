#include "geometry/separation.h"

separation tr_face_separation(const convex *owner, const convex *other, float enough)
{
    separation best = {-FLT_MAX, VEC3_UP, 0};
    for (uint32_t i = 0; i < owner->face_count && best.gap <= enough; i++) {
        plane face = owner->planes[i];
        float gap = cloud_lowest(convex_cloud(other), face.normal) - face.offset;
        if (gap > best.gap) {
            best = (separation){gap, face.normal, i};
        }
    }
    return best;
}

// An axis at right angles to one of the other's edges can only be a normal of the owner on its
// outline as seen along that edge: where one face looks toward the viewer and the next away.
separation tr_edge_separation(const convex *owner, const convex *other, float enough)
{
    separation best = {-FLT_MAX, VEC3_UP, 0};
    for (uint32_t d = 0; d < other->direction_count && best.gap <= enough; d++) {
        vec3 view =
            v_sub(other->vertices[other->edges[d].to], other->vertices[other->edges[d].from]);
        float facing[MAX_FACES];
        for (uint32_t f = 0; f < owner->face_count; f++) {
            facing[f] = v_dot(owner->planes[f].normal, view);
        }
        for (uint32_t e = 0; e < owner->edge_count; e++) {
            convex_edge edge = owner->edges[e];
            if (!(facing[edge.left] * facing[edge.right] < 0)) {
                continue;
            }
            vec3 left = owner->planes[edge.left].normal;
            vec3 axis = v_step(v_scale(left, fabsf(facing[edge.right])),
                               owner->planes[edge.right].normal, fabsf(facing[edge.left]));
            axis = v_normalize(axis, left);
            float gap =
                cloud_lowest(convex_cloud(other), axis) - v_dot(axis, owner->vertices[edge.from]);
            if (gap > best.gap) {
                best = (separation){gap, axis, e};
            }
        }
    }
    return best;
}
