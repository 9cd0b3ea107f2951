// Stalling, backing out, and finding another way.
#include "trip.h"

// From the origin to a point 12 turns north, with the first metres on a leg of the route.
static trip go_north(tread_world *world, tread_id id, const traveller *who)
{
    const tread_position points[] = {{0, 0, -who->turn}, {0, 0, -12 * who->turn}};
    trip result = take_trip(world, id, points, 2, who->speed / 2, 150);
    assert_true(result.arrived);
    assert_between(result.miss, 0, who->width / 2);
    assert_between(result.least_up, cosf(RADIANS(30)), 1);
    tread_world_destroy(world);
    return result;
}

TEST(one_that_clips_a_block_backs_out_and_passes_on_the_near_side)
{
    for (const traveller *who = TRAVELLERS; who < TRAVELLERS + TRAVELLER_COUNT; who++) {
        for (uint32_t rate = 15; rate <= 60; rate *= 4) {
            const double u = who->turn;
            tread_world *world = new_field(rate);
            tread_id id = spawn_traveller(world, who, 0, 0);
            tread_id block = place_block(world, 4 * u - who->width / 10, -5 * u, 8 * u, u);
            trip result = go_north(world, id, who);
            assert_int_equal(result.stalls, 1);
            assert_int_equal(result.first_stall.cause, TREAD_STALL_BLOCKED);
            assert_int_equal(result.first_stall.other, block);
            assert_int_equal(result.first_stall.route_point, 1);
            assert_between(result.reversed, who->width / 8, 3 * u);
            assert_between(result.straying, who->width / 2, 2 * who->width);
        }
    }
}

TEST(each_goes_round_a_building_that_stands_on_its_route)
{
    for (const traveller *who = TRAVELLERS; who < TRAVELLERS + TRAVELLER_COUNT; who++) {
        const double u = who->turn;
        tread_world *world = new_field(30);
        tread_id id = spawn_traveller(world, who, 0, 0);
        place_block(world, -u / 2, -6 * u, 5 * u, 4 * u);
        trip result = go_north(world, id, who);
        assert_int_equal(result.stalls, 1);
        assert_between(result.straying, 2 * u, 4 * u);
    }
}

// Its hull meets the top edge, and it rocks to and fro there.
TEST(a_walker_goes_round_a_block_of_any_height_that_it_cannot_step_onto)
{
    for (const traveller *who = BIPED; who->kind == TREAD_KIND_WALKER; who++) {
        for (int halves = 4; halves <= 8; halves++) {
            const float height = (float)halves / 2;
            tread_world *world = new_field(60);
            tread_id id = spawn_traveller(world, who, 0, 0);
            place_box(world, (tread_vec3){8, height, 8}, placement_at(0, (double)height / 2, -15));
            assert_true(take_trip(world, id, &(tread_position){0, 0, -40}, 1, 4, 90).arrived);
            tread_world_destroy(world);
        }
    }
}

TEST(each_backs_out_of_a_dead_end)
{
    for (const traveller *who = TRAVELLERS; who < TRAVELLERS + TRAVELLER_COUNT; who++) {
        const double u = who->turn;
        tread_world *world = new_field(30);
        tread_id id = spawn_traveller(world, who, 0, 0);
        place_block(world, 0, -5 * u, 4 * u, 0.3 * u);
        place_block(world, 2 * u, -4.5 * u, 0.3 * u, 1.3 * u);
        place_block(world, -2 * u, -4.5 * u, 0.3 * u, 1.3 * u);
        assert_between(go_north(world, id, who).stalls, 1, 2);
    }
}

TEST(a_vehicle_turns_round_in_a_street_that_is_narrower_than_its_circle)
{
    for (const traveller *who = TRAVELLERS; who->kind == TREAD_KIND_VEHICLE; who++) {
        const double u = who->turn;
        tread_world *world = new_field(30);
        tread_id id = spawn_traveller(world, who, 0, 0);
        place_block(world, 1.5 * u, 0, u, 20 * u);
        place_block(world, -1.5 * u, 0, u, 20 * u);
        trip result = take_trip(world, id, &(tread_position){0, 0, 6 * u}, 1, who->speed, 60);
        assert_true(result.arrived);
        assert_between(result.stalls, 1, 3);
        assert_between(result.reversed, 0.5, 2 * u);
        tread_world_destroy(world);
    }
}

// Its turned wheels meet the wall before its body does, and could drive up it.
TEST(a_truck_that_turns_into_a_wall_stays_on_its_wheels)
{
    const tread_position points[] = {{0, 0, -100}, {80, 0, -100}};
    tread_world *world = new_field(60);
    tread_id id = spawn_traveller(world, &TRAVELLERS[3], 0, 0);
    place_block(world, 20.1, -81.5, 37, 39.7);
    trip result = take_trip(world, id, points, 2, 12, 150);
    assert_true(result.arrived);
    assert_between(result.least_up, cosf(RADIANS(35)), 1);
    tread_world_destroy(world);
}

TEST(a_slope_that_it_cannot_climb_is_named)
{
    for (const traveller *who = TRAVELLERS; who < TRAVELLERS + TRAVELLER_COUNT; who++) {
        tread_world *world = new_field(60);
        tread_id id = spawn_traveller(world, who, 0, 12);
        tread_id slope = place_slope(world, 55, 0);
        trip result = take_trip(world, id, &(tread_position){0, 0, -50}, 1, 2, 20);
        assert_int_equal(result.first_stall.cause, TREAD_STALL_TOO_STEEP);
        assert_true(result.first_stall.other == slope || result.first_stall.other == 0);
        tread_world_destroy(world);
    }
}

TEST(one_that_cannot_move_says_so_once_and_goes_on_when_it_can)
{
    tread_world *world = new_world(NULL);
    tread_material bog = {sizeof bog, "bog", .grip = 1, .rolling_resistance = 1};
    tread_placement_def ground = placement_at(0, -1, 0);
    assert_ok(tread_material_set(world, &bog, &ground.material, &error));
    place_box(world, (tread_vec3){400, 2, 400}, ground);
    trip result = take_trip(world, spawn_traveller(world, RUNNER, 30, 0),
                            &(tread_position){30, 0, -9}, 1, 3, 10);
    assert_int_equal(result.stalls, 1);
    assert_int_equal(result.first_stall.cause, TREAD_STALL_SOIL);

    tread_vehicle_tuning tuning = vehicle_preset("sedan");
    tuning.uses_fuel = true;
    tread_id car = spawn_vehicle(world, &tuning, entity_at(0, 0, 0));
    assert_ok(tread_vehicle_set_fuel(world, car, 0, &error));
    const tread_position end = {0, 0, -60};
    result = take_trip(world, car, &end, 1, 8, 20);
    assert_int_equal(result.stalls, 1);
    assert_int_equal(result.first_stall.other, 0);
    assert_ok(tread_vehicle_set_fuel(world, car, 10, &error));
    run_seconds(world, 60);
    assert_between(level_distance(state_of(world, car).position, end), 0, SEDAN->width / 2);
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_that_clips_a_block_backs_out_and_passes_on_the_near_side),
        cmocka_unit_test(each_goes_round_a_building_that_stands_on_its_route),
        cmocka_unit_test(a_walker_goes_round_a_block_of_any_height_that_it_cannot_step_onto),
        cmocka_unit_test(each_backs_out_of_a_dead_end),
        cmocka_unit_test(a_vehicle_turns_round_in_a_street_that_is_narrower_than_its_circle),
        cmocka_unit_test(a_truck_that_turns_into_a_wall_stays_on_its_wheels),
        cmocka_unit_test(a_slope_that_it_cannot_climb_is_named),
        cmocka_unit_test(one_that_cannot_move_says_so_once_and_goes_on_when_it_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
