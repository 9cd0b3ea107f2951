#include "error.h"
#include "geo/crs.h"

#include <math.h>
#include <stdlib.h>

struct tread_globe {
    map_point origin;
    double geoid_offset;
    mercator mercator;
};

static const tread_globe_place NOWHERE = {NAN, NAN, NAN, NAN, NAN};

tread_status tread_globe_create_from_map(const tread_map *map, tread_globe **globe,
                                         tread_error *error)
{
    if (map == NULL || globe == NULL) {
        return tr_io_fail(error, TREAD_INVALID, "map and globe must not be NULL");
    }
    crs_reading crs;
    TRY(tr_crs_read(map->crs, &crs, error));
    if (!crs.is_mercator) {
        return tr_io_fail(error, TREAD_BAD_DATA, "%s is not a transverse Mercator", map->crs);
    }
    *globe = malloc(sizeof **globe);
    if (*globe == NULL) {
        return tr_io_fail_memory(error);
    }
    **globe = (tread_globe){{map->easting, map->northing}, (double)map->geoid_offset, crs.mercator};
    return TREAD_OK;
}

tread_status tread_globe_create(const tread_world *world, tread_globe **globe, tread_error *error)
{
    tread_map map;
    if (!tread_world_get_map(world, &map, sizeof map)) {
        return tr_io_fail(error, TREAD_NOT_FOUND,
                          "the world has no place on the globe: give the scenario an origin, or a "
                          "terrain with a georeference");
    }
    return tread_globe_create_from_map(&map, globe, error);
}

void tread_globe_destroy(tread_globe *globe)
{
    free(globe);
}

void tread_globe_from_world(tread_globe *globe, const tread_position *positions, size_t count,
                            tread_globe_place *places)
{
    for (size_t i = 0; i < count; i++) {
        map_point point = {globe->origin.easting + positions[i].x,
                           globe->origin.northing - positions[i].z};
        places[i].height = positions[i].y + globe->geoid_offset;
        if (!tr_mercator_to_globe(&globe->mercator, point, &places[i])) {
            places[i] = NOWHERE;
        }
    }
}

void tread_globe_to_world(tread_globe *globe, tread_globe_place *places, size_t count,
                          tread_position *positions)
{
    for (size_t i = 0; i < count; i++) {
        map_point point;
        if (!tr_mercator_to_map(&globe->mercator, &places[i], &point)) {
            places[i] = NOWHERE;
            point = (map_point){NAN, NAN};
        }
        positions[i] = (tread_position){point.easting - globe->origin.easting,
                                        places[i].height - globe->geoid_offset,
                                        globe->origin.northing - point.northing};
    }
}
