// A raster in memory, and where it lies.
#ifndef TR_TERRAIN_GRID_H
#define TR_TERRAIN_GRID_H

#include "geo/projection.h"

#include <tread/io/terrain.h>

// Samples are counted from 0, and may lie between whole numbers.
typedef struct grid_place {
    double column, row;
} grid_place;

// Zeroed, it is empty.
typedef struct raster_grid {
    raster_header header;  // with the def's say; its transform is in metres or degrees
    bool has_stated_cells; // so its coordinates are not the file's
    bool is_on_globe;
    projection crs; // open if it is
    float *values;  // row by row; NaN is a void
} raster_grid;

// Reads the tiles of one grid, as their values stand. Free it whether or not this succeeds.
tread_status tr_grid_read(const char *const *paths, size_t count, const tread_terrain_def *def,
                          raster_grid *grid, tread_error *error);
void tr_grid_free(raster_grid *grid);

// The checked text of an ESRI ASCII grid, for the caller to free.
tread_status tr_ascii_grid_read(const char *path, char **text, tread_error *error);

// Between samples and the grid's CRS.
map_point tr_grid_point(const raster_header *header, grid_place place);
grid_place tr_grid_place(const raster_header *header, map_point point);

// Replaces each NaN. At least one value is not NaN.
tread_status tr_fill_voids(float *values, uint32_t columns, uint32_t rows, tread_error *error);

// Bilinear. Beyond the rim the rim's values carry on.
float tr_interpolate(const float *values, uint32_t columns, uint32_t rows, grid_place place);

#endif
