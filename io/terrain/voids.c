// Fills voids as a soap film would span them. A grid of half the detail is filled first, which
// gives each void its broad shape, and then each filled sample is eased toward the mean of its
// neighbours. No value comes out above or below all those that were there.
#include "error.h"
#include "terrain/grid.h"

#include <math.h>
#include <stdlib.h>

// At each level of detail. What is left to ease there is only a few samples wide.
enum {
    SWEEPS = 24
};

float tr_interpolate(const float *values, uint32_t columns, uint32_t rows, grid_place place)
{
    double column = fmin(fmax(place.column, 0), columns - 1);
    double row = fmin(fmax(place.row, 0), rows - 1);
    size_t left = (size_t)column;
    size_t top = (size_t)row;
    size_t right = left + 1 < columns ? left + 1 : left;
    const float *upper = values + top * columns;
    const float *lower = top + 1 < rows ? upper + columns : upper;
    double across = column - (double)left;
    double high = (double)upper[left] + across * (double)(upper[right] - upper[left]);
    double low = (double)lower[left] + across * (double)(lower[right] - lower[left]);
    return (float)(high + (row - (double)top) * (low - high));
}

// The mean of those of four samples that have a value, and NaN if none has.
static float mean_of_block(const float *values, uint32_t columns, uint32_t rows, size_t left,
                           size_t top)
{
    float sum = 0;
    int count = 0;
    for (size_t row = top; row < top + 2 && row < rows; row++) {
        for (size_t column = left; column < left + 2 && column < columns; column++) {
            float value = values[row * columns + column];
            sum += isnan(value) ? 0 : value;
            count += !isnan(value);
        }
    }
    return count > 0 ? sum / (float)count : NAN;
}

static tread_status take_broad_shape(float *values, uint32_t columns, uint32_t rows,
                                     const uint32_t *voids, size_t count, tread_error *error)
{
    uint32_t half_columns = (columns + 1) / 2;
    uint32_t half_rows = (rows + 1) / 2;
    float *half = calloc((size_t)half_columns * half_rows, sizeof *half);
    if (half == NULL) {
        return tr_io_fail_memory(error);
    }
    for (size_t row = 0; row < half_rows; row++) {
        for (size_t column = 0; column < half_columns; column++) {
            half[row * half_columns + column] =
                mean_of_block(values, columns, rows, 2 * column, 2 * row);
        }
    }
    tread_status status = tr_fill_voids(half, half_columns, half_rows, error);
    for (size_t i = 0; i < count && status == TREAD_OK; i++) {
        uint32_t row = voids[i] / columns;
        grid_place place = {(voids[i] % columns - 0.5) / 2, (row - 0.5) / 2};
        values[voids[i]] = tr_interpolate(half, half_columns, half_rows, place);
    }
    free(half);
    return status;
}

static void ease(float *values, uint32_t columns, uint32_t rows, uint32_t at)
{
    uint32_t column = at % columns;
    uint32_t row = at / columns;
    float along = values[column > 0 ? at - 1 : at] + values[column + 1 < columns ? at + 1 : at];
    float across = values[row > 0 ? at - columns : at] + values[row + 1 < rows ? at + columns : at];
    values[at] = (along + across) / 4;
}

tread_status tr_fill_voids(float *values, uint32_t columns, uint32_t rows, tread_error *error)
{
    uint32_t samples = columns * rows;
    size_t count = 0;
    for (uint32_t i = 0; i < samples; i++) {
        count += isnan(values[i]) != 0;
    }
    if (count == 0) {
        return TREAD_OK;
    }
    uint32_t *voids = calloc(count, sizeof *voids);
    if (voids == NULL) {
        return tr_io_fail_memory(error);
    }
    for (uint32_t i = 0, found = 0; found < count; i++) {
        if (isnan(values[i])) {
            voids[found++] = i;
        }
    }
    tread_status status = take_broad_shape(values, columns, rows, voids, count, error);
    for (int sweep = 0; sweep < SWEEPS && status == TREAD_OK; sweep++) {
        for (size_t i = 0; i < count; i++) {
            ease(values, columns, rows, voids[sweep % 2 == 0 ? i : count - 1 - i]);
        }
    }
    free(voids);
    return status;
}
