// The Gilbert-Johnson-Keerthi algorithm, in doubles: a level's triangle can be a million times
// larger than the gap that is asked for.
#include "geometry/distance.h"

enum {
    MAX_ROUNDS = 32
};

// Cores that are nearer than this (m) give no reliable direction.
static const double TOUCHING = 1e-6;

// A sweep stops within this distance of contact (m).
static const float SWEEP_TOLERANCE = 2e-5f;

// Corners of the difference a - b, with the weights that give its point nearest the origin.
typedef struct simplex {
    uint32_t count;
    dvec3 corners[4];
    uint32_t on_a[4], on_b[4];
    double weights[4];
} simplex;

static dvec3 nearest_point(const simplex *s)
{
    dvec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < s->count; i++) {
        sum = d_add(sum, d_scale(s->corners[i], s->weights[i]));
    }
    return sum;
}

static simplex without(const simplex *s, uint32_t dropped)
{
    simplex rest = *s;
    rest.count--;
    rest.corners[dropped] = s->corners[rest.count];
    rest.on_a[dropped] = s->on_a[rest.count];
    rest.on_b[dropped] = s->on_b[rest.count];
    return rest;
}

// The barycentric weights of the origin's projection, each times a total that is not negative.
static double project_origin(simplex *s)
{
    const dvec3 *c = s->corners;
    double *w = s->weights;
    if (s->count == 1) {
        w[0] = 1;
        return 1;
    }
    if (s->count == 2) {
        dvec3 along = d_sub(c[1], c[0]);
        w[0] = d_dot(c[1], along);
        w[1] = -d_dot(c[0], along);
        return w[0] + w[1];
    }
    if (s->count == 3) {
        dvec3 normal = d_cross(d_sub(c[1], c[0]), d_sub(c[2], c[0]));
        for (uint32_t i = 0; i < 3; i++) {
            w[i] = d_dot(normal, d_cross(c[(i + 1) % 3], c[(i + 2) % 3]));
        }
        return w[0] + w[1] + w[2];
    }
    w[0] = d_dot(c[1], d_cross(c[2], c[3]));
    w[1] = -d_dot(c[0], d_cross(c[2], c[3]));
    w[2] = d_dot(c[0], d_cross(c[1], c[3]));
    w[3] = -d_dot(c[0], d_cross(c[1], c[2]));
    double total = w[0] + w[1] + w[2] + w[3];
    for (uint32_t i = 0; i < 4 && total < 0; i++) {
        w[i] = -w[i];
    }
    return fabs(total);
}

// Shrinks a simplex to its feature nearest the origin. If the projection falls outside, that lies
// opposite a corner whose weight is negative.
static void reduce(simplex *s)
{
    double total = project_origin(s);
    const simplex whole = *s;
    double best = DBL_MAX;
    for (uint32_t i = 0; i < whole.count; i++) {
        if (whole.weights[i] <= 0 || total <= 0) {
            simplex side = without(&whole, i);
            reduce(&side);
            dvec3 point = nearest_point(&side);
            if (d_dot(point, point) < best) {
                best = d_dot(point, point);
                *s = side;
            }
        }
    }
    for (uint32_t i = 0; i < s->count && best == DBL_MAX; i++) {
        s->weights[i] /= total;
    }
}

static uint32_t support(cloud shape, dvec3 direction)
{
    uint32_t best = 0;
    double furthest = -DBL_MAX;
    for (uint32_t i = 0; i < shape.count; i++) {
        double along = d_dot(widen(shape.points[i]), direction);
        best = along > furthest ? i : best;
        furthest = maxd(along, furthest);
    }
    return best;
}

// False if the new corner would bring the simplex no nearer.
static bool extend(simplex *s, cloud a, dvec3 shift, cloud b, dvec3 nearest)
{
    uint32_t on_a = support(a, d_scale(nearest, -1));
    uint32_t on_b = support(b, nearest);
    for (uint32_t i = 0; i < s->count; i++) {
        if (s->on_a[i] == on_a && s->on_b[i] == on_b) {
            return false;
        }
    }
    dvec3 corner = d_sub(d_offset(shift, a.points[on_a]), widen(b.points[on_b]));
    if (s->count > 0 && d_dot(corner, nearest) >= d_dot(nearest, nearest) * (1 - 1e-9)) {
        return false;
    }
    s->corners[s->count] = corner;
    s->on_a[s->count] = on_a;
    s->on_b[s->count++] = on_b;
    return true;
}

static closest find_closest(cloud a, dvec3 shift, cloud b)
{
    simplex s = {0};
    dvec3 nearest = d_sub(d_offset(shift, a.points[0]), widen(b.points[0]));
    double distance = DBL_MAX;
    for (uint32_t round = 0; round < MAX_ROUNDS && distance > TOUCHING; round++) {
        simplex grown = s;
        if (!extend(&grown, a, shift, b, nearest)) {
            break;
        }
        reduce(&grown);
        dvec3 point = grown.count < 4 ? nearest_point(&grown) : (dvec3){0, 0, 0};
        if (!(d_length(point) < distance)) {
            break;
        }
        s = grown;
        nearest = point;
        distance = d_length(point);
    }
    dvec3 on_b = {0, 0, 0};
    for (uint32_t i = 0; i < s.count; i++) {
        on_b = d_add(on_b, d_scale(widen(b.points[s.on_b[i]]), s.weights[i]));
    }
    vec3 normal = d_direction(nearest, VEC3_UP);
    return (closest){distance <= TOUCHING, (float)mind(distance, 1e30) - a.radius - b.radius,
                     normal, v_step(narrow(on_b), normal, b.radius)};
}

closest tr_closest(cloud a, vec3 shift, cloud b)
{
    return find_closest(a, widen(shift), b);
}

// Conservative advancement: the plane between the closest points separates the two, so `a` can
// always move until it reaches that plane.
bool tr_sweep(cloud a, vec3 direction, float length, cloud b, sweep_hit *hit)
{
    double travelled = 0;
    vec3 normal = v_negate(direction);
    for (uint32_t round = 0; round < MAX_ROUNDS; round++) {
        closest near = find_closest(a, d_scale(widen(direction), travelled), b);
        normal = near.cores_touch ? normal : near.normal;
        if (near.gap <= SWEEP_TOLERANCE) {
            *hit = (sweep_hit){(float)travelled, normal, near.point};
            return true;
        }
        float closing = -v_dot(direction, normal);
        if (!(closing > 0)) {
            return false;
        }
        travelled += (double)(near.gap - SWEEP_TOLERANCE / 2) / (double)closing;
        if (travelled > (double)length) {
            return false;
        }
    }
    return false;
}

bool tr_convex_cast_ray(const convex *shape, vec3 origin, vec3 direction, float length,
                        sweep_hit *hit)
{
    if (shape->face_count == 0) {
        return tr_sweep((cloud){&origin, 1, 0}, direction, length, convex_cloud(shape), hit);
    }
    float enter = 0;
    float leave = length;
    vec3 normal = v_negate(direction);
    for (uint32_t i = 0; i < shape->face_count && enter <= leave; i++) {
        float height = plane_distance(shape->planes[i], origin);
        float closing = -v_dot(shape->planes[i].normal, direction);
        if (closing > 0 && height > enter * closing) {
            enter = height / closing;
            normal = shape->planes[i].normal;
        } else if (closing < 0) {
            leave = minf(height / closing, leave);
        } else if (closing == 0 && height > 0) {
            return false;
        }
    }
    *hit = (sweep_hit){enter, normal, v_step(origin, direction, enter)};
    return enter <= leave;
}
