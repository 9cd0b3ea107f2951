// A terrain, and the heightfield that is laid over it.
#ifndef TR_TERRAIN_TERRAIN_H
#define TR_TERRAIN_TERRAIN_H

#include "terrain/grid.h"

#include <limits.h>

struct tread_terrain {
    char path[PATH_MAX]; // of its first tile
    raster_grid grid;    // heights in metres, with no voids
    tread_terrain_info info;
    tread_map map;   // with no CRS unless it is on the globe; its origin is the centre all the same
    char doubt[512]; // empty if there is none
};

// The samples of a heightfield, on a map with north up.
typedef struct lattice {
    const char *crs; // empty for a terrain with no place on the globe
    projection map;  // open unless that is so
    map_point center;
    uint32_t columns, rows;
    float cell_x, cell_z;
} lattice;

// Finds where in a grid `count` points of a lattice's row lie, from the one at `first` eastward.
void tr_lattice_locate(const lattice *field, const raster_grid *grid, grid_place first,
                       uint32_t count, grid_place *places);

// Gives each cell its material, and counts in `fit` those that get none.
tread_status tr_soil_spread(const tread_soil_def *def, const raster_grid *ground,
                            const lattice *field, uint8_t *materials, tread_terrain_fit *fit,
                            tread_error *error);

#endif
