// Settings, materials and the level.
#include "loading.h"

#include <math.h>

TEST(the_version_alone_is_a_scenario)
{
    tread_scenario *scenario = scenario_of("");
    tread_world *world = start_of(scenario), *plain = NULL;
    assert_ok(tread_world_create(NULL, NULL, &plain, &error));
    assert_int_equal(tread_world_hash(world), tread_world_hash(plain));
    assert_int_equal(tread_scenario_ticks(scenario), 600);
    assert_null(tread_scenario_warning(scenario, 0));
    assert_string_equal(tread_scenario_file(scenario, 0), "s.yaml");
    assert_null(tread_scenario_file(scenario, 1));
    tread_world_destroy(plain);
    tread_world_destroy(world);
    tread_scenario_destroy(scenario);
}

TEST(settings_reach_the_world)
{
    tread_scenario *scenario = scenario_of("tick_rate: 120\nduration: 2.5\ngravity: 1.62\n"
                                           "sleep: false\nseed: 18446744073709551615\n");
    tread_world *world = start_of(scenario);
    tread_settings settings;
    tread_world_get_settings(world, &settings, sizeof settings);
    assert_int_equal(settings.tick_rate, 120);
    assert_int_equal(tread_scenario_ticks(scenario), 300);
    assert_near(settings.gravity.y, -1.62f, 0);
    assert_false(settings.sleep);
    assert_int_equal(settings.seed, UINT64_MAX);
    assert_int_equal(hash_of("gravity: 3"), hash_of("gravity: [0, -3, 0]"));
    tread_world_destroy(world);
    tread_scenario_destroy(scenario);
}

TEST(materials_are_added_and_changed)
{
    tread_world *plain = world_of("");
    tread_world *world = world_of("materials: {ICE: {grip: 0.25}, ivy: {climbable: true}}\n"
                                  "level: [{box: 2, material: Ivy}]");
    tread_material before, ice, ivy;
    assert_ok(tread_material_get(plain, TREAD_MATERIAL_ICE, &before, sizeof before, &error));
    assert_ok(tread_material_get(world, TREAD_MATERIAL_ICE, &ice, sizeof ice, &error));
    assert_near(ice.grip, 0.25, 0);
    assert_near(ice.walk_speed, before.walk_speed, 0);
    assert_int_equal(tread_material_count(world), tread_material_count(plain) + 1);
    assert_ok(
        tread_material_get(world, surface_at(world, 0, 0).material, &ivy, sizeof ivy, &error));
    assert_string_equal(ivy.name, "ivy");
    assert_true(ivy.climbable);
    assert_near(ivy.grip, 1, 0);
    tread_world_destroy(world);
    tread_world_destroy(plain);
}

TEST(each_shape_fills_its_size_about_its_position)
{
    tread_world *world = world_of("level:\n"
                                  "- {box: [2, 4, 6], position: [0, 1, 0]}\n"
                                  "- {ramp: [2, 2, 8], position: [10, 1, 0]}\n"
                                  "- {stairs: [2, 2, 4], steps: 4, position: [20, 1, 0]}\n"
                                  "- {cylinder: [2, 6, 2], sides: 64, position: [30, 0, 0]}\n"
                                  "- {sphere: 4, sides: 128, position: [40, 0, 0]}\n");
    assert_near(surface_at(world, 0.9, 2.9).point.y, 3, 1e-4);
    assert_int_equal(surface_at(world, 1.1, 0).entity, 0);
    assert_near(surface_at(world, 10, -2).point.y, 1.5, 1e-4);
    assert_near(surface_at(world, 20, 1.5).point.y, 0.5, 1e-4);
    assert_near(surface_at(world, 20, -0.5).point.y, 1.5, 1e-4);
    assert_near(surface_at(world, 30.9, 0).point.y, 3, 1e-4);
    assert_int_equal(surface_at(world, 30.9, 0.9).entity, 0);
    assert_near(surface_at(world, 41, 0).point.y, sqrt(3), 0.01);
    tread_world_destroy(world);
}

TEST(angles_follow_the_conventions_and_wrap)
{
    // Facing east with its nose up, a slab rises toward +X; rolled, its right side, +X, is down.
    tread_world *world =
        world_of("level:\n- {box: [4, 0.001, 20], heading_deg: 90, pitch_deg: 15}\n"
                 "- {box: [20, 0.001, 4], position: [0, 0, 50], roll_deg: 10}\n");
    assert_near(surface_at(world, 5, 0).point.y, 5 * tan(15 * DEGREES), 0.002);
    assert_near(surface_at(world, 5, 50).point.y, -5 * tan(10 * DEGREES), 0.002);
    assert_int_equal(hash_of("level: [{box: 1, heading_deg: -90}]"),
                     hash_of("level: [{box: 1, heading_deg: 630}]"));
    tread_world_destroy(world);
}

TEST(hills_follow_their_own_seed_or_the_scenarios)
{
    const char *const texts[] = {"seed: 5\nlevel: [{hills: [100, 8, 100]}]",
                                 "level: [{hills: [100, 8, 100], seed: 5}]",
                                 "level: [{hills: [100, 8, 100], seed: 6}]"};
    double heights[3];
    for (int i = 0; i < 3; i++) {
        tread_world *world = world_of(texts[i]);
        heights[i] = surface_at(world, 7, 13).point.y;
        assert_between(heights[i], -4, 4);
        tread_world_destroy(world);
    }
    assert_true(heights[0] == heights[1] && heights[1] != heights[2]);
}

TEST(platforms_move_turn_and_follow_paths)
{
    tread_scenario *scenario =
        scenario_of("level:\n- {box: 1, name: lift, velocity: [0, 1, 0], spin_deg: 30}\n"
                    "- {box: 1, name: ferry, position: [9, 0, 0],\n"
                    "   path: {points: [[9, 0, 0], [9, 0, 3]], speed: 2, pause: 0, mode: once}}\n"
                    "- {box: 1, name: gate, trigger: yes, layer: 0x10, mask: 6, user: 77}\n");
    tread_world *world = start_of(scenario);
    play_to(scenario, world, 120);
    tread_entity_state lift = entity_named(world, "lift"), gate = entity_named(world, "gate");
    assert_near(lift.position.y, 2, 1e-4);
    assert_near(tread_angles_from_quat(lift.rotation).heading, 60 * DEGREES, 1e-3);
    assert_near(entity_named(world, "ferry").position.z, 3, 1e-4);
    assert_true(gate.trigger && gate.layer == 16 && gate.mask == 6 && gate.user == 77);
    tread_world_destroy(world);
    tread_scenario_destroy(scenario);
}

TEST(a_meshs_materials_go_by_map_then_name_then_entry)
{
    put_text("m.obj", TWO_HALVES_OBJ);
    tread_world *world = world_of("level:\n- {mesh: m.obj, material: sand, scale: [2, 1, 1]}\n"
                                  "- {mesh: m.obj, position: [0, 0, 20], materials: {ice: bog}}\n");
    assert_int_equal(surface_at(world, 9, 0).material, TREAD_MATERIAL_ICE);
    assert_int_equal(surface_at(world, -9, 0).material, TREAD_MATERIAL_SAND);
    assert_int_equal(surface_at(world, 4, 20).material, TREAD_MATERIAL_BOG);
    assert_int_equal(surface_at(world, -4, 20).material, TREAD_MATERIAL_PAVEMENT);
    assert_int_equal(surface_at(world, 9, 20).entity, 0);
    tread_world_destroy(world);
}

TEST(a_mesh_placed_twice_is_read_and_reported_once)
{
    put_text("m.obj", TWO_HALVES_OBJ "f 1 2 3\n");
    tread_scenario *scenario = scenario_of("level:\n- {mesh: m.obj}\n- {mesh: m.obj, roll_deg: 9}");
    assert_string_equal(tread_scenario_warning(scenario, 0),
                        "s.yaml:3:10: warning: dropped 1 of 5 triangles, which have no area");
    assert_null(tread_scenario_warning(scenario, 1));
    assert_string_equal(tread_scenario_file(scenario, 1), "m.obj");
    assert_null(tread_scenario_file(scenario, 2));
    tread_scenario_destroy(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(the_version_alone_is_a_scenario),
        IN_FOLDER(settings_reach_the_world),
        IN_FOLDER(materials_are_added_and_changed),
        IN_FOLDER(each_shape_fills_its_size_about_its_position),
        IN_FOLDER(angles_follow_the_conventions_and_wrap),
        IN_FOLDER(hills_follow_their_own_seed_or_the_scenarios),
        IN_FOLDER(platforms_move_turn_and_follow_paths),
        IN_FOLDER(a_meshs_materials_go_by_map_then_name_then_entry),
        IN_FOLDER(a_mesh_placed_twice_is_read_and_reported_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
