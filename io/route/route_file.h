// A route file in memory, and the readers that fill it.
#ifndef TR_ROUTE_ROUTE_FILE_H
#define TR_ROUTE_ROUTE_FILE_H

#include "error.h"
#include "geo/mercator.h"
#include "text/array.h"

#include <tread/io/route_file.h>

typedef struct file_track {
    char *name;
    const char *form;
    growing_array points; // map_point: longitude and latitude in degrees, or x and -z
    uint32_t parts;
    double length, min_height, max_height, first_time, last_time;
} file_track;

struct tread_route_file {
    growing_array tracks; // file_track
    bool is_geographic;
};

static inline file_track *track_at(const tread_route_file *file, size_t index)
{
    return (file_track *)file->tracks.items + index;
}

// These errors have no place. `form` must outlive the file.
tread_status tr_route_file_add_track(tread_route_file *file, const char *form, const char *name,
                                     tread_error *error);
tread_status tr_track_add_point(file_track *track, map_point point, tread_error *error);

// Each may change the text, which is in UTF-8. Errors start with the path.
typedef tread_status route_reader(const char *path, char *text, tread_route_file *file,
                                  tread_error *error);
route_reader tr_route_read_csv, tr_route_read_gpx, tr_route_read_geojson;

// Each refuses the points that GDAL would pass over or misread. Where GDAL needs the text in
// another letter case, `*respelled` is set to that, for the caller to free.
tread_status tr_geojson_check(const char *path, const char *text, char **respelled,
                              tread_error *error);
tread_status tr_gpx_check(const char *path, const char *text, tread_error *error);

#endif
