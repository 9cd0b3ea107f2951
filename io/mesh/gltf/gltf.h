// A glTF 2.0 file being read.
//
// The JSON stays whole while it is read. `nodes` pairs each node's object with its place in the
// scene. A triangle's material is an index into the root's "materials", which are followed by
// those that extras name.
#ifndef TR_IO_MESH_GLTF_GLTF_H
#define TR_IO_MESH_GLTF_GLTF_H

#include "mesh/gltf/extras.h"
#include "mesh/gltf/json.h"
#include "mesh/soup.h"
#include "mesh/source.h"

// Of nodes, of the primitives that they place, and of the edges of features.
#define MAX_GLTF_PARTS 10000000u

typedef struct byte_span {
    const uint8_t *data; // NULL until it is loaded
    size_t size;
    void *owned;
} byte_span;

typedef struct gltf_node {
    const json_t *json; // NULL for a node outside the scene
    transform to_file;  // its own transform and its ancestors'
    node_extras extras;
    uint32_t material; // in place of its mesh's own, if its extras have one
    bool being_visited;
} gltf_node;

typedef struct gltf {
    const char *path;
    json_t *root;
    byte_span binary_chunk;
    byte_span *buffers;       // each is loaded on first use
    byte_span *decoded_views; // likewise, for the compressed ones
    gltf_node *nodes;
    size_t buffer_count, view_count, node_count;
} gltf;

// uri.c: the bytes of a data URI, or of a local file beside `gltf_path`.
tread_status tr_gltf_load_uri(const char *gltf_path, const char *uri, byte_span *bytes,
                              tread_error *error);

// buffer.c: the bytes of a buffer view, which the file owns, and its stride, or 0 if it has none.
tread_status tr_gltf_view(gltf *file, uint32_t index, byte_span *bytes, uint32_t *stride,
                          tread_error *error);

// nodes.c: fills `nodes` for the default scene.
tread_status tr_gltf_place_nodes(gltf *file, tread_error *error);
soup_source tr_gltf_node_source(const gltf *file, uint32_t index);

// materials.c: adds the file's materials, then those that placed nodes name in their extras.
tread_status tr_gltf_add_materials(gltf *file, soup *triangles, tread_error *error);

// meshes.c: adds the triangles of every placed node that has collision, and checks the limits for
// all of them.
tread_status tr_gltf_add_meshes(gltf *file, soup *triangles, tread_error *error);
// Adds one node's triangles, with collision or without, and both ends of each of its edges as
// tread_position.
tread_status tr_gltf_gather_mesh(gltf *file, const gltf_node *node, soup *triangles,
                                 growing_array *edge_ends, tread_error *error);

// features.c: adds the features of the placed nodes, once their meshes have been added.
tread_status tr_gltf_add_features(gltf *file, soup *scene, tread_error *error);

#endif
