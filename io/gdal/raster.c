// The first band of a raster.
#include "gdal/calls.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static double stated(double (*get)(GDALRasterBandH, int *), GDALRasterBandH band)
{
    int is_stated = 0;
    double value = get(band, &is_stated);
    return is_stated ? value : (double)NAN;
}

static tread_status read_header(GDALDatasetH dataset, raster_header *header, tread_error *error)
{
    if (GDALGetRasterCount(dataset) < 1) {
        return tr_io_fail(error, TREAD_BAD_DATA, "it has no band of values");
    }
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    *header = (raster_header){
        .columns = (uint32_t)GDALGetRasterXSize(dataset),
        .rows = (uint32_t)GDALGetRasterYSize(dataset),
        .is_image = strcmp(GDALGetDriverShortName(GDALGetDatasetDriver(dataset)), "PNG") == 0,
        .has_colours = GDALGetRasterColorInterpretation(band) > GCI_PaletteIndex,
        .has_palette = GDALGetRasterColorInterpretation(band) == GCI_PaletteIndex,
        .no_data = stated(GDALGetRasterNoDataValue, band),
        .scale = stated(GDALGetRasterScale, band),
        .offset = stated(GDALGetRasterOffset, band),
    };
    header->is_placed = GDALGetGeoTransform(dataset, header->transform) == CE_None;
    snprintf(header->unit, sizeof header->unit, "%s", GDALGetRasterUnitType(band));
    return tr_gdal_spell_crs(GDALGetSpatialRef(dataset), header->crs, &header->crs_unit, error);
}

static void copy_if_there(const char *from, const char *folder, const char *name)
{
    char to[128];
    snprintf(to, sizeof to, "%s/%s", folder, name);
    struct stat facts;
    if (stat(from, &facts) == 0 && S_ISREG(facts.st_mode)) {
        CPLCopyFile(to, from);
    }
}

// Puts a grid's text in a folder in memory, with the files beside it that give its CRS.
static void stage_text(char path[PATH_MAX + 16], char *text, const char *folder)
{
    copy_if_there(CPLResetExtension(path, "prj"), folder, "grid.prj");
    copy_if_there(CPLResetExtension(path, "PRJ"), folder, "grid.prj");
    copy_if_there(CPLSPrintf("%s.aux.xml", path), folder, "grid.asc.aux.xml");
    snprintf(path, PATH_MAX, "%s/grid.asc", folder);
    VSIFCloseL(VSIFileFromMemBuffer(path, (GByte *)text, strlen(text), TRUE));
}

tread_status tr_gdal_open_raster(const char *path, char *text, gdal_raster **raster,
                                 raster_header *header, tread_error *error)
{
    static const char *const BINARY_DRIVERS[] = {"GTiff", "DTED", "SRTMHGT", "PNG", NULL};
    static const char *const TEXT_DRIVERS[] = {"AAIGrid", NULL};
    // An ESRI grid's numbers may have fractions anywhere.
    static const char *const TEXT_OPTIONS[] = {"DATATYPE=Float64", NULL};
    // GDAL gives paths such as "/vsicurl/..." and "GTIFF_DIR:..." meanings of its own.
    char plain[PATH_MAX + 16], folder[64];
    snprintf(plain, sizeof plain, "%s%s", path[0] == '/' ? "/." : "./", path);
    snprintf(folder, sizeof folder, "/vsimem/tread-%p", (void *)header);
    complaints heard;
    tr_gdal_enter(&heard);
    if (text != NULL) {
        stage_text(plain, text, folder);
    }
    GDALDatasetH dataset = text != NULL
                               ? GDALOpenEx(plain, GDAL_OF_RASTER, TEXT_DRIVERS, TEXT_OPTIONS, NULL)
                               : GDALOpenEx(plain, GDAL_OF_RASTER, BINARY_DRIVERS, NULL, NULL);
    tread_status status =
        dataset != NULL
            ? read_header(dataset, header, error)
            : tr_io_fail(error, TREAD_BAD_DATA,
                         "it is not a sound GeoTIFF, DTED, HGT (named like N45E013.hgt), ESRI "
                         "ASCII grid (named .asc) or PNG%s%s",
                         heard.failure[0] != '\0' ? ": " : "", heard.failure);
    if (status == TREAD_OK) {
        *raster = dataset;
    } else if (dataset != NULL) {
        GDALClose(dataset);
    }
    if (text != NULL) {
        VSIRmdirRecursive(folder); // the open dataset keeps its text
    }
    tr_gdal_leave();
    return status;
}

tread_status tr_gdal_read_raster(gdal_raster *raster, float *values, tread_error *error)
{
    complaints heard;
    tr_gdal_enter(&heard);
    int columns = GDALGetRasterXSize(raster);
    int rows = GDALGetRasterYSize(raster);
    CPLErr status = GDALRasterIO(GDALGetRasterBand(raster, 1), GF_Read, 0, 0, columns, rows, values,
                                 columns, rows, GDT_Float32, 0, 0);
    tr_gdal_leave();
    return status == CE_None
               ? TREAD_OK
               : tr_io_fail(error, TREAD_BAD_DATA, "it is damaged or cut short: %s", heard.failure);
}

void tr_gdal_close_raster(gdal_raster *raster)
{
    complaints heard;
    tr_gdal_enter(&heard);
    GDALClose(raster);
    tr_gdal_leave();
}
