// Entities: their tunings, places, names and inputs.
#include "loading.h"

#include <math.h>

TEST(set_changes_the_preset_by_map_path_and_list)
{
    tread_world *world = world_of(
        "entities:\n"
        "- {name: a, type: vehicle, preset: sedan, set: {mass: 1234, wheel_contact: ray,\n"
        "    steering: {ackermann: 0.5}, center_of_mass.y: 0.4, 'axles[0].lock_deg': 33}}\n"
        "- {name: b, preset: sedan, set: {axles: {tyre: {grip_forward: 0.7}}}}\n"
        "- {name: c, preset: sedan, set: {axles: [{}, {offset: -1}, {offset: -2}]}}\n");
    tread_vehicle_tuning sedan, a = tuning_of(world, "a"), b = tuning_of(world, "b");
    tread_vehicle_tuning c = tuning_of(world, "c");
    assert_ok(tread_tuning_init(TREAD_KIND_VEHICLE, "sedan", &sedan, sizeof sedan, &error));
    assert_near(a.mass, 1234, 0);
    assert_int_equal(a.wheel_contact, TREAD_WHEEL_RAY);
    assert_near(a.steering.ackermann, 0.5, 0);
    assert_near(a.steering.rate, sedan.steering.rate, 0);
    assert_near(a.center_of_mass.y, 0.4f, 0);
    assert_near(a.axles[0].lock, 33 * DEGREES, 1e-7);
    assert_memory_equal(&a.axles[1], &sedan.axles[1], sizeof(tread_axle));
    assert_near(b.axles[0].tyre.grip_forward, 0.7f, 0);
    assert_near(b.axles[1].tyre.grip_forward, 0.7f, 0);
    assert_int_equal(c.axle_count, 3);
    assert_near(c.axles[2].offset, -2, 0);
    assert_near(c.axles[2].brake_torque, sedan.axles[1].brake_torque, 0);
    tread_world_destroy(world);
}

TEST(equal_tunings_are_one_however_they_are_spelt)
{
    put_text("t.yaml", "type: vehicle\naxles.track: 1.75\n");
    tread_world *world =
        world_of("entities:\n"
                 "- {type: vehicle, set: {axles: {track: 1.75}}}\n"
                 "- {type: vehicle, set: {'axles[*].track': 1.750}}\n"
                 "- {preset: buggy, set: {axles.0.track: 1.75, axles.1: {track: 1.75}}}\n"
                 "- {preset: t.yaml}\n"
                 "- {type: vehicle}\n");
    assert_int_equal(tread_entities_list(world, TREAD_KIND_VEHICLE, NULL, 0), 5);
    assert_int_equal(tread_entities_list(world, TREAD_KIND_TUNING, NULL, 0), 2);
    tread_world_destroy(world);
}

TEST(two_numbers_stand_on_the_highest_surface_of_the_level_alone)
{
    tread_world *world = world_of("level:\n- {box: [40, 1, 40]}\n"
                                  "- {box: [4, 1, 4], position: [0, 7, 0]}\n"
                                  "- {box: 4, position: [0, 20, 0], trigger: true}\n"
                                  "entities:\n- {name: high, type: prop, position: [0, 12, 0]}\n"
                                  "- {name: roof, type: prop, position: [0, 0]}\n"
                                  "- {name: yard, type: prop, position: [9, -3]}\n");
    assert_near(entity_named(world, "high").position.y, 12, 0);
    assert_near(entity_named(world, "roof").position.y, 7.5, 1e-5);
    assert_near(entity_named(world, "yard").position.y, 0.5, 1e-5);
    assert_near(entity_named(world, "yard").position.z, -3, 0);
    tread_world_destroy(world);
}

TEST(standing_leans_with_the_slope_and_keeps_the_heading)
{
    tread_world *world = world_of("level: [{box: [80, 1, 80], pitch_deg: 20, roll_deg: -8}]\n"
                                  "entities:\n"
                                  "- {name: a, type: vehicle, position: [0, 0], heading_deg: 130}\n"
                                  "- {name: b, type: vehicle, position: [9, 0], pitch_deg: 0}\n");
    tread_quat rotation = entity_named(world, "a").rotation;
    tread_vec3 up = tread_rotate(rotation, (tread_vec3){0, 1, 0});
    tread_vec3 normal = surface_at(world, -20, 0).normal;
    assert_near(up.x, normal.x, 1e-5);
    assert_near(up.z, normal.z, 1e-5);
    assert_near(tread_angles_from_quat(rotation).heading, 130 * DEGREES, 1e-5);
    assert_near(entity_named(world, "b").rotation.w, 1, 1e-6);
    tread_world_destroy(world);
}

TEST(missing_names_are_made_up_and_avoid_given_ones)
{
    tread_world *world = world_of("entities:\n- {type: prop, position: [1, 0, 0]}\n"
                                  "- {type: prop, name: prop.0, position: [2, 0, 0]}\n"
                                  "- {type: vehicle, position: [9, 0, 0], velocity: [0, 0, -7]}\n");
    assert_near(entity_named(world, "prop.0").position.x, 2, 0);
    assert_near(entity_named(world, "prop.1").position.x, 1, 0);
    assert_near(entity_named(world, "vehicle.0").velocity.z, -7, 0);
    tread_world_destroy(world);
}

#define CUBES "type: prop, set: {parts: [{type: box, extent: [1, 1, 1], offset: [0, 0.5, 0]}]}"

TEST(crowds_fill_their_area_clear_of_each_other_and_of_the_rest)
{
    tread_world *world =
        world_of(FLOOR "entities:\n"
                       "- {name: crowd, count: 100, area: [[30, 20], [0, 0]], " CUBES "}\n"
                       "- {name: more, count: 50, area: [[0, 0], [30, 20]], " CUBES "}\n"
                       "- {position: [15, 10], " CUBES "}\n");
    tread_id ids[151];
    tread_pose poses[151];
    assert_int_equal(tread_entities_list(world, TREAD_KIND_PROP, ids, 151), 151);
    assert_ok(tread_entities_get_poses(world, ids, 151, poses, &error));
    int quarters[4] = {0};
    for (int i = 0; i < 151; i++) {
        tread_position a = poses[i].position;
        assert_between(a.x, 0.5, 29.5);
        assert_between(a.z, 0.5, 19.5);
        assert_near(a.y, 0, 1e-5);
        quarters[(a.x > 15) + 2 * (a.z > 10)]++;
        for (int j = 0; j < i; j++) {
            assert_true(fmax(fabs(a.x - poses[j].position.x), fabs(a.z - poses[j].position.z)) > 1);
        }
    }
    for (int i = 0; i < 4; i++) {
        assert_between(quarters[i], 22, 54); // three standard deviations
    }
    assert_int_equal(entity_named(world, "crowd.99").kind, TREAD_KIND_PROP);
    assert_int_equal(entity_named(world, "more.0").kind, TREAD_KIND_PROP);
    tread_world_destroy(world);
}

TEST(a_crowd_may_fill_its_area_or_stand_in_a_line)
{
    // Ten cubes and their nine gaps take 10.9 m.
    tread_world *world =
        world_of(FLOOR "entities:\n- {count: 100, area: [[0, 0], [11, 11]], " CUBES "}\n"
                       "- {name: row, count: 10, area: [[0, 50], [11, 50]], " CUBES "}\n");
    assert_near(entity_named(world, "row.7").position.z, 50, 1e-9);
    tread_world_destroy(world);
}

TEST(a_crowds_places_follow_the_seed)
{
#define CROWD FLOOR "entities: [{type: prop, count: 9, area: [[0, 0], [50, 50]], seed: "
    assert_int_equal(hash_of(CROWD "1}]"), hash_of(CROWD "1}]"));
    assert_int_not_equal(hash_of(CROWD "1}]"), hash_of(CROWD "2}]"));
}

static const char DRIVE[] =
    FLOOR "tick_rate: 50\nentities:\n"
          "- {type: vehicle, count: 2, area: [[0, 0], [50, 50]], inputs: [\n"
          "    {at: 0, throttle: 1}, {at: 0.509, steer: -0.5},\n"
          "    {at: 0.711, throttle: 0, brake: 1}]}\n";

static tread_vehicle_input input_during(const tread_scenario *scenario, tread_world *world,
                                        uint64_t tick)
{
    play_to(scenario, world, tick + 1);
    tread_id id = 0;
    tread_vehicle_input input;
    assert_ok(tread_entity_find(world, "vehicle.1", &id, &error));
    assert_ok(tread_entity_get_input(world, id, TREAD_KIND_VEHICLE, &input, sizeof input, &error));
    return input;
}

TEST(an_input_holds_from_the_nearest_tick_until_changed)
{
    tread_scenario *scenario = scenario_of(DRIVE);
    tread_world *world = start_of(scenario);
    assert_near(input_during(scenario, world, 0).throttle, 1, 0);
    assert_near(input_during(scenario, world, 24).steer, 0, 0);
    assert_near(input_during(scenario, world, 25).steer, -0.5, 0);
    assert_near(input_during(scenario, world, 35).throttle, 1, 0);
    tread_vehicle_input last = input_during(scenario, world, 36);
    assert_true(last.throttle == 0 && last.brake == 1 && last.steer == -0.5f);
    tread_world_destroy(world);
    tread_scenario_destroy(scenario);
}

TEST(inputs_play_again_after_a_rollback_and_pass_over_the_removed)
{
    tread_scenario *scenario = scenario_of(DRIVE);
    tread_world *world = start_of(scenario);
    tread_snapshot *snapshot = NULL;
    play_to(scenario, world, 10);
    tread_id first = 0;
    assert_ok(tread_entity_find(world, "vehicle.0", &first, &error));
    assert_ok(tread_entity_remove(world, first, &error));
    assert_ok(tread_snapshot_create(NULL, &snapshot, &error));
    assert_ok(tread_snapshot_take(snapshot, world, &error));
    play_to(scenario, world, 60);
    uint64_t hash = tread_world_hash(world);
    assert_ok(tread_world_restore(world, snapshot, &error));
    assert_near(input_during(scenario, world, 59).brake, 1, 0);
    assert_int_equal(tread_world_hash(world), hash);
    tread_snapshot_destroy(snapshot);
    tread_world_destroy(world);
    tread_scenario_destroy(scenario);
}

TEST(an_input_shorter_than_a_tick_is_reported)
{
    tread_scenario *scenario = scenario_of("entities:\n- type: vehicle\n  inputs:\n  - {at: 1, "
                                           "brake: 1}\n  - {at: 1.001, brake: 0}\n");
    assert_contains(tread_scenario_warning(scenario, 0),
                    "s.yaml:6:10: warning: 1.001 s is the same");
    tread_scenario_destroy(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(set_changes_the_preset_by_map_path_and_list),
        IN_FOLDER(equal_tunings_are_one_however_they_are_spelt),
        IN_FOLDER(two_numbers_stand_on_the_highest_surface_of_the_level_alone),
        IN_FOLDER(standing_leans_with_the_slope_and_keeps_the_heading),
        IN_FOLDER(missing_names_are_made_up_and_avoid_given_ones),
        IN_FOLDER(crowds_fill_their_area_clear_of_each_other_and_of_the_rest),
        IN_FOLDER(a_crowd_may_fill_its_area_or_stand_in_a_line),
        IN_FOLDER(a_crowds_places_follow_the_seed),
        IN_FOLDER(an_input_holds_from_the_nearest_tick_until_changed),
        IN_FOLDER(inputs_play_again_after_a_rollback_and_pass_over_the_removed),
        IN_FOLDER(an_input_shorter_than_a_tick_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
