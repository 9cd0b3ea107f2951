// Where a world lies on the globe. The world is a flat map, with X along its eastings and -Z along
// its northings. No tick reads the map: it is part of the state so that snapshots and saved files
// carry it. libtread-io converts with it (io/globe.h).
#ifndef TREAD_MAP_H
#define TREAD_MAP_H

#include <tread/world.h>

// The longest CRS in bytes, with its terminating zero.
#define TREAD_CRS_SIZE 512

typedef struct tread_map {
    uint32_t size;
    float geoid_offset;       // m: the height of the world's y = 0 above the ellipsoid
    double easting, northing; // m, whatever the CRS's own unit: the world's origin on the map
    char crs[TREAD_CRS_SIZE]; // a projected one, as "EPSG:32632" or a PROJ string; empty for none
} tread_map;

TREAD_API void tread_map_init(tread_map *map, size_t size);
TREAD_API const tread_table *tread_map_table(void);

// Nothing in the world moves. A map with no CRS leaves the world without one.
TREAD_API tread_status tread_world_set_map(tread_world *world, const tread_map *map,
                                           tread_error *error);
// Whether it has one. `map` may be NULL, and gets the defaults if there is none.
TREAD_API bool tread_world_get_map(const tread_world *world, tread_map *map, size_t size);

#endif
