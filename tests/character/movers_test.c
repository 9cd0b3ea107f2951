// Platforms, bodies and other characters.
#include "support/game.h"
#include "support/trial.h"

static void set_moving(tread_world *world, tread_id id, tread_vec3 velocity)
{
    assert_ok(tread_entity_set_velocity(world, id, velocity, NO_VECTOR, &error));
}

static void ride_lift(double rate, float speed)
{
    tread_world *world = world_at_rate(rate);
    tread_id lift = place_box(world, (tread_vec3){3, 0.2f, 3}, placement_at(0, -0.1, 0));
    trial run = enter(world, NULL, entity_at(0, 0, 0));
    for (int i = 0; i < 16; i++) {
        set_moving(world, lift, (tread_vec3){0, i % 2 ? -speed : speed, 0});
        press(&run, .forward = i < 8 ? 0 : 0.5f, .heading = RADIANS(90 * i));
        for (long step = lround(rate / 4); step > 0; step--) {
            tick(&run);
            assert_near(run.now.position.y - state_of(world, lift).position.y, 0.1, 0.0005);
        }
    }
    assert_int_equal(run.air_ticks, 0);
    finish(&run);
}

TEST(a_lift_that_reverses_at_once_keeps_its_rider)
{
    EACH(rate, RATES)
    {
        ride_lift(*rate, 2.4f);
        ride_lift(*rate, 10);
    }
}

TEST(a_rider_keeps_a_lift_that_starts_downward_on_the_first_tick)
{
    tread_world *world = world_at_rate(20);
    tread_placement_def def = placement_at(0, -0.1, 0);
    def.velocity = (tread_vec3){7, -10, 0};
    place_box(world, (tread_vec3){3, 0.2f, 3}, def);
    trial run = enter(world, NULL, entity_at(0, 0, 0));
    go_on(&run, 1);
    assert_near(distance(run.now.position, (tread_position){7, -10, 0}), 0, 0.001);
    assert_int_equal(run.air_ticks, 0);
    finish(&run);
}

static void tick_twice(trial *run)
{
    tread_snapshot *before = snapshot_of(run->world);
    run_ticks(run->world, 8);
    assert_ok(tread_world_restore(run->world, before, &error));
    tread_snapshot_destroy(before);
    tick(run);
}

static void jump_on_deck(bool rider_first, void (*step)(trial *run))
{
    tread_world *world = world_at_rate(60);
    trial run = rider_first ? enter(world, NULL, entity_at(0, 0, 0)) : (trial){0};
    tread_id deck = place_box(world, (tread_vec3){10, 1, 10}, placement_at(0, -0.5, 0));
    run = rider_first ? run : enter(world, NULL, entity_at(0, 0, 0));
    for (int i = 0; i < 150; i++) {
        set_moving(world, deck, (tread_vec3){fminf((float)i, 10), 0, 0});
        press(&run, .jump = i == 60);
        step(&run);
        assert_near(run.now.position.x, state_of(world, deck).position.x, 0.001);
        assert_near(run.now.velocity.x, fmin(i, 10), 0.01);
    }
    assert_near(run.highest, 1.032, 0.005);
    assert_true(run.now.grounded);
    finish(&run);
}

TEST(a_jump_on_a_deck_lands_where_it_began)
{
    for (int order = 0; order < 2; order++) {
        jump_on_deck(order, tick);
        jump_on_deck(order, tick_twice);
    }
}

TEST(a_jump_on_a_fast_lift_is_as_high_above_it)
{
    static const double speeds[] = {10, -10};
    EACH(speed, speeds)
    {
        tread_world *world = world_at_rate(60);
        tread_id lift = place_box(world, (tread_vec3){3, 0.2f, 3}, placement_at(0, -0.1, 0));
        trial run = enter(world, NULL, entity_at(0, 0, 0));
        set_moving(world, lift, (tread_vec3){0, (float)*speed, 0});
        go_on(&run, 0.5);
        press(&run, .jump = true);
        double highest = 0;
        for (int i = 0; i < 60; i++) {
            tick(&run);
            highest = fmax(run.now.position.y - state_of(world, lift).position.y - 0.1, highest);
        }
        assert_near(highest, 1.032, 0.005);
        assert_near(run.last_events[TREAD_EVENT_LANDED].speed, 4.5, 0.17);
        assert_true(run.now.grounded);
        finish(&run);
    }
}

TEST(a_turntable_carries_it_round_without_drift_and_throws_it_off_along_the_tangent)
{
    tread_world *world = world_at_rate(60);
    tread_placement_def def = placement_at(0, -0.5, 0);
    def.spin.y = -RADIANS(90);
    tread_id table = place_box(world, (tread_vec3){10, 1, 10}, def);
    trial run = enter(world, NULL, entity_at(0, 0, -4));
    go_on(&run, 61);
    double heading = angles_of(world, table).heading;
    assert_near(
        distance(run.now.position, (tread_position){4 * sin(heading), 0, -4 * cos(heading)}), 0,
        0.001);
    assert_near(IN_DEGREES(run.own.ground_turn), 1.5, 1e-4);
    press(&run, .jump = true);
    go_on(&run, 0.5);
    assert_near(level_speed(&run), 2 * M_PI, 0.001);
    go_on(&run, 0.5);
    assert_ok(tread_entity_set_enabled(world, run.id, false, &error));
    tick(&run);
    assert_true(run.own.ground_turn == 0);
    finish(&run);
}

TEST(a_wall_scrapes_it_off_a_deck_that_passes_under)
{
    tread_world *world = world_at_rate(60);
    tread_placement_def def = placement_at(0, -0.5, 0);
    def.velocity.x = 8;
    place_box(world, (tread_vec3){40, 1, 4}, def);
    place_grid(world, (tread_position){3, 0.1, -2}, (tread_vec3){0, 0, 4}, (tread_vec3){0, 3, 0}, 1,
               1);
    trial run = enter(world, NULL, entity_at(0, 0, 0));
    go_on(&run, 1.5);
    assert_near(run.now.position.x, 2.6, 0.001);
    assert_near(level_travel(&run), 0, 0.0001);
    assert_int_equal(run.event_counts[TREAD_EVENT_BLOCKED] + run.air_ticks, 0);
    finish(&run);
}

TEST(ground_that_is_teleported_or_removed_leaves_it_behind)
{
    for (int removes = 0; removes < 2; removes++) {
        tread_world *world = floor_at_rate(60);
        tread_id block = place_block(world, (tread_position){-1, 0, -1}, (tread_position){1, 2, 1});
        trial run = enter(world, NULL, entity_at(0, 2, 0));
        go_on(&run, 1);
        assert_true(run.now.asleep);
        assert_ok(removes ? tread_entity_remove(world, block, &error)
                          : tread_entity_set_pose(world, block, (tread_pose){{50, 1, 0}, NO_TURN},
                                                  &error));
        go_on(&run, 1);
        assert_near(distance(run.now.position, (tread_position){0, 0, 0}), 0, 0.0001);
        finish(&run);
    }
}

TEST(a_thin_wall_at_any_speed_shoves_it_along)
{
    static const double speeds[] = {1, 30, 500};
    EACH(speed, speeds)
    {
        tread_world *world = floor_at_rate(20);
        tread_id wall = place_grid(world, (tread_position){-0.9, 0, -2}, (tread_vec3){0, 0, 4},
                                   (tread_vec3){0, 3, 0}, 2, 2);
        trial run = enter(world, NULL, entity_at(0, 0, 0));
        tick(&run);
        set_moving(world, wall, (tread_vec3){(float)*speed, 0, 0});
        go_on(&run, 1);
        assert_near(run.now.position.x - state_of(world, wall).position.x, 0.4, 0.001);
        assert_int_equal(run.event_counts[TREAD_EVENT_BLOCKED] + run.air_ticks, 0);
        finish(&run);
    }
}

TEST(a_slab_that_comes_down_on_it_is_named_and_cannot_press_it_through_the_floor)
{
    static const double thicknesses[] = {0.2, 3};
    EACH(thickness, thicknesses)
    {
        tread_world *world = world_at_rate(60);
        place_grid(world, (tread_position){-9, 0, -9}, (tread_vec3){18, 0, 0},
                   (tread_vec3){0, 0, 18}, 1, 1);
        tread_id slab = place_block(world, (tread_position){-2, 2.3, -2},
                                    (tread_position){2, 2.3 + *thickness, 2});
        trial run = enter(world, NULL, entity_at(0, 0, 0));
        run.may_overlap = true;
        set_moving(world, slab, (tread_vec3){0, -1, 0});
        go_on(&run, 0.5);
        assert_int_equal(run.event_counts[TREAD_EVENT_BLOCKED], 0);
        tick(&run);
        assert_true(run.last_events[TREAD_EVENT_BLOCKED].other == slab);
        for (int i = 0; i < 240; i++) {
            set_moving(world, slab, (tread_vec3){0, i < 77 ? -1.0f : i > 100 ? 1.0f : 0, 0});
            tick(&run);
            assert_near(distance(run.now.position, (tread_position){0, 0, 0}), 0, 0.001);
            assert_true(i > 100 || run.own.stuck);
        }
        assert_true(!run.own.stuck && run.now.grounded);
        finish(&run);
    }
}

TEST(two_who_push_each_other_on_a_deck_are_not_crushed)
{
    tread_world *world = world_at_rate(60);
    tread_placement_def def = placement_at(0, -0.5, 0);
    def.velocity.x = 5;
    tread_id deck = place_box(world, (tread_vec3){10, 1, 10}, def);
    trial west = enter(world, NULL, entity_at(-1, 0, 0));
    trial east = enter(world, NULL, entity_at(1, 0, 0));
    press(&west, .right = 1);
    press(&east, .right = -1);
    for (int i = 0; i < 300; i++) {
        tick(&west);
        watch(&east);
        assert_true(distance(west.now.position, east.now.position) > 0.799);
    }
    assert_near(west.now.position.x - state_of(world, deck).position.x, -0.4, 0.1);
    assert_near(distance(west.now.position, east.now.position), 0.8, 0.001);
    assert_int_equal(
        west.event_counts[TREAD_EVENT_BLOCKED] + east.event_counts[TREAD_EVENT_BLOCKED], 0);
    assert_int_equal(west.air_ticks + east.air_ticks, 0);
    finish(&west);
}

TEST(characters_pass_through_each_other_if_either_says_so)
{
    tread_character_tuning ghost = character_preset("standard");
    ghost.collide_with_characters = false;
    tread_world *world = floor_at_rate(60);
    trial still = enter(world, &ghost, entity_at(0, 0, -2));
    trial run = enter(world, NULL, entity_at(0, 0, 0));
    press(&run, .forward = 1);
    go_on(&run, 1);
    watch(&still);
    assert_near(run.now.position.z, -5.55, 0.001);
    assert_true(still.now.position.z == -2);
    finish(&run);
}

TEST(characters_put_at_one_point_part_without_speed)
{
    tread_world *world = floor_at_rate(60);
    trial first = enter(world, NULL, entity_at(0, 0, 0));
    trial second = enter(world, NULL, entity_at(0, 0, 0));
    for (int i = 0; i < 30; i++) {
        tick(&first);
        watch(&second);
        assert_true(length(first.now.velocity) == 0 && length(second.now.velocity) == 0);
    }
    assert_near(distance(first.now.position, second.now.position), 0.8, 0.001);
    assert_int_equal(first.event_counts[TREAD_EVENT_STUCK] + first.air_ticks, 0);
    assert_sound(world);
    finish(&first);
}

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

TEST(it_walks_out_from_a_mover_that_stopped_inside_it)
{
    static const double depths[] = {0.005, 0.1, 0.39};
    EACH(depth, depths)
    {
        for (int i = 0; i < 6; i++) {
            bool is_door = i >= 4;
            tread_world *world = floor_at_rate(60);
            place_block(world, (tread_position){0.4, -1, -2},
                        (tread_position){1, is_door ? 3 : 0, 2});
            tread_id mover = is_door ? place_block(world, (tread_position){-2.4, 0, -2},
                                                   (tread_position){-0.4, 3, 2})
                                     : place_block(world, (tread_position){-2, 1.8, -2},
                                                   (tread_position){2, 3, 2});
            trial run = enter(world, NULL, entity_at(0, 0, 0.3));
            run.may_overlap = true;
            tick(&run);
            set_moving(world, mover,
                       (tread_vec3){is_door ? (float)*depth : 0, is_door ? 0 : (float)-*depth, 0});
            go_on(&run, 1);
            set_moving(world, mover, NO_VECTOR);
            assert_true(run.own.stuck);
            press(&run, .forward = 1, .heading = RADIANS(is_door ? 180 * i : 90 * i));
            go_on(&run, 1);
            assert_between(distance(run.now.position, (tread_position){0, 0, 0.3}), 5, 6);
            assert_false(run.own.stuck);
            finish(&run);
        }
    }
}

TEST(a_low_slab_never_tosses_it)
{
    static const double heights[] = {0.2, 0.3, 0.5};
    static const double speeds[] = {1, 2, 5};
    EACH(height, heights)
    {
        EACH(speed, speeds)
        {
            tread_world *world = floor_at_rate(60);
            tread_id slab =
                place_block(world, (tread_position){-40, 0, -2}, (tread_position){-1, *height, 2});
            trial run = enter(world, NULL, entity_at(0, 0, 0));
            set_moving(world, slab, (tread_vec3){(float)*speed, 0, 0});
            go_on(&run, 4);
            assert_int_equal(run.air_ticks, 0);
            finish(&run);
        }
    }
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

TEST(it_rides_on_another_characters_head)
{
    for (int order = 0; order < 2; order++) {
        tread_world *world = floor_at_rate(60);
        trial pair[2] = {enter(world, NULL, entity_at(0, order * 1.8, 0)),
                         enter(world, NULL, entity_at(0, 1.8 - order * 1.8, 0))};
        press(&pair[order], .forward = 0.2f);
        go_on(&pair[!order], 3);
        assert_near(pair[!order].now.position.z, -3.58, 0.05);
        assert_near(pair[!order].now.position.y, 1.8, 0.01);
        tread_world_destroy(world);
    }
}

// The client's deck is as far ahead as the ticks that it must run again.
TEST(reconciling_on_a_platform_comes_to_where_the_server_does)
{
    static const tread_vec3 velocities[] = {{20, 0, 0}, {0, 5, 0}, {3, 0, 0}};
    for (size_t i = 0; i < 2 * COUNT(velocities); i++) {
        tread_world *world = world_at_rate(60);
        tread_placement_def def = placement_at(0, -0.1, 0);
        def.velocity = velocities[i / 2];
        place_box(world, (tread_vec3){8, 0.2f, 8}, def);
        trial run = enter(world, NULL, entity_at(0, 0, 0));
        go_on(&run, 0.5);
        press(&run, .forward = 1, .jump = i % 2);
        unsigned char bytes[1024];
        size_t size = 0;
        assert_ok(tread_entity_export(world, run.id, bytes, sizeof bytes, &size, &error));
        go_on(&run, 0.3);
        assert_ok(tread_entity_import(world, run.id, bytes, size, &error));
        for (int step = 0; step < 18; step++) {
            assert_ok(tread_entity_step(world, run.id, &error));
        }
        assert_near(distance(state_of(world, run.id).position, run.now.position), 0, 0.001);
        finish(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lift_that_reverses_at_once_keeps_its_rider),
        cmocka_unit_test(a_rider_keeps_a_lift_that_starts_downward_on_the_first_tick),
        cmocka_unit_test(a_jump_on_a_deck_lands_where_it_began),
        cmocka_unit_test(a_jump_on_a_fast_lift_is_as_high_above_it),
        cmocka_unit_test(
            a_turntable_carries_it_round_without_drift_and_throws_it_off_along_the_tangent),
        cmocka_unit_test(a_wall_scrapes_it_off_a_deck_that_passes_under),
        cmocka_unit_test(ground_that_is_teleported_or_removed_leaves_it_behind),
        cmocka_unit_test(a_thin_wall_at_any_speed_shoves_it_along),
        cmocka_unit_test(
            a_slab_that_comes_down_on_it_is_named_and_cannot_press_it_through_the_floor),
        cmocka_unit_test(two_who_push_each_other_on_a_deck_are_not_crushed),
        cmocka_unit_test(characters_pass_through_each_other_if_either_says_so),
        cmocka_unit_test(characters_put_at_one_point_part_without_speed),
        cmocka_unit_test(it_pushes_a_light_crate_and_not_a_heavy_one),
        cmocka_unit_test(a_crate_against_a_wall_stops_it),
        cmocka_unit_test(a_light_body_bounces_off_it_and_it_feels_the_blow),
        cmocka_unit_test(a_crate_of_any_weight_rests_on_its_head_and_falls_when_it_leaves),
        cmocka_unit_test(it_stands_on_a_crate_and_both_come_to_rest),
        cmocka_unit_test(it_stands_on_a_vehicle_that_drives_and_turns),
        cmocka_unit_test(its_weight_presses_a_vehicle_down),
        cmocka_unit_test(a_vehicle_knocks_it_aside_and_hardly_slows),
        cmocka_unit_test(a_proxy_hears_how_it_was_pushed),
        cmocka_unit_test(it_walks_out_from_a_mover_that_stopped_inside_it),
        cmocka_unit_test(a_low_slab_never_tosses_it),
        cmocka_unit_test(a_vehicle_that_hits_it_head_on_throws_it_clear),
        cmocka_unit_test(crouching_drops_what_sleeps_on_its_head),
        cmocka_unit_test(it_rides_on_another_characters_head),
        cmocka_unit_test(reconciling_on_a_platform_comes_to_where_the_server_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
