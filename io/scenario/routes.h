// The routes of a scenario, and its entities' journeys along them.
#ifndef TR_SCENARIO_ROUTES_H
#define TR_SCENARIO_ROUTES_H

#include "scenario/loader.h"

// How a crowd shares one route.
typedef enum route_formation {
    FORMATION_CONVERGE, // each heads for the route's own points
    FORMATION_KEEP,  // each keeps its place round the middle of the area, which follows the route
    FORMATION_SPREAD // they start on the route, evenly spaced
} route_formation;

// What an entry's `route` says.
typedef struct route_plan {
    const yaml_node *node; // NULL if it has none
    tread_journey journey;
    route_formation formation;
    bool has_speed, has_formation;
} route_plan;

// Reads the name of a route, the path of a file, or a map. `node` may be NULL.
tread_status tr_route_plan_read(scenario_loader *loader, const yaml_node *node, route_plan *plan);

// Makes the route that a map's `points` or `file` gives, or finds an equal one.
tread_status tr_route_line_read(scenario_loader *loader, const yaml_node *map, const char *name,
                                tread_id *id);
// The keys that it reads, up to a NULL.
extern const char *const tr_route_line_keys[];

#endif
