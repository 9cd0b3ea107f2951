// The grid of a heightfield. Cell (column, row) holds triangles 2n and 2n + 1, where n counts cells
// row by row: the first lies north-east of the diagonal, and the second south-west.
#ifndef TR_HEIGHTFIELD_H
#define TR_HEIGHTFIELD_H

#include "geometry/piece.h"

typedef struct grid_step {
    uint8_t column, row;
} grid_step;

// The corners of a cell's two triangles, anticlockwise seen from above.
static const grid_step CELL_CORNERS[2][3] = {{{0, 0}, {1, 1}, {1, 0}}, {{0, 0}, {0, 1}, {1, 1}}};

// From metres to columns and rows, with their fractions.
ALWAYS_INLINE double grid_column(const heightfield *field, double x)
{
    return x * field->cells_per_x + (field->columns - 1) * 0.5;
}

ALWAYS_INLINE double grid_row(const heightfield *field, double z)
{
    return z * field->cells_per_z + (field->rows - 1) * 0.5;
}

// The cell that holds a column or a row, or the nearest one, on a side of so many heights.
ALWAYS_INLINE uint32_t grid_cell(double coordinate, uint32_t heights)
{
    return (uint32_t)(int32_t)clampd(coordinate, 0, heights - 2);
}

ALWAYS_INLINE dvec3 grid_point(const heightfield *field, uint32_t column, uint32_t row)
{
    return (dvec3){(column - (field->columns - 1) * 0.5) * field->cell_x,
                   (double)field->heights[(size_t)row * field->columns + column],
                   (row - (field->rows - 1) * 0.5) * field->cell_z};
}

ALWAYS_INLINE uint32_t grid_triangle(const heightfield *field, uint32_t column, uint32_t row,
                                     uint32_t second)
{
    return 2 * (row * (field->columns - 1) + column) + second;
}

#endif
