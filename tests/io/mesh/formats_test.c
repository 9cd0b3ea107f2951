// STL, PLY, FBX and Collada. Most files hold the triangle (1, 0, 0), (2, 0, 0), (1, 5, 3).
#include "files.h"

#include <math.h>
#include <string.h>

#define assert_the_triangle(path) assert_loads(path, 1, 0, 1, 0, 0, 2, 5, 3)

static const char STL[] = "solid Ramp\n facet normal -1.#IND 0 0\n  outer loop\n   vertex 1 0 0\n"
                          "   vertex 2 0 0\n   VERTEX 1 5 3e0\n  endloop\n endfacet\nendsolid";

static const char PLY[] =
    "ply\nformat ascii 1.0\ncomment a test\nelement vertex 3\nproperty double z\n"
    "property uchar red\nproperty double x\nproperty double y\nelement note 1\nproperty short n\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
    "0 255 1 0\n\n0 255 2 0\n3 255 1 5\n7\n3 0 1 2";

// Z up and in inches, as 3ds Max has it, with a second object that shares nothing.
static const char FBX[] =
    "; FBX 7.3.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7300\n}\n"
    "GlobalSettings: {\n Properties70: {\n"
    "  P: \"UpAxis\", \"int\", \"Integer\", \"\",2\n  P: \"UpAxisSign\", \"int\", \"Integer\", "
    "\"\",1\n"
    "  P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"
    "  P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n"
    "  P: \"CoordAxis\", \"int\", \"Integer\", \"\",0\n"
    "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.54\n }\n}\nObjects: {\n"
    " Geometry: 1, \"Geometry::\", \"Mesh\" {\n  Vertices: *9 {\n   a: 1,0,0,2,0,0,1,5,3\n  }\n"
    "  PolygonVertexIndex: *3 {\n   a: 0,1,-3\n  }\n }\n"
    " Geometry: 3, \"Geometry::\", \"Mesh\" {\n  Vertices: *9 {\n   a: 1,0,0,2,0,0,1,1,1\n  }\n"
    "  PolygonVertexIndex: *3 {\n   a: 2,1,-1\n  }\n }\n"
    " Model: 2, \"Model::Ramp\", \"Mesh\" {\n  Version: 232\n  Properties70: {\n"
    "   P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",10,0,0\n  }\n }\n"
    " Model: 4, \"Model::Step\", \"Mesh\" {\n  Version: 232\n }\n}\n"
    "Connections: {\n C: \"OO\",2,0\n C: \"OO\",1,2\n C: \"OO\",4,0\n C: \"OO\",3,4\n}";

// Z up and in centimetres.
static const char COLLADA[] =
    "<?xml version='1.0'?>\n<COLLADA version='1.4.1'>\n"
    "<asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>\n"
    "<library_geometries><geometry id='g'><mesh><source id='s'>\n"
    "<float_array id='f' count='9'>1 0 0 2 0 0 1 5 3</float_array><technique_common>\n"
    "<accessor source='#f' count='3' stride='3'><param name='X' type='float'/>\n"
    "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>\n"
    "</source><vertices id='v'><input semantic='POSITION' source='#s'/></vertices>\n"
    "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p>\n"
    "</triangles></mesh></geometry></library_geometries>\n"
    "<library_visual_scenes><visual_scene id='scene'><node id='n' name='Ramp'>\n"
    "<translate>10 0 0</translate><instance_geometry url='#g'/></node></visual_scene>\n"
    "</library_visual_scenes><scene><instance_visual_scene url='#scene'/></scene></COLLADA>";

static const char *changed(const char *path, const char *text, const char *before,
                           const char *after)
{
    const char *at = strstr(text, before);
    assert_non_null(at);
    return write_text(path, "%.*s%s%s", (int)(at - text), text, after, at + strlen(before));
}

static void assert_refused_when_cut(const char *path, const void *bytes, size_t size, size_t step)
{
    for (size_t cut = 1; cut <= size; cut += step) {
        assert_refused(write_bytes(path, bytes, size - cut), path);
    }
}

TEST(text_stl_is_checked_line_by_line)
{
    assert_the_triangle(changed("a.stl", STL, "", "\xef\xbb\xbf"));
    assert_refused(changed("a.stl", STL, "3e0", "3x"),
                   ":6: object \"Ramp\": \"3x\" is not a number");
    assert_refused(changed("a.stl", STL, "endloop", "vertex 0 0 0"), ":7: object \"Ramp\": found");
    assert_refused_when_cut("a.stl", STL, strlen(STL), 1);
}

TEST(binary_stl_is_known_by_its_size)
{
    float numbers[12] = {0, 0, 0, 1, 0, 0, 2, 0, 0, 1, 5, 3};
    uint8_t file[134] = "solid, says the header of some binary files";
    file[80] = 1;
    memcpy(file + 84, numbers, sizeof numbers);
    assert_the_triangle(write_bytes("a.stl", file, sizeof file));
    assert_refused(write_bytes("a.stl", file, 120), "cut short: it has 120 bytes");
    assert_refused_when_cut("a.stl", file, sizeof file, 1);
    numbers[3] = NAN;
    memcpy(file + 84, numbers, sizeof numbers);
    assert_refused(write_bytes("a.stl", file, sizeof file), "not finite");
}

TEST(text_ply_is_checked_line_by_line)
{
    assert_the_triangle(changed("a.ply", PLY, "", ""));
    assert_refused(changed("a.ply", PLY, "3 0 1 2", "3 0 1 3"), ":19: the index 3 is out of range");
    assert_refused(changed("a.ply", PLY, "255 2 0", "255 2 0 1"), ":16: the line has more numbers");
    assert_refused(changed("a.ply", PLY, "3 0 1 2", "3 0 1 2\n3 2 1 0"),
                   ":20: there are more rows");
    assert_refused(changed("a.ply", PLY, "face 1", "face 4000000000"), "after 1 of its 4000000000");
    assert_refused(changed("a.ply", PLY, "double y", "double v"), "one x, one y and one z");
    assert_refused_when_cut("a.ply", PLY, strlen(PLY), 1);
}

TEST(binary_ply_keeps_its_doubles)
{
    // 2^22 + 2^-10 is 41 50 00 00 00 10 00 00, and needs 33 bits.
    static const char file[] =
        "ply\nformat binary_big_endian 1.0\nelement vertex 3\nproperty double x\nproperty char y\n"
        "property short z\nelement face 1\nproperty list uchar ushort vertex_index\nend_header\n"
        "\x41\x50\0\0\0\x10\0\0"
        "\0\0\0"
        "\x41\x50\0\0\0\0\0\0"
        "\xff\0\0"
        "\x41\x50\0\0\0\0\0\0"
        "\0\0\x0a"
        "\3\0\0\0\1\0\2";
    write_bytes("a.ply", file, sizeof file - 1);
    assert_loads("a.ply", 1, 1e-8, 4194304, -1, 0, 4194304 + 1.0 / 1024, 0, 10);
    assert_refused_when_cut("a.ply", file, sizeof file - 1, 1);
}

TEST(fbx_comes_in_metres_with_y_up)
{
    const double inch = 0.0254;
    assert_loads(changed("a.fbx", FBX, "", ""), 2, 1e-6, inch, 0, -5 * inch, 12 * inch, 3 * inch,
                 0);
    assert_refused_when_cut("a.fbx", FBX, strlen(FBX), 7);
}

TEST(collada_comes_in_metres_with_y_up)
{
    assert_loads(changed("a.dae", COLLADA, "", ""), 1, 1e-6, 0.11, 0, -0.05, 0.12, 0.03, 0);
    assert_refused_when_cut("a.dae", COLLADA, strlen(COLLADA), 23);
}

TEST(object_that_assimp_leaves_out_is_an_error)
{
    assert_refused(changed("a.fbx", FBX, "0,1,-3", "0,9,-3"), "line 20");
    assert_refused("a.fbx", "index out of range");
    assert_refused(changed("a.dae", COLLADA, "</node>", "<instance_geometry url='#lost'/></node>"),
                   "\"lost\"");
    assert_refused(changed("a.dae", COLLADA, "1 5 3", "1 nan 3"), "object \"Ramp\": the vertex");
}

// Assimp follows this node into itself until the stack ends.
TEST(file_that_crashes_assimp_is_an_error)
{
    assert_refused(changed("a.dae", COLLADA, "</node>", "<instance_node url='#n'/></node>"),
                   "a.dae: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stl_is_checked_line_by_line),
        cmocka_unit_test(binary_stl_is_known_by_its_size),
        cmocka_unit_test(text_ply_is_checked_line_by_line),
        cmocka_unit_test(binary_ply_keeps_its_doubles),
        cmocka_unit_test(fbx_comes_in_metres_with_y_up),
        cmocka_unit_test(collada_comes_in_metres_with_y_up),
        cmocka_unit_test(object_that_assimp_leaves_out_is_an_error),
        cmocka_unit_test(file_that_crashes_assimp_is_an_error),
    };
    return cmocka_run_group_tests(tests, enter_work_folder, leave_work_folder);
}
