// Bodies that someone else owns.
#include "support/scene.h"

static tread_id spawn_proxy(tread_world *world, float mass, tread_entity_def def)
{
    def.proxy = true;
    def.proxy_mass = mass;
    return spawn_prop(world, "crate", def);
}

// Runs the world, and sums the impulses that a proxy is said to receive.
static tread_vec3 run_and_sum_pushes(tread_world *world, tread_id proxy, int ticks)
{
    tread_vec3 sum = NO_VECTOR;
    for (int tick = 0; tick < ticks; tick++) {
        run_ticks(world, 1);
        size_t count = 0;
        const tread_event *events = tread_world_events(world, &count);
        for (const tread_event *each = events; each < events + count; each++) {
            if (each->type == TREAD_EVENT_PUSHED && each->entity == proxy) {
                sum = (tread_vec3){sum.x + each->impulse.x, sum.y + each->impulse.y,
                                   sum.z + each->impulse.z};
            }
        }
    }
    return sum;
}

TEST(a_proxy_coasts_through_gravity_and_the_level)
{
    for (int mass = 0; mass <= 50; mass += 50) {
        tread_world *world = new_floor_world(NULL);
        place_box(world, (tread_vec3){1, 10, 10}, placement_at(3, 0, 0));
        tread_entity_def def = entity_at(0, 2, 0);
        def.velocity.x = 3;
        def.spin.y = -RADIANS(45);
        tread_id proxy = spawn_proxy(world, (float)mass, def);
        run_seconds(world, 2);
        assert_near(distance(state_of(world, proxy).position, (tread_position){6, 2, 0}), 0, 1e-4);
        assert_near(IN_DEGREES(angles_of(world, proxy).heading), 90, 0.01);
        assert_string_equal(state_of(world, proxy).mode, "proxy");
        tread_world_destroy(world);
    }
}

TEST(a_proxy_is_felt_with_its_mass_and_told_what_it_received)
{
    const float masses[] = {60, 0};
    const double speeds_after[] = {8 * 20.0 / 80, 0};
    for (int i = 0; i < 2; i++) {
        tread_settings settings = default_settings();
        settings.gravity = NO_VECTOR;
        settings.sleep = false;
        tread_world *world = new_world(&settings);
        tread_id proxy = spawn_proxy(world, masses[i], entity_at(0, 0, 0));
        tread_entity_def def = entity_at(-3, 0, 0);
        def.velocity.x = 8;
        tread_id crate = spawn_prop(world, "crate", def);
        tread_vec3 received = run_and_sum_pushes(world, proxy, 60);
        double speed = state_of(world, crate).velocity.x;
        assert_near(speed, speeds_after[i], 0.05);
        assert_near(received.x, 20 * (8 - speed), 0.01);
        tread_world_destroy(world);
    }
}

TEST(a_proxy_is_told_the_weight_of_a_vehicle_on_it)
{
    tread_settings settings = default_settings();
    settings.sleep = false;
    tread_world *world = new_world(&settings);
    tread_prop_tuning deck = prop_preset("crate");
    deck.parts[0] = tread_shape_box((tread_vec3){6, 1, 8});
    tread_entity_def def = entity_at(0, -0.5, 0);
    def.proxy = true;
    tread_id ferry = spawn(world, add_prop_tuning(world, &deck), def);
    tread_vehicle_tuning buggy = vehicle_preset("buggy");
    spawn_vehicle(world, &buggy, entity_at(0, 0, 0));
    run_seconds(world, 2);
    assert_near(run_and_sum_pushes(world, ferry, 60).y, -buggy.mass * GRAVITY,
                0.01 * buggy.mass * GRAVITY);
    tread_world_destroy(world);
}

TEST(a_moving_proxy_wakes_and_shoves_a_sleeping_body)
{
    tread_world *world = new_floor_world(NULL);
    tread_id crate = spawn_prop(world, "crate", entity_at(0, 0, 0));
    tread_entity_def def = entity_at(-4, 0, 0);
    def.velocity.x = 2;
    spawn_proxy(world, 0, def);
    run_seconds(world, 1);
    assert_true(state_of(world, crate).asleep);
    run_seconds(world, 2);
    assert_near(state_of(world, crate).position.x, 3, 0.01);
    tread_world_destroy(world);
}

TEST(ownership_changes_in_place)
{
    tread_world *world = new_floor_world(NULL);
    tread_vehicle_tuning buggy = vehicle_preset("buggy");
    tread_id car = spawn_vehicle(world, &buggy, entity_at(0, 0, 0));
    drive(world, car, .throttle = 1);
    run_seconds(world, 1);
    double speed = speed_of(world, car);

    assert_ok(tread_entity_set_proxy(world, car, true, 0, &error));
    assert_fails(tread_entity_apply_impulse(world, car, NO_VECTOR, NULL, &error), TREAD_WRONG_KIND,
                 "proxy");
    run_ticks(world, 10);
    assert_near(speed_of(world, car), speed, 1e-6);

    assert_ok(tread_entity_set_proxy(world, car, false, 0, &error));
    run_seconds(world, 1);
    assert_true(speed_of(world, car) > speed + 3);
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_proxy_coasts_through_gravity_and_the_level),
        cmocka_unit_test(a_proxy_is_felt_with_its_mass_and_told_what_it_received),
        cmocka_unit_test(a_proxy_is_told_the_weight_of_a_vehicle_on_it),
        cmocka_unit_test(a_moving_proxy_wakes_and_shoves_a_sleeping_body),
        cmocka_unit_test(ownership_changes_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
