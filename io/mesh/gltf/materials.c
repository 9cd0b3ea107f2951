// The names of the materials that a file's triangles can have.
#include "error.h"
#include "mesh/gltf/gltf.h"
#include "text/lookup.h"

#include <string.h>

// `known` leads from a name to one more than its index.
static tread_status add_named_by(const gltf *file, gltf_node *node, lookup *known, soup *triangles,
                                 tread_error *error)
{
    const char *name = node->extras.material;
    if (tr_lookup_get(known, name, strlen(name)) == 0) {
        soup_source source = tr_gltf_node_source(file, node->extras.material_node);
        TRY(tr_soup_add_material(triangles, name, error));
        TRY(tr_array_append(&triangles->material_sources, &source, 1, sizeof source, error));
        TRY(tr_lookup_put(known, name, strlen(name), triangles->material_count, error));
    }
    node->material = (uint32_t)tr_lookup_get(known, name, strlen(name)) - 1;
    return TREAD_OK;
}

tread_status tr_gltf_add_materials(gltf *file, soup *triangles, tread_error *error)
{
    const json_t *materials = NULL;
    TRY(tr_json_optional(file->root, "materials", JSON_ARRAY, &materials, error));
    for (size_t i = 0; i < json_array_size(materials); i++) {
        TRY(tr_soup_add_material(triangles, tr_json_text(json_array_get(materials, i), "name"),
                                 error));
    }
    lookup known = {0};
    tread_status status = TREAD_OK;
    for (size_t i = 0; i < file->node_count && status == TREAD_OK; i++) {
        if (file->nodes[i].extras.material != NULL) {
            status = add_named_by(file, &file->nodes[i], &known, triangles, error);
        }
    }
    tr_lookup_free(&known);
    return status;
}
