// tread inspect and describe.
#include "program.h"

TEST(a_mesh_gives_its_triangles_and_bounds)
{
    put_text("M.OBJ", "v -1 0 0\nv 1 0 0\nv 0 2 3.5\nv 0 0 0\nusemtl road\nf 1 2 3\nf 1 4 2\n");
    assert_int_equal(tread("inspect M.OBJ --json"), 0);
    assert_near(printed_number("triangles"), 2, 0);
    assert_near(printed_number("dropped_triangles"), 1, 0);
    assert_contains(printed, "\"bounds\": {\"min\": [-1.0, 0.0, 0.0], \"max\": [1.0, 2.0, 3.5]}");
    assert_int_equal(tread("inspect M.OBJ"), 0);
    assert_contains(printed, "\"road\"");
    put_text("s.yaml", "tread: 1\nlevel: [{mesh: M.OBJ}]\n");
    hash_from("run s.yaml");
    assert_contains(complained, "s.yaml:2:16: warning: dropped 1 of 2 triangles");
}

TEST(a_mesh_gives_the_features_in_its_extras)
{
    assert_int_equal(tread("inspect $tests/io/scenario/blender.glb --json"), 0);
    // Seven cubes and an eight-sided cylinder, of which three cubes are solid.
    assert_near(printed_number("triangles"), 7 * 12 + 28, 0);
    assert_near(printed_number("passable_triangles"), 4 * 12 + 28, 0);
    assert_near(printed_number("features"), 7, 0);
    assert_contains(printed, "\"ladder\": 2, \"pole\": 1");
}

TEST(a_scenario_and_its_recording_give_their_contents)
{
    put_text("s.yaml", SCENARIO);
    hash_from("run s.yaml --record r.tread");
    for (int saved = 0; saved < 2; saved++) {
        assert_int_equal(tread(saved ? "inspect r.tread --json" : "inspect s.yaml --json"), 0);
        assert_string_equal(printed_text("kind"), saved ? "saved" : "scenario");
        assert_near(printed_number("duration"), 2, 0);
        assert_near(printed_number("tunings"), 2, 0);
        assert_near(printed_number("placements"), 1, 0);
        assert_near(printed_number("triangles"), 12, 0);
        assert_contains(printed, "\"types\": {\"prop\": 4, \"vehicle\": 1, \"character\": 0, "
                                 "\"walker\": 0, \"human\": 0}");
    }
    assert_near(printed_number("simulation_version"), TREAD_SIMULATION_VERSION, 0);
    assert_true(printed_number("hashes") >= 120);
}

TEST(a_described_preset_drives_like_the_preset)
{
#define TRUCK                                                                                      \
    "tread: 1\nduration: 1\nlevel: [{box: 99}]\nentities: [{inputs: [{throttle: 1}], preset: "
    put_text("preset.yaml", TRUCK "truck}]");
    put_text("file.yaml", TRUCK "t.yaml}]");
    uint64_t expected = hash_from("run preset.yaml");
    for (int json = 0; json < 2; json++) {
        assert_int_equal(tread(json ? "describe Vehicle TRUCK --json" : "describe vehicle truck"),
                         0);
        assert_true(json ? printed_number("mass") > 0 : printed[0] == '#');
        put_text("t.yaml", printed);
        assert_int_equal(hash_from("run file.yaml"), expected);
    }
}

TEST(describe_takes_the_default_preset_or_a_file)
{
    assert_int_equal(tread("describe vehicle buggy"), 0);
    put_text("buggy.yaml", printed);
    assert_int_equal(tread("describe vehicle"), 0);
    assert_file_is("buggy.yaml", printed);
    assert_int_equal(tread("describe vehicle buggy.yaml"), 0);
    assert_file_is("buggy.yaml", printed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_mesh_gives_its_triangles_and_bounds),
        IN_FOLDER(a_mesh_gives_the_features_in_its_extras),
        IN_FOLDER(a_scenario_and_its_recording_give_their_contents),
        IN_FOLDER(a_described_preset_drives_like_the_preset),
        IN_FOLDER(describe_takes_the_default_preset_or_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
