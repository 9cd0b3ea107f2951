// Exporting, importing and stepping one entity, as a client of an authoritative server does.
#include "support/game.h"

#include <string.h>

typedef struct parcel {
    unsigned char bytes[8192];
    size_t size;
} parcel;

static parcel export(const tread_world *world, tread_id id)
{
    parcel made;
    assert_ok(tread_entity_export(world, id, made.bytes, sizeof made.bytes, &made.size, &error));
    return made;
}

static tread_world *new_course(void)
{
    tread_world *world = new_world(NULL);
    place_piece(world, new_primitive(TREAD_PRIMITIVE_HILLS, (tread_vec3){200, 2, 200}),
                placement_at(0, -1, 0));
    place_box(world, (tread_vec3){100, 9, 1}, placement_at(0, 0, -20));
    return world;
}

static void assert_same_motion(tread_entity_state first, tread_entity_state second)
{
    assert_memory_equal(&first, &second, offsetof(tread_entity_state, user));
    assert_string_equal(first.mode, second.mode);
}

static void give_input(tread_world *world, tread_id id, int tick)
{
    if (tread_id_kind(id) == TREAD_KIND_VEHICLE) {
        drive(world, id, .throttle = tick < 300,
              .steer = 0.1f * tread_sin((float)(tick - tick % 20)), .brake = tick >= 300);
    } else if (tread_id_kind(id) == TREAD_KIND_CHARACTER) {
        tread_character_input input = {sizeof input, .forward = tick < 400, .heading = 0.3f,
                                       .jump = tick % 90 > 60, .crouch = tick % 70 > 40};
        assert_ok(tread_character_set_input(world, id, &input, &error));
    }
}

static void predict(const char *preset, tread_kind kind)
{
    tread_world *worlds[] = {new_course(), new_course()};
    // The client's ids differ from the server's.
    tread_id bystander = spawn_prop(worlds[1], "ball", entity_at(50, 9, 50));
    tread_id ids[2];
    for (int i = 0; i < 2; i++) {
        tread_vehicle_tuning car = vehicle_preset(kind == TREAD_KIND_VEHICLE ? preset : NULL);
        tread_entity_def def = entity_at(30 * i, 1, 0);
        def.velocity.z = -9;
        ids[i] = kind == TREAD_KIND_VEHICLE     ? spawn_vehicle(worlds[i], &car, def)
                 : kind == TREAD_KIND_CHARACTER ? spawn_character(worlds[i], preset, def)
                                                : spawn_prop(worlds[i], preset, def);
    }
    uint32_t contacts = 0;
    for (int tick = 0; tick < 480; tick++) {
        if (tick % 37 == 0) {
            parcel news = export(worlds[0], ids[0]);
            assert_ok(tread_entity_step(worlds[1], ids[1], &error));
            assert_ok(tread_entity_import(worlds[1], ids[1], news.bytes, news.size, &error));
        }
        give_input(worlds[0], ids[0], tick);
        give_input(worlds[1], ids[1], tick);
        run_ticks(worlds[0], 1);
        assert_ok(tread_entity_step(worlds[1], ids[1], &error));
        assert_same_motion(state_of(worlds[0], ids[0]), state_of(worlds[1], ids[1]));
        assert_int_equal(event_digest(worlds[1]), 0);
        contacts += stats_of(worlds[0]).contacts;
    }
    assert_true(contacts > 0 || kind == TREAD_KIND_CHARACTER);
    assert_int_equal(tread_world_tick(worlds[1]), 0);
    assert_true(state_of(worlds[1], bystander).position.y == 9);
    assert_sound(worlds[1]);
    tread_world_destroy(worlds[0]);
    tread_world_destroy(worlds[1]);
}

TEST(a_predicted_entity_matches_the_server_bit_for_bit)
{
    for (tread_kind kind = TREAD_KIND_PROP; kind <= TREAD_KIND_CHARACTER; kind++) {
        for (uint32_t i = 0; tread_kind_preset(kind, i) != NULL; i++) {
            predict(tread_kind_preset(kind, i), kind);
        }
    }
}

TEST(an_entity_stepped_alone_is_stopped_by_bodies_that_stand_still)
{
    tread_world *world = new_floor_world(NULL);
    tread_entity_def def = entity_at(0, 0, 0);
    def.velocity.x = 8;
    tread_id slider = spawn_prop(world, "crate", def);
    tread_id block = spawn_prop(world, "crate", entity_at(2, 0, 0));
    tread_entity_state before = state_of(world, block);
    for (int i = 0; i < 60; i++) {
        assert_ok(tread_entity_step(world, slider, &error));
    }
    assert_near(state_of(world, slider).position.x, 1, 0.02);
    assert_same_motion(state_of(world, block), before);
    assert_ok(tread_entity_set_enabled(world, slider, false, &error));
    uint64_t hash = tread_world_hash(world);
    assert_ok(tread_entity_step(world, slider, &error));
    assert_int_equal(tread_world_hash(world), hash);
    tread_world_destroy(world);
}

TEST(imports_that_do_not_fit_are_refused)
{
    tread_world *world = new_game(NULL);
    play_game(world, 5);
    tread_id car = named(world, "car");
    parcel news = export(world, car);
    uint64_t hash = tread_world_hash(world);
    assert_fails(tread_entity_export(world, car, news.bytes, 8, &news.size, &error), TREAD_INVALID,
                 "capacity");
    assert_fails(tread_entity_import(world, named(world, "ball"), news.bytes, news.size, &error),
                 TREAD_WRONG_KIND, "prop");
    assert_fails(tread_entity_import(world, named(world, "truck"), news.bytes, news.size, &error),
                 TREAD_INVALID, "tuning");
    for (size_t size = 0; size < news.size; size++) {
        assert_fails(tread_entity_import(world, car, news.bytes, size, &error), TREAD_BAD_DATA,
                     "entity");
    }
    assert_int_equal(tread_world_hash(world), hash);
    tread_world_destroy(world);
}

TEST(a_damaged_export_is_refused_or_harmless)
{
    tread_world *world = new_floor_world(NULL);
    tread_vehicle_tuning sedan = vehicle_preset("sedan");
    tread_entity_def def = entity_at(0, 1.4, 0);
    def.rotation = turned(0, 0, 180);
    tread_id car = spawn_vehicle(world, &sedan, def);
    run_ticks(world, 30);
    assert_true(stats_of(world).contacts > 0);
    const parcel original = export(world, car);
    size_t refused = 0;
    for (size_t at = 3; at < original.size; at += 4) {
        parcel news = original;
        news.bytes[at] ^= 0x60;
        uint64_t hash = tread_world_hash(world);
        if (tread_entity_import(world, car, news.bytes, news.size, &error) != TREAD_OK) {
            assert_int_equal(tread_world_hash(world), hash);
            refused++;
        }
        run_ticks(world, 1);
        assert_sound(world);
    }
    assert_true(refused > 20);
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_predicted_entity_matches_the_server_bit_for_bit),
        cmocka_unit_test(an_entity_stepped_alone_is_stopped_by_bodies_that_stand_still),
        cmocka_unit_test(imports_that_do_not_fit_are_refused),
        cmocka_unit_test(a_damaged_export_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
