// Reumann and Witkam's method: a stretch lasts while it keeps to a tube round its first direction.
// Its chord lies in that tube too, so the tube's radius is half of the tolerance.
#include "trace/polyline.h"

#include "error.h"

#include <math.h>

// m. Readers join points by lines that are straight in degrees. At latitude 60°, those stray 9 mm
// from the map's over this length.
static const double LONGEST_STRETCH = 500;

static double dot(tread_position a, tread_position b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static tread_position from_corner(const polyline *line, tread_position place)
{
    tread_position corner = ((const tread_position *)line->corners.items)[line->corners.count - 1];
    return (tread_position){place.x - corner.x, place.y - corner.y, place.z - corner.z};
}

static bool leaves_tube(const polyline *line, tread_position place, double radius)
{
    tread_position way = from_corner(line, place);
    double along = dot(way, line->direction);
    double back = fmax(line->reach - along, 0);
    return along > LONGEST_STRETCH || dot(way, way) - along * along + back * back > radius * radius;
}

tread_status tr_polyline_extend(polyline *line, tread_position place, double tolerance,
                                tread_error *error)
{
    const double radius = tolerance / 2;
    line->end = line->corners.count > 0 ? line->end : place;
    if (line->corners.count == 0 || (line->reach > 0 && leaves_tube(line, place, radius))) {
        TRY(tr_array_append(&line->corners, &line->end, 1, sizeof line->end, error));
        line->direction = (tread_position){0};
        line->reach = 0;
    }
    tread_position way = from_corner(line, place);
    double length = sqrt(dot(way, way));
    if (line->reach == 0 && length > radius) {
        line->direction = (tread_position){way.x / length, way.y / length, way.z / length};
    }
    line->reach = fmax(line->reach, dot(way, line->direction));
    line->distance += hypot(place.x - line->end.x, place.z - line->end.z);
    line->end = place;
    return TREAD_OK;
}
