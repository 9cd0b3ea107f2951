// What finds humans: rays, shapes, triggers and moving bodies.
#include "grounds.h"

enum {
    CROWD = 600
};

// They have walked every way from a grid, so that they are filed far from where they began.
static tread_world *new_crowd_world(tread_id *ids)
{
    tread_world *world = new_floor_world(NULL);
    tread_id tuning = add_human_tuning(world, adult());
    for (int i = 0; i < CROWD; i++) {
        ids[i] = spawn(world, tuning, entity_at(i % 25 * 3 - 36, 0, i % 24 * 3 - 36));
        stroll(world, ids[i], .speed = (float)(i % 4), .heading = (float)i);
    }
    run_ticks(world, 433);
    return world;
}

// A level ray meets an upright capsule's side as a line meets a circle.
static double distance_to_circle(tread_ray ray, tread_position center, double radius)
{
    double x = center.x - ray.origin.x, z = center.z - ray.origin.z;
    double ahead = x * ray.direction.x + z * ray.direction.z;
    double aside = x * ray.direction.z - z * ray.direction.x;
    return fabs(aside) < radius && ahead > 0 ? ahead - sqrt(radius * radius - aside * aside)
                                             : INFINITY;
}

TEST(rays_and_shapes_find_the_nearest_of_a_crowd)
{
    tread_id ids[CROWD];
    tread_world *world = new_crowd_world(ids);
    tread_shape ball = tread_shape_sphere(0.3f);
    int hits = 0;
    for (int i = 0; i < 400; i++) {
        double angle = i * 2.4, far = i % 3 == 0 ? 3000 : 100;
        tread_ray ray = {{-far * sin(angle) + i % 40, 1, -far * cos(angle)},
                         {(float)sin(angle), 0, (float)cos(angle)},
                         (float)(2 * far)};
        double nearest = INFINITY;
        tread_id expected = 0;
        for (int j = 0; j < CROWD; j++) {
            double own =
                distance_to_circle(ray, human_of(world, ids[j]).position, i % 2 ? 0.55 : 0.25);
            expected = own < nearest ? ids[j] : expected;
            nearest = fmin(own, nearest);
        }
        tread_hit hit;
        assert_ok(i % 2 ? tread_cast_shape(world, &ball, NO_TURN, &ray, NULL, &hit, &error)
                        : tread_cast_ray(world, &ray, NULL, &hit, &error));
        assert_int_equal(hit.entity, expected);
        assert_near(hit.distance, expected != 0 ? nearest : 0, 5e-3);
        hits += expected != 0;
    }
    assert_true(hits > 300);
    tread_world_destroy(world);
}

TEST(an_overlap_lists_the_first_in_order_and_counts_all)
{
    tread_id ids[CROWD], expected[CROWD], found[CROWD];
    tread_world *world = new_crowd_world(ids);
    size_t inside = 0, count = 0;
    for (int i = 0; i < CROWD; i++) {
        tread_position place = human_of(world, ids[i]).position;
        if (hypot(fmax(fabs(place.x) - 20, 0), fmax(fabs(place.z) - 15, 0)) <= 0.25) {
            expected[inside++] = ids[i];
        }
    }
    tread_shape box = tread_shape_box((tread_vec3){40, 1, 30});
    for (size_t capacity = 1; capacity < CROWD; capacity *= 3) {
        assert_ok(tread_overlap_shape(world, &box, (tread_pose){{0, 1, 0}, NO_TURN}, NULL, found,
                                      capacity, &count, &error));
        assert_int_equal(count, inside);
        assert_memory_equal(found, expected,
                            sizeof found[0] * (capacity < count ? capacity : count));
    }
    assert_true(inside > 50);
    tread_world_destroy(world);
}

TEST(filters_and_switches_hide_a_human)
{
    tread_world *world = new_floor_world(NULL);
    tread_id id = spawn_human(world, entity_at(0, 0, -5));
    tread_ray ray = {{0, 1, 0}, {0, 0, -1}, 10};
    const tread_filter blind[] = {{sizeof blind[0], TREAD_ALL_LAYERS, .humans = false},
                                  {sizeof blind[0], TREAD_LAYER_LEVEL, .humans = true},
                                  {sizeof blind[0], TREAD_ALL_LAYERS, id, .humans = true}};
    tread_hit hit;
    for (int i = 0; i < 3; i++) {
        assert_ok(tread_cast_ray(world, &ray, &blind[i], &hit, &error));
        assert_int_equal(hit.entity, 0);
    }
    for (int enabled = 0; enabled < 2; enabled++) {
        assert_ok(tread_entity_set_enabled(world, id, enabled, &error));
        assert_ok(tread_cast_ray(world, &ray, NULL, &hit, &error));
        assert_int_equal(hit.entity, enabled ? id : 0);
    }
    assert_near(hit.normal.z, 1, 1e-4);
    tread_world_destroy(world);
}

TEST(a_trigger_tells_of_its_entering_and_leaving)
{
    tread_world *world = new_floor_world(NULL);
    tread_placement_def def = placement_at(0, 1, -10);
    def.trigger = true;
    tread_id gate = place_box(world, (tread_vec3){4, 2, 2}, def);
    spawn_prop(world, "crate", entity_at(1.4, 0, -10));
    tread_id id = spawn_human(world, entity_at(0, 0, 0));
    spawn_prop(world, "crate", entity_at(-1.4, 0, -10));
    stroll(world, id, .speed = 1.3f);
    run_ticks(world, 1);
    uint64_t ticks[2] = {0};
    for (int i = 0; i < 600; i++) {
        run_ticks(world, 1);
        for (int leaves = 0; leaves < 2; leaves++) {
            tread_event event;
            if (count_events(world, leaves ? TREAD_EVENT_LEFT : TREAD_EVENT_ENTERED, &event) > 0) {
                assert_true(event.entity == id && event.other == gate && ticks[leaves] == 0);
                ticks[leaves] = event.tick;
            }
        }
    }
    assert_int_equal(ticks[0], ceil(8.75 / 1.3 * 60));
    assert_int_equal(ticks[1], ceil(11.25 / 1.3 * 60));
    tread_world_destroy(world);
}

TEST(a_vehicle_strikes_once_at_any_speed_and_misses_one_beside_the_road)
{
    for (int speed = 5; speed < 400; speed *= 4) {
        tread_world *world = new_floor_world(NULL);
        tread_vehicle_tuning sedan = vehicle_preset("sedan");
        tread_entity_def def = entity_at(0, 0, 0);
        def.velocity.z = (float)-speed;
        tread_id car = spawn_vehicle(world, &sedan, def);
        tread_id victim = spawn_human(world, entity_at(0.3, 0, -6));
        spawn_human(world, entity_at(1.6, 0, -6));
        size_t strikes = 0;
        for (int i = 0; i < 180; i++) {
            run_ticks(world, 1);
            tread_event event;
            if (count_events(world, TREAD_EVENT_HIT, &event) > 0) {
                strikes += count_events(world, TREAD_EVENT_HIT, NULL);
                assert_true(event.entity == car && event.other == victim);
                assert_near(event.speed, speed_of(world, car), 0.03 * speed);
                assert_near(event.point.z, -5.75, 0.02);
            }
        }
        assert_int_equal(strikes, 1);
        tread_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_and_shapes_find_the_nearest_of_a_crowd),
        cmocka_unit_test(an_overlap_lists_the_first_in_order_and_counts_all),
        cmocka_unit_test(filters_and_switches_hide_a_human),
        cmocka_unit_test(a_trigger_tells_of_its_entering_and_leaving),
        cmocka_unit_test(a_vehicle_strikes_once_at_any_speed_and_misses_one_beside_the_road),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
