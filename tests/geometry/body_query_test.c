// Queries on bodies of every shape, against closed forms.
#include "geometry/reference.h"

static tread_shape any_hull(chance *dice, uint32_t style)
{
    tread_shape hull = tread_shape_sphere(0);
    hull.type = TREAD_SHAPE_HULL;
    hull.point_count = 4 + any_below(dice, TREAD_MAX_HULL_POINTS - 3);
    // A lattice has many points in one place, line or plane; noise puts them nearly so.
    double noise = style == 3 ? pow(10, any_between(dice, -8, -2)) : 0;
    tread_quat turn = style >= 2 ? any_rotation(dice) : NO_TURN;
    for (uint32_t i = 0; i < hull.point_count; i++) {
        tread_vec3 p = style == 4 ? any_direction(dice) : any_vector(dice, 1.49);
        tread_vec3 off = any_vector(dice, noise);
        if (style >= 1 && style <= 3) {
            p = (tread_vec3){roundf(p.x) + off.x, roundf(p.y) + off.y, roundf(p.z) + off.z};
        }
        hull.points[i] = tread_rotate(turn, p);
    }
    return hull;
}

static tread_shape any_shape(chance *dice, uint32_t type)
{
    float size = any_between(dice, 0.1, 1);
    tread_shape shape = type == TREAD_SHAPE_BOX       ? tread_shape_box((tread_vec3){size, 2, 0.7f})
                        : type == TREAD_SHAPE_SPHERE  ? tread_shape_sphere(size)
                        : type == TREAD_SHAPE_CAPSULE ? tread_shape_capsule(size, 2.5f)
                                                      : any_hull(dice, 4);
    tread_vec3 angles = any_vector(dice, 3);
    shape.heading = angles.x;
    shape.pitch = angles.y;
    shape.roll = angles.z;
    shape.offset = any_vector(dice, 1);
    return shape;
}

// How far a shape that is turned by `rotation` reaches along a direction: its support function.
static double reach_along(const tread_shape *shape, tread_quat rotation, tread_vec3 direction)
{
    tread_quat own =
        tread_quat_from_angles((tread_angles){shape->heading, shape->pitch, shape->roll});
    tread_vec3 outer =
        tread_rotate((tread_quat){rotation.x, rotation.y, rotation.z, -rotation.w}, direction);
    tread_vec3 way = tread_rotate((tread_quat){own.x, own.y, own.z, -own.w}, outer);
    double reach = shape->type == TREAD_SHAPE_HULL ? -INFINITY : shape->radius;
    if (shape->type == TREAD_SHAPE_BOX) {
        reach = dot((tread_vec3){fabsf(way.x), fabsf(way.y), fabsf(way.z)}, shape->extent) / 2;
    } else if (shape->type == TREAD_SHAPE_CAPSULE) {
        reach += fabsf(way.y) * (shape->height / 2 - shape->radius);
    }
    for (uint32_t i = 0; i < shape->point_count; i++) {
        reach = fmax(reach, dot(shape->points[i], way));
    }
    return reach + dot(shape->offset, outer);
}

static double height_along(point place, point from, tread_vec3 direction)
{
    point way = moved(place, from, -1);
    return way.x * direction.x + way.y * direction.y + way.z * direction.z;
}

static point center_for(int index)
{
    return index % 2 ? (point){0, 0, 0} : (point){-1e6 + 0.03, 0.01, 1e6 + 0.02};
}

// Two convex shapes first touch exactly when a plane through their common point supports both.
TEST(casts_stop_on_a_plane_that_supports_both_shapes)
{
    chance dice = {1};
    for (int i = 0; i < 640; i++) {
        tread_world *world = new_world(NULL);
        tread_shape target = any_shape(&dice, i / 2 % 4);
        tread_shape swept = any_shape(&dice, i / 8 % 4);
        swept.offset = NO_VECTOR;
        swept.points[0] = NO_VECTOR;
        tread_pose pose = {center_for(i), any_rotation(&dice)};
        tread_id body = spawn_shape(world, target, pose);
        tread_vec3 way = any_direction(&dice);
        tread_ray ray = {moved(state_of(world, body).center_of_mass, widened(way), -9), way, 20};

        tread_hit hit = cast_ray(world, ray);
        assert_true(hit.entity == body && hit.triangle == TREAD_NO_TRIANGLE);
        assert_near(height_along(hit.point, pose.position, hit.normal),
                    reach_along(&target, pose.rotation, hit.normal), 1e-4);
        assert_true(dot(hit.normal, way) < 0);

        tread_quat turn = any_rotation(&dice);
        hit = cast_shape(world, swept, turn, ray);
        assert_int_equal(hit.entity, body);
        tread_vec3 back = {-hit.normal.x, -hit.normal.y, -hit.normal.z};
        point stop = moved(ray.origin, widened(way), hit.distance);
        assert_near(height_along(hit.point, pose.position, hit.normal),
                    reach_along(&target, pose.rotation, hit.normal), 1e-4);
        assert_near(height_along(hit.point, stop, back), reach_along(&swept, turn, back), 1e-4);
        assert_int_equal(
            count_overlaps(world, swept, (tread_pose){moved(stop, widened(back), -0.001), turn}),
            0);
        assert_int_equal(
            count_overlaps(world, swept, (tread_pose){moved(stop, widened(way), 0.005), turn}), 1);
        tread_world_destroy(world);
    }
}

TEST(shapes_land_on_a_turned_floor_at_their_lowest_point)
{
    chance dice = {2};
    for (int i = 0; i < 200; i++) {
        tread_world *world = new_world(NULL);
        tread_placement_def def = placement_at(0, 0, 0);
        def.position = center_for(i);
        def.rotation = any_rotation(&dice);
        place_piece(world, new_primitive(TREAD_PRIMITIVE_HILLS, (tread_vec3){40, 0, 40}), def);
        tread_vec3 down = tread_rotate(def.rotation, (tread_vec3){0, i / 8 % 2 ? 1 : -1, 0});
        tread_shape shape = any_shape(&dice, i / 2 % 4);
        tread_quat turn = any_rotation(&dice);
        tread_hit hit = cast_shape(world, shape, turn,
                                   (tread_ray){moved(def.position, widened(down), -9), down, 20});
        assert_near(hit.distance, 9 - reach_along(&shape, turn, down), 1e-4);
        assert_near(dot(hit.normal, down), -1, 1e-4);
        tread_world_destroy(world);
    }
}

TEST(rays_graze_a_sphere_where_the_closed_form_says)
{
    tread_world *world = new_world(NULL);
    tread_id ball = spawn_shape(world, tread_shape_sphere(1), (tread_pose){center_for(0), NO_TURN});
    for (int i = 0; i < 2000; i++) {
        double aside = 0.0005 + i * 0.001;
        tread_hit hit = cast_ray(
            world, (tread_ray){moved(center_for(0), (point){aside, 0, 50}, 1), {0, 0, -7}, 99});
        assert_int_equal(hit.entity, aside < 1 ? ball : 0);
        double depth = sqrt(fmax(1 - aside * aside, 0));
        assert_near((hit.distance - (50 - depth)) * depth, 0, 5e-5);
    }
    tread_hit inside = cast_ray(world, (tread_ray){center_for(0), {1, 0, 0}, 5});
    assert_true(inside.entity == ball && inside.distance == 0 && inside.normal.x == -1);
    tread_world_destroy(world);
}

TEST(a_small_body_is_found_from_far_away)
{
    chance dice = {5};
    for (int i = 0; i < 200; i++) {
        tread_world *world = new_world(NULL);
        tread_shape shape =
            i % 2 ? tread_shape_sphere(0.02f) : tread_shape_box((tread_vec3){0.04f, 0.04f, 0.04f});
        tread_id body = spawn_shape(world, shape, (tread_pose){{0, 0, 0}, NO_TURN});
        tread_ray ray = {{any_between(&dice, 1e3, 9e6) + 0.37, 0.01, 0}, {-1, 0, 0}, 1e7f};
        assert_int_equal(cast_ray(world, ray).entity, body);
        assert_int_equal(cast_shape(world, shape, NO_TURN, ray).entity, body);
        tread_world_destroy(world);
    }
}

// The volume of the largest tetrahedron among a hull's points.
static double bulk_of(const tread_shape *hull)
{
    double best = 0;
    uint32_t n = hull->point_count;
    for (uint32_t i = 0; i < n * n * n; i++) {
        point base = widened(hull->points[0]);
        point a = moved(widened(hull->points[i % n]), base, -1);
        point b = moved(widened(hull->points[i / n % n]), base, -1);
        point c = moved(widened(hull->points[i / n / n]), base, -1);
        best = fmax(best, a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
                              a.z * (b.x * c.y - b.y * c.x));
    }
    return best / 6;
}

TEST(hulls_wrap_their_points_or_are_refused_as_flat)
{
    chance dice = {3};
    int refused = 0;
    for (uint32_t i = 0; i < 2000; i++) {
        tread_prop_tuning tuning = prop_preset("crate");
        tread_shape *hull = &tuning.parts[0];
        *hull = any_hull(&dice, i % 5);
        if (tread_tuning_check(TREAD_KIND_PROP, &tuning, &error) != TREAD_OK) {
            assert_string_equal(error.field, "parts[0].points");
            assert_between(bulk_of(hull), 0, 0.02);
            refused++;
            continue;
        }
        tread_world *world = new_world(NULL);
        point center = state_of(world, spawn_shape(world, *hull, (tread_pose){.rotation = NO_TURN}))
                           .center_of_mass;
        for (int j = 0; j < 20; j++) {
            tread_vec3 way = any_direction(&dice);
            tread_hit hit = cast_ray(world, (tread_ray){moved(center, widened(way), -9), way, 9});
            assert_int_not_equal(hit.entity, 0);
            // Points within a millimetre of a face may count as in it.
            assert_near(height_along(hit.point, (point){0, 0, 0}, hit.normal),
                        reach_along(hull, NO_TURN, hit.normal), 0.001);
        }
        tread_world_destroy(world);
    }
    assert_between(refused, 1, 200);
}

TEST(filters_choose_by_layer_id_and_trigger)
{
    tread_world *world = new_world(NULL);
    tread_placement_def zone = placement_at(0, 6, 0);
    zone.trigger = true;
    tread_id floor = place_box(world, (tread_vec3){9, 1, 9}, placement_at(0, 0, 0));
    tread_id crate = spawn_prop(world, "crate", entity_at(0, 2, 0));
    tread_id trigger = place_box(world, (tread_vec3){1, 1, 1}, zone);
    const tread_filter filters[] = {{sizeof(tread_filter), TREAD_ALL_LAYERS, .triggers = true},
                                    {sizeof(tread_filter), .mask = TREAD_ALL_LAYERS},
                                    {sizeof(tread_filter), .mask = TREAD_LAYER_LEVEL},
                                    {sizeof(tread_filter), TREAD_ALL_LAYERS, .ignore = crate},
                                    {sizeof(tread_filter), 4, .triggers = true}};
    const tread_id nearest[] = {trigger, crate, floor, floor, 0};
    const size_t counts[] = {3, 2, 1, 1, 0};
    tread_ray ray = {{0, 9, 0}, {0, -1, 0}, 20};
    tread_shape pole = tread_shape_capsule(0.1f, 14);
    for (int i = 0; i < 5; i++) {
        tread_hit hit;
        assert_ok(tread_cast_ray(world, &ray, &filters[i], &hit, &error));
        assert_int_equal(hit.entity, nearest[i]);
        assert_ok(
            tread_cast_shape(world, &pole, turned(0, 90, 0), &ray, &filters[i], &hit, &error));
        assert_int_equal(hit.entity, nearest[i]);
        tread_id ids[3] = {0};
        size_t count = 0;
        assert_ok(tread_overlap_shape(world, &pole, (tread_pose){.rotation = NO_TURN}, &filters[i],
                                      ids, 2, &count, &error));
        assert_int_equal(count, counts[i]);
        assert_true(ids[0] == (count > 0 ? floor : 0) && ids[1] == (count > 1 ? crate : 0) &&
                    ids[2] == 0);
    }
    tread_world_destroy(world);
}

TEST(queries_follow_a_crowd_that_changes)
{
    enum {
        BALLS = 300
    };
    chance dice = {4};
    tread_world *world = new_world(NULL);
    tread_id tuning = state_of(world, spawn_shape(world, tread_shape_sphere(1),
                                                  (tread_pose){{0, 99, 0}, NO_TURN}))
                          .tuning;
    tread_id ids[BALLS] = {0};
    for (int round = 0; round < 4000; round++) {
        tread_id *id = &ids[any_below(&dice, BALLS)];
        tread_pose pose = {widened(any_vector(&dice, 20)), NO_TURN};
        if (*id == 0) {
            *id =
                spawn(world, tuning, entity_at(pose.position.x, pose.position.y, pose.position.z));
        } else if (round % 3 == 0) {
            assert_ok(tread_entity_remove(world, *id, &error));
            *id = 0;
        } else {
            assert_ok(tread_entity_set_pose(world, *id, pose, &error));
            assert_ok(tread_entity_set_enabled(world, *id, round % 7 != 0, &error));
        }
        size_t expected = 0;
        for (int i = 0; i < BALLS && round % 10 == 0; i++) {
            tread_entity_state ball =
                ids[i] != 0 ? state_of(world, ids[i]) : (tread_entity_state){0};
            expected += ball.enabled && distance(ball.position, pose.position) <= 9;
        }
        assert_true(round % 10 != 0 ||
                    count_overlaps(world, tread_shape_sphere(8), pose) == expected);
    }
    tread_world_destroy(world);
}

// In bulk, rays take turns in a mesh, and come back in any order.
TEST(rays_in_bulk_find_what_they_find_one_by_one)
{
    enum {
        RAYS = 999
    };
    tread_world *world = new_floor_world(NULL);
    place_piece(world, new_primitive(TREAD_PRIMITIVE_HILLS, (tread_vec3){40, 3, 40}),
                placement_at(0, 0, 0));
    for (int i = 0; i < 12; i++) {
        tread_placement_def def = placement_at(3 * i - 18, 3, 7 * (i % 3) - 7);
        def.rotation = turned(20 * i, 10 * (i % 2), 0);
        place_box(world, (tread_vec3){2, 3, 4}, def);
        spawn_prop(world, "crate", entity_at(18 - 3 * i, 6, 2 * i - 12));
    }
    static tread_ray rays[RAYS];
    static tread_hit hits[RAYS];
    for (int i = 0; i < RAYS; i++) {
        rays[i] = (tread_ray){{20 * sin(i), 8, 15 * cos(3 * i)},
                              {(float)sin(7 * i), -0.5f, (float)cos(11 * i)},
                              (float)(i % 30)};
    }
    assert_ok(tread_cast_rays(world, rays, RAYS, NULL, hits, &error));
    int found = 0;
    for (int i = 0; i < RAYS; i++) {
        tread_hit alone;
        assert_ok(tread_cast_ray(world, &rays[i], NULL, &alone, &error));
        assert_int_equal(hits[i].entity, alone.entity);
        assert_int_equal(hits[i].triangle, alone.triangle);
        assert_near(hits[i].distance, alone.distance, 0);
        assert_near(dot(hits[i].normal, alone.normal), dot(alone.normal, alone.normal), 0);
        found += alone.entity != 0;
    }
    assert_in_range(found, RAYS / 4, RAYS - 30);
    tread_world_destroy(world);
}

TEST(bad_queries_are_refused)
{
    tread_world *world = new_floor_world(NULL);
    tread_shape shape = tread_shape_capsule(1, 1);
    const tread_ray rays[] = {{{0, 1, 0}, {0, 1, 0}, 1},  {{NAN, 0, 0}, {0, 1, 0}, 1},
                              {{0, 0, 0}, {0, 0, 0}, 1},  {{0, 0, 0}, {INFINITY, 0, 0}, 1},
                              {{0, 0, 0}, {0, 1, 0}, -1}, {{0, 0, 0}, {0, 1, 0}, NAN}};
    const char *fields[] = {"",           "ray.origin", "ray.direction", "ray.direction",
                            "ray.length", "ray.length"};
    tread_hit hits[2];
    for (int i = 1; i < 6; i++) {
        assert_fails(tread_cast_ray(world, &rays[i], NULL, hits, &error), TREAD_INVALID, fields[i]);
        assert_fails(tread_cast_shape(world, &shape, NO_TURN, &rays[i], NULL, hits, &error),
                     TREAD_INVALID, fields[i]);
    }
    assert_fails(tread_cast_rays(world, rays, 2, NULL, hits, &error), TREAD_INVALID,
                 "rays[1].origin");
    assert_fails(tread_cast_shape(world, &shape, NO_TURN, rays, NULL, hits, &error), TREAD_INVALID,
                 "shape.height");
    assert_fails(tread_cast_shape(world, &shape, (tread_quat){0}, rays, NULL, hits, &error),
                 TREAD_INVALID, "rotation");
    tread_world_destroy(world);
}

TEST(a_direction_may_have_any_length_but_zero)
{
    tread_world *world = new_floor_world(NULL);
    const float lengths[] = {1e-44f, 1e-20f, 1e20f, 3e38f};
    for (int i = 0; i < 4; i++) {
        tread_ray ray = {{0, 2, 0}, {lengths[i], -lengths[i], 0}, 9};
        assert_near(cast_ray(world, ray).distance, sqrt(8), 1e-4);
    }
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_stop_on_a_plane_that_supports_both_shapes),
        cmocka_unit_test(shapes_land_on_a_turned_floor_at_their_lowest_point),
        cmocka_unit_test(rays_graze_a_sphere_where_the_closed_form_says),
        cmocka_unit_test(a_small_body_is_found_from_far_away),
        cmocka_unit_test(hulls_wrap_their_points_or_are_refused_as_flat),
        cmocka_unit_test(filters_choose_by_layer_id_and_trigger),
        cmocka_unit_test(queries_follow_a_crowd_that_changes),
        cmocka_unit_test(rays_in_bulk_find_what_they_find_one_by_one),
        cmocka_unit_test(bad_queries_are_refused),
        cmocka_unit_test(a_direction_may_have_any_length_but_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
