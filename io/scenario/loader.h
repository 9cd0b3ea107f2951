// A scenario, and the state that the parts of its loader share.
#ifndef TR_SCENARIO_LOADER_H
#define TR_SCENARIO_LOADER_H

#include "text/array.h"
#include "text/fields.h"
#include "text/lookup.h"
#include "text/values.h"

#include <tread/io/globe.h>
#include <tread/io/mesh.h>
#include <tread/io/scenario.h>
#include <tread/tread.h>

enum {
    MAX_SCENARIO_ENTITIES = 1000000,
    MAX_SCENARIO_PLACEMENTS = 100000,
    MAX_SCENARIO_FEATURES = 100000,
    MAX_SCENARIO_TRIANGLES = 200000000 // in its distinct pieces
};

// An input that some entities get at a tick.
typedef struct input_cue {
    uint64_t tick;
    size_t first, count; // in the scenario's `entities`
    size_t input;        // where it starts in the scenario's `inputs`
    tread_kind kind;
} input_cue;

struct tread_scenario {
    tread_settings settings;
    tread_snapshot *start;
    uint64_t ticks;
    growing_array entities; // tread_id
    growing_array cues;     // input_cue, by tick
    growing_array inputs;   // uint64_t, so that each input struct is aligned
    growing_array warnings; // char *
    growing_array files;    // char *

    tread_dis_settings dis;
    growing_array identities; // of exercise.c
};

// A mesh that has features is kept until the end, for each placement of its piece.
typedef struct furnished_piece {
    const tread_piece *piece;
    tread_mesh *mesh;
} furnished_piece;

typedef struct scenario_loader {
    tread_scenario *scenario;
    tread_world *world;
    lookup names;                  // in small letters, to the line that has them
    lookup files;                  // the paths in the scenario's `files`
    lookup pieces;                 // from how a piece is made to a placement of it
    lookup tunings;                // from kind and values to an id
    growing_array furnished;       // furnished_piece
    growing_array terrains;        // tread_bounds, of those that have a place on the globe
    tread_globe *globe;            // NULL until the world has a map
    float geoid_offset;            // m, as `origin` states it
    lookup routes;                 // from how a route is made to its id
    const yaml_node *named_routes; // the `routes` section, or NULL
    growing_array route_plans;     // route_plan, one for each of those
    uint64_t triangles, features;
    double level_top, level_bottom; // m: no part of the level lies outside
    tread_error *error;
} scenario_loader;

// The sections of the file. Each node may be NULL.
tread_status tr_scenario_read_origin(scenario_loader *loader, const yaml_node *origin);
tread_status tr_scenario_read_dis(scenario_loader *loader, const yaml_node *map);
tread_status tr_scenario_read_materials(scenario_loader *loader, const yaml_node *map);
tread_status tr_scenario_read_level(scenario_loader *loader, const yaml_node *list);
tread_status tr_scenario_read_routes(scenario_loader *loader, const yaml_node *map);
tread_status tr_scenario_read_entities(scenario_loader *loader, const yaml_node *list);
tread_status tr_scenario_read_features(scenario_loader *loader, const yaml_node *list);
// Fails at the node if `more` would be too many.
tread_status tr_scenario_count_features(scenario_loader *loader, const yaml_node *node,
                                        uint32_t more);
// The inputs of the entities from `first` on, which all start out facing `heading`.
tread_status tr_scenario_read_inputs(scenario_loader *loader, const yaml_node *list,
                                     tread_kind kind, float heading, size_t first, size_t count);
// Their `dis` map.
tread_status tr_scenario_read_identity(scenario_loader *loader, const yaml_node *map, size_t first,
                                       size_t count, bool is_crowd);
void tr_scenario_sort_cues(tread_scenario *scenario);
tread_status tr_scenario_apply_cues(const tread_scenario *scenario, uint64_t tick,
                                    tread_world *world, tread_error *error);

// Puts the world on the globe, adding the stated geoid offset to the map's own.
tread_status tr_scenario_set_map(scenario_loader *loader, const yaml_node *node,
                                 const tread_map *map);
// Whether a node is a map with a latitude or a longitude.
bool tr_node_is_geographic(const yaml_node *node);
// [x, z], or {latitude, longitude}. Its y is 0.
tread_status tr_scenario_read_place(const scenario_loader *loader, const yaml_node *node,
                                    tread_position *place);
// {latitude, longitude}, and a y if `has_y` comes back true; else that is 0.
tread_status tr_scenario_read_geographic(const scenario_loader *loader, const yaml_node *node,
                                         tread_position *position, bool *has_y);

// The material that a node names. NULL leaves `index` as it was.
tread_status tr_scenario_read_material(const scenario_loader *loader, const yaml_node *node,
                                       uint32_t *index);
// Without a place in the error.
tread_status tr_scenario_find_material(const tread_world *world, const char *name, uint32_t *index,
                                       tread_error *error);

// Notes what the scenario's user is told afterwards.
tread_status tr_scenario_warn(scenario_loader *loader, const yaml_node *node, const char *format,
                              ...) IO_PRINTF_LIKE(3, 4);
tread_status tr_scenario_note_file(scenario_loader *loader, const char *path);

// The line on which a name was claimed, in any letter case, or 0.
uint32_t tr_scenario_name_line(const scenario_loader *loader, const char *name);
// Fails at the node if the name is taken.
tread_status tr_scenario_claim_name(scenario_loader *loader, const yaml_node *node,
                                    const char *name);

// The keys that placements and entities share, up to a NULL.
extern const char *const tr_scenario_common_keys[];

// What those keys give, apart from the fields of the def's own table.
typedef struct common_values {
    tread_angles angles;
    tread_vec3 spin;
    uint32_t material;
} common_values;

// Reads the common keys but `position`, into `def` by its table and into `values`.
tread_status tr_scenario_read_common(const scenario_loader *loader, const yaml_node *entry,
                                     const tread_table *table, void *def, common_values *values);

#endif
