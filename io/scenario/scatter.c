// Scatters over a grid with at most one entity in a cell, so that none can overlap another and a
// full area is known at once.
#include "scenario/scatter.h"

#include <math.h>
#include <stdlib.h>

// m between neighbours, so that they do not start in touch.
static const double GAP = 0.1;
// A grid with this many cells for each entity no longer shows as rows.
static const double CELLS_PER_ENTITY = 3;
static const double MOST_CELLS = 16.0 * MAX_SCENARIO_ENTITIES;

typedef struct scatter_grid {
    const ground_area *area;
    double size[2]; // of a footprint
    double cell[2]; // at least `size` and the gap, unless the whole area is narrower
    size_t cells[2];
    bool *blocked;
    size_t free_cells;
} scatter_grid;

// SplitMix64, scaled to [0, 1).
static double next_random(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return (double)((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

// Cuts the area into about `wanted` cells. Returns whether smaller ones would do too.
static bool cut(scatter_grid *grid, double wanted)
{
    double length[2], most[2];
    for (int axis = 0; axis < 2; axis++) {
        length[axis] = grid->area->max[axis] - grid->area->min[axis];
        most[axis] = fmax(floor((length[axis] + GAP) / (grid->size[axis] + GAP)), 1);
    }
    double share = fmin(sqrt(wanted / (most[0] * most[1])), 1);
    double columns = fmin(ceil(most[0] * share), ceil(wanted));
    double counts[2] = {columns, fmin(ceil(wanted / columns), most[1])};
    for (int axis = 0; axis < 2; axis++) {
        grid->cells[axis] = (size_t)counts[axis];
        grid->cell[axis] = (fmax(length[axis], grid->size[axis]) + GAP) / counts[axis];
    }
    return counts[0] < most[0] || counts[1] < most[1];
}

// An area that is narrower than the footprint has the footprint centred on it.
static double grid_start(const scatter_grid *grid, int axis)
{
    double middle = (grid->area->min[axis] + grid->area->max[axis]) / 2;
    return middle - grid->cell[axis] * (double)grid->cells[axis] / 2;
}

static void block(scatter_grid *grid, const ground_area *place)
{
    size_t first[2], end[2];
    for (int axis = 0; axis < 2; axis++) {
        double start = grid_start(grid, axis), cells = (double)grid->cells[axis];
        double low = floor((place->min[axis] - start) / grid->cell[axis]);
        double high = ceil((place->max[axis] - start) / grid->cell[axis]);
        first[axis] = (size_t)fmin(fmax(low, 0), cells);
        end[axis] = (size_t)fmin(fmax(high, 0), cells);
    }
    for (size_t row = first[1]; row < end[1] && first[0] < end[0]; row++) {
        for (size_t column = first[0]; column < end[0]; column++) {
            bool *blocked = &grid->blocked[row * grid->cells[0] + column];
            grid->free_cells -= !*blocked;
            *blocked = true;
        }
    }
}

// Finds the coarsest grid that has room to spare, or else the finest.
static tread_status lay_out(scatter_grid *grid, size_t count, const growing_array *taken,
                            tread_error *error)
{
    double wanted = CELLS_PER_ENTITY * (double)count + 1;
    bool can_refine = true;
    do {
        can_refine = cut(grid, wanted) && wanted < MOST_CELLS;
        wanted *= 2;
        free(grid->blocked);
        grid->free_cells = grid->cells[0] * grid->cells[1];
        grid->blocked = calloc(grid->free_cells, sizeof(bool));
        if (grid->blocked == NULL) {
            return tr_io_fail_memory(error);
        }
        for (size_t i = 0; i < taken->count; i++) {
            block(grid, (const ground_area *)taken->items + i);
        }
    } while (can_refine && grid->free_cells < 2 * count);
    if (grid->free_cells < count) {
        return tr_io_fail(error, TREAD_LIMIT,
                          "count is %zu, but the area has room for %zu of %.3g by %.3g m", count,
                          grid->free_cells, grid->size[0], grid->size[1]);
    }
    return TREAD_OK;
}

// Selection sampling: each free cell is taken with the chance that leaves just enough for the rest.
static tread_status fill(scatter_grid *grid, size_t count, uint64_t seed, growing_array *taken,
                         tread_error *error)
{
    for (size_t i = 0; count > 0; i++) {
        if (grid->blocked[i] || next_random(&seed) * (double)grid->free_cells-- >= (double)count) {
            continue;
        }
        const size_t cell[2] = {i % grid->cells[0], i / grid->cells[0]};
        ground_area place;
        for (int axis = 0; axis < 2; axis++) {
            double slack = grid->cell[axis] - grid->size[axis] - GAP;
            place.min[axis] = grid_start(grid, axis) + (double)cell[axis] * grid->cell[axis] +
                              GAP / 2 + slack * next_random(&seed);
            place.max[axis] = place.min[axis] + grid->size[axis];
        }
        TRY(tr_array_append(taken, &place, 1, sizeof place, error));
        count--;
    }
    return TREAD_OK;
}

tread_status tr_scatter(const ground_area *area, const ground_area *footprint, size_t count,
                        uint64_t seed, growing_array *taken, tread_error *error)
{
    scatter_grid grid = {
        .area = area,
        .size = {footprint->max[0] - footprint->min[0], footprint->max[1] - footprint->min[1]},
    };
    tread_status status = lay_out(&grid, count, taken, error);
    if (status == TREAD_OK) {
        status = fill(&grid, count, seed, taken, error);
    }
    free(grid.blocked);
    return status;
}
