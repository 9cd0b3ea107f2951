// GPX and GeoJSON, which GDAL reads.
#include "geo/projection.h"
#include "route/route_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct file_sink {
    line_sink sink;
    tread_route_file *file;
} file_sink;

static tread_route_file *file_of(line_sink *sink)
{
    return ((file_sink *)sink)->file;
}

static file_track *last_track(line_sink *sink)
{
    return track_at(file_of(sink), file_of(sink)->tracks.count - 1);
}

static tread_status start_line(line_sink *sink, const char *form, const char *name,
                               tread_error *error)
{
    return tr_route_file_add_track(file_of(sink), form, name, error);
}

static void start_part(line_sink *sink)
{
    last_track(sink)->parts++;
}

static tread_status add_point(line_sink *sink, map_point point, tread_error *error)
{
    return tr_track_add_point(last_track(sink), point, error);
}

static void note_point(line_sink *sink, size_t line, double height, double time)
{
    if (line < file_of(sink)->tracks.count) {
        file_track *track = track_at(file_of(sink), line);
        track->min_height = fmin(track->min_height, height);
        track->max_height = fmax(track->max_height, height);
        track->first_time = fmin(track->first_time, time);
        track->last_time = fmax(track->last_time, time);
    }
}

static tread_status put_on_globe(const tread_route_file *file, const projection *crs,
                                 tread_error *error)
{
    for (size_t i = 0; i < file->tracks.count; i++) {
        map_point *points = track_at(file, i)->points.items;
        for (size_t j = 0; j < track_at(file, i)->points.count; j++) {
            map_point given = points[j];
            points[j] = (map_point){given.easting * crs->unit, given.northing * crs->unit};
            tr_projection_to_globe(crs, &points[j], 1);
            if (!(fabs(points[j].northing) <= 90 && fabs(points[j].easting) <= 360)) {
                return tr_io_fail(error, TREAD_BAD_DATA,
                                  "point %zu of track %zu, [%.9g, %.9g], is not on the globe; "
                                  "GeoJSON takes longitude, then latitude, in degrees",
                                  j, i, given.easting, given.northing);
            }
        }
    }
    return TREAD_OK;
}

static tread_status read_lines(char *text, bool is_gpx, tread_route_file *file, tread_error *error)
{
    const gdal_module *gdal = NULL;
    TRY(tr_gdal_load(&gdal, error));
    file_sink own = {{start_line, start_part, add_point, note_point, ""}, file};
    file->is_geographic = true;
    TRY(gdal->read_lines(text, is_gpx, &own.sink, error));
    projection crs;
    TRY(tr_projection_open(own.sink.crs[0] != '\0' ? own.sink.crs : "EPSG:4326", &crs, error));
    tread_status status = put_on_globe(file, &crs, error);
    tr_projection_close(&crs);
    return status;
}

// It names an encoding that the text no longer has.
static void blank_declaration(char *text)
{
    char *at = text + strspn(text, " \t\n");
    const char *end = strncmp(at, "<?xml", 5) == 0 ? strstr(at, "?>") : NULL;
    for (; end != NULL && at < end + 2; at++) {
        *at = *at == '\n' ? '\n' : ' ';
    }
}

tread_status tr_route_read_gpx(const char *path, char *text, tread_route_file *file,
                               tread_error *error)
{
    blank_declaration(text);
    TRY(tr_gpx_check(path, text, error));
    return tr_io_blame_file(path, read_lines(text, true, file, error), error);
}

tread_status tr_route_read_geojson(const char *path, char *text, tread_route_file *file,
                                   tread_error *error)
{
    char *respelled = NULL;
    TRY(tr_geojson_check(path, text, &respelled, error));
    tread_status status = read_lines(respelled != NULL ? respelled : text, false, file, error);
    free(respelled);
    return tr_io_blame_file(path, status, error);
}
