// Walks the default scene, and works out where each of its nodes stands.
#include "error.h"
#include "mesh/gltf/gltf.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// How far the bottom row of a matrix may be from (0, 0, 0, 1) after an exporter's rounding.
static const double AFFINE_TOLERANCE = 1e-5;

static tread_status read_matrix(const json_t *node, transform *local, tread_error *error)
{
    double matrix[16] = {0};
    TRY(tr_json_optional_numbers(node, "matrix", 16, matrix, error));
    if (fabs(matrix[3]) + fabs(matrix[7]) + fabs(matrix[11]) + fabs(matrix[15] - 1) >
        AFFINE_TOLERANCE) {
        return tr_io_fail(
            error, TREAD_BAD_DATA,
            "matrix must be stored column by column, with a bottom row of 0, 0, 0, 1");
    }
    *local = tr_transform_from_columns(matrix);
    return TREAD_OK;
}

static tread_status read_transform(const json_t *node, transform *local, tread_error *error)
{
    if (json_object_get(node, "matrix") != NULL) {
        return read_matrix(node, local, error);
    }
    double translation[3] = {0, 0, 0};
    double rotation[4] = {0, 0, 0, 1};
    double scale[3] = {1, 1, 1};
    TRY(tr_json_optional_numbers(node, "translation", 3, translation, error));
    TRY(tr_json_optional_numbers(node, "rotation", 4, rotation, error));
    TRY(tr_json_optional_numbers(node, "scale", 3, scale, error));
    if (rotation[0] == 0 && rotation[1] == 0 && rotation[2] == 0 && rotation[3] == 0) {
        return tr_io_fail(error, TREAD_BAD_DATA, "rotation is all zeros; it must have length 1");
    }
    *local = tr_transform_compose(translation, rotation, scale);
    return TREAD_OK;
}

// Checks that a member is a list of nodes, so that its entries can then be read unchecked.
static tread_status read_node_list(const gltf *file, const json_t *object, const char *key,
                                   const json_t **list, tread_error *error)
{
    TRY(tr_json_optional(object, key, JSON_ARRAY, list, error));
    for (size_t i = 0; i < json_array_size(*list); i++) {
        uint32_t index = 0;
        const json_t *node = NULL;
        TRY(tr_json_whole(json_array_get(*list, i), "a node's index", &index, error));
        TRY(tr_json_item(file->root, "nodes", index, &node, error));
    }
    return TREAD_OK;
}

static uint32_t listed_node(const json_t *list, size_t entry)
{
    return (uint32_t)json_number_value(json_array_get(list, entry));
}

static tread_status place(gltf *file, uint32_t index, const gltf_node *parent, int depth,
                          const json_t **children, tread_error *error)
{
    gltf_node *node = &file->nodes[index];
    // The format allows only trees, which also keeps the walk as short as the file.
    if (node->json != NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA, "it %s",
                          node->being_visited ? "is its own ancestor"
                                              : "appears twice in the scene");
    }
    if (depth > MAX_NODE_DEPTH) {
        return tr_io_fail(error, TREAD_LIMIT, "nodes are nested more than %d deep", MAX_NODE_DEPTH);
    }
    node->json = json_array_get(json_object_get(file->root, "nodes"), index);
    transform local;
    TRY(read_transform(node->json, &local, error));
    node->to_file = tr_transform_multiply(&parent->to_file, &local);
    TRY(tr_extras_read(file->root, index, &parent->extras, &node->extras, error));
    return read_node_list(file, node->json, "children", children, error);
}

static tread_status visit(gltf *file, uint32_t index, const gltf_node *parent, int depth,
                          tread_error *error)
{
    const json_t *children = NULL;
    TRY(tr_json_within(file->root, "nodes", index,
                       place(file, index, parent, depth, &children, error), error));
    gltf_node *node = &file->nodes[index];
    node->being_visited = true;
    for (size_t i = 0; i < json_array_size(children); i++) {
        TRY(visit(file, listed_node(children, i), node, depth + 1, error));
    }
    node->being_visited = false;
    return TREAD_OK;
}

static tread_status visit_root(gltf *file, uint32_t index, tread_error *error)
{
    gltf_node scene = {.to_file = tr_transform_scale(1, 1, 1)};
    return visit(file, index, &scene, 1, error);
}

static tread_status visit_parentless(gltf *file, bool *has_parent, tread_error *error)
{
    for (uint32_t index = 0; index < file->node_count; index++) {
        const json_t *node = NULL;
        const json_t *children = NULL;
        TRY(tr_json_item(file->root, "nodes", index, &node, error));
        TRY(tr_json_within(file->root, "nodes", index,
                           read_node_list(file, node, "children", &children, error), error));
        for (size_t i = 0; i < json_array_size(children); i++) {
            has_parent[listed_node(children, i)] = true;
        }
    }
    for (uint32_t index = 0; index < file->node_count; index++) {
        if (!has_parent[index]) {
            TRY(visit_root(file, index, error));
        }
    }
    return TREAD_OK;
}

static tread_status visit_default_scene(gltf *file, tread_error *error)
{
    uint32_t index = 0;
    const json_t *scene = NULL;
    const json_t *roots = NULL;
    TRY(tr_json_optional_whole(file->root, "scene", &index, error));
    TRY(tr_json_item(file->root, "scenes", index, &scene, error));
    TRY(tr_json_within(file->root, "scenes", index,
                       read_node_list(file, scene, "nodes", &roots, error), error));
    for (size_t i = 0; i < json_array_size(roots); i++) {
        TRY(visit_root(file, listed_node(roots, i), error));
    }
    return TREAD_OK;
}

tread_status tr_gltf_place_nodes(gltf *file, tread_error *error)
{
    file->node_count = json_array_size(json_object_get(file->root, "nodes"));
    if (file->node_count > MAX_GLTF_PARTS) {
        return tr_io_fail(error, TREAD_LIMIT, "the file has %zu nodes; the limit is %u",
                          file->node_count, MAX_GLTF_PARTS);
    }
    file->nodes = calloc(file->node_count + 1, sizeof *file->nodes);
    if (file->nodes == NULL) {
        return tr_io_fail_memory(error);
    }
    if (json_object_get(file->root, "scenes") != NULL) {
        return visit_default_scene(file, error);
    }
    bool *has_parent = calloc(file->node_count + 1, sizeof *has_parent);
    if (has_parent == NULL) {
        return tr_io_fail_memory(error);
    }
    tread_status status = visit_parentless(file, has_parent, error);
    free(has_parent);
    return status;
}

soup_source tr_gltf_node_source(const gltf *file, uint32_t index)
{
    soup_source source;
    const char *name = tr_json_text(file->nodes[index].json, "name");
    snprintf(source.text, sizeof source.text,
             name[0] != '\0' ? "nodes[%u] \"%.80s\"" : "nodes[%u]%s", index, name);
    return source;
}
