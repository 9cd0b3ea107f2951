#include "geometry/manifold.h"

#include "geometry/distance.h"
#include "geometry/separation.h"

// A later axis must beat an earlier by this much (m). Otherwise the choice would flicker between
// equals, and resting faces would be held by a single edge point.
static const float AXIS_PREFERENCE = 0.001f;

// The cosine of the widest angle at which a capsule counts as lying against a face.
static const float LYING_FLAT = 0.999f;

// Clipping a polygon to one plane adds at most one corner.
enum {
    MAX_CLIPPED = 2 * MAX_VERTICES + 2
};

typedef struct polygon {
    uint32_t count;
    vec3 corners[MAX_CLIPPED];
} polygon;

float tr_manifold_gap(const manifold *contact)
{
    float gap = FLT_MAX;
    for (uint32_t i = 0; i < contact->count; i++) {
        gap = minf(contact->points[i].gap, gap);
    }
    return gap;
}

// Among points about equally deep, the furthest in a fixed direction, so that it is the same one
// from tick to tick.
static uint32_t first_kept(const manifold_point *points, uint32_t count)
{
    const vec3 skew = {0.81f, 0.47f, 0.35f};
    float deepest = FLT_MAX;
    for (uint32_t i = 0; i < count; i++) {
        deepest = minf(points[i].gap, deepest);
    }
    uint32_t best = 0;
    float furthest = -FLT_MAX;
    for (uint32_t i = 0; i < count; i++) {
        if (points[i].gap <= deepest + AXIS_PREFERENCE && v_dot(points[i].point, skew) > furthest) {
            furthest = v_dot(points[i].point, skew);
            best = i;
        }
    }
    return best;
}

// Twice the area that `point` adds beyond the edge of an anticlockwise polygon.
static float area_outside(vec3 normal, vec3 from, vec3 to, vec3 point)
{
    return v_dot(normal, v_cross(v_sub(point, from), v_sub(to, from)));
}

// Adds the point that enlarges the polygon most, in its place round the edge.
static void widen_polygon(manifold *result, const manifold_point *points, uint32_t count)
{
    float widest = square(AXIS_PREFERENCE);
    uint32_t best = NONE;
    uint32_t after = 0;
    for (uint32_t edge = 0; edge < result->count; edge++) {
        vec3 from = result->points[edge].point;
        vec3 to = result->points[(edge + 1) % result->count].point;
        for (uint32_t i = 0; i < count; i++) {
            float area = result->count == 1
                             ? v_length_squared(v_sub(points[i].point, from))
                             : area_outside(result->normal, from, to, points[i].point);
            if (area > widest * 1.02f) {
                widest = area;
                best = i;
                after = edge;
            }
        }
    }
    if (best != NONE) {
        for (uint32_t i = result->count++; i > after + 1; i--) {
            result->points[i] = result->points[i - 1];
        }
        result->points[after + 1] = points[best];
    }
}

void tr_manifold_reduce(manifold *result, const manifold_point *points, uint32_t count)
{
    result->count = 0;
    if (count > 0) {
        result->points[result->count++] = points[first_kept(points, count)];
    }
    for (uint32_t kept = 1; kept < minu(count, MANIFOLD_POINTS) && result->count == kept; kept++) {
        widen_polygon(result, points, count);
    }
}

// What a shape turns toward a plane: its core if it is rounded, or else the flattest of the faces
// round its deepest vertex.
static void incident_feature(const convex *shape, vec3 normal, polygon *feature)
{
    feature->count = 0;
    if (shape->face_count == 0) {
        for (; feature->count < shape->vertex_count; feature->count++) {
            feature->corners[feature->count] = shape->vertices[feature->count];
        }
        return;
    }
    uint32_t deepest = cloud_support(convex_cloud(shape), v_negate(normal));
    uint32_t best = 0;
    float flattest = FLT_MAX;
    for (uint32_t i = 0; i < shape->edge_count; i++) {
        convex_edge edge = shape->edges[i];
        for (uint32_t side = 0; side < 2 && (edge.from == deepest || edge.to == deepest); side++) {
            uint32_t face = side == 0 ? edge.left : edge.right;
            float facing = v_dot(shape->planes[face].normal, normal);
            best = facing < flattest ? face : best;
            flattest = minf(facing, flattest);
        }
    }
    const uint8_t *corners = shape->corners + shape->faces[best].first;
    for (; feature->count < shape->faces[best].count; feature->count++) {
        feature->corners[feature->count] = shape->vertices[corners[feature->count]];
    }
}

// Keeps what lies behind a plane through `origin`.
static void clip(const polygon *from, vec3 origin, vec3 outward, polygon *to)
{
    to->count = 0;
    for (uint32_t i = 0; i < from->count && to->count + 2 <= MAX_CLIPPED; i++) {
        vec3 here = from->corners[i];
        vec3 next = from->corners[i + 1 < from->count ? i + 1 : 0];
        float here_out = v_dot(v_sub(here, origin), outward);
        float next_out = v_dot(v_sub(next, origin), outward);
        if (here_out <= 0) {
            to->corners[to->count++] = here;
        }
        bool closes_a_segment = from->count == 2 && i == 1;
        if ((here_out <= 0) != (next_out <= 0) && !closes_a_segment) {
            to->corners[to->count++] =
                v_step(here, v_sub(next, here), here_out / (here_out - next_out));
        }
    }
}

// The points of `other` that lie over a face of `owner`, which is a if `owner_is_a`.
static bool face_manifold(const convex *owner, uint32_t face, const convex *other, bool owner_is_a,
                          float margin, manifold *result)
{
    plane surface = owner->planes[face];
    polygon first;
    polygon second;
    polygon *feature = &first;
    incident_feature(other, surface.normal, feature);
    const uint8_t *corners = owner->corners + owner->faces[face].first;
    uint32_t corner_count = owner->faces[face].count;
    for (uint32_t i = 0; i < corner_count; i++) {
        vec3 from = owner->vertices[corners[i]];
        vec3 to = owner->vertices[corners[i + 1 < corner_count ? i + 1 : 0]];
        polygon *clipped = feature == &first ? &second : &first;
        clip(feature, from, v_cross(v_sub(to, from), surface.normal), clipped);
        feature = clipped;
    }

    manifold_point points[MAX_CLIPPED];
    uint32_t count = 0;
    for (uint32_t i = 0; i < feature->count; i++) {
        float height = plane_distance(surface, feature->corners[i]);
        if (height - other->radius <= margin) {
            vec3 on_a =
                v_step(feature->corners[i], surface.normal, owner_is_a ? -height : -other->radius);
            points[count++] = (manifold_point){on_a, height - other->radius};
        }
    }
    result->normal = owner_is_a ? v_negate(surface.normal) : surface.normal;
    tr_manifold_reduce(result, points, count);
    return count > 0;
}

static bool single_point(vec3 on_a, vec3 normal, float gap, manifold *result)
{
    result->normal = normal;
    result->count = 1;
    result->points[0] = (manifold_point){on_a, gap};
    return true;
}

// The point of a's edge that is nearest the edge by which b meets it.
static bool edge_manifold(const convex *a, const convex *b, separation axis, manifold *result)
{
    convex_edge facing = b->edges[0];
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < b->edge_count; i++) {
        float height = maxf(v_dot(b->vertices[b->edges[i].from], axis.normal),
                            v_dot(b->vertices[b->edges[i].to], axis.normal));
        facing = height < nearest ? b->edges[i] : facing;
        nearest = minf(height, nearest);
    }
    vec3 from = a->vertices[a->edges[axis.index].from];
    vec3 along = v_sub(a->vertices[a->edges[axis.index].to], from);
    vec3 across = v_cross(v_sub(b->vertices[facing.to], b->vertices[facing.from]), axis.normal);
    float rate = v_dot(along, across);
    float share = rate != 0 ? v_dot(v_sub(b->vertices[facing.from], from), across) / rate : 0.5f;
    return single_point(v_step(from, along, clampf(share, 0, 1)), v_negate(axis.normal), axis.gap,
                        result);
}

static bool collide_polyhedra(const convex *a, const convex *b, float margin, manifold *result)
{
    separation on_b = tr_face_separation(b, a, margin);
    if (on_b.gap > margin) {
        return false;
    }
    separation on_a = tr_face_separation(a, b, margin);
    if (on_a.gap > margin) {
        return false;
    }
    bool use_a = on_a.gap > on_b.gap + AXIS_PREFERENCE;
    float to_beat = (use_a ? on_a.gap : on_b.gap) + 2 * AXIS_PREFERENCE;
    bool touches = use_a ? face_manifold(a, on_a.index, b, true, margin, result)
                         : face_manifold(b, on_b.index, a, false, margin, result);
    // Each point of the manifold joins a point of a to one of b, and no axis can part the two
    // shapes by more than that pair is apart. So most resting contacts need no look at the edges.
    for (uint32_t i = 0; i < result->count; i++) {
        if (fabsf(result->points[i].gap) <= minf(to_beat, margin)) {
            return true;
        }
    }
    separation edges = tr_edge_separation(a, b, margin);
    return edges.gap <= margin &&
           (edges.gap > to_beat ? edge_manifold(a, b, edges, result) : touches);
}

static uint32_t face_toward(const convex *shape, vec3 direction)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < shape->face_count; i++) {
        if (v_dot(shape->planes[i].normal, direction) >
            v_dot(shape->planes[best].normal, direction)) {
            best = i;
        }
    }
    return best;
}

// At least one of the two is a sphere or a capsule.
static bool collide_rounded(const convex *a, const convex *b, float margin, manifold *result)
{
    closest near = tr_closest(convex_cloud(a), VEC3_ZERO, convex_cloud(b));
    if (near.gap > margin) {
        return false;
    }
    bool a_is_flat = a->face_count > 0;
    const convex *flat = a_is_flat ? a : b;
    const convex *round = a_is_flat ? b : a;
    if (flat->face_count > 0 && near.cores_touch) {
        uint32_t face = tr_face_separation(flat, round, FLT_MAX).index;
        return face_manifold(flat, face, round, a_is_flat, margin, result);
    }
    if (flat->face_count > 0 && round->vertex_count == 2) {
        vec3 outward = a_is_flat ? v_negate(near.normal) : near.normal;
        uint32_t face = face_toward(flat, outward);
        if (v_dot(flat->planes[face].normal, outward) > LYING_FLAT &&
            face_manifold(flat, face, round, a_is_flat, margin, result)) {
            return true;
        }
    }
    return single_point(v_step(near.point, near.normal, near.gap), near.normal, near.gap, result);
}

static bool collide_still(const convex *a, const convex *b, float margin, manifold *result)
{
    return a->face_count > 0 && b->face_count > 0 ? collide_polyhedra(a, b, margin, result)
                                                  : collide_rounded(a, b, margin, result);
}

static void move_back(const convex *shape, vec3 advance, convex *moved)
{
    mat3 unturned = m_diagonal(v_splat(1));
    tr_convex_transform(shape, &unturned, v_negate(advance), moved);
}

static void add_advance(manifold *result, vec3 advance)
{
    result->advance = advance;
    for (uint32_t i = 0; i < result->count; i++) {
        result->points[i].gap -= v_dot(advance, result->normal);
    }
}

// A fast pair is collided where a sweep says that it will meet. Widening the margin instead would
// have it strike things that it is going to pass.
bool tr_collide(const convex *a, const convex *b, vec3 motion, float margin, manifold *result)
{
    result->advance = VEC3_ZERO;
    float travel = v_length(motion);
    if (travel <= margin / 2) {
        return collide_still(a, b, margin + travel, result);
    }
    vec3 direction = v_scale(motion, 1 / travel);
    sweep_hit hit;
    if (!tr_sweep(convex_cloud(a), direction, travel, convex_cloud(b), &hit) || hit.distance == 0) {
        return collide_still(a, b, margin, result);
    }
    convex met;
    vec3 advance = v_scale(direction, hit.distance);
    move_back(b, advance, &met);
    if (!collide_still(a, &met, margin, result)) {
        single_point(v_sub(hit.point, advance), hit.normal, 0, result);
    }
    add_advance(result, advance);
    return true;
}

bool tr_collide_with_face(const convex *a, const convex *b, uint32_t face, vec3 advance,
                          float margin, manifold *result)
{
    convex met;
    move_back(b, advance, &met);
    bool touches = face_manifold(&met, face, a, false, margin, result);
    add_advance(result, advance);
    return touches;
}
