// Checking and storing a heightfield.
#include "geometry/heightfield.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/memory.h"

void tread_heightfield_def_init(tread_heightfield_def *def, size_t size)
{
    tread_heightfield_def defaults = {.cell_x = 1, .cell_z = 1};
    tr_copy_out_growable(def, size, &defaults, sizeof defaults);
}

bool tread_piece_get_heightfield(const tread_piece *piece, tread_heightfield_def *def, size_t size)
{
    if (piece == NULL || !piece->is_heightfield) {
        return false;
    }
    tread_heightfield_def source = {.columns = piece->field.columns,
                                    .rows = piece->field.rows,
                                    .cell_x = (float)piece->field.cell_x,
                                    .cell_z = (float)piece->field.cell_z,
                                    .heights = piece->field.heights,
                                    .materials = piece->materials};
    tr_copy_out_growable(def, size, &source, sizeof source);
    return true;
}

static tread_status check_side(const char *count_name, uint32_t count, const char *cell_name,
                               float cell, tread_error *error)
{
    if (count < 2 || count > TREAD_MAX_HEIGHTFIELD_SIDE) {
        return tr_fail_field(error, count_name, "is %u, but must be from 2 to %u", (unsigned)count,
                             (unsigned)TREAD_MAX_HEIGHTFIELD_SIDE);
    }
    double widest = 2 * TREAD_MAX_COORDINATE / (count - 1);
    if (!(cell >= 0.001f && (double)cell <= widest)) {
        return tr_fail_field(error, cell_name, "is %g, but must be from 0.001 to %g m",
                             (double)cell, widest);
    }
    return TREAD_OK;
}

static tread_status check_source(const tread_heightfield_def *def, tread_error *error)
{
    TRY(check_side("columns", def->columns, "cell_x", def->cell_x, error));
    TRY(check_side("rows", def->rows, "cell_z", def->cell_z, error));
    if (def->heights == NULL) {
        return tr_fail_field(error, "heights", "is NULL");
    }
    for (uint32_t i = 0; i < def->columns * def->rows; i++) {
        if (!(fabs((double)def->heights[i]) <= TREAD_MAX_COORDINATE)) {
            return tr_fail(error, TREAD_INVALID,
                           "the height at column %u, row %u is %g, but must be finite and within "
                           "10,000 km",
                           (unsigned)(i % def->columns), (unsigned)(i / def->columns),
                           (double)def->heights[i]);
        }
    }
    return TREAD_OK;
}

static bool copy_source(const tread_heightfield_def *def, const tread_allocator *allocator,
                        tread_piece *piece)
{
    uint32_t count = def->columns * def->rows;
    uint32_t cells = (def->columns - 1) * (def->rows - 1);
    float *heights =
        tr_piece_array(piece, allocator, ((uint64_t)count + LANE_COUNT) * sizeof(float), NULL);
    double cell_x = (double)def->cell_x;
    double cell_z = (double)def->cell_z;
    piece->field =
        (heightfield){def->columns, def->rows, cell_x, cell_z, 1 / cell_x, 1 / cell_z, heights};
    if (def->materials != NULL) {
        piece->materials = tr_piece_array(piece, allocator, cells, def->materials);
    }
    if (heights == NULL || (def->materials != NULL && piece->materials == NULL)) {
        return false;
    }
    piece->is_heightfield = true;
    piece->triangle_count = 2 * cells;
    for (uint32_t i = 0; i < count + LANE_COUNT; i++) {
        heights[i] = i < count ? def->heights[i] + 0.0f : 0;
    }
    piece->bounds = (tread_bounds){grid_point(&piece->field, 0, 0),
                                   grid_point(&piece->field, def->columns - 1, def->rows - 1)};
    for (uint32_t i = 0; i < count; i++) {
        piece->bounds.min.y = mind((double)heights[i], piece->bounds.min.y);
        piece->bounds.max.y = maxd((double)heights[i], piece->bounds.max.y);
    }
    const double grid[] = {def->columns, def->rows, cell_x, cell_z};
    piece->hash = tr_hash(1, grid, sizeof grid);
    piece->hash = tr_hash(piece->hash, heights, count * sizeof *heights);
    piece->hash = tr_hash(piece->hash, piece->materials, piece->materials != NULL ? cells : 0);
    return true;
}

static tread_status create(const tread_heightfield_def *def, tread_piece **result,
                           tread_error *error)
{
    TRY(check_source(def, error));
    tread_allocator allocator = tr_allocator(def->allocator);
    tread_piece *piece = tr_piece_allocate(&allocator);
    if (piece == NULL || !copy_source(def, &allocator, piece)) {
        tread_piece_release(piece);
        return tr_fail_memory(error);
    }
    *result = piece;
    return TREAD_OK;
}

tread_status tread_piece_create_heightfield(const tread_heightfield_def *def, tread_piece **piece,
                                            tread_error *error)
{
    REQUIRE(def, error);
    REQUIRE(piece, error);
    tread_heightfield_def whole;
    tread_heightfield_def_init(&whole, sizeof whole);
    TRY(tr_copy_in(&whole, sizeof whole, def, error));
    float_mode mode = tr_float_mode_enter();
    tread_status status = create(&whole, piece, error);
    tr_float_mode_leave(mode);
    return status == TREAD_OK ? status : tr_fail_piece(error, status, "heightfield", whole.name);
}

// Pi at the rim. Two neighbours make a parallelogram on the grid, so the far corner of one is the
// two ends of their edge less the far corner of the other.
float tr_heightfield_bend(const heightfield *field, uint32_t triangle, uint32_t edge)
{
    uint32_t columns[3];
    uint32_t rows[3];
    dvec3 points[3];
    for (uint32_t i = 0; i < 3; i++) {
        grid_step step = CELL_CORNERS[triangle % 2][(edge + i) % 3];
        columns[i] = triangle / 2 % (field->columns - 1) + step.column;
        rows[i] = triangle / 2 / (field->columns - 1) + step.row;
        points[i] = grid_point(field, columns[i], rows[i]);
    }
    uint32_t column = columns[0] + columns[1] - columns[2];
    uint32_t row = rows[0] + rows[1] - rows[2];
    if (column >= field->columns || row >= field->rows) {
        return PI;
    }
    return tr_edge_bend(points[0], points[1], points[2], grid_point(field, column, row));
}
