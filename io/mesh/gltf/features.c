// Turns the nodes whose extras name a type of feature into features. One takes its points from its
// empty children; failing that from the edges, or else the triangles, that are in it and under it.
#include "error.h"
#include "feature_frame.h"
#include "mesh/chains.h"
#include "mesh/gltf/gltf.h"
#include "mesh/long_axis.h"
#include "text/words.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct empty_node {
    const char *name;
    size_t order; // among its parent's children
    const transform *to_file;
} empty_node;

// One node's work in hand.
typedef struct feature_draft {
    uint32_t node;
    tread_feature_def def;
    growing_array empties;   // empty_node
    soup triangles;          // of the model
    growing_array edge_ends; // tread_position
    growing_array points;    // tread_position, of one line after another
    growing_array lengths;   // size_t, the number of points in each line
} feature_draft;

static uint32_t child_at(const gltf_node *node, size_t entry)
{
    const json_t *children = json_object_get(node->json, "children");
    return entry < json_array_size(children)
               ? (uint32_t)json_number_value(json_array_get(children, entry))
               : ABSENT;
}

// Lights are extensions.
static bool is_empty(const gltf_node *node)
{
    return !node->extras.is_feature && child_at(node, 0) == ABSENT &&
           json_object_get(node->json, "mesh") == NULL &&
           json_object_get(node->json, "camera") == NULL &&
           json_object_get(node->json, "extensions") == NULL;
}

// As Blender's outliner lists them: "P2" comes before "p10".
static int compare_names(const char *a, const char *b)
{
    while (*a != '\0' || *b != '\0') {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            char *after_a = NULL, *after_b = NULL;
            unsigned long long first = strtoull(a, &after_a, 10),
                               second = strtoull(b, &after_b, 10);
            if (first != second) {
                return first < second ? -1 : 1;
            }
            a = after_a;
            b = after_b;
            continue;
        }
        int difference = (unsigned char)tr_word_fold(*a++) - (unsigned char)tr_word_fold(*b++);
        if (difference != 0) {
            return difference;
        }
    }
    return 0;
}

static int compare_empties(const void *a, const void *b)
{
    const empty_node *first = a, *second = b;
    int by_name = compare_names(first->name, second->name);
    return by_name != 0 ? by_name : (first->order > second->order) - (first->order < second->order);
}

static tread_status list_empties(const gltf *file, feature_draft *draft, tread_error *error)
{
    const gltf_node *node = &file->nodes[draft->node];
    for (size_t i = 0; child_at(node, i) != ABSENT; i++) {
        const gltf_node *child = &file->nodes[child_at(node, i)];
        empty_node empty = {tr_json_text(child->json, "name"), i, &child->to_file};
        TRY(tr_array_append(&draft->empties, &empty, is_empty(child), sizeof empty, error));
    }
    return TREAD_OK;
}

static tread_status join_empties(feature_draft *draft, tread_error *error)
{
    empty_node *empties = draft->empties.items;
    qsort(empties, draft->empties.count, sizeof *empties, compare_empties);
    for (size_t i = 0; i < draft->empties.count; i++) {
        soup_object object = tr_soup_begin_object(&draft->triangles, "", empties[i].to_file, 0);
        TRY(tr_soup_append_point(&object, (double[3]){0}, &draft->points, error));
    }
    return tr_array_append(&draft->lengths, &draft->points.count, 1, sizeof(size_t), error);
}

static tread_status gather_model(gltf *file, uint32_t index, feature_draft *draft,
                                 tread_error *error)
{
    const gltf_node *node = &file->nodes[index];
    tread_status status =
        tr_gltf_gather_mesh(file, node, &draft->triangles, &draft->edge_ends, error);
    TRY(index == draft->node ? status : tr_json_within(file->root, "nodes", index, status, error));
    for (size_t i = 0; child_at(node, i) != ABSENT; i++) {
        if (!file->nodes[child_at(node, i)].extras.is_feature) {
            TRY(gather_model(file, child_at(node, i), draft, error));
        }
    }
    return TREAD_OK;
}

static tread_status find_lines(gltf *file, const transform *frame, feature_draft *draft,
                               tread_error *error)
{
    TRY(list_empties(file, draft, error));
    if (draft->empties.count >= 2) {
        return join_empties(draft, error);
    }
    TRY(gather_model(file, draft->node, draft, error));
    if (draft->edge_ends.count > 0) {
        TRY(tr_chain_edges(draft->edge_ends.items, draft->edge_ends.count / 2, &draft->points,
                           &draft->lengths, error));
    }
    if (draft->lengths.count > 0) {
        return TREAD_OK;
    }
    if (draft->triangles.count == 0) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "it is a feature, but has no mesh, no edges and fewer than two empties "
                          "as children; Blender exports a curve only with Loose Edges ticked");
    }
    fitted_box fitted = tr_fit_box(&draft->triangles, frame);
    tread_position ends[2];
    TRY(tr_feature_from_box(&fitted, &draft->def, ends, error));
    TRY(tr_array_append(&draft->points, ends, 2, sizeof *ends, error));
    return tr_array_append(&draft->lengths, &draft->points.count, 1, sizeof(size_t), error);
}

// A heading in extras is from the node's own -Z, so that it turns with the node.
static float heading_in_file(const transform *frame, float own_heading)
{
    tread_vec3 own = tr_heading_direction(own_heading);
    double x = frame->row[0][0] * own.x + frame->row[0][2] * own.z;
    double z = frame->row[2][0] * own.x + frame->row[2][2] * own.z;
    return tr_direction_heading((tread_vec3){(float)x, 0, (float)z});
}

// Cuts a long name between two letters, not within one.
static void take_name(const char *name, tread_feature_def *def)
{
    size_t length = strnlen(name, sizeof def->name - 1);
    while (length > 0 && (name[length] & 0xc0) == 0x80) {
        length--;
    }
    for (size_t i = 0; i < length; i++) {
        def->name[i] = (unsigned char)name[i] < ' ' || name[i] == '\x7f' ? '?' : name[i];
    }
}

static tread_status add_feature(gltf *file, feature_draft *draft, soup *scene, tread_error *error)
{
    const gltf_node *node = &file->nodes[draft->node];
    if (tr_json_extension(node->json, "EXT_mesh_gpu_instancing") != NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "a feature cannot have instances; export it without GPU Instances");
    }
    tread_feature_def *def = &draft->def;
    transform frame = tr_transform_multiply(&scene->scale, &node->to_file);
    tread_feature_def_init(def, sizeof *def);
    def->type = node->extras.type;
    take_name(tr_json_text(node->json, "name"), def);
    TRY(tr_extras_apply(&node->extras, def, error));
    float wished = def->heading = heading_in_file(&frame, def->heading);
    TRY(find_lines(file, &frame, draft, error));
    // What the extras say beats what was measured.
    float measured = def->heading;
    TRY(tr_extras_apply(&node->extras, def, error));
    def->heading = node->extras.settings[SETTING_HEADING] != NULL ? wished : measured;

    soup_source source = tr_gltf_node_source(file, draft->node);
    const tread_position *points = draft->points.items;
    for (size_t i = 0; i < draft->lengths.count; i++) {
        size_t count = ((const size_t *)draft->lengths.items)[i];
        TRY(tr_soup_add_feature(scene, def, &source, points, count, error));
        points += count;
    }
    return TREAD_OK;
}

tread_status tr_gltf_add_features(gltf *file, soup *scene, tread_error *error)
{
    for (uint32_t i = 0; i < file->node_count; i++) {
        if (!file->nodes[i].extras.is_feature) {
            continue;
        }
        feature_draft draft = {.node = i, .triangles.scale = scene->scale};
        tread_status status = add_feature(file, &draft, scene, error);
        tr_soup_free(&draft.triangles);
        free(draft.empties.items);
        free(draft.edge_ends.items);
        free(draft.points.items);
        free(draft.lengths.items);
        TRY(tr_json_within(file->root, "nodes", i, status, error));
    }
    return TREAD_OK;
}
