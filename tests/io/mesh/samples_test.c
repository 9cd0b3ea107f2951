// Public levels and glTF samples. The expected figures come from other programs' readings of them.
#include "exact.h"
#include "files.h"

#include <tread/io/file.h>

typedef struct sample {
    const char *path;
    uint32_t triangles, without_area;
    tread_bounds bounds;
} sample;

// The tolerance is half of the last digit that the bounds are given to, and a little for floats.
static void check_samples(const sample *samples, size_t count, double tolerance)
{
    for (const sample *each = samples; each < samples + count; each++) {
        print_message("%s\n", each->path);
        tread_mesh_info read = load_info(sample_path(each->path));
        assert_int_equal(read.triangles, each->triangles);
        assert_position(read.bounds.min, each->bounds.min, tolerance);
        assert_position(read.bounds.max, each->bounds.max, tolerance);
        tread_piece *piece = import_piece(sample_path(each->path), UNSCALED);
        tread_piece_info cooked;
        tread_piece_get_info(piece, &cooked, sizeof cooked);
        tread_piece_release(piece);
        assert_int_equal(cooked.triangles, each->triangles);
        assert_int_equal(cooked.dropped_triangles, each->without_area);
        assert_position(cooked.bounds.min, each->bounds.min, tolerance);
        assert_position(cooked.bounds.max, each->bounds.max, tolerance);
    }
}

TEST(levels_have_their_triangles_and_bounds)
{
    static const sample levels[] = {
        {"levels/truck_town/town_model.gltf",
         30477,
         136,
         {{-1024, -4.64, -1024}, {1024, 17.76, 1024}}},
        {"levels/ecctrl_testMap.glb", 12090, 0, {{-100, -9, -190}, {100, 102, 190}}},
        {"levels/recast_dungeon.obj", 10133, 0, {{-25.02, 0, -90.04}, {49.31, 40.18, 8.89}}},
        {"levels/recast_nav_test.obj", 1612, 0, {{-28.89, -4.87, -46.3}, {62.49, 17.01, 31.05}}},
        {"levels/box3d_test_map01.obj", 276, 0, {{-20, -1, -20}, {20, 4.8, 20}}},
    };
    check_samples(levels, sizeof levels / sizeof levels[0], 0.0051);
}

TEST(gltf_samples_have_their_triangles_and_bounds)
{
    const tread_bounds cube = {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};
    const tread_bounds square = {{0, 0, 0}, {1, 1, 0}};
    const sample samples[] = {
        {"gltf/NegativeScaleTest/NegativeScaleTest.glb",
         7724,
         0,
         {{-5.1617, -4.4535, -0.5}, {5.1617, 4.4535, 0.5}}},
        {"gltf/SimpleSparseAccessor/SimpleSparseAccessor.gltf", 12, 0, {{0, 0, 0}, {6, 4, 0}}},
        {"gltf/MeshPrimitiveModes/MeshPrimitiveModes.gltf",
         16,
         0,
         {{-2.866, -4, 0}, {2.866, -2, 0}}},
        {"gltf/TriangleWithoutIndices/TriangleWithoutIndices.gltf", 1, 0, square},
        {"gltf/BoxInterleaved/BoxInterleaved.glb", 12, 0, cube},
        {"gltf/Unicode❤♻Test/Unicode❤♻Test.gltf", 2, 0, square},
        {"gltf/AnimatedMorphCube/AnimatedMorphCube.gltf", 12, 0, {{-1, -1, -1}, {1, 1, 1}}},
        {"gltf/SimpleInstancing/SimpleInstancing.glb",
         1500,
         0,
         {{-1.6667, -1.6667, -1.6667}, {12.7317, 12.7317, 12.7317}}},
        {"gltf/MultipleScenes/MultipleScenes.gltf", 2, 0, square},
        {"gltf/Box/Box.gltf", 12, 0, cube},
        {"gltf/BoxTextured_meshopt/BoxTextured_meshopt.glb", 12, 0, cube},
    };
    check_samples(samples, sizeof samples / sizeof samples[0], 0.000055);
    assert_int_equal(load_info(sample_path(samples[2].path)).skipped_primitives, 4);
}

// The bounds would not notice wrong indices. The divergence theorem does: a closed surface that
// faces outward gives its volume.
TEST(compressed_cubes_are_closed_and_face_outward)
{
    static const char *const cubes[] = {"gltf/Box/Box.gltf",
                                        "gltf/BoxTextured_meshopt/BoxTextured_meshopt.glb",
                                        "gltf/BoxInterleaved/BoxInterleaved.glb"};
    for (size_t i = 0; i < sizeof cubes / sizeof cubes[0]; i++) {
        tread_piece *piece = import_piece(sample_path(cubes[i]), UNSCALED);
        tread_mesh_def mesh = source_of(piece);
        double volume = 0;
        for (uint32_t index = 0; index < mesh.triangle_count; index++) {
            triangle face = triangle_of(&mesh, index);
            volume += dot(face.corners[0], area_normal(face)) / 6;
        }
        assert_near(volume, 1, 1e-3);
        assert_int_equal(mesh.vertex_count, 8);
        tread_piece_release(piece);
    }
}

TEST(damaged_samples_give_an_error_or_a_mesh)
{
    static const char *const names[] = {"gltf/BoxTextured_meshopt/BoxTextured_meshopt.glb",
                                        "gltf/SimpleInstancing/SimpleInstancing.glb",
                                        "gltf/SimpleSparseAccessor/SimpleSparseAccessor.gltf",
                                        "levels/ecctrl_testMap.glb"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        void *bytes = NULL;
        size_t size = 0;
        assert_ok(tread_io_read(sample_path(names[i]), SIZE_MAX, &bytes, &size, &error));
        int refusals = 0;
        for (int trial = 0; trial < 150; trial++) {
            size_t at = (size_t)random_between(0, (double)size - 2);
            assert_refused(write_bytes("cut.glb", bytes, at), "cut.glb");
            uint8_t *byte = (uint8_t *)bytes + at;
            uint8_t before = *byte;
            *byte = (uint8_t)(trial % 2 == 0 ? '9' : random_between(0, 256));
            tread_status status = import(write_bytes("changed.glb", bytes, size), UNSCALED, NULL);
            assert_true(status == TREAD_OK || status == TREAD_BAD_DATA || status == TREAD_LIMIT);
            refusals += status != TREAD_OK;
            *byte = before;
        }
        assert_true(refusals > 0);
        tread_io_free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_have_their_triangles_and_bounds),
        cmocka_unit_test(gltf_samples_have_their_triangles_and_bounds),
        cmocka_unit_test(compressed_cubes_are_closed_and_face_outward),
        cmocka_unit_test(damaged_samples_give_an_error_or_a_mesh),
    };
    if (!have_samples()) {
        return TEST_SKIPPED;
    }
    return cmocka_run_group_tests(tests, enter_work_folder, leave_work_folder);
}
