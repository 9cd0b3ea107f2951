// The transverse Mercator projection of WGS 84.
#ifndef TR_GEO_MERCATOR_H
#define TR_GEO_MERCATOR_H

#include <tread/io/globe.h>

#define WGS84_RADIUS 6378137.0 // m, of the equator
#define WGS84_FLATTENING (1 / 298.257223563)
#define WGS84_ECCENTRICITY_SQUARED (WGS84_FLATTENING * (2 - WGS84_FLATTENING))

typedef struct mercator {
    double meridian;          // rad
    double scale;             // on the meridian
    double easting, northing; // m: where the meridian crosses the equator
} mercator;

// A place on a map (m).
typedef struct map_point {
    double easting, northing;
} map_point;

// The projection that puts a latitude (rad) of the meridian at `origin`.
mercator tr_mercator_make(double latitude, double meridian, double scale, map_point origin);

// Both write `north` and `scale`, and leave the height alone. False more than 6,000 km or so from
// the meridian, where the series no longer holds.
bool tr_mercator_to_map(const mercator *map, tread_globe_place *place, map_point *point);
bool tr_mercator_to_globe(const mercator *map, map_point point, tread_globe_place *place);

#endif
