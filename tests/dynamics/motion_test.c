// Bodies in motion: flight, impulses, impacts and platforms.
#include "support/scene.h"

static tread_world *new_space(void)
{
    tread_settings settings = default_settings();
    settings.gravity = NO_VECTOR;
    return new_world(&settings);
}

static tread_id spawn_block(tread_world *world, tread_vec3 extent, float mass, tread_entity_def def)
{
    tread_prop_tuning block = prop_preset("crate");
    block.mass = mass;
    block.parts[0] = tread_shape_box(extent);
    return spawn(world, add_prop_tuning(world, &block), def);
}

TEST(a_body_falls_as_galileo_says)
{
    tread_world *world = new_world(NULL);
    tread_id crate = spawn_prop(world, "crate", entity_at(0, 100, 0));
    run_seconds(world, 2);
    assert_near(state_of(world, crate).velocity.y, -2 * GRAVITY, 1e-3);
    // Substeps of 1/240 s run ahead by half a substep's travel.
    assert_near(state_of(world, crate).position.y, 100 - GRAVITY * 2, GRAVITY / 240 + 1e-3);
    assert_string_equal(state_of(world, crate).mode, "air");
    tread_world_destroy(world);
}

// The spin that a unit angular impulse gives about an axis is one over the inertia about it.
static void check_inertia(tread_shape shape, double about_x, double about_y)
{
    tread_world *world = new_space();
    tread_prop_tuning tuning = prop_preset("crate");
    tuning.mass = 1;
    tuning.parts[0] = shape;
    tread_id id = spawn(world, add_prop_tuning(world, &tuning), entity_at(0, 0, 0));
    assert_ok(tread_entity_apply_angular_impulse(world, id, (tread_vec3){1, 1, 0}, &error));
    assert_near(1 / state_of(world, id).spin.x, about_x, 1e-4 * about_x);
    assert_near(1 / state_of(world, id).spin.y, about_y, 1e-4 * about_y);
    tread_world_destroy(world);
}

TEST(shapes_have_their_textbook_inertia)
{
    check_inertia(tread_shape_box((tread_vec3){1, 2, 3}), (4 + 9) / 12.0, (1 + 9) / 12.0);
    check_inertia(tread_shape_sphere(2), 0.4 * 4, 0.4 * 4);
    // Radius 1 and a shaft of 2: the shaft has 3/5 of the mass, and the caps 2/5.
    check_inertia(tread_shape_capsule(1, 4), 0.6 * (0.25 + 4 / 12.0) + 0.4 * (0.4 + 1 + 0.75),
                  0.6 * 0.5 + 0.4 * 0.4);
    // A regular octahedron with edges of a has a²/10 about any axis.
    tread_shape octahedron = {
        .type = TREAD_SHAPE_HULL,
        .point_count = 6,
        .points = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    check_inertia(octahedron, 0.2, 0.2);
}

TEST(an_impulse_off_centre_pushes_and_turns)
{
    tread_world *world = new_space();
    tread_id id = spawn_block(world, (tread_vec3){1, 1, 1}, 6, entity_at(10, 0, 0));
    tread_position corner = {10.5, 0, 0};
    assert_ok(tread_entity_apply_impulse(world, id, (tread_vec3){0, 12, 0}, &corner, &error));
    assert_near(state_of(world, id).velocity.y, 2, 1e-5);
    assert_near(state_of(world, id).spin.z, 6, 1e-4);
    tread_world_destroy(world);
}

TEST(a_tumbling_body_keeps_its_energy_and_momentum)
{
    const tread_vec3 inertia = {(4 + 9) / 12.0f, (1 + 9) / 12.0f, (1 + 4) / 12.0f};
    tread_world *world = new_space();
    tread_entity_def def = entity_at(0, 0, 0);
    def.spin = (tread_vec3){0.1f, 5, 0.1f};
    tread_id id = spawn_block(world, (tread_vec3){1, 2, 3}, 1, def);
    const tread_vec3 start = {inertia.x * def.spin.x, inertia.y * def.spin.y,
                              inertia.z * def.spin.z};
    double least_about_y = 5;
    for (int tick = 0; tick < 600; tick++) {
        run_ticks(world, 1);
        tread_entity_state now = state_of(world, id);
        tread_quat back = {-now.rotation.x, -now.rotation.y, -now.rotation.z, now.rotation.w};
        tread_vec3 spin = tread_rotate(back, now.spin);
        tread_vec3 own = {inertia.x * spin.x, inertia.y * spin.y, inertia.z * spin.z};
        assert_near(dot(own, spin) / dot(start, def.spin), 1, 1e-3);
        assert_near(dot(tread_rotate(now.rotation, own), start) / dot(start, start), 1, 0.01);
        least_about_y = fmin(least_about_y, spin.y);
    }
    // A spin about the middle axis is unstable, and turns over.
    assert_true(least_about_y < -4.5);
    tread_world_destroy(world);
}

TEST(a_collision_keeps_momentum_and_raises_one_hit)
{
    tread_world *world = new_space();
    tread_entity_def moving = entity_at(-3, 0, 0);
    moving.velocity.x = 12;
    tread_id light = spawn_block(world, (tread_vec3){1, 1, 1}, 10, moving);
    tread_id heavy = spawn_block(world, (tread_vec3){1, 1, 1}, 30, entity_at(0, 0, 0));
    size_t hits = 0;
    tread_event hit = {0};
    for (int tick = 0; tick < 60; tick++) {
        run_ticks(world, 1);
        hits += count_events(world, TREAD_EVENT_HIT, &hit);
    }
    assert_near(10 * state_of(world, light).velocity.x + 30 * state_of(world, heavy).velocity.x,
                120, 1e-3);
    assert_near(state_of(world, heavy).velocity.x, 3, 0.05);
    assert_int_equal(hits, 1);
    assert_true(hit.entity == light && hit.other == heavy);
    assert_near(hit.speed, 12, 0.01);
    assert_near(hit.normal.x, -1, 1e-4);
    assert_near(hit.point.x, -0.5, 0.02);
    tread_world_destroy(world);
}

TEST(a_ball_bounces_to_the_square_of_its_bounce)
{
    tread_world *world = new_floor_world(NULL);
    tread_id ball = spawn_prop(world, "ball", entity_at(0, 5, 0));
    run_seconds(world, 1.1);
    double apex = 0;
    for (int tick = 0; tick < 60; tick++) {
        run_ticks(world, 1);
        apex = fmax(apex, state_of(world, ball).position.y);
    }
    assert_near(apex, 5 * 0.6 * 0.6, 0.08);
    tread_world_destroy(world);
}

TEST(a_sliding_crate_stops_where_friction_says)
{
    for (int heading = 0; heading < 90; heading += 25) {
        tread_world *world = new_floor_world(NULL);
        tread_entity_def def = entity_at(0, 0, 0);
        def.velocity = tread_rotate(turned(heading, 0, 0), (tread_vec3){0, 0, -10});
        tread_id crate = spawn_prop(world, "crate", def);
        run_seconds(world, 3);
        tread_position end = state_of(world, crate).position;
        assert_near(distance(end, def.position), 100 / (2 * 0.6 * GRAVITY), 0.1);
        assert_near(IN_DEGREES(atan2(end.x, -end.z)), heading, 0.5);
        tread_world_destroy(world);
    }
}

TEST(a_crate_rides_a_lift_that_reverses)
{
    tread_world *world = new_world(NULL);
    tread_id lift = place_box(world, (tread_vec3){3, 0.2f, 3}, placement_at(0, -0.1, 0));
    tread_id crate = spawn_prop(world, "crate", entity_at(0, 0, 0));
    run_seconds(world, 1);
    assert_true(state_of(world, crate).asleep);
    for (int leg = 0; leg < 4; leg++) {
        tread_vec3 velocity = {0.5f, leg % 2 == 0 ? 2.4f : -2.4f, 0};
        assert_ok(tread_entity_set_velocity(world, lift, velocity, NO_VECTOR, &error));
        for (int tick = 0; tick < 120; tick++) {
            run_ticks(world, 1);
            double gap = state_of(world, crate).position.y - state_of(world, lift).position.y - 0.1;
            assert_between(gap, -0.005, tick < 90 ? 1.3 : 0.001);
        }
        assert_near(state_of(world, crate).velocity.x, 0.5, 1e-3);
    }
    tread_world_destroy(world);
}

TEST(a_crate_goes_round_with_a_turntable)
{
    tread_world *world = new_world(NULL);
    tread_placement_def def = placement_at(0, -0.1, 0);
    def.spin.y = -RADIANS(30);
    place_box(world, (tread_vec3){10, 0.2f, 10}, def);
    tread_entity_def rider = entity_at(0, 0, -3);
    rider.velocity.x = 3 * RADIANS(30);
    rider.spin = def.spin;
    tread_id crate = spawn_prop(world, "crate", rider);
    run_seconds(world, 27);
    assert_near(distance(state_of(world, crate).position, (tread_position){3, 0, 0}), 0, 0.01);
    assert_near(IN_DEGREES(angles_of(world, crate).heading), 90, 0.2);
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_falls_as_galileo_says),
        cmocka_unit_test(shapes_have_their_textbook_inertia),
        cmocka_unit_test(an_impulse_off_centre_pushes_and_turns),
        cmocka_unit_test(a_tumbling_body_keeps_its_energy_and_momentum),
        cmocka_unit_test(a_collision_keeps_momentum_and_raises_one_hit),
        cmocka_unit_test(a_ball_bounces_to_the_square_of_its_bounce),
        cmocka_unit_test(a_sliding_crate_stops_where_friction_says),
        cmocka_unit_test(a_crate_rides_a_lift_that_reverses),
        cmocka_unit_test(a_crate_goes_round_with_a_turntable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
