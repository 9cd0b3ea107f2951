// Pushing props and vehicles, standing on them, and being hit by them.
#include "support/game.h"
#include "support/trial.h"

static tread_id spawn_crate(tread_world *world, float mass, tread_entity_def def)
{
    tread_prop_tuning crate = prop_preset("crate");
    crate.mass = mass;
    return spawn(world, add_prop_tuning(world, &crate), def);
}

// Its 500 N overcomes the friction of 20 kg, and is a twentieth of that of 2 t.
TEST(it_pushes_a_light_crate_and_not_a_heavy_one)
{
    EACH(rate, RATES)
    {
        for (int heavy = 0; heavy < 2; heavy++) {
            tread_world *world = floor_at_rate(*rate);
            tread_id crate = spawn_crate(world, heavy ? 2000 : 20, entity_at(0, 0, -2));
            trial run = enter(world, NULL, entity_at(0, 0, 0));
            go_on(&run, 1);
            press(&run, .forward = 0.5f);
            go_on(&run, 3);
            double pushed = -2 - state_of(world, crate).position.z;
            assert_between(pushed, heavy ? -0.001 : 7, heavy ? 0.001 : 8);
            assert_between(run.now.position.z + 2 + pushed, 0.899, 1);
            assert_int_equal(run.air_ticks, 0);
            finish(&run);
        }
    }
}

TEST(a_crate_against_a_wall_stops_it)
{
    tread_world *world = floor_at_rate(60);
    place_block(world, (tread_position){-3, 0, -5}, (tread_position){3, 3, -4});
    tread_id crate = spawn_crate(world, 20, entity_at(0, 0, -2));
    trial run = enter(world, NULL, entity_at(0, 0, 0));
    press(&run, .forward = 1);
    go_on(&run, 4);
    assert_near(state_of(world, crate).position.z, -3.5, 0.005);
    assert_near(run.now.position.z, -2.6, 0.01);
    assert_near(level_speed(&run), 0, 0.05);
    finish(&run);
}

TEST(a_light_body_bounces_off_it_and_it_feels_the_blow)
{
    tread_world *world = floor_at_rate(60);
    tread_entity_def def = entity_at(-2, 0.5, 0);
    def.velocity.x = 20;
    tread_id ball = spawn_prop(world, "ball", def);
    trial run = enter(world, NULL, entity_at(0, 0, 0));
    go_on(&run, 0.5);
    assert_true(state_of(world, ball).velocity.x < -5);
    // It gets 1.6 x 20 m/s x 5 kg / 85 kg, which is 1.88 m/s, and stops in v² / 80.
    assert_near(run.now.position.x, 0.044, 0.003);
    finish(&run);
}

TEST(a_crate_of_any_weight_rests_on_its_head_and_falls_when_it_leaves)
{
    static const double masses[] = {20, 500};
    EACH(mass, masses)
    {
        tread_world *world = floor_at_rate(60);
        tread_id crate = spawn_crate(world, (float)*mass, entity_at(0, 1.9, 0));
        trial run = enter(world, NULL, entity_at(0, 0, 0));
        go_on(&run, 1.5);
        assert_near(state_of(world, crate).position.y, 1.8, 0.01);
        assert_near(distance(run.now.position, (tread_position){0, 0, 0}), 0, 0.001);
        assert_int_equal(run.event_counts[TREAD_EVENT_BLOCKED] > 0, *mass > 80);
        press(&run, .forward = 1);
        go_on(&run, 2);
        assert_true(state_of(world, crate).center_of_mass.y < 0.8);
        assert_false(run.own.stuck);
        finish(&run);
    }
}

TEST(it_stands_on_a_crate_and_both_come_to_rest)
{
    static const double masses[] = {5, 200};
    EACH(mass, masses)
    {
        tread_world *world = floor_at_rate(60);
        tread_id crate = spawn_crate(world, (float)*mass, entity_at(0, 0, 0));
        trial run = enter(world, NULL, entity_at(0.2, 1.5, 0));
        go_on(&run, 3);
        assert_true(run.own.ground == crate && state_of(world, crate).asleep);
        assert_near(distance(run.now.position, (tread_position){0.2, 1, 0}), 0, 0.005);
        finish(&run);
    }
}

static tread_position in_frame_of(const tread_entity_state *frame, tread_position place)
{
    tread_quat back = {-frame->rotation.x, -frame->rotation.y, -frame->rotation.z,
                       frame->rotation.w};
    tread_vec3 local = tread_rotate(back, (tread_vec3){(float)(place.x - frame->position.x),
                                                       (float)(place.y + 0.4 - frame->position.y),
                                                       (float)(place.z - frame->position.z)});
    return (tread_position){local.x, local.y, local.z};
}

TEST(it_stands_on_a_vehicle_that_drives_and_turns)
{
    tread_world *world = floor_at_rate(60);
    tread_vehicle_tuning tuning = vehicle_preset("truck");
    tread_id truck = spawn_vehicle(world, &tuning, entity_at(0, 0, 0));
    trial run = enter(world, NULL, entity_at(0.3, 4, 1.5));
    go_on(&run, 3);
    assert_true(run.own.ground == truck);
    tread_entity_state frame = state_of(world, truck);
    tread_position place = in_frame_of(&frame, run.now.position);
    run.air_ticks = 0;
    drive(world, truck, .throttle = 1, .steer = 0.2f);
    go_on(&run, 12);
    frame = state_of(world, truck);
    assert_true(length(frame.velocity) > 8);
    assert_near(distance(in_frame_of(&frame, run.now.position), place), 0, 0.001);
    assert_int_equal(run.air_ticks, 0);
    tread_vec3 riding = run.now.velocity;
    assert_near(length(riding), length(frame.velocity), 0.5);
    press(&run, .jump = true);
    go_on(&run, 0.2);
    assert_near(level_speed(&run), hypot((double)riding.x, (double)riding.z), 0.05);
    finish(&run);
}

TEST(its_weight_presses_a_vehicle_down)
{
    double loads[2] = {0, 0};
    tread_settings settings = default_settings();
    settings.sleep = false;
    for (int riders = 0; riders < 2; riders++) {
        tread_world *world = new_floor_world(&settings);
        tread_vehicle_tuning tuning = vehicle_preset("sedan");
        tread_id car = spawn_vehicle(world, &tuning, entity_at(0, 0, 0));
        drive(world, car, .brake = 1);
        trial run = enter(world, NULL, entity_at(riders ? 0 : 9, 2, 0));
        go_on(&run, 6);
        for (uint32_t wheel = 0; wheel < 4; wheel++) {
            loads[riders] += wheel_of(world, car, wheel).load;
        }
        finish(&run);
    }
    assert_near(loads[1] - loads[0], 80 * GRAVITY, 80);
}

TEST(a_vehicle_knocks_it_aside_and_hardly_slows)
{
    static const double speeds[] = {5, 20, 45};
    EACH(speed, speeds)
    {
        tread_world *world = floor_at_rate(60);
        tread_vehicle_tuning tuning = vehicle_preset("sedan");
        tread_entity_def def = entity_at(0, 0, 4);
        def.velocity.z = (float)-*speed;
        tread_id car = spawn_vehicle(world, &tuning, def);
        double start = tuning.parts[0].extent.x / 2 + 0.2;
        trial run = enter(world, NULL, entity_at(start, 0, 0));
        tread_filter others;
        tread_filter_init(&others, sizeof others);
        others.ignore = run.id;
        tread_shape core = tread_shape_capsule(0.399f, 1.798f);
        for (int i = 0; i < 90; i++) {
            tick(&run);
            size_t count = 0;
            assert_ok(tread_overlap_shape(world, &core,
                                          (tread_pose){run.now.center_of_mass, NO_TURN}, &others,
                                          NULL, 0, &count, &error));
            assert_int_equal(count, 0);
        }
        assert_true(run.last_events[TREAD_EVENT_HIT].other == car);
        // Its corner strikes 30° from ahead, which gives the character 0.43 of its speed sideways.
        assert_between(run.now.position.x - start, fmax(0.15, *speed * *speed / 400), 30);
        assert_true(run.now.position.z > state_of(world, car).position.z);
        assert_true(speed_of(world, car) > 0.75 * *speed);
        assert_int_equal(run.event_counts[TREAD_EVENT_BLOCKED], 0);
        finish(&run);
    }
}

TEST(a_proxy_hears_how_it_was_pushed)
{
    tread_world *world = floor_at_rate(60);
    tread_entity_def def = entity_at(0, 0, -1);
    def.proxy = true;
    tread_id crate = spawn_crate(world, 20, def);
    trial run = enter(world, NULL, entity_at(0, 0, 0));
    press(&run, .forward = 1);
    go_on(&run, 1);
    tread_event pushed;
    assert_int_equal(count_events(world, TREAD_EVENT_PUSHED, &pushed), 1);
    assert_true(pushed.entity == crate && pushed.other == run.id);
    assert_near(pushed.impulse.z, -500.0 / 60, 0.001);
    finish(&run);
}

// Its 80 kg take a twentieth of the car's speed, and its 500 N little more.
TEST(a_vehicle_that_hits_it_head_on_throws_it_clear)
{
    static const double speeds[] = {15, 40};
    EACH(speed, speeds)
    {
        double ends[2];
        for (int is_there = 0; is_there < 2; is_there++) {
            tread_world *world = floor_at_rate(60);
            tread_vehicle_tuning tuning = vehicle_preset("sedan");
            tread_entity_def def = entity_at(0, 0, 4);
            def.velocity.z = (float)-*speed;
            tread_id car = spawn_vehicle(world, &tuning, def);
            trial run = enter(world, NULL, entity_at(is_there ? 0.1 : 9, 0, 0));
            go_on(&run, 3);
            ends[is_there] = speed_of(world, car);
            assert_true(run.now.position.x > 1.2 && level_speed(&run) == 0);
            finish(&run);
        }
        assert_between(ends[1] / ends[0], 0.9, 0.97);
    }
}

TEST(crouching_drops_what_sleeps_on_its_head)
{
    tread_world *world = floor_at_rate(60);
    tread_id crate = spawn_crate(world, 5, entity_at(0, 1.8, 0));
    trial run = enter(world, NULL, entity_at(0, 0, 0));
    go_on(&run, 1.5);
    assert_true(state_of(world, crate).asleep);
    press(&run, .crouch = true);
    go_on(&run, 1);
    assert_between(state_of(world, crate).position.y, 0, 1.01);
    finish(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_pushes_a_light_crate_and_not_a_heavy_one),
        cmocka_unit_test(a_crate_against_a_wall_stops_it),
        cmocka_unit_test(a_light_body_bounces_off_it_and_it_feels_the_blow),
        cmocka_unit_test(a_crate_of_any_weight_rests_on_its_head_and_falls_when_it_leaves),
        cmocka_unit_test(it_stands_on_a_crate_and_both_come_to_rest),
        cmocka_unit_test(it_stands_on_a_vehicle_that_drives_and_turns),
        cmocka_unit_test(its_weight_presses_a_vehicle_down),
        cmocka_unit_test(a_vehicle_knocks_it_aside_and_hardly_slows),
        cmocka_unit_test(a_proxy_hears_how_it_was_pushed),
        cmocka_unit_test(a_vehicle_that_hits_it_head_on_throws_it_clear),
        cmocka_unit_test(crouching_drops_what_sleeps_on_its_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
