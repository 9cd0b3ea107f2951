// Gathers a heightfield's triangles. A row of heights is tested at once, and most are passed over.
#include "base/lanes.h"
#include "geometry/heightfield.h"

// Eight heights bound seven cells.
enum {
    CELLS_AT_ONCE = LANE_COUNT - 1
};

// One bit for each of eight heights in a row.
typedef struct row_tests {
    uint32_t over_floor, over_bottom, under_top;
} row_tests;

ALWAYS_INLINE row_tests test_row(const heightfield *field, const gather *search, uint32_t column,
                                 uint32_t row)
{
    static const float steps[LANE_COUNT] = {0, 1, 2, 3, 4, 5, 6, 7};
    vec3 first = d_relative(grid_point(field, column, row), search->origin);
    const float *heights = field->heights + (size_t)row * field->columns + column;
    lanes y = offset(offset(load(heights), -heights[0]), first.y);
    lanes x = offset(scale(load(steps), (float)field->cell_x), first.x);
    vec3 normal = search->floor.normal;
    lanes along = offset(add(scale(x, normal.x), scale(y, normal.y)), first.z * normal.z);
    return (row_tests){mask_bits(at_least(along, splat(search->floor.offset))),
                       mask_bits(at_least(y, splat(search->box.min.y))),
                       mask_bits(at_most(y, splat(search->box.max.y)))};
}

// The cells for which each test holds at some corner.
ALWAYS_INLINE uint32_t wanted_cells(row_tests north, row_tests south)
{
    uint32_t floor = north.over_floor | south.over_floor;
    uint32_t bottom = north.over_bottom | south.over_bottom;
    uint32_t top = north.under_top | south.under_top;
    return (floor | floor >> 1) & (bottom | bottom >> 1) & (top | top >> 1);
}

static void visit_cell(const heightfield *field, const gather *search, uint32_t column,
                       uint32_t row)
{
    for (uint32_t second = 0; second < 2; second++) {
        vec3 corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            grid_step step = CELL_CORNERS[second][i];
            corners[i] =
                d_relative(grid_point(field, column + step.column, row + step.row), search->origin);
        }
        search->visit(search->context, corners, grid_triangle(field, column, row, second));
    }
}

void KERNEL(tr_heightfield_gather)(const tread_piece *piece, const gather *search)
{
    const heightfield *field = &piece->field;
    dvec3 low = d_offset(search->origin, search->box.min);
    dvec3 high = d_offset(search->origin, search->box.max);
    if (high.x < piece->bounds.min.x || low.x > piece->bounds.max.x ||
        high.z < piece->bounds.min.z || low.z > piece->bounds.max.z) {
        return;
    }
    uint32_t first_column = grid_cell(grid_column(field, low.x), field->columns);
    uint32_t last_column = grid_cell(grid_column(field, high.x), field->columns);
    uint32_t first_row = grid_cell(grid_row(field, low.z), field->rows);
    uint32_t last_row = grid_cell(grid_row(field, high.z), field->rows);
    for (uint32_t column = first_column; column <= last_column; column += CELLS_AT_ONCE) {
        uint32_t in_range = (1u << minu(last_column - column + 1, CELLS_AT_ONCE)) - 1;
        row_tests north = test_row(field, search, column, first_row);
        for (uint32_t row = first_row; row <= last_row; row++) {
            row_tests south = test_row(field, search, column, row + 1);
            for (uint32_t cells = wanted_cells(north, south) & in_range; cells != 0;
                 cells &= cells - 1) {
                visit_cell(field, search, column + lowest_bit(cells), row);
            }
            north = south;
        }
    }
}
