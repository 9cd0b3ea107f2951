// Parking, and the anchor.
#include "walker/outing.h"

static outing parked(uint32_t rate, bool anchor)
{
    outing walk = new_outing(rate, "biped");
    walk.tuning.anchor = anchor;
    enter_on_slope(&walk, 0, 0);
    walk.input.park = true;
    go(&walk, 3);
    return walk;
}

TEST(it_crouches_and_is_locked_until_it_has_all_but_stood_up)
{
    AT_EACH_RATE(rate)
    {
        outing walk = on_the_flat(rate);
        walk.input.park = true;
        walk.input.forward = walk.input.right = walk.input.heading = 1;
        go(&walk, 4);
        tread_entity_state now = state_of(walk.world, walk.id);
        assert_string_equal(now.mode, "parked");
        assert_near(distance(now.position, (tread_position){0, -1, 0}), 0, 1e-3);
        walk.input.park = false;
        for (uint32_t i = 0; i < 2 * rate; i++) {
            go_one_tick(&walk);
            tread_walker_state own = walker_of(&walk);
            assert_near(own.crouch, fmax(1 - (i + 1.0) / rate / 1.5, 0), 1e-4);
            assert_int_equal(own.locked, own.crouch >= 0.05f);
            assert_int_equal(own.locked, own.command_forward == 0 && own.command_right == 0);
            assert_int_equal(own.locked, own.turn_rate == 0);
        }
        tread_world_destroy(walk.world);
    }
}

TEST(parked_on_the_move_it_stops_and_then_anchors)
{
    AT_EACH_RATE(rate)
    {
        outing walk = on_the_flat(rate);
        walk.input.forward = 1;
        go(&walk, 6);
        tread_position start = center_of(&walk);
        walk.input.park = true;
        for (uint32_t i = 0; i < 4 * rate; i++) {
            go_one_tick(&walk);
            assert_true(!walker_of(&walk).anchored || walker_of(&walk).command_forward < 0.1f);
        }
        assert_true(walker_of(&walk).anchored);
        assert_near(flat_distance(center_of(&walk), start), 64.0 / 6, 0.03);
        tread_world_destroy(walk.world);
    }
}

static void assert_holds(outing *walk, double seconds)
{
    walk->input.park = true;
    go(walk, 0.25);
    assert_true(walker_of(walk).anchored);
    tread_position anchor = center_of(walk);
    double heading = heading_of(walk);
    go(walk, seconds);
    assert_near(flat_distance(center_of(walk), anchor), 0, 0.01);
    assert_near(heading_of(walk), heading, 0.1);
    assert_false(state_of(walk->world, walk->id).asleep);
    tread_world_destroy(walk->world);
}

TEST(it_holds_for_ten_minutes_on_a_slope)
{
    AT_EACH_RATE(rate)
    {
        outing walk = new_outing(rate, "biped");
        enter_on_slope(&walk, 20, 50);
        assert_holds(&walk, 600);
    }
}

TEST(it_holds_when_spawned_into_the_ground)
{
    AT_EACH_RATE(rate)
    {
        outing walk = new_outing(rate, "biped");
        place_slope(walk.world, 0, 0);
        enter(&walk, entity_at(0, -0.2, 0));
        assert_holds(&walk, 30);
    }
}

// A truck drives against one end of its side for 20 s.
TEST(the_anchor_holds_against_a_steady_push)
{
    AT_EACH_RATE(rate)
    {
        for (int anchor = 0; anchor <= 1; anchor++) {
            outing walk = parked(rate, anchor);
            tread_vehicle_tuning truck = vehicle_preset("truck");
            tread_entity_def def = entity_at(-6.5, 0, 1.5);
            def.rotation = turned(90, 0, 0);
            drive(walk.world, spawn_vehicle(walk.world, &truck, def), .throttle = 0.4f);
            go(&walk, 20);
            double moved = flat_distance(center_of(&walk), (tread_position){0, 0, 0});
            assert_between(moved, anchor ? 0 : 1, anchor ? 0.01 : 100);
            assert_between(fabs(heading_of(&walk)), anchor ? 0 : 1, anchor ? 0.1 : 180);
            tread_world_destroy(walk.world);
        }
    }
}

// A teleport would let go of the anchor, so this is a shove that is over almost at once.
static void throw_by(outing *walk, double metres, double degrees)
{
    walk->tuning.anchor_hold = 0;
    walk->tuning.shove_time = 0.02f;
    assert_ok(tread_tuning_set(walk->world, state_of(walk->world, walk->id).tuning,
                               TREAD_KIND_WALKER, &walk->tuning, &error));
    assert_ok(tread_entity_set_velocity(walk->world, walk->id,
                                        (tread_vec3){(float)(metres / 0.02), 0, 0},
                                        (tread_vec3){0, RADIANS(-degrees / 0.02), 0}, &error));
    go(walk, 0.25);
}

TEST(it_returns_to_its_anchor_at_its_gains_and_limits)
{
    AT_EACH_RATE(rate)
    {
        outing walk = parked(rate, true);
        throw_by(&walk, 2.8, 0);
        go(&walk, 0.5);
        assert_near(state_of(walk.world, walk.id).velocity.x, -1, 0.01);
        while (center_of(&walk).x > 0.2) {
            go_one_tick(&walk);
        }
        double gap = center_of(&walk).x;
        go_one_tick(&walk);
        assert_near(state_of(walk.world, walk.id).velocity.x, -2 * gap, 0.005);
        go(&walk, 4);
        assert_near(center_of(&walk).x, 0, 0.001);

        throw_by(&walk, 0, 18);
        assert_near(turn_rate_of(&walk), -10, 0.1);
        while (heading_of(&walk) > 2) {
            go_one_tick(&walk);
        }
        gap = heading_of(&walk);
        go_one_tick(&walk);
        assert_near(turn_rate_of(&walk), -2 * gap, 0.05);
        tread_world_destroy(walk.world);
    }
}

TEST(pushed_too_far_it_accepts_the_new_spot)
{
    AT_EACH_RATE(rate)
    {
        outing walk = parked(rate, true);
        throw_by(&walk, 3.6, 0);
        go(&walk, 8);
        assert_between(center_of(&walk).x, 3, 3.6);
        throw_by(&walk, 0, 24);
        go(&walk, 8);
        assert_between(heading_of(&walk), 20, 24);
        assert_true(walker_of(&walk).anchored);
        tread_world_destroy(walk.world);
    }
}

TEST(blasted_more_than_three_metres_it_stays_where_it_lands)
{
    AT_EACH_RATE(rate)
    {
        outing walk = parked(rate, true);
        blast(&walk, (tread_vec3){4, 8, 0});
        do {
            go_one_tick(&walk);
        } while (count_events(walk.world, TREAD_EVENT_LANDED, NULL) == 0 &&
                 tread_world_tick(walk.world) < 10 * rate);
        double landed = center_of(&walk).x;
        double speed = walker_of(&walk).speed;
        assert_between(landed, 3, 7);
        go(&walk, 10);
        // It takes a few steps to stop.
        assert_near(center_of(&walk).x, landed + speed * speed / (2 * 3), 0.15);
        assert_true(walker_of(&walk).anchored);
        tread_world_destroy(walk.world);
    }
}

TEST(the_anchor_leaves_vertical_velocity_alone)
{
    double heights[2];
    for (int anchor = 0; anchor <= 1; anchor++) {
        outing walk = parked(60, anchor);
        blast(&walk, (tread_vec3){0, 1, 0});
        go(&walk, 0.2);
        heights[anchor] = state_of(walk.world, walk.id).position.y;
        tread_world_destroy(walk.world);
    }
    assert_between(heights[0], -0.95, -0.8);
    assert_near(heights[1], heights[0], 1e-6);
}

TEST(the_anchor_is_in_the_frame_of_its_ground)
{
    AT_EACH_RATE(rate)
    {
        outing walk = new_outing(rate, "biped");
        tread_id deck = place_box(walk.world, (tread_vec3){40, 1, 40}, placement_at(0, -0.5, 0));
        enter(&walk, entity_at(8, 0, 0));
        walk.input.park = true;
        go(&walk, 2);
        assert_ok(tread_entity_set_velocity(walk.world, deck, (tread_vec3){0, 0.5f, -3},
                                            (tread_vec3){0, RADIANS(-9), 0}, &error));
        go(&walk, 30);
        // Three quarters of a turn clockwise take what was east to the north.
        assert_near(flat_distance(center_of(&walk), (tread_position){0, 0, -90 - 8}), 0, 0.01);
        assert_near(heading_of(&walk), -90, 0.1);
        assert_near(state_of(walk.world, walk.id).position.y, 15 - 1, 0.01);
        tread_world_destroy(walk.world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_crouches_and_is_locked_until_it_has_all_but_stood_up),
        cmocka_unit_test(parked_on_the_move_it_stops_and_then_anchors),
        cmocka_unit_test(it_holds_for_ten_minutes_on_a_slope),
        cmocka_unit_test(it_holds_when_spawned_into_the_ground),
        cmocka_unit_test(the_anchor_holds_against_a_steady_push),
        cmocka_unit_test(it_returns_to_its_anchor_at_its_gains_and_limits),
        cmocka_unit_test(pushed_too_far_it_accepts_the_new_spot),
        cmocka_unit_test(blasted_more_than_three_metres_it_stays_where_it_lands),
        cmocka_unit_test(the_anchor_leaves_vertical_velocity_alone),
        cmocka_unit_test(the_anchor_is_in_the_frame_of_its_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
