// The `origin` key, which puts the world on the globe.
#include "scenario/loader.h"
#include "text/number.h"

#include <tread/io/globe.h>

tread_status tr_scenario_read_origin(scenario_loader *loader, const yaml_node *origin)
{
    static const char *const keys[] = {"latitude", "longitude", "geoid_offset", NULL};
    tread_error *error = loader->error;
    if (origin == NULL) {
        return TREAD_OK;
    }
    TRY(tr_value_expect(origin, NODE_MAP, error));
    TRY(tr_keys_check(origin, (const char *const *const[]){keys, NULL}, error));
    if (tr_node_find(origin, "latitude") == NULL || tr_node_find(origin, "longitude") == NULL) {
        return FAIL_AT_KEY(origin, error, "origin needs a latitude and a longitude");
    }
    double latitude = 0;
    double longitude = 0;
    TRY(tr_value_number(tr_node_find(origin, "latitude"), -90, 90, &latitude, error));
    TRY(tr_value_number(tr_node_find(origin, "longitude"), -180, 360, &longitude, error));
    tread_map map;
    TRY(tread_map_init_at(&map, sizeof map, tr_radians(latitude), tr_radians(longitude), error));
    const yaml_node *offset = tr_node_find(origin, "geoid_offset");
    if (offset != NULL) {
        TRY(tr_fields_read_one(offset, tread_map_table(), &map, error));
    }
    return tread_world_set_map(loader->world, &map, error);
}
