// Characters in vehicles and walkers.
#include "support/arms.h"
#include "support/game.h"

typedef struct ride {
    tread_world *world;
    tread_id carrier, driver;
} ride;

static ride board(tread_world *world, tread_kind kind, const char *preset, tread_entity_def def)
{
    union {
        tread_vehicle_tuning vehicle;
        tread_walker_tuning walker;
    } tuning;
    tread_id id = 0;
    assert_ok(
        tread_tuning_init(kind, preset, &tuning, tread_kind_tuning_table(kind)->size, &error));
    assert_ok(tread_tuning_add(world, kind, &tuning, &id, &error));
    ride own = {world, spawn(world, id, def), 0};
    def.position = state_of(world, own.carrier).center_of_mass;
    own.driver = spawn_character(world, "standard", def);
    assert_ok(tread_seat_enter(world, own.driver, own.carrier, NULL, &error));
    return own;
}

static ride board_sedan(void)
{
    return board(new_floor_world(NULL), TREAD_KIND_VEHICLE, "sedan", entity_at(0, 0, 0));
}

static void press(const ride *own, tread_character_input input)
{
    input.size = sizeof input;
    assert_ok(tread_character_set_input(own->world, own->driver, &input, &error));
}

// Nothing pushes it out of where it was put. Returns that place.
static tread_position leave_clear(const ride *own)
{
    press(own, (tread_character_input){0});
    assert_ok(tread_seat_leave(own->world, own->driver, &error));
    tread_position place = state_of(own->world, own->driver).position;
    run_ticks(own->world, 10);
    assert_near(distance(state_of(own->world, own->driver).position, place), 0, 0.05);
    assert_string_equal(state_of(own->world, own->driver).mode, "walk");
    return place;
}

TEST(a_driver_works_its_vehicle_and_leaves_it_braking)
{
    ride own = board_sedan();
    press(&own, (tread_character_input){.forward = 1, .right = 0.1f, .heading = 2});
    run_seconds(own.world, 3);
    tread_entity_state car = state_of(own.world, own.carrier),
                       driver = state_of(own.world, own.driver);
    assert_true(car.position.z < -8 && car.position.x > 0.1);
    assert_near(distance(driver.position, car.position), 0.3, 1e-4);
    assert_string_equal(driver.mode, "seated");
    assert_int_equal(tread_seat_driver(own.world, own.carrier), own.driver);

    assert_ok(tread_seat_leave(own.world, own.driver, &error));
    assert_near(speed_of(own.world, own.driver), length(car.velocity), 0.1);
    assert_near(angles_of(own.world, own.driver).heading, 2, 1e-5);
    run_seconds(own.world, 4);
    assert_true(speed_of(own.world, own.carrier) < 0.01);
    tread_world_destroy(own.world);
}

TEST(a_driver_works_its_walker_and_leaves_it_parked)
{
    ride own = board(new_floor_world(NULL), TREAD_KIND_WALKER, "biped", entity_at(0, 0, 0));
    press(&own, (tread_character_input){.forward = 1, .heading = RADIANS(90)});
    run_seconds(own.world, 8);
    assert_true(state_of(own.world, own.carrier).position.x > 10);
    press(&own, (tread_character_input){.heading = RADIANS(90)});
    run_seconds(own.world, 5);
    assert_near(leave_clear(&own).y, 0, 0.02);
    run_seconds(own.world, 5);
    assert_string_equal(state_of(own.world, own.carrier).mode, "parked");
    tread_world_destroy(own.world);
}

TEST(it_leaves_by_the_first_clear_side_and_never_through_a_wall)
{
    // Left, right, behind, ahead and overhead. Each has no thickness.
    const tread_vec3 walls[][4] = {{{-1.1f, 0, -9}, {-1.1f, 0, 9}, {-1.1f, 5, 9}, {-1.1f, 5, -9}},
                                   {{1.1f, 0, -9}, {1.1f, 0, 9}, {1.1f, 5, 9}, {1.1f, 5, -9}},
                                   {{-9, 0, 2.6f}, {9, 0, 2.6f}, {9, 5, 2.6f}, {-9, 5, 2.6f}},
                                   {{-9, 0, -2.6f}, {9, 0, -2.6f}, {9, 5, -2.6f}, {-9, 5, -2.6f}},
                                   {{-9, 2, -9}, {9, 2, -9}, {9, 2, 9}, {-9, 2, 9}}};
    for (int count = 0; count <= 5; count++) {
        ride own = board_sedan();
        for (int i = 0; i < count; i++) {
            place_quad(own.world, walls[i], placement_at(0, 0, 0));
        }
        run_seconds(own.world, 1);
        if (count == 5) {
            uint64_t hash = tread_world_hash(own.world);
            assert_fails(tread_seat_leave(own.world, own.driver, &error), TREAD_BUSY,
                         "no clear spot");
            assert_int_equal(tread_world_hash(own.world), hash);
        } else {
            tread_position place = leave_clear(&own);
            const double beyond[] = {-place.x, place.x, place.z, -place.z, place.y};
            assert_true(beyond[count] > 1);
        }
        tread_world_destroy(own.world);
    }
}

TEST(it_leaves_every_vehicle_on_a_slope_or_upside_down_and_not_over_a_cliff)
{
    for (uint32_t i = 0; i < 12; i++) {
        tread_world *world = new_world(NULL);
        tread_entity_def def = entity_at(0, i % 3 == 1 ? 4 : 0, 0);
        def.rotation = i % 3 == 0 ? turned(90, 0, 20) : turned(0, 0, i % 3 == 1 ? 180 : 0);
        if (i % 3 == 2) {
            place_box(world, (tread_vec3){20, 1, 40}, placement_at(8.7, -0.5, 0));
        } else {
            place_slope(world, i % 3 == 0 ? 20 : 0, 0);
        }
        ride own =
            board(world, TREAD_KIND_VEHICLE, tread_kind_preset(TREAD_KIND_VEHICLE, i / 3), def);
        press(&own, (tread_character_input){.jump = true, .crouch = true});
        run_seconds(world, 1.5);
        leave_clear(&own);
        tread_world_destroy(world);
    }
}

TEST(a_seat_is_refused_when_taken_out_of_reach_or_behind_a_wall)
{
    ride own = board_sedan();
    tread_id near = spawn_character(own.world, "standard", entity_at(2, 0, 0));
    tread_id far = spawn_character(own.world, "standard", entity_at(-4, 0, 0));
    tread_seat passenger = {sizeof passenger, .drives = false, .reach = 2};
    assert_fails(tread_seat_enter(own.world, near, own.carrier, NULL, &error), TREAD_BUSY,
                 "has a driver");
    assert_fails(tread_seat_enter(own.world, own.driver, own.carrier, &passenger, &error),
                 TREAD_BUSY, "seated");
    assert_fails(tread_seat_enter(own.world, far, own.carrier, &passenger, &error), TREAD_LIMIT,
                 "beyond the reach");
    assert_fails(tread_seat_enter(own.world, far, near, NULL, &error), TREAD_WRONG_KIND,
                 "vehicle or walker");
    assert_fails(tread_seat_leave(own.world, far, &error), TREAD_NOT_FOUND, "no seat");
    tread_id wall = place_box(own.world, (tread_vec3){0.1f, 6, 9}, placement_at(1.4, 0, 0));
    assert_fails(tread_seat_enter(own.world, near, own.carrier, &passenger, &error), TREAD_LIMIT,
                 "behind a wall");
    assert_ok(tread_entity_remove(own.world, wall, &error));
    assert_ok(tread_seat_enter(own.world, near, own.carrier, &passenger, &error));

    assert_ok(tread_entity_remove(own.world, own.carrier, &error));
    assert_true(tread_seat_carrier(own.world, near) == 0 &&
                state_of(own.world, own.driver).enabled);
    assert_sound(own.world);
    tread_world_destroy(own.world);
}

static void script(tread_world *world, void *context)
{
    const ride *own = context;
    uint64_t tick = tread_world_tick(world);
    if (tick == 32) {
        assert_ok(tread_seat_enter(world, own->driver, own->carrier, NULL, &error));
    } else if (tick == 60) {
        assert_ok(tread_seat_leave(world, own->driver, &error));
    }
}

static void assert_link(const ride *own)
{
    uint64_t tick = tread_world_tick(own->world);
    bool is_seated = tick > 32 && tick <= 60;
    assert_int_equal(tread_seat_carrier(own->world, own->driver), is_seated ? own->carrier : 0);
    assert_int_equal(tread_seat_driver(own->world, own->carrier), is_seated ? own->driver : 0);
    assert_int_equal(state_of(own->world, own->driver).enabled, !is_seated);
}

TEST(both_ends_of_the_link_roll_back_across_entering_and_leaving)
{
    enum {
        TICKS = 90
    };
    ride own = board_sedan();
    leave_clear(&own);
    press(&own, (tread_character_input){.forward = 0.3f, .heading = RADIANS(90)});
    tread_world_set_hooks(own.world, script, NULL, &own);
    tread_snapshot *snapshots[TICKS + 1] = {0};
    uint64_t hashes[TICKS + 1], first = tread_world_tick(own.world);
    for (uint64_t tick = first; tick <= TICKS; tick++) {
        snapshots[tick] = snapshot_of(own.world);
        hashes[tick] = tread_world_hash(own.world);
        run_ticks(own.world, 1);
    }
    for (uint64_t from = TICKS; from >= first; from--) {
        assert_ok(tread_world_restore(own.world, snapshots[from], &error));
        for (uint64_t tick = from; tick <= TICKS && tick < from + 35; tick++) {
            assert_link(&own);
            assert_int_equal(tread_world_hash(own.world), hashes[tick]);
            run_ticks(own.world, 1);
        }
        tread_snapshot_destroy(snapshots[from]);
    }
    tread_world_destroy(own.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_driver_works_its_vehicle_and_leaves_it_braking),
        cmocka_unit_test(a_driver_works_its_walker_and_leaves_it_parked),
        cmocka_unit_test(it_leaves_by_the_first_clear_side_and_never_through_a_wall),
        cmocka_unit_test(it_leaves_every_vehicle_on_a_slope_or_upside_down_and_not_over_a_cliff),
        cmocka_unit_test(a_seat_is_refused_when_taken_out_of_reach_or_behind_a_wall),
        cmocka_unit_test(both_ends_of_the_link_roll_back_across_entering_and_leaving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
