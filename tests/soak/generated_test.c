// The soak on levels that are made to be awkward.
#include "soak.h"

#include <math.h>

enum {
    MOST_CORNERS = 60000,
    CELLS = 40
};

typedef struct heap {
    uint32_t count;
    tread_vec3 corners[MOST_CORNERS];
} heap;

static heap level_heap;

static void add_corner(vector corner)
{
    assert_true(level_heap.count < MOST_CORNERS);
    level_heap.corners[level_heap.count++] = narrow(corner);
}

// Cells of a metre, whose heights are random within `roughness`.
static void add_ground(double roughness)
{
    static double heights[CELLS + 1][CELLS + 1];
    for (int i = 0; i < (CELLS + 1) * (CELLS + 1); i++) {
        heights[i / (CELLS + 1)][i % (CELLS + 1)] = random_between(0, roughness);
    }
    for (int i = 0; i < CELLS * CELLS * 6; i++) {
        int x = i / 6 % CELLS + "011010"[i % 6] - '0';
        int z = i / 6 / CELLS + "001011"[i % 6] - '0';
        add_corner((vector){x - CELLS / 2.0, heights[x][z], z - CELLS / 2.0});
    }
}

// `lean` is the most that it is pitched and rolled (rad).
static void add_solid(tread_primitive type, double lean)
{
    tread_primitive_def def;
    tread_primitive_def_init(&def, sizeof def);
    def.type = type;
    def.extent = narrow(
        (vector){random_between(0.05, 5), random_between(0.05, 2.5), random_between(0.05, 5)});
    def.segments = (uint32_t)random_between(4, 10);
    tread_piece *piece = NULL;
    assert_ok(tread_piece_create_primitive(&def, &piece, &error));
    tread_quat rotation = tread_quat_from_angles(
        (tread_angles){(float)random_between(0, 7), (float)random_between(-lean, lean),
                       (float)random_between(-lean, lean)});
    vector place = {random_between(-18, 18), random_between(-0.5, 1.5), random_between(-18, 18)};
    place.y += random_between(0, 1) < 0.15 ? 1.5 : 0;
    tread_mesh_def mesh = source_of(piece);
    for (uint32_t i = 0; i < 3 * mesh.triangle_count; i++) {
        tread_vec3 corner = narrow(triangle_of(&mesh, i / 3).corners[i % 3]);
        add_corner(add_scaled(place, widen(tread_rotate(rotation, corner)), 1));
    }
    tread_piece_release(piece);
}

static void soak_heap(const char *name, double roughness, int solids, double lean)
{
    level_heap.count = 0;
    add_ground(roughness);
    for (int i = 0; i < solids; i++) {
        add_solid((tread_primitive)(i % TREAD_PRIMITIVE_HILLS), lean);
    }
    tread_mesh_def mesh;
    tread_mesh_def_init(&mesh, sizeof mesh);
    mesh.vertex_count = level_heap.count;
    mesh.triangle_count = level_heap.count / 3;
    mesh.vertices = &level_heap.corners->x;
    tread_piece *piece = NULL;
    assert_ok(tread_piece_create_mesh(&mesh, &piece, &error));
    level pair = level_of(name, piece);
    scatter_features(&pair);
    soak(&pair, soak_length(120000) / 3);
}

TEST(crags)
{
    soak_heap("crags", 1.6, 0, 0);
}

TEST(an_upright_jumble)
{
    soak_heap("upright jumble", 0, 150, 0);
}

TEST(a_tumbled_jumble)
{
    soak_heap("tumbled jumble", 0.4, 150, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crags),
        cmocka_unit_test(an_upright_jumble),
        cmocka_unit_test(a_tumbled_jumble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
