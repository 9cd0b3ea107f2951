// GDAL, called directly: to write the tests' files, and to say where things are.
#ifndef ORACLE_H
#define ORACLE_H

#include "io/scenario/loading.h"

#include <gdal.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include <math.h>

// A group's set-up. It registers every driver, as a program that uses GDAL itself would.
int start_gdal(void **state);

typedef struct raster_recipe {
    const char *driver; // GTiff by default
    const char *crs;    // or NULL
    int columns, rows;
    double west, north, cell; // of its outer corner. A cell of 0 gives it no coordinates
    GDALDataType type;        // Float32 by default
    const char *unit;
    double no_data;                      // 0 for none
    double (*value)(double x, double y); // at a pixel's middle; column and row without coordinates
} raster_recipe;

#define put_raster(path, ...) write_raster(path, (raster_recipe){__VA_ARGS__})
void write_raster(const char *path, raster_recipe recipe);

// PROJ's own conversion, from a CRS to a world's x and z and back. The caller destroys it.
typedef struct surveyor {
    OGRCoordinateTransformationH to_map, from_map;
    tread_map map;
} surveyor;

surveyor survey(const tread_world *world, const char *crs);
void end_survey(surveyor *self);
tread_position to_world(const surveyor *self, double x, double y);
void from_world(const surveyor *self, tread_position position, double *x, double *y);

// What a ray from above any mountain finds.
tread_hit ground_at(const tread_world *world, tread_position place);

#endif
