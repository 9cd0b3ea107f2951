// Making pieces.
#include "support/ledger.h"
#include "support/scene.h"

static tread_piece_info info_of(const tread_piece *piece)
{
    tread_piece_info info;
    tread_piece_get_info(piece, &info, sizeof info);
    return info;
}

// By the divergence theorem. It is right only for a closed surface wound anticlockwise from
// outside.
static double volume_of(const tread_piece *piece)
{
    tread_mesh_def mesh;
    assert_true(tread_piece_get_mesh(piece, &mesh, sizeof mesh));
    double volume = 0;
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        tread_vec3 p[3];
        for (size_t j = 0; j < 3; j++) {
            // Off centre, so that every face counts.
            const float *v = mesh.vertices + 3 * mesh.indices[3 * i + j];
            p[j] = (tread_vec3){v[0] + 5, v[1] + 7, v[2] + 11};
        }
        volume += p[0].x * ((double)p[1].y * p[2].z - (double)p[1].z * p[2].y) +
                  p[0].y * ((double)p[1].z * p[2].x - (double)p[1].x * p[2].z) +
                  p[0].z * ((double)p[1].x * p[2].y - (double)p[1].y * p[2].x);
    }
    return volume / 6;
}

TEST(primitives_fill_their_extent_and_face_outward)
{
    // Shares of the box. A polygon of n sides has n sin(2 pi / n) / 8 of its square, and a solid of
    // such rings on a meridian of n sides has (1 + cos(2 pi / n)) / 3 of that prism.
    const double prism = 32 * sin(M_PI / 16) / 8;
    const double shares[] = {1, 0.5, 33.0 / 64, prism, prism * (1 + cos(M_PI / 16)) / 3};
    for (tread_primitive type = 0; type < TREAD_PRIMITIVE_HILLS; type++) {
        tread_piece *piece = new_primitive(type, (tread_vec3){2, 3, 4});
        tread_piece_info info = info_of(piece);
        assert_near(distance(info.bounds.min, (tread_position){-1, -1.5, -2}), 0, 1e-5);
        assert_near(distance(info.bounds.max, (tread_position){1, 1.5, 2}), 0, 1e-5);
        assert_int_equal(info.dropped_triangles, 0);
        assert_near(volume_of(piece), 24 * shares[type], 1e-3);
        tread_piece_release(piece);
    }
}

TEST(ramps_and_stairs_rise_to_the_north)
{
    for (tread_primitive type = TREAD_PRIMITIVE_RAMP; type <= TREAD_PRIMITIVE_STAIRS; type++) {
        tread_world *world = new_world(NULL);
        place_piece(world, new_primitive(type, (tread_vec3){2, 8, 32}), placement_at(0, 4, -16));
        tread_hit hit;
        assert_ok(
            tread_cast_ray(world, &(tread_ray){{0, 9, -20.5}, {0, -1, 0}, 9}, NULL, &hit, &error));
        assert_near(hit.point.y, type == TREAD_PRIMITIVE_RAMP ? 20.5 / 4 : 21.0 / 4, 1e-5);
        tread_world_destroy(world);
    }
}

TEST(hills_keep_to_their_extent_and_follow_their_seed)
{
    uint64_t hashes[3];
    for (uint32_t i = 0; i < 3; i++) {
        tread_primitive_def def = {sizeof def, TREAD_PRIMITIVE_HILLS, {200, 10, 100}, 64, i % 2, 60,
                                   NULL};
        tread_piece *piece = NULL;
        assert_ok(tread_piece_create_primitive(&def, &piece, &error));
        tread_piece_info info = info_of(piece);
        assert_true(info.columns == 65 && info.rows == 33 && info.triangles == 2 * 64 * 32);
        assert_true(info.bounds.max.x == 100 && info.bounds.min.z == -50);
        assert_between(info.bounds.max.y, 1, 5.0001);
        assert_between(info.bounds.min.y, -5.0001, -1);
        hashes[i] = info.hash;
        tread_piece_release(piece);
    }
    assert_true(hashes[0] == hashes[2] && hashes[0] != hashes[1]);
}

static const float CORNERS[] = {0, 0, 0, 1, 0, 0, 0, 0, 1, 2, 0, 0};

static tread_mesh_def small_mesh(const uint32_t *indices, uint32_t triangles)
{
    return (tread_mesh_def){
        sizeof(tread_mesh_def), 4, triangles, 12, .vertices = CORNERS, .indices = indices,
        .name = "shed"};
}

static void assert_mesh_refused(tread_mesh_def def, const char *cause)
{
    tread_piece *piece = NULL;
    assert_fails(tread_piece_create_mesh(&def, &piece, &error), TREAD_INVALID, cause);
    assert_fails(error.status, TREAD_INVALID, "\"shed\"");
    assert_null(piece);
}

TEST(bad_meshes_are_refused_by_name_and_cause)
{
    assert_mesh_refused(small_mesh(NULL, 0), "empty");
    assert_mesh_refused(small_mesh(NULL, 2), "out of range");
    assert_mesh_refused(small_mesh((uint32_t[]){0, 1, 4}, 1), "index 4");
    assert_mesh_refused(small_mesh((uint32_t[]){0, 1, 3, 2, 2, 1}, 2), "degenerate");
    tread_mesh_def def = small_mesh(NULL, 1);
    def.vertices = (float[12]){[4] = NAN};
    assert_mesh_refused(def, "vertex 1");
    def.vertices = NULL;
    assert_mesh_refused(def, "vertices");
    def = small_mesh(NULL, 1);
    def.origin.x = 2e7;
    assert_mesh_refused(def, "origin");
    def.vertex_stride = 8;
    assert_mesh_refused(def, "vertex_stride");
}

TEST(bad_heightfields_and_primitives_are_refused)
{
    tread_piece *piece = NULL;
    tread_heightfield_def field = {
        sizeof field, 2, 1, 1, 0, .heights = (float[]){0, 0, 0, INFINITY}};
    assert_fails(tread_piece_create_heightfield(&field, &piece, &error), TREAD_INVALID, "rows");
    field.rows = 2;
    assert_fails(tread_piece_create_heightfield(&field, &piece, &error), TREAD_INVALID, "cell_z");
    field.cell_z = 1;
    assert_fails(tread_piece_create_heightfield(&field, &piece, &error), TREAD_INVALID,
                 "column 1, row 1");
    tread_primitive_def def = {
        sizeof def, TREAD_PRIMITIVE_HILLS + 1, {1, NAN, 1}, .wavelength = NAN};
    assert_fails(tread_piece_create_primitive(&def, &piece, &error), TREAD_INVALID, "type");
    def.type = TREAD_PRIMITIVE_HILLS;
    assert_fails(tread_piece_create_primitive(&def, &piece, &error), TREAD_INVALID, "extent");
    def.extent.y = 1;
    assert_fails(tread_piece_create_primitive(&def, &piece, &error), TREAD_INVALID, "segments");
    def.segments = 4;
    assert_fails(tread_piece_create_primitive(&def, &piece, &error), TREAD_INVALID, "wavelength");
    assert_null(piece);
}

TEST(triangles_without_area_are_counted_and_keep_their_numbers)
{
    tread_mesh_def def = small_mesh((uint32_t[]){0, 1, 3, 0, 2, 1}, 2);
    tread_piece *piece = NULL;
    assert_ok(tread_piece_create_mesh(&def, &piece, &error));
    tread_piece_info info = info_of(piece);
    assert_true(info.triangles == 2 && info.dropped_triangles == 1 && info.bounds.max.x == 1);
    tread_world *world = new_world(NULL);
    place_piece(world, piece, placement_at(0, 0, 0));
    tread_hit hit;
    assert_ok(
        tread_cast_ray(world, &(tread_ray){{0.2, -1, 0.2}, {0, 1, 0}, 2}, NULL, &hit, &error));
    assert_true(hit.triangle == 1 && hit.normal.y == -1);
    tread_world_destroy(world);
}

TEST(the_source_of_a_piece_makes_the_same_piece)
{
    tread_piece *pieces[4] = {new_primitive(TREAD_PRIMITIVE_STAIRS, (tread_vec3){1, 2, 3}),
                              new_primitive(TREAD_PRIMITIVE_HILLS, (tread_vec3){70, 2, 31})};
    tread_mesh_def mesh;
    tread_heightfield_def field;
    assert_false(tread_piece_get_mesh(pieces[1], &mesh, sizeof mesh));
    assert_false(tread_piece_get_heightfield(pieces[0], &field, sizeof field));
    assert_true(tread_piece_get_mesh(pieces[0], &mesh, sizeof mesh));
    assert_true(tread_piece_get_heightfield(pieces[1], &field, sizeof field));
    assert_ok(tread_piece_create_mesh(&mesh, &pieces[2], &error));
    assert_ok(tread_piece_create_heightfield(&field, &pieces[3], &error));
    for (int i = 0; i < 2; i++) {
        assert_int_equal(info_of(pieces[i]).hash, info_of(pieces[i + 2]).hash);
        tread_piece_release(pieces[i]);
        tread_piece_release(pieces[i + 2]);
    }
}

TEST(cooking_leaks_nothing_when_memory_runs_out)
{
    for (tread_primitive type = 0; type <= TREAD_PRIMITIVE_HILLS; type++) {
        ledger book;
        open_ledger(&book, 0xa5);
        tread_primitive_def def = {sizeof def, type, {9, 1, 9}, 8, 0, 60, &book.allocator};
        tread_piece *piece = NULL;
        survive_failures(&book, tread_piece_create_primitive(&def, &piece, &error),
                         book.live == 0 && piece == NULL);
        assert_true(book.live > 0);
        tread_piece_release(piece);
        assert_int_equal(book.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primitives_fill_their_extent_and_face_outward),
        cmocka_unit_test(ramps_and_stairs_rise_to_the_north),
        cmocka_unit_test(hills_keep_to_their_extent_and_follow_their_seed),
        cmocka_unit_test(bad_meshes_are_refused_by_name_and_cause),
        cmocka_unit_test(bad_heightfields_and_primitives_are_refused),
        cmocka_unit_test(triangles_without_area_are_counted_and_keep_their_numbers),
        cmocka_unit_test(the_source_of_a_piece_makes_the_same_piece),
        cmocka_unit_test(cooking_leaks_nothing_when_memory_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
