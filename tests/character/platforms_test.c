// Riding platforms, and being shoved or crushed by them.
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
        cmocka_unit_test(it_walks_out_from_a_mover_that_stopped_inside_it),
        cmocka_unit_test(a_low_slab_never_tosses_it),
        cmocka_unit_test(reconciling_on_a_platform_comes_to_where_the_server_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
