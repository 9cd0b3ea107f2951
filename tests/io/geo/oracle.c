#include "oracle.h"

int start_gdal(void **state)
{
    (void)state;
    GDALAllRegister();
    return setenv("TREAD_GDAL_MODULE", TREAD_BUILD_DIR "/libtread-gdal.so", 1);
}

static OGRSpatialReferenceH new_crs(const char *text)
{
    OGRSpatialReferenceH crs = OSRNewSpatialReference(NULL);
    assert_int_equal(OSRSetFromUserInput(crs, text), OGRERR_NONE);
    OSRSetAxisMappingStrategy(crs, OAMS_TRADITIONAL_GIS_ORDER);
    return crs;
}

static void fill_band(GDALRasterBandH band, const raster_recipe *recipe)
{
    double *values = test_calloc((size_t)recipe->columns, sizeof *values);
    for (int row = 0; row < recipe->rows; row++) {
        for (int i = 0; i < recipe->columns; i++) {
            values[i] = recipe->cell == 0
                            ? recipe->value(i, row)
                            : recipe->value(recipe->west + (i + 0.5) * recipe->cell,
                                            recipe->north - (row + 0.5) * recipe->cell);
        }
        assert_int_equal(GDALRasterIO(band, GF_Write, 0, row, recipe->columns, 1, values,
                                      recipe->columns, 1, GDT_Float64, 0, 0),
                         CE_None);
    }
    test_free(values);
    if (recipe->no_data != 0) {
        GDALSetRasterNoDataValue(band, recipe->no_data);
    }
    if (recipe->unit != NULL) {
        GDALSetRasterUnitType(band, recipe->unit);
    }
}

void write_raster(const char *path, raster_recipe recipe)
{
    GDALDatasetH memory = GDALCreate(GDALGetDriverByName("MEM"), "", recipe.columns, recipe.rows, 1,
                                     recipe.type != GDT_Unknown ? recipe.type : GDT_Float32, NULL);
    if (recipe.cell != 0) {
        GDALSetGeoTransform(memory,
                            (double[]){recipe.west, recipe.cell, 0, recipe.north, 0, -recipe.cell});
    }
    if (recipe.crs != NULL) {
        OGRSpatialReferenceH crs = new_crs(recipe.crs);
        GDALSetSpatialRef(memory, crs);
        OSRRelease(crs);
    }
    fill_band(GDALGetRasterBand(memory, 1), &recipe);
    GDALDriverH driver = GDALGetDriverByName(recipe.driver != NULL ? recipe.driver : "GTiff");
    GDALDatasetH file = GDALCreateCopy(driver, path, memory, FALSE, NULL, NULL, NULL);
    assert_non_null(file);
    GDALClose(file);
    GDALClose(memory);
}

surveyor survey(const tread_world *world, const char *crs)
{
    surveyor self;
    assert_true(tread_world_get_map(world, &self.map, sizeof self.map));
    OGRSpatialReferenceH given = new_crs(crs), map = new_crs(self.map.crs);
    OSRSetLinearUnitsAndUpdateParameters(map, SRS_UL_METER, 1);
    self.to_map = OCTNewCoordinateTransformation(given, map);
    self.from_map = OCTNewCoordinateTransformation(map, given);
    OSRRelease(given);
    OSRRelease(map);
    return self;
}

void end_survey(surveyor *self)
{
    OCTDestroyCoordinateTransformation(self->to_map);
    OCTDestroyCoordinateTransformation(self->from_map);
}

tread_position to_world(const surveyor *self, double x, double y)
{
    assert_true(OCTTransform(self->to_map, 1, &x, &y, NULL));
    return (tread_position){x - self->map.easting, 0, self->map.northing - y};
}

void from_world(const surveyor *self, tread_position position, double *x, double *y)
{
    *x = self->map.easting + position.x;
    *y = self->map.northing - position.z;
    assert_true(OCTTransform(self->from_map, 1, x, y, NULL));
}

tread_hit ground_at(const tread_world *world, tread_position place)
{
    tread_ray ray = {{place.x, 4000, place.z}, {0, -1, 0}, 5000};
    tread_hit hit;
    assert_ok(tread_cast_ray(world, &ray, NULL, &hit, &error));
    assert_int_not_equal(hit.entity, 0);
    return hit;
}
