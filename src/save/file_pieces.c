// A piece in a saved file is its source geometry. It is cooked again when the file is opened.
#include "base/error.h"
#include "base/memory.h"
#include "save/format.h"

void tr_put_piece(writer *to, const tread_piece *piece)
{
    tread_mesh_def triangles;
    tread_heightfield_def grid;
    tr_put_number(to, piece->hash);
    tr_put_number(to, piece->is_heightfield ? PIECE_HEIGHTFIELD : PIECE_MESH);
    if (tread_piece_get_heightfield(piece, &grid, sizeof grid)) {
        tr_put_number(to, grid.columns);
        tr_put_number(to, grid.rows);
        tr_put_bytes(to, &grid.cell_x, sizeof grid.cell_x);
        tr_put_bytes(to, &grid.cell_z, sizeof grid.cell_z);
        tr_put_bytes(to, grid.heights, (uint64_t)grid.columns * grid.rows * sizeof(float));
    } else if (tread_piece_get_mesh(piece, &triangles, sizeof triangles)) {
        tr_put_number(to, triangles.vertex_count);
        tr_put_number(to, triangles.triangle_count);
        tr_put_bytes(to, &triangles.origin, sizeof triangles.origin);
        tr_put_bytes(to, triangles.vertices, (uint64_t)triangles.vertex_count * sizeof(vec3));
        tr_put_bytes(to, triangles.indices,
                     (uint64_t)triangles.triangle_count * 3 * sizeof(uint32_t));
    }
    uint32_t materials =
        piece->materials != NULL ? piece->triangle_count >> piece->is_heightfield : 0;
    tr_put_number(to, materials);
    tr_put_bytes(to, piece->materials, materials);
}

// The file's arrays are not aligned, so they are copied. NULL if the file is short, or memory is.
static void *take_array(reader *from, const tread_allocator *allocator, uint64_t size)
{
    if (size > bytes_left(from)) {
        tr_give_up(from);
    }
    void *array = from->failed ? NULL : tr_allocate(allocator, size);
    if (array != NULL) {
        tr_take_into(from, array, (size_t)size);
    }
    return array;
}

static const uint8_t *take_materials(reader *from, uint64_t expected)
{
    uint64_t count = tr_take_number(from);
    if (count != 0 && count != expected) {
        tr_give_up(from);
    }
    return count != 0 ? tr_take_bytes(from, count) : NULL;
}

static tread_status fail_short(const reader *from, tread_error *error)
{
    return from->failed ? tr_fail(error, TREAD_BAD_DATA, "a piece is cut short")
                        : tr_fail_memory(error);
}

static tread_status take_mesh(reader *from, const tread_allocator *allocator, tread_piece **piece,
                              tread_error *error)
{
    tread_mesh_def def;
    tread_mesh_def_init(&def, sizeof def);
    def.allocator = allocator;
    def.vertex_count = tr_take_count(from, UINT32_MAX);
    def.triangle_count = tr_take_count(from, TREAD_MAX_TRIANGLES);
    tr_take_into(from, &def.origin, sizeof def.origin);
    uint64_t floats = (uint64_t)def.vertex_count * 3;
    float *arrays = take_array(from, allocator, (floats + (uint64_t)def.triangle_count * 3) * 4);
    if (arrays == NULL) {
        return fail_short(from, error);
    }
    def.vertices = arrays;
    def.indices = (const uint32_t *)(const void *)(arrays + floats);
    def.materials = take_materials(from, def.triangle_count);
    tread_status status =
        from->failed ? fail_short(from, error) : tread_piece_create_mesh(&def, piece, error);
    tr_release(arrays);
    return status;
}

static tread_status take_heightfield(reader *from, const tread_allocator *allocator,
                                     tread_piece **piece, tread_error *error)
{
    tread_heightfield_def def;
    tread_heightfield_def_init(&def, sizeof def);
    def.allocator = allocator;
    def.columns = tr_take_count(from, TREAD_MAX_HEIGHTFIELD_SIDE);
    def.rows = tr_take_count(from, TREAD_MAX_HEIGHTFIELD_SIDE);
    tr_take_into(from, &def.cell_x, sizeof def.cell_x);
    tr_take_into(from, &def.cell_z, sizeof def.cell_z);
    float *heights =
        take_array(from, allocator, (uint64_t)def.columns * def.rows * sizeof *heights);
    if (heights == NULL) {
        return fail_short(from, error);
    }
    def.heights = heights;
    def.materials = take_materials(from, (uint64_t)(def.columns - 1) * (def.rows - 1));
    tread_status status =
        from->failed ? fail_short(from, error) : tread_piece_create_heightfield(&def, piece, error);
    tr_release(heights);
    return status;
}

tread_status tr_take_piece(reader *from, const tread_allocator *allocator, tread_piece **piece,
                           uint64_t *stored_hash, tread_error *error)
{
    *stored_hash = tr_take_number(from);
    return tr_take_count(from, PIECE_HEIGHTFIELD) == PIECE_HEIGHTFIELD
               ? take_heightfield(from, allocator, piece, error)
               : take_mesh(from, allocator, piece, error);
}
