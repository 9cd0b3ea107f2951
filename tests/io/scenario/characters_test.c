// Characters in scenarios: their headings, and where they stand.
#include "loading.h"

#include <math.h>

static bool overlaps_level(const tread_world *world, tread_position feet)
{
    tread_shape capsule = tread_shape_capsule(0.3995f, 1.799f);
    tread_filter filter;
    tread_filter_init(&filter, sizeof filter);
    filter.mask = TREAD_LAYER_LEVEL;
    size_t count = 0;
    tread_pose pose = {{feet.x, feet.y + 0.9, feet.z}, {0, 0, 0, 1}};
    assert_ok(tread_overlap_shape(world, &capsule, pose, &filter, NULL, 0, &count, &error));
    return count > 0;
}

static double heading_of(const tread_world *world, const char *name)
{
    return tread_angles_from_quat(entity_named(world, name).rotation).heading / DEGREES;
}

TEST(a_heading_input_starts_at_the_entitys_own_and_then_holds)
{
    tread_scenario *scenario = scenario_of(
        FLOOR "entities:\n"
              "- {name: idle, type: character, position: [-9, 0], heading_deg: 200}\n"
              "- {name: late, type: character, heading_deg: 90, inputs: [{at: 0.5, forward: 1},\n"
              "    {at: 1, heading_deg: 30}, {at: 1.5, forward: 0}]}\n"
              "- {name: crowd, preset: smooth, count: 3, area: [[20, 20], [40, 40]],\n"
              "    heading_deg: -90, inputs: [{forward: 1}]}\n");
    tread_world *world = start_of(scenario);
    play_to(scenario, world, 60);
    assert_near(entity_named(world, "late").velocity.x, 6, 1e-3);
    assert_near(entity_named(world, "crowd.0").velocity.x, -5.4, 0.01);
    assert_near(entity_named(world, "crowd.2").velocity.x, -5.4, 0.01);
    play_to(scenario, world, 120);
    assert_near(heading_of(world, "idle"), 200, 1e-3);
    assert_near(heading_of(world, "late"), 30, 1e-3);
    tread_world_destroy(world);
    tread_scenario_destroy(scenario);
}

TEST(any_finite_heading_wraps_to_the_same_bits)
{
    // The last is 2^70, which leaves 304 when divided by 360.
    const char *const headings[] = {"-56", "304", "3600000304", "-416", "1180591620717411303424"};
    uint64_t first = 0;
    for (int i = 0; i < 5; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 FLOOR "entities: [{name: a, type: character, heading_deg: %s,\n"
                       "    inputs: [{forward: 1}, {at: 1, heading_deg: %s}]}]\n",
                 headings[i], headings[i]);
        tread_scenario *scenario = scenario_of(text);
        tread_world *world = start_of(scenario);
        play_to(scenario, world, 90);
        assert_near(heading_of(world, "a"), 304, 1e-3);
        first = i == 0 ? tread_world_hash(world) : first;
        assert_int_equal(tread_world_hash(world), first);
        tread_world_destroy(world);
        tread_scenario_destroy(scenario);
    }
}

// A ball of radius r on a slope has its lowest point r (1 / cos - 1) above the ground beneath it.
TEST(two_numbers_rest_the_upright_capsule_on_a_slope)
{
    for (int slope = 0; slope <= 70; slope += 10) {
        char text[256];
        snprintf(text, sizeof text,
                 "level: [{box: [80, 1, 80], pitch_deg: %d}]\n"
                 "entities: [{name: a, type: character, position: [3, 2], heading_deg: 50}]\n",
                 slope);
        tread_world *world = world_of(text);
        tread_entity_state body = entity_named(world, "a");
        double cosine = cos(slope * DEGREES);
        assert_near(body.position.y,
                    0.5 / cosine - 2 * tan(slope * DEGREES) + 0.4 * (1 / cosine - 1), 5e-4);
        assert_near(hypot(body.position.x - 3, body.position.z - 2), 0, 0);
        assert_near(tread_rotate(body.rotation, (tread_vec3){0, 1, 0}).y, 1, 1e-6);
        tread_world_destroy(world);
    }
}

TEST(it_stands_beside_a_wall_and_under_an_eave_and_not_on_them)
{
    tread_world *world =
        world_of("level:\n- {box: [40, 1, 40], position: [0, -0.5, 0]}\n"
                 "- {box: [1, 6, 9], position: [0.5, 3, 0]}\n"
                 "- {box: [9, 6, 1], position: [0, 3, 4.5]}\n"
                 "- {box: [4, 1, 4], position: [10, 3, 0]}\n"
                 "entities:\n- {name: wall, type: character, position: [-0.1, 0]}\n"
                 "- {name: corner, type: character, position: [-0.01, 3.99]}\n"
                 "- {name: eave, type: character, position: [7.9, 0]}\n"
                 "- {name: roof, type: character, position: [10, 0]}\n");
    const char *const names[] = {"wall", "corner", "eave", "roof"};
    const double places[][3] = {{-0.4, 0, 0}, {-0.4, 0, 3.6}, {7.9, 0, 0}, {10, 3.5, 0}};
    for (int i = 0; i < 4; i++) {
        tread_position feet = entity_named(world, names[i]).position;
        assert_near(feet.y, places[i][1], 5e-4);
        assert_near(hypot(feet.x - places[i][0], feet.z - places[i][2]), 0, i < 2 ? 0.15 : 0);
        assert_false(overlaps_level(world, feet));
    }
    tread_world_destroy(world);
}

TEST(a_crowd_on_hills_and_stairs_overlaps_nothing)
{
    tread_world *world =
        world_of("level:\n- {hills: [60, 6, 60], wavelength: 20, cells: 120}\n"
                 "- {stairs: [10, 8, 14], position: [0, 1, 0]}\n"
                 "entities: [{type: character, count: 200, area: [[-12, -12], [12, 12]]}]\n");
    tread_id ids[200];
    tread_pose poses[200];
    assert_int_equal(tread_entities_list(world, TREAD_KIND_CHARACTER, ids, 200), 200);
    assert_ok(tread_entities_get_poses(world, ids, 200, poses, &error));
    for (int i = 0; i < 200; i++) {
        tread_position feet = poses[i].position;
        assert_false(overlaps_level(world, feet));
        assert_true(overlaps_level(world, (tread_position){feet.x, feet.y - 0.01, feet.z}));
    }
    tread_world_destroy(world);
}

TEST(tilting_a_character_gets_a_warning)
{
    tread_scenario *scenario =
        scenario_of(FLOOR "entities: [{name: a, type: character, pitch_deg: 120}]\n");
    assert_non_null(
        strstr(tread_scenario_warning(scenario, 0), "pitch_deg does nothing to a character"));
    tread_world *world = start_of(scenario);
    assert_near(entity_named(world, "a").rotation.w, 1, 1e-6);
    tread_world_destroy(world);
    tread_scenario_destroy(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_heading_input_starts_at_the_entitys_own_and_then_holds),
        IN_FOLDER(any_finite_heading_wraps_to_the_same_bits),
        IN_FOLDER(two_numbers_rest_the_upright_capsule_on_a_slope),
        IN_FOLDER(it_stands_beside_a_wall_and_under_an_eave_and_not_on_them),
        IN_FOLDER(a_crowd_on_hills_and_stairs_overlaps_nothing),
        IN_FOLDER(tilting_a_character_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
