// Faults that importers are known for: lost scale, lost shear, slivers, and silent refusals.
#include "exact.h"
#include "files.h"

#include <math.h>

static const double TENTH_OF_A_MILLIMETRE = 1e-4;

// The twelve triangles of a box. Bits 0, 1 and 2 of a corner's number choose its x, y and z.
static void make_box(vector low, vector high, float corners[36][3])
{
    static const int order[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                  2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    for (int i = 0; i < 36; i++) {
        corners[i][0] = (float)(order[i] & 1 ? high.x : low.x);
        corners[i][1] = (float)(order[i] & 2 ? high.y : low.y);
        corners[i][2] = (float)(order[i] & 4 ? high.z : low.z);
    }
}

static void check_room(tread_position scale)
{
    tread_piece *piece = import_piece("a.gltf", scale);
    tread_piece_info info;
    tread_piece_get_info(piece, &info, sizeof info);
    tread_bounds room = {{-5, 0, -5}, {5, 3, 5}};
    assert_position(info.bounds.min, room.min, TENTH_OF_A_MILLIMETRE);
    assert_position(info.bounds.max, room.max, TENTH_OF_A_MILLIMETRE);
    tread_world *world = world_of(piece);
    for (int i = 0; i < 200; i++) {
        vector d = random_direction();
        tread_ray ray = {{0, 1.5, 0}, narrow(d), 100};
        tread_hit hit;
        assert_ok(tread_cast_ray(world, &ray, NULL, &hit, &error));
        double to_wall = fmin(5 / fmax(fabs(d.x), fabs(d.z)), 1.5 / fabs(d.y));
        assert_near(hit.distance, to_wall, TENTH_OF_A_MILLIMETRE);
    }
    tread_world_destroy(world);
}

TEST(room_is_the_same_in_metres_centimetres_and_inches)
{
    static const struct {
        double metres;
        const char *node;
    } units[] = {{1, "{'mesh': 0}"},
                 {0.01, "{'mesh': 0, 'scale': [0.01, 0.01, 0.01]}"},
                 {0.0254, "{'mesh': 0, 'scale': [0.0254, 0.0254, 0.0254]}"}};
    for (size_t i = 0; i < sizeof units / sizeof units[0]; i++) {
        double k = units[i].metres;
        float corners[36][3];
        make_box((vector){-5 / k, 0, -5 / k}, (vector){5 / k, 3 / k, 5 / k}, corners);
        write_gltf_nodes(corners[0], sizeof corners, "{'mesh': 0}");
        check_room((tread_position){k, k, k});
        write_gltf_nodes(corners[0], sizeof corners, units[i].node);
        check_room(UNSCALED);
        assert_loads("a.gltf", 12, TENTH_OF_A_MILLIMETRE, -5, 0, -5, 5, 3, 5);
    }
}

TEST(nested_transforms_shear_a_cube)
{
    float corners[36][3];
    make_box((vector){-0.5, -0.5, -0.5}, (vector){0.5, 0.5, 0.5}, corners);
    write_gltf_nodes(corners[0], sizeof corners,
                     "{'matrix': [1,0,0,0, 0,0,-1,0, 0,1,0,0, 0,0,0,1], 'children': [1]},"
                     "{'scale': [2, 1, 0.5], 'translation': [10, 0, 5], 'children': [2]},"
                     "{'rotation': [0, 0.38268343, 0, 0.92387953], 'mesh': 0}");
    tread_piece *piece = import_piece("a.gltf", UNSCALED);
    tread_mesh_def mesh = source_of(piece);
    for (uint32_t i = 0; i < 36; i++) {
        const float *at = corners[i];
        vector yawed = {(at[0] + at[2]) * M_SQRT1_2, at[1], (at[2] - at[0]) * M_SQRT1_2};
        vector in_root = {2 * yawed.x + 10, yawed.y, 0.5 * yawed.z + 5};
        vector y_up = {in_root.x, in_root.z, -in_root.y};
        assert_position(triangle_of(&mesh, i / 3).corners[i % 3], y_up, TENTH_OF_A_MILLIMETRE);
    }
    tread_piece_release(piece);
}

// A floor of 5 x 4, whose middle holds a sliver of 5 x 0.0002, then two triangles along a line and
// two with a repeated point. Three of those four stand out of the floor, where a hit would show.
static const float ROUGH_FLOOR[][9] = {
    {0, 0, -2, 0, 0, 0, 5, 0, 0},      {0, 0, -2, 5, 0, 0, 5, 0, -2},
    {0, 0, 0, 5, 0, 0.0002f, 5, 0, 0}, {0, 0, 0, 0, 0, 2, 5, 0, 0.0002f},
    {0, 0, 2, 5, 0, 2, 5, 0, 0.0002f}, {0, 0, 0, 2.5f, 0, 0, 5, 0, 0},
    {1, 0, 1, 1, 0.5f, 1, 1, 1, 1},    {2, 0, -1, 3, 1, -1, 3, 1, -1},
    {4, 1, 1, 4, 1, 1, 4, 1, 1},
};

static void probe_floor(const tread_world *world, const tread_mesh_def *mesh, vector above,
                        double scale)
{
    tread_ray ray = {above, {0, -1, 0}, (float)(4 * scale)};
    tread_shape ball = tread_shape_sphere((float)(0.3 * scale));
    tread_hit hits[2];
    assert_ok(tread_cast_ray(world, &ray, NULL, &hits[0], &error));
    assert_ok(
        tread_cast_shape(world, &ball, (tread_quat){0, 0, 0, 1}, &ray, NULL, &hits[1], &error));
    for (int i = 0; i < 2; i++) {
        double radius = i == 0 ? 0 : ball.radius;
        assert_int_not_equal(hits[i].entity, 0);
        assert_in_range(hits[i].triangle, 0, 4);
        triangle found = triangle_of(mesh, hits[i].triangle);
        vector centre = {above.x, above.y - hits[i].distance, above.z};
        assert_near(centre.y, radius, TENTH_OF_A_MILLIMETRE);
        assert_near(distance_to_triangle(centre, found), radius, TENTH_OF_A_MILLIMETRE);
        assert_near(distance_to_triangle(hits[i].point, found), 0, TENTH_OF_A_MILLIMETRE);
        assert_near(length(widen(hits[i].normal)), 1, 1e-5);
        assert_near(hits[i].normal.y, 1, 1e-4);
    }
}

static void check_rough_floor(double scale, double out)
{
    write_gltf_nodes(ROUGH_FLOOR[0], sizeof ROUGH_FLOOR,
                     out == 0     ? "{'mesh': 0}"
                     : scale == 1 ? "{'mesh': 0, 'translation': [5e3, 0, -5e3]}"
                                  : "{'mesh': 0, 'translation': [5e5, 0, -5e5]}");
    tread_piece *piece = import_piece("a.gltf", (tread_position){scale, scale, scale});
    tread_piece_info info;
    tread_piece_get_info(piece, &info, sizeof info);
    assert_int_equal(info.triangles, 9);
    assert_int_equal(info.dropped_triangles, 4);
    tread_mesh_def mesh = source_of(piece);
    tread_world *world = world_of(piece);
    for (int i = 0; i < 3000; i++) {
        double x = random_between(0.001, 4.999);
        double z = i % 2 == 0 ? random_between(-1.999, 1.999) : random_between(-0.0001, 0.0003);
        probe_floor(world, &mesh, (vector){out + x * scale, 2 * scale, z * scale - out}, scale);
    }
    tread_world_destroy(world);
}

TEST(slivers_leave_no_holes_and_no_ghosts)
{
    check_rough_floor(1, 0);
    check_rough_floor(0.01, 0);
    check_rough_floor(1, 5000);
    check_rough_floor(0.01, 5000);
}

// 1e-20 m is nothing beside a floor's own coordinates, though the file's triangle is sound.
TEST(triangles_are_dropped_after_transforming)
{
    write_gltf_nodes(
        ROUGH_FLOOR[0], sizeof ROUGH_FLOOR[0],
        "{'mesh': 0}, {'mesh': 0, 'translation': [1, 1, 1], 'scale': [1e-20, 1e-20, 1e-20]}");
    tread_piece *piece = import_piece("a.gltf", UNSCALED);
    tread_piece_info info;
    tread_piece_get_info(piece, &info, sizeof info);
    assert_int_equal(info.dropped_triangles, 1);
    tread_piece_release(piece);
}

TEST(rejected_mesh_names_the_object_and_the_cause)
{
    static const float with_nan[] = {0, 0, 0, 1, NAN, 0, 0, 0, 1};
    const char *node = "{'name': 'Crate', 'mesh': 0}";
    assert_refused(write_gltf_nodes(with_nan, 0, node),
                   "\"Crate\": meshes[0] \"Shape\": primitives[0]: it is empty");
    assert_refused(write_gltf_nodes(with_nan, sizeof with_nan, node),
                   "\"Crate\": meshes[0] \"Shape\": primitives[0]: the vertex (1, nan, 0) is not");
    assert_refused(write_text("a.obj", "o Crate\nv 0 0 0\nf 1 1 3\n"),
                   "\"Crate\": the index 3 is out of range");
    assert_refused(write_gltf_nodes(ROUGH_FLOOR[5], 4 * sizeof ROUGH_FLOOR[0], node), "Crate");
    assert_refused("a.gltf", "area");
    assert_refused(write_text("a.obj", "o Crate\nv 0 0 0\nv 1 1 1\nf 1 2 2\n"), "Crate");
    write_gltf_nodes(ROUGH_FLOOR[0], sizeof ROUGH_FLOOR,
                     "{'mesh': 0}, {'scale': [0, 1, 1], 'children': [2]},"
                     "{'name': 'Crate', 'mesh': 0, 'rotation': [0, 0.6, 0, 0.8]}");
    assert_refused("a.gltf", "\"Crate\": meshes[0] \"Shape\": primitives[0]: a zero scale");
    assert_fails(import("a.gltf", (tread_position){1, 0, 1}, NULL), TREAD_INVALID,
                 "scale is (1, 0, 1)");
}

TEST(zero_scale_across_a_flat_object_is_harmless)
{
    write_gltf_nodes(ROUGH_FLOOR[0], 5 * sizeof ROUGH_FLOOR[0], "{'mesh': 0, 'scale': [1, 0, 1]}");
    assert_loads("a.gltf", 5, 0, 0, 0, -2, 5, 0, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(room_is_the_same_in_metres_centimetres_and_inches),
        cmocka_unit_test(nested_transforms_shear_a_cube),
        cmocka_unit_test(slivers_leave_no_holes_and_no_ghosts),
        cmocka_unit_test(triangles_are_dropped_after_transforming),
        cmocka_unit_test(rejected_mesh_names_the_object_and_the_cause),
        cmocka_unit_test(zero_scale_across_a_flat_object_is_harmless),
    };
    return cmocka_run_group_tests(tests, enter_work_folder, leave_work_folder);
}
