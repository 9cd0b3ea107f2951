// Boxes, ramps, stairs, cylinders, spheres and hills.
#include "scenario/shapes.h"

#include <math.h>

static const double SMALLEST_SIZE = 0.001; // m
static const double SHORTEST_WAVE = 0.01;  // m
static const double USUAL_STEP = 0.18;     // m: the rise of a stair in a house
static const double USUAL_CELL = 2;        // m: fine enough that wheels roll smoothly over hills

enum {
    MOST_STEPS = 1000,
    MOST_SIDES = 256,
    MOST_CELLS = 4096,
    MOST_USUAL_CELLS = 1024
};

static tread_status read_extent(const level_shape *shape, const yaml_node *entry,
                                tread_primitive_def *def, tread_error *error)
{
    double size[3] = {0};
    TRY(tr_value_triple(tr_node_find(entry, shape->keys[0]), SMALLEST_SIZE, TREAD_MAX_COORDINATE,
                        size, error));
    tread_primitive_def_init(def, sizeof *def);
    def->type = shape->primitive;
    def->extent = (tread_vec3){(float)size[0], (float)size[1], (float)size[2]};
    return TREAD_OK;
}

static uint32_t segments_along(float length, double each, double most)
{
    return (uint32_t)fmin(fmax(round((double)length / each), 1), most);
}

static tread_status create(const level_shape *shape, const yaml_node *entry,
                           const tread_primitive_def *def, tread_piece **piece, tread_error *error)
{
    return tr_node_blame(tr_node_find(entry, shape->keys[0]),
                         tread_piece_create_primitive(def, piece, error), error);
}

tread_status tr_shape_make_solid(scenario_loader *loader, const level_shape *shape,
                                 const yaml_node *entry, tread_piece **piece)
{
    tread_primitive_def def;
    TRY(read_extent(shape, entry, &def, loader->error));
    bool is_stairs = def.type == TREAD_PRIMITIVE_STAIRS;
    uint64_t segments =
        is_stairs ? segments_along(def.extent.y, USUAL_STEP, MOST_STEPS) : def.segments;
    if (shape->keys[1] != NULL) {
        TRY(tr_value_whole(tr_node_find(entry, shape->keys[1]), is_stairs ? 1 : 3,
                           is_stairs ? MOST_STEPS : MOST_SIDES, &segments, loader->error));
    }
    def.segments = (uint32_t)segments;
    return create(shape, entry, &def, piece, loader->error);
}

tread_status tr_shape_make_hills(scenario_loader *loader, const level_shape *shape,
                                 const yaml_node *entry, tread_piece **piece)
{
    tread_error *error = loader->error;
    tread_primitive_def def;
    TRY(read_extent(shape, entry, &def, error));
    uint64_t cells =
        segments_along(fmaxf(def.extent.x, def.extent.z), USUAL_CELL, MOST_USUAL_CELLS);
    uint64_t seed = loader->scenario->settings.seed;
    double wavelength = (double)def.wavelength;
    TRY(tr_value_whole(tr_node_find(entry, "cells"), 1, MOST_CELLS, &cells, error));
    TRY(tr_value_whole(tr_node_find(entry, "seed"), 0, UINT32_MAX, &seed, error));
    TRY(tr_value_number(tr_node_find(entry, "wavelength"), SHORTEST_WAVE, TREAD_MAX_COORDINATE,
                        &wavelength, error));
    def.segments = (uint32_t)cells;
    def.seed = (uint32_t)(seed ^ (seed >> 32));
    def.wavelength = (float)wavelength;
    return create(shape, entry, &def, piece, error);
}
