// Where a world lies on the globe.
#include "base/error.h"
#include "base/fields.h"
#include "base/memory.h"
#include "world/command.h"

#include <tread/map.h>

// Some grids put the number of their zone in front of the easting, which then has eight digits.
#define MAP_FIELD(member, help) NUMBER_FIELD(TREAD_FIELD_DOUBLE, member, "m", -1e8, 1e8, 0, help)

#define HOLDER tread_map
static const tread_field MAP_FIELDS[] = {
    FLOAT_FIELD(geoid_offset, "m", -20000, 20000, 0, "the height of y = 0 above the ellipsoid"),
    MAP_FIELD(easting, "how far east the world's origin lies on the map"),
    MAP_FIELD(northing, "how far north the world's origin lies on the map"),
    TEXT_FIELD(crs, "the map's projection, as EPSG:CODE or a PROJ string"),
};
const tread_table tr_map_table = GROWABLE_TABLE("map", MAP_FIELDS);
#undef HOLDER

const tread_table *tread_map_table(void)
{
    return &tr_map_table;
}

void tread_map_init(tread_map *map, size_t size)
{
    tread_table_init(&tr_map_table, map, size);
}

bool tread_world_get_map(const tread_world *world, tread_map *map, size_t size)
{
    if (world == NULL || world->tables[TABLE_MAP].count == 0) {
        tread_map_init(map, size);
        return false;
    }
    tr_copy_out_growable(map, size, table_row(&world->tables[TABLE_MAP], 0), sizeof *map);
    return true;
}

static tread_status set_map(tread_world *world, command *order, tread_error *error)
{
    const tread_map *map = order->data;
    census needed = tr_world_census(world);
    needed.rows[TABLE_MAP] = 1;
    TRY(tr_world_make_room(world, &needed, error));
    tr_table_assign(&world->tables[TABLE_MAP], map, map->crs[0] != '\0' ? 1 : 0);
    return TREAD_OK;
}

const command_type tr_set_map = {"set_map", 0, OWN_DATA, &tr_map_table, set_map};

tread_status tread_world_set_map(tread_world *world, const tread_map *map, tread_error *error)
{
    REQUIRE(map, error);
    return tr_submit(world, &(command){.type = &tr_set_map, .data = map}, error);
}
