// The `origin` key, which puts the world on the globe, and places given by latitude and longitude.
#include "scenario/loader.h"
#include "text/number.h"

#include <math.h>

bool tr_node_is_geographic(const yaml_node *node)
{
    return tr_node_find(node, "latitude") != NULL || tr_node_find(node, "longitude") != NULL ||
           tr_node_find(node, "lat") != NULL;
}

// `further` is the one other key that the node may have.
static tread_status read_angles(const yaml_node *node, const char *further,
                                tread_globe_place *place, tread_error *error)
{
    const char *const keys[] = {"latitude", "longitude", further, NULL};
    TRY(tr_keys_check(node, (const char *const *const[]){keys, NULL}, error));
    const yaml_node *latitude = tr_node_find(node, "latitude");
    const yaml_node *longitude = tr_node_find(node, "longitude");
    if (latitude == NULL || longitude == NULL) {
        return FAIL_AT(node, error, "%s needs both a latitude and a longitude", node->key);
    }
    TRY(tr_value_number(latitude, -90, 90, &place->latitude, error));
    TRY(tr_value_number(longitude, -180, 360, &place->longitude, error));
    place->latitude = tr_radians(place->latitude);
    place->longitude = tr_radians(place->longitude);
    return TREAD_OK;
}

tread_status tr_scenario_set_map(scenario_loader *loader, const yaml_node *node,
                                 const tread_map *map)
{
    tread_error *error = loader->error;
    tread_map raised = *map;
    raised.geoid_offset += loader->geoid_offset;
    TRY(tr_node_blame(node, tread_world_set_map(loader->world, &raised, error), error));
    return tr_node_blame(node, tread_globe_create(loader->world, &loader->globe, error), error);
}

tread_status tr_scenario_read_origin(scenario_loader *loader, const yaml_node *origin)
{
    tread_error *error = loader->error;
    if (origin == NULL) {
        return TREAD_OK;
    }
    TRY(tr_value_expect(origin, NODE_MAP, error));
    tread_map map;
    tread_map_init(&map, sizeof map);
    const yaml_node *offset = tr_node_find(origin, "geoid_offset");
    TRY(offset != NULL ? tr_fields_read_one(offset, tread_map_table(), &map, error) : TREAD_OK);
    loader->geoid_offset = map.geoid_offset;
    if (offset != NULL && origin->count == 1) {
        return TREAD_OK;
    }
    tread_globe_place place = {0};
    TRY(read_angles(origin, "geoid_offset", &place, error));
    TRY(tread_map_init_at(&map, sizeof map, place.latitude, place.longitude, error));
    return tr_scenario_set_map(loader, origin, &map);
}

tread_status tr_scenario_read_geographic(const scenario_loader *loader, const yaml_node *node,
                                         tread_position *position, bool *has_y)
{
    tread_error *error = loader->error;
    tread_globe_place place = {0};
    TRY(read_angles(node, has_y != NULL ? "y" : NULL, &place, error));
    if (loader->globe == NULL) {
        return FAIL_AT(node, error,
                       "a latitude and longitude need the world to be on the globe: give the "
                       "scenario an origin, or before this a terrain with a georeference");
    }
    tread_globe_to_world(loader->globe, &place, 1, position);
    if (!(fmax(fabs(position->x), fabs(position->z)) <= TREAD_MAX_COORDINATE)) {
        return FAIL_AT(node, error,
                       "this place is too far from the world's origin to be on its map");
    }
    position->y = 0;
    const yaml_node *y = tr_node_find(node, "y");
    if (has_y != NULL) {
        *has_y = y != NULL;
    }
    return tr_value_number(y, -TREAD_MAX_COORDINATE, TREAD_MAX_COORDINATE, &position->y, error);
}

tread_status tr_scenario_read_place(const scenario_loader *loader, const yaml_node *node,
                                    tread_position *place)
{
    if (node->type == NODE_MAP) {
        return tr_scenario_read_geographic(loader, node, place, NULL);
    }
    double numbers[2] = {0};
    TRY(tr_value_numbers(node, 2, -TREAD_MAX_COORDINATE, TREAD_MAX_COORDINATE, numbers,
                         loader->error));
    *place = (tread_position){numbers[0], 0, numbers[1]};
    return TREAD_OK;
}
