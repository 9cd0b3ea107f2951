// Routes as rows. Humans follow them in human/, and the rest in pilot/.
#ifndef TR_ROUTE_H
#define TR_ROUTE_H

#include "world/world.h"

ALWAYS_INLINE const route *route_at(const tread_world *world, uint32_t slot_index)
{
    return table_get(&world->tables[TABLE_ROUTES], slot_index);
}

ALWAYS_INLINE dvec3 route_point_at(const tread_world *world, const route *line, uint32_t index)
{
    const table *points = &world->tables[TABLE_ROUTE_POINTS];
    return ((const route_point *)table_row(points, line->first_point + index))->point;
}

// NONE after the last of a route that is no loop.
ALWAYS_INLINE uint32_t next_route_point(const route *line, uint32_t index)
{
    return index + 1 < line->point_count ? index + 1 : line->def.loop ? 0 : NONE;
}

// Raises the events for a point that has been reached, from one that has its entity and its place.
// Returns the next point.
uint32_t tr_raise_reached(tread_world *world, tread_event event, const route *line, uint32_t index);

#endif
