// One primitive of a mesh, as a list of triangles or edges in the mesh's own space.
#ifndef TR_IO_MESH_GLTF_PRIMITIVE_H
#define TR_IO_MESH_GLTF_PRIMITIVE_H

#include "mesh/gltf/accessor.h"
#include "mesh/gltf/draco.h"

// Of those whose weight is not zero.
#define MAX_MORPH_TARGETS 64

typedef struct primitive {
    uint32_t mode;
    uint32_t triangle_count; // 0 for points and lines
    uint32_t edge_count;     // 0 unless tr_primitive_describe_edges found lines
    uint32_t material;
    uint32_t position_accessor, index_accessor;
    accessor positions, indices;
    draco_mesh draco;
    uint32_t target_count;
    accessor targets[MAX_MORPH_TARGETS];
    double weights[MAX_MORPH_TARGETS];
} primitive;

// Reads only what the JSON says, which is enough to count triangles.
tread_status tr_primitive_describe(const gltf *file, const json_t *json, primitive *part,
                                   tread_error *error);
// Likewise counts the edges of a described primitive, if it is lines.
tread_status tr_primitive_describe_edges(const gltf *file, const json_t *json, primitive *part,
                                         tread_error *error);
// Opens the data of a described primitive that has triangles or edges. `weights` lists those of its
// morph targets, or is NULL. Close it after a failure too.
tread_status tr_primitive_open(gltf *file, const json_t *json, const json_t *weights,
                               primitive *part, tread_error *error);
tread_status tr_primitive_triangle(const primitive *part, uint32_t index, soup_triangle *triangle,
                                   tread_error *error);
tread_status tr_primitive_edge(const primitive *part, uint32_t index, double ends[2][3],
                               tread_error *error);
void tr_primitive_close(primitive *part);

#endif
