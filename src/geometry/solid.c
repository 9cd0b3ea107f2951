// Volume, centroid and inertia.
#include "geometry/convex.h"

static mat3 outer_product(vec3 a, float factor)
{
    return (mat3){v_scale(a, a.x * factor), v_scale(a, a.y * factor), v_scale(a, a.z * factor)};
}

// From the second moment ∫ r rᵀ dV: its trace on the diagonal, less itself.
static mat3 inertia_from_moment(const mat3 *moment)
{
    mat3 trace = m_diagonal(v_splat(moment->x.x + moment->y.y + moment->z.z));
    mat3 negated = m_scale(moment, -1);
    return m_add(&trace, &negated);
}

// The parallel axis theorem.
static mat3 shifted_inertia(const mat3 *inertia, vec3 shift, float volume)
{
    mat3 moment = outer_product(shift, volume);
    mat3 extra = inertia_from_moment(&moment);
    return m_add(inertia, &extra);
}

// A cylinder between two half spheres, whose centroids lie 3r/8 beyond its ends.
static solid rounded_solid(const convex *shape)
{
    vec3 from = shape->vertices[0];
    vec3 to = shape->vertices[shape->vertex_count - 1];
    float radius = shape->radius;
    float length = v_length(v_sub(to, from));
    float cylinder = PI * radius * radius * length;
    float sphere = 4 * PI * radius * radius * radius / 3;
    float along = (cylinder / 2 + 0.4f * sphere) * radius * radius;
    float across =
        cylinder * (radius * radius / 4 + length * length / 12) +
        sphere * (0.4f * radius * radius + length * length / 4 + 3 * length * radius / 8);
    mat3 even = m_diagonal(v_splat(across));
    mat3 axial = outer_product(v_normalize(v_sub(to, from), VEC3_UP), along - across);
    return (solid){cylinder + sphere, v_scale(v_add(from, to), 0.5f), m_add(&even, &axial)};
}

// A fan of tetrahedra from the middle. One with corners 0, a, b and c has the second moment
// V/20 (a aᵀ + b bᵀ + c cᵀ + s sᵀ), where s = a + b + c.
static solid polyhedron_solid(const convex *shape)
{
    vec3 middle = box_center(tr_cloud_bounds(convex_cloud(shape)));
    float volume = 0;
    vec3 weighted = VEC3_ZERO;
    mat3 moment = m_diagonal(VEC3_ZERO);
    for (uint32_t f = 0; f < shape->face_count; f++) {
        const uint8_t *corners = shape->corners + shape->faces[f].first;
        for (uint32_t i = 2; i < shape->faces[f].count; i++) {
            vec3 terms[4] = {v_sub(shape->vertices[corners[0]], middle),
                             v_sub(shape->vertices[corners[i - 1]], middle),
                             v_sub(shape->vertices[corners[i]], middle)};
            terms[3] = v_add(v_add(terms[0], terms[1]), terms[2]);
            float part = v_dot(terms[0], v_cross(terms[1], terms[2])) / 6;
            volume += part;
            weighted = v_step(weighted, terms[3], part / 4);
            for (uint32_t term = 0; term < 4; term++) {
                mat3 product = outer_product(terms[term], part / 20);
                moment = m_add(&moment, &product);
            }
        }
    }
    vec3 centroid = v_scale(weighted, 1 / maxf(volume, FLT_MIN));
    mat3 about_middle = inertia_from_moment(&moment);
    return (solid){volume, v_add(middle, centroid),
                   shifted_inertia(&about_middle, centroid, -volume)};
}

solid tr_convex_solid(const convex *shape)
{
    return shape->face_count > 0 ? polyhedron_solid(shape) : rounded_solid(shape);
}

solid tr_solid_join(const solid *a, const solid *b)
{
    float volume = a->volume + b->volume;
    vec3 centroid = v_step(a->centroid, v_sub(b->centroid, a->centroid), b->volume / volume);
    mat3 first = shifted_inertia(&a->inertia, v_sub(a->centroid, centroid), a->volume);
    mat3 second = shifted_inertia(&b->inertia, v_sub(b->centroid, centroid), b->volume);
    return (solid){volume, centroid, m_add(&first, &second)};
}
