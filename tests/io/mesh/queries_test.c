// Rays, sphere casts and overlaps on the public levels, against Embree.
#include "files.h"
#include "peer.h"

#include <float.h>
#include <math.h>

enum {
    BATCH = 1000,
    RAYS_PER_LEVEL = 200000,
    SPHERES_PER_LEVEL = 4000
};

static const tread_quat UPRIGHT = {0, 0, 0, 1};

// Origins are whole floats, so that both libraries get the same ray. A third start anywhere, a
// third near a surface, and a third look at a surface from up to 30 m, some of those straight down.
static tread_ray random_ray(const level *pair, int number)
{
    vector direction = number % 9 == 2 ? (vector){0, -1, 0} : random_direction();
    vector origin = random_surface_point(pair);
    if (number % 3 == 0) {
        origin.x = random_between(pair->bounds.min.x - 5, pair->bounds.max.x + 5);
        origin.y = random_between(pair->bounds.min.y - 5, pair->bounds.max.y + 5);
        origin.z = random_between(pair->bounds.min.z - 5, pair->bounds.max.z + 5);
    } else if (number % 3 == 1) {
        origin = add_scaled(origin, random_direction(), random_between(0.1, 3));
    } else {
        origin = add_scaled(origin, direction, -random_between(0.1, 30));
    }
    float reach = number % 2 == 0 ? 3000 : (float)random_between(1, 50);
    return (tread_ray){widen(narrow(origin)), narrow(direction), reach};
}

// How far sideways floats can misplace a ray: a few roundings of the largest number involved.
static double rounding_near(const tread_ray *ray, triangle shape)
{
    double largest = length(ray->origin);
    for (int i = 0; i < 3; i++) {
        largest = fmax(largest, length(subtract(shape.corners[i], ray->origin)));
    }
    return 2 * FLT_EPSILON * largest;
}

// An answer is right to within rounding if its point lies on its triangle, and the ray passes
// cleanly through no triangle before it: away from the edges, and from one side to the other.
static bool is_right_to_rounding(const level *pair, const tread_ray *ray, const tread_hit *hit)
{
    vector direction = unit(widen(ray->direction));
    double reached = hit->entity != 0 ? hit->distance : ray->length;
    if (hit->entity != 0) {
        triangle found = triangle_of(&pair->mesh, hit->triangle);
        vector point = add_scaled(ray->origin, direction, reached);
        if (distance_to_triangle(point, found) > rounding_near(ray, found)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < pair->mesh.triangle_count; i++) {
        triangle shape = triangle_of(&pair->mesh, i);
        double distance = ray_to_triangle(ray->origin, direction, shape);
        if (distance >= reached) {
            continue;
        }
        double slope = fabs(dot(direction, unit(area_normal(shape))));
        double margin = distance_to_edges(add_scaled(ray->origin, direction, distance), shape);
        if (slope * fmin(margin, fmin(distance, reached - distance)) > rounding_near(ray, shape)) {
            return false;
        }
    }
    return true;
}

static double brute_force(const level *pair, const tread_ray *ray)
{
    vector direction = unit(widen(ray->direction));
    double nearest = INFINITY;
    for (uint32_t i = 0; i < pair->mesh.triangle_count; i++) {
        nearest =
            fmin(nearest, ray_to_triangle(ray->origin, direction, triangle_of(&pair->mesh, i)));
    }
    return nearest <= ray->length ? nearest : INFINITY;
}

// Both miss, or the hits are within 0.1 mm and 10 parts in a million.
static bool agree(double a, double b)
{
    return a == b || fabs(a - b) <= 1e-4 + 1e-5 * fmin(a, b);
}

typedef struct tally {
    int hits;
    int disputes, hit_or_miss; // with Embree; the second are among the first
    int straight_down;         // disputes too
    int tread_exact, embree_exact, tread_wrong;
} tally;

static void judge_ray(const level *pair, const tread_ray *ray, const tread_hit *hit, tally *count)
{
    double ours = hit->entity != 0 ? hit->distance : INFINITY;
    double theirs = embree_ray(pair, ray);
    count->hits += hit->entity != 0;
    if (agree(ours, theirs)) {
        return;
    }
    double exact = brute_force(pair, ray);
    count->disputes++;
    count->straight_down += ray->direction.x == 0 && ray->direction.z == 0;
    count->hit_or_miss += isfinite(ours) != isfinite(theirs);
    count->tread_exact += agree(ours, exact);
    count->embree_exact += agree(theirs, exact);
    if (!agree(ours, exact) && !is_right_to_rounding(pair, ray, hit)) {
        count->tread_wrong++;
        print_error(
            "from (%.9g, %.9g, %.9g) along (%.9g, %.9g, %.9g): %.9g, Embree %.9g, exact %.9g\n",
            ray->origin.x, ray->origin.y, ray->origin.z, ray->direction.x, ray->direction.y,
            ray->direction.z, ours, theirs, exact);
    }
}

TEST(a_million_rays_agree_with_embree)
{
    static tread_ray rays[BATCH];
    static tread_hit hits[BATCH];
    int wrong = 0;
    for (int index = 0; index < LEVEL_COUNT; index++) {
        level pair = open_level(index);
        tally count = {0};
        for (int first = 0; first < RAYS_PER_LEVEL; first += BATCH) {
            for (int i = 0; i < BATCH; i++) {
                rays[i] = random_ray(&pair, first + i);
            }
            assert_ok(tread_cast_rays(pair.world, rays, BATCH, NULL, hits, &error));
            for (int i = 0; i < BATCH; i++) {
                judge_ray(&pair, &rays[i], &hits[i], &count);
            }
        }
        print_message("%s: %d hits; %d disputes, %d of hit or miss, %d straight down; doubles side "
                      "with Tread in %d "
                      "and Embree in %d\n",
                      pair.name, count.hits, count.disputes, count.hit_or_miss, count.straight_down,
                      count.tread_exact, count.embree_exact);
        close_level(&pair);
        wrong += count.tread_wrong;
        assert_between(count.hits, 0.2 * RAYS_PER_LEVEL, 0.9 * RAYS_PER_LEVEL);
        // A ray straight down at a point of a wall runs in the wall's plane, where a tie is usual.
        assert_between(count.disputes - count.straight_down, 0, 0.001 * RAYS_PER_LEVEL);
    }
    assert_int_equal(wrong, 0);
}

// The depth (m) to which a character may be inside geometry.
static const double SHAPE_TOLERANCE = 1e-3;

// A sphere can safely move as far as its clearance, so these steps cannot jump a contact. Skimming
// a surface takes the least step, in which a sphere sinks by no more than step² / (8 radius).
static void assert_path_is_clear(const level *pair, const tread_ray *ray, double radius, double end)
{
    vector direction = unit(widen(ray->direction));
    for (double travelled = 0; travelled < end;) {
        double gap = embree_clearance(pair, add_scaled(ray->origin, direction, travelled)) - radius;
        assert_between(gap, -SHAPE_TOLERANCE, INFINITY);
        travelled += fmax(gap, 0.005);
    }
}

static void check_contact(const level *pair, const tread_ray *ray, double radius,
                          const tread_hit *hit)
{
    vector centre = add_scaled(ray->origin, unit(widen(ray->direction)), hit->distance);
    triangle found = triangle_of(&pair->mesh, hit->triangle);
    assert_near(length(widen(hit->normal)), 1, 1e-5);
    if (hit->distance == 0) {
        assert_between(distance_to_triangle(centre, found), 0, radius + SHAPE_TOLERANCE);
        return;
    }
    assert_near(embree_clearance(pair, centre), radius, SHAPE_TOLERANCE);
    assert_near(distance_to_triangle(centre, found), radius, SHAPE_TOLERANCE);
    assert_near(distance_to_triangle(hit->point, found), 0, SHAPE_TOLERANCE);
    assert_near(dot(subtract(centre, hit->point), widen(hit->normal)), radius, SHAPE_TOLERANCE);
}

TEST(spheres_stop_at_their_first_contact)
{
    for (int index = 0; index < LEVEL_COUNT; index++) {
        level pair = open_level(index);
        int contacts = 0;
        for (int i = 0; i < SPHERES_PER_LEVEL; i++) {
            tread_ray ray = random_ray(&pair, i);
            ray.length = fminf(ray.length, 50);
            tread_shape ball = tread_shape_sphere((float)random_between(0.05, 1));
            tread_hit hit;
            assert_ok(tread_cast_shape(pair.world, &ball, UPRIGHT, &ray, NULL, &hit, &error));
            assert_path_is_clear(&pair, &ray, ball.radius,
                                 hit.entity != 0 ? hit.distance : ray.length);
            if (hit.entity != 0) {
                check_contact(&pair, &ray, ball.radius, &hit);
                contacts += hit.distance > 0;
            }
        }
        close_level(&pair);
        assert_between(contacts, 0.2 * SPHERES_PER_LEVEL, 0.9 * SPHERES_PER_LEVEL);
    }
}

static size_t count_overlaps(const level *pair, vector centre, double radius)
{
    tread_shape ball = tread_shape_sphere((float)radius);
    tread_id id = 0;
    size_t count = 0;
    assert_ok(tread_overlap_shape(pair->world, &ball, (tread_pose){centre, UPRIGHT}, NULL, &id, 1,
                                  &count, &error));
    return count;
}

TEST(spheres_overlap_from_the_nearest_point_on)
{
    for (int index = 0; index < LEVEL_COUNT; index++) {
        level pair = open_level(index);
        for (int i = 0; i < SPHERES_PER_LEVEL; i++) {
            vector centre =
                add_scaled(random_surface_point(&pair), random_direction(), random_between(0, 3));
            double clearance = embree_clearance(&pair, centre);
            assert_int_equal(count_overlaps(&pair, centre, clearance + SHAPE_TOLERANCE), 1);
            if (clearance > 0.01) {
                assert_int_equal(count_overlaps(&pair, centre, clearance - SHAPE_TOLERANCE), 0);
            }
        }
        close_level(&pair);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_million_rays_agree_with_embree),
        cmocka_unit_test(spheres_stop_at_their_first_contact),
        cmocka_unit_test(spheres_overlap_from_the_nearest_point_on),
    };
    return have_samples() ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
