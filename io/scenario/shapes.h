// The shapes that an entry of the level can have.
#ifndef TR_SCENARIO_SHAPES_H
#define TR_SCENARIO_SHAPES_H

#include "scenario/loader.h"

typedef struct level_shape level_shape;

// Gives the piece of an entry, for the caller to release.
typedef tread_status piece_maker(scenario_loader *loader, const level_shape *shape,
                                 const yaml_node *entry, tread_piece **piece);

struct level_shape {
    // The key that names the shape, then its own further keys, then NULL. They alone decide the
    // piece, so entries that agree in them share one.
    const char *keys[8];
    piece_maker *make; // NULL for a terrain
    tread_primitive primitive;
};

piece_maker tr_shape_make_mesh;
piece_maker tr_shape_make_solid; // its second key, if it has one, gives the segments
piece_maker tr_shape_make_hills;

// A terrain's piece depends on the world's map too, which may also decide the def's position.
tread_status tr_shape_make_terrain(scenario_loader *loader, const yaml_node *entry,
                                   tread_placement_def *def, tread_piece **piece);

// Adds the features of an entry's mesh, if it has any, at its placement.
tread_status tr_shape_add_mesh_features(scenario_loader *loader, const yaml_node *entry,
                                        tread_id placement);

#endif
