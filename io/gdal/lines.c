// The lines of a GPX or GeoJSON text. Points that stand alone make one more line, in their order.
#include "gdal/calls.h"

#include <cpl_vsi.h>
#include <ogr_api.h>

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

typedef struct line_walk {
    line_sink *sink;
    size_t lines;      // that have been started
    bool wants_points; // those that stand alone; else all other geometry
    bool has_started;  // the line of such points
    tread_error *error;
} line_walk;

static bool is_point(OGRGeometryH geometry)
{
    OGRwkbGeometryType type = geometry != NULL ? wkbFlatten(OGR_G_GetGeometryType(geometry)) : 0;
    return type == wkbPoint || type == wkbMultiPoint;
}

static tread_status add_geometry(const line_walk *walk, OGRGeometryH geometry)
{
    OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(geometry));
    if (type != wkbPoint && type != wkbLineString) {
        for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++) {
            TRY(add_geometry(walk, OGR_G_GetGeometryRef(geometry, i)));
        }
        return TREAD_OK;
    }
    int count = OGR_G_IsEmpty(geometry) ? 0 : OGR_G_GetPointCount(geometry);
    if (count > 0 && !walk->wants_points) {
        walk->sink->start_part(walk->sink);
    }
    for (int i = 0; i < count; i++) {
        map_point point = {OGR_G_GetX(geometry, i), OGR_G_GetY(geometry, i)};
        TRY(walk->sink->add_point(walk->sink, point, walk->error));
        if (OGR_G_Is3D(geometry)) {
            walk->sink->note_point(walk->sink, walk->lines - 1, OGR_G_GetZ(geometry, i), NAN);
        }
    }
    return TREAD_OK;
}

static tread_status add_feature(line_walk *walk, OGRFeatureH feature, const char *form)
{
    line_sink *sink = walk->sink;
    OGRGeometryH geometry = OGR_F_GetGeometryRef(feature);
    if (is_point(geometry) != walk->wants_points) {
        return TREAD_OK;
    }
    if (!walk->wants_points) {
        int field = OGR_F_GetFieldIndex(feature, "name");
        const char *name = field >= 0 ? OGR_F_GetFieldAsString(feature, field) : "";
        walk->lines++;
        TRY(sink->start_line(sink, form, name, walk->error));
    } else if (!walk->has_started) {
        walk->has_started = true;
        walk->lines++;
        TRY(sink->start_line(sink, form, "", walk->error));
        sink->start_part(sink);
    }
    return geometry != NULL ? add_geometry(walk, geometry) : TREAD_OK;
}

static tread_status add_layer(line_walk *walk, OGRLayerH layer, const char *form)
{
    if (layer == NULL) {
        return TREAD_OK;
    }
    OGR_L_ResetReading(layer);
    for (OGRFeatureH feature = OGR_L_GetNextFeature(layer); feature != NULL;
         feature = OGR_L_GetNextFeature(layer)) {
        tread_status status = add_feature(walk, feature, form);
        OGR_F_Destroy(feature);
        TRY(status);
    }
    return TREAD_OK;
}

// In seconds since 1970, or NaN.
static double time_of(OGRFeatureH point)
{
    // GDAL counts zones in quarters of an hour, with Greenwich at 100.
    const int greenwich = 100, quarter_hour = 900;
    struct tm date = {0};
    float seconds = 0;
    int zone = 0;
    if (!OGR_F_GetFieldAsDateTimeEx(point, OGR_F_GetFieldIndex(point, "time"), &date.tm_year,
                                    &date.tm_mon, &date.tm_mday, &date.tm_hour, &date.tm_min,
                                    &seconds, &zone)) {
        return NAN;
    }
    date.tm_year -= 1900;
    date.tm_mon--;
    return (double)timegm(&date) + (double)seconds -
           (zone > 1 ? (zone - greenwich) * quarter_hour : 0);
}

// A GPX line's heights and times are in a layer of their own, whose first field counts the lines.
static void note_points(line_sink *sink, OGRLayerH layer, size_t first_line)
{
    for (OGRFeatureH point = OGR_L_GetNextFeature(layer); point != NULL;
         point = OGR_L_GetNextFeature(layer)) {
        int field = OGR_F_GetFieldIndex(point, "ele");
        double height =
            OGR_F_IsFieldSetAndNotNull(point, field) ? OGR_F_GetFieldAsDouble(point, field) : NAN;
        sink->note_point(sink, first_line + (size_t)OGR_F_GetFieldAsInteger(point, 0), height,
                         time_of(point));
        OGR_F_Destroy(point);
    }
}

static tread_status add_gpx_lines(line_walk *walk, GDALDatasetH dataset, const char *form,
                                  const char *lines, const char *points)
{
    size_t first_line = walk->lines;
    TRY(add_layer(walk, GDALDatasetGetLayerByName(dataset, lines), form));
    if (walk->lines > first_line) {
        note_points(walk->sink, GDALDatasetGetLayerByName(dataset, points), first_line);
    }
    return TREAD_OK;
}

static tread_status add_all(GDALDatasetH dataset, bool is_gpx, line_sink *sink, tread_error *error)
{
    line_walk walk = {.sink = sink, .error = error};
    OGRLayerH layer =
        is_gpx ? GDALDatasetGetLayerByName(dataset, "waypoints") : GDALDatasetGetLayer(dataset, 0);
    if (is_gpx) {
        TRY(add_gpx_lines(&walk, dataset, "track", "tracks", "track_points"));
        TRY(add_gpx_lines(&walk, dataset, "route", "routes", "route_points"));
    } else if (layer != NULL) {
        TRY(tr_gdal_spell_crs(OGR_L_GetSpatialRef(layer), sink->crs, &(double){0}, error));
        TRY(add_layer(&walk, layer, "line"));
    }
    walk.wants_points = true;
    return add_layer(&walk, layer, "waypoints");
}

tread_status tr_gdal_read_lines(char *text, bool is_gpx, line_sink *sink, tread_error *error)
{
    const char *const drivers[] = {is_gpx ? "GPX" : "GeoJSON", NULL};
    char path[64];
    snprintf(path, sizeof path, "/vsimem/tread-%p", (void *)text);
    complaints heard;
    tr_gdal_enter(&heard);
    VSIFCloseL(VSIFileFromMemBuffer(path, (GByte *)text, strlen(text), FALSE));
    GDALDatasetH dataset = GDALOpenEx(path, GDAL_OF_VECTOR, drivers, NULL, NULL);
    tread_status status = dataset != NULL ? add_all(dataset, is_gpx, sink, error) : TREAD_OK;
    // GDAL carries on past what it cannot read, which would leave a route with a piece missing.
    const char *cause = heard.failure[0] != '\0' ? heard.failure : heard.warning;
    bool is_about_ids = strstr(cause, "Several features with id") != NULL;
    if (status == TREAD_OK && (dataset == NULL || (cause[0] != '\0' && !is_about_ids))) {
        status = tr_io_fail(error, TREAD_BAD_DATA, "it is not sound %s%s%s", drivers[0],
                            cause[0] != '\0' ? ": " : "", cause);
    }
    if (dataset != NULL) {
        GDALClose(dataset);
    }
    VSIUnlink(path);
    tr_gdal_leave();
    return status;
}
