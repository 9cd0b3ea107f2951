// Places the mesh of each node, once for each of its instances. The scene is gone through twice:
// first to count, so that a file over the limits is refused before its data is loaded.
#include "error.h"
#include "mesh/gltf/primitive.h"

enum {
    TRANSLATION,
    ROTATION,
    SCALE,
    CHANNEL_COUNT
};

// One node's use of a mesh.
typedef struct mesh_use {
    const gltf_node *node;
    const char *name;
    const json_t *weights;
    transform to_file;
    uint32_t instance_count;
    accessor channels[CHANNEL_COUNT]; // of the instances; an absent one has a count of 0
} mesh_use;

typedef struct scene_pass {
    gltf *file;
    soup *triangles;
    growing_array *edge_ends; // NULL unless it gathers the model of a feature
    bool counting;
    uint64_t triangle_count, edge_count, primitive_count;
} scene_pass;

static tread_status read_instances(const scene_pass *pass, const json_t *json, mesh_use *use,
                                   tread_error *error)
{
    static const char *const names[CHANNEL_COUNT] = {"TRANSLATION", "ROTATION", "SCALE"};
    uint32_t count = ABSENT;
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        uint32_t index = ABSENT;
        TRY(tr_json_optional_whole(json_object_get(json, "attributes"), names[i], &index, error));
        if (index == ABSENT) {
            continue;
        }
        const char *shape = i == ROTATION ? "VEC4" : "VEC3";
        accessor *channel = &use->channels[i];
        TRY(pass->counting ? tr_accessor_describe(pass->file, index, shape, channel, error)
                           : tr_accessor_open(pass->file, index, shape, channel, error));
        if (channel->count == 0 || (count != ABSENT && channel->count != count)) {
            return tr_io_fail(error, TREAD_BAD_DATA,
                              "%s has %u instances; all must have the same number, above 0",
                              names[i], channel->count);
        }
        count = channel->count;
    }
    use->instance_count = count != ABSENT ? count : 1;
    return TREAD_OK;
}

static transform place_instance(const mesh_use *use, uint32_t instance)
{
    double values[CHANNEL_COUNT][4] = {[ROTATION] = {0, 0, 0, 1}, [SCALE] = {1, 1, 1}};
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        if (use->channels[i].count > 0) {
            tr_accessor_read(&use->channels[i], instance, values[i]);
        }
    }
    transform local = tr_transform_compose(values[TRANSLATION], values[ROTATION], values[SCALE]);
    return tr_transform_multiply(&use->to_file, &local);
}

// A skinned mesh ignores its node's transform and follows its joints. In the bind pose every joint
// gives the same transform, so the first stands for all.
static tread_status place_skin(gltf *file, const json_t *skin, transform *to_file,
                               tread_error *error)
{
    uint32_t joint = 0;
    uint32_t inverse_accessor = ABSENT;
    TRY(tr_json_whole(json_array_get(json_object_get(skin, "joints"), 0), "joints[0]", &joint,
                      error));
    TRY(tr_json_optional_whole(skin, "inverseBindMatrices", &inverse_accessor, error));
    if (joint >= file->node_count || file->nodes[joint].json == NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA, "its joint nodes[%u] is not in the scene", joint);
    }
    *to_file = file->nodes[joint].to_file;
    accessor inverses = {0};
    if (inverse_accessor != ABSENT) {
        TRY(tr_accessor_open(file, inverse_accessor, "MAT4", &inverses, error));
    }
    if (inverses.count > 0) {
        double matrix[16];
        tr_accessor_read(&inverses, 0, matrix);
        transform inverse = tr_transform_from_columns(matrix);
        *to_file = tr_transform_multiply(to_file, &inverse);
    }
    return TREAD_OK;
}

static tread_status add_edges(const soup_object *object, const primitive *part,
                              growing_array *edge_ends, tread_error *error)
{
    for (uint32_t i = 0; i < part->edge_count; i++) {
        double ends[2][3];
        TRY(tr_primitive_edge(part, i, ends, error));
        TRY(tr_soup_append_point(object, ends[0], edge_ends, error));
        TRY(tr_soup_append_point(object, ends[1], edge_ends, error));
    }
    return TREAD_OK;
}

static tread_status add_instances(const scene_pass *pass, const mesh_use *use,
                                  const primitive *part, tread_error *error)
{
    soup *triangles = pass->triangles;
    uint32_t material = use->node->extras.material != NULL ? use->node->material : part->material;
    for (uint32_t instance = 0; instance < use->instance_count; instance++) {
        transform to_file = place_instance(use, instance);
        soup_object object = tr_soup_begin_object(triangles, use->name, &to_file, material);
        TRY(add_edges(&object, part, pass->edge_ends, error));
        for (uint32_t i = 0; i < part->triangle_count; i++) {
            soup_triangle triangle;
            TRY(tr_primitive_triangle(part, i, &triangle, error));
            tread_status status = tr_soup_add(triangles, &object, &triangle, error);
            if (status != TREAD_OK && use->instance_count > 1) {
                return tr_io_fail_within(error, status, "instance %u: ", instance);
            }
            TRY(status);
        }
    }
    return TREAD_OK;
}

static tread_status count_primitive(scene_pass *pass, const mesh_use *use, const primitive *part,
                                    tread_error *error)
{
    if (++pass->primitive_count > MAX_GLTF_PARTS) {
        return tr_io_fail(error, TREAD_LIMIT, "the scene has more than %u primitives",
                          MAX_GLTF_PARTS);
    }
    pass->edge_count += (uint64_t)part->edge_count * use->instance_count;
    if (pass->edge_count > MAX_GLTF_PARTS) {
        return tr_io_fail(error, TREAD_LIMIT, "the scene's features have more than %u edges",
                          MAX_GLTF_PARTS);
    }
    pass->triangle_count += (uint64_t)part->triangle_count * use->instance_count;
    return tr_soup_check_limit(pass->triangle_count, error);
}

static tread_status add_primitive(scene_pass *pass, const mesh_use *use, const json_t *json,
                                  tread_error *error)
{
    primitive part;
    TRY(tr_primitive_describe(pass->file, json, &part, error));
    if (use->node->extras.in_feature) {
        TRY(tr_primitive_describe_edges(pass->file, json, &part, error));
    }
    if (pass->counting) {
        return count_primitive(pass, use, &part, error);
    }
    if (pass->edge_ends == NULL && (use->node->extras.passable || part.edge_count > 0)) {
        pass->triangles->passable_triangles += part.triangle_count * use->instance_count;
        return TREAD_OK;
    }
    if (part.triangle_count == 0 && part.edge_count == 0) {
        tr_soup_skip(pass->triangles, use->instance_count);
        return TREAD_OK;
    }
    tread_status status = tr_primitive_open(pass->file, json, use->weights, &part, error);
    if (status == TREAD_OK) {
        status = add_instances(pass, use, &part, error);
    }
    tr_primitive_close(&part);
    return status;
}

static tread_status add_mesh(scene_pass *pass, mesh_use *use, const json_t *mesh,
                             tread_error *error)
{
    const json_t *primitives = NULL;
    TRY(tr_json_optional(mesh, "primitives", JSON_ARRAY, &primitives, error));
    if (json_array_size(primitives) == 0) {
        return tr_io_fail(error, TREAD_BAD_DATA, "it is empty: it has no primitives");
    }
    if (use->weights == NULL) {
        TRY(tr_json_optional(mesh, "weights", JSON_ARRAY, &use->weights, error));
    }
    if (use->name[0] == '\0') {
        use->name = tr_json_text(mesh, "name");
    }
    for (uint32_t i = 0; i < json_array_size(primitives); i++) {
        tread_status status = add_primitive(pass, use, json_array_get(primitives, i), error);
        TRY(tr_json_within(mesh, "primitives", i, status, error));
    }
    return TREAD_OK;
}

static tread_status add_node(scene_pass *pass, const gltf_node *node, tread_error *error)
{
    const json_t *root = pass->file->root;
    uint32_t mesh_index = ABSENT;
    uint32_t skin_index = ABSENT;
    TRY(tr_json_optional_whole(node->json, "mesh", &mesh_index, error));
    TRY(tr_json_optional_whole(node->json, "skin", &skin_index, error));
    if (mesh_index == ABSENT) {
        return TREAD_OK;
    }
    mesh_use use = {
        .node = node, .name = tr_json_text(node->json, "name"), .to_file = node->to_file};
    TRY(tr_json_optional(node->json, "weights", JSON_ARRAY, &use.weights, error));
    tread_status status =
        read_instances(pass, tr_json_extension(node->json, "EXT_mesh_gpu_instancing"), &use, error);
    if (status != TREAD_OK) {
        return tr_io_fail_within(error, status, "EXT_mesh_gpu_instancing: ");
    }
    if (skin_index != ABSENT && !pass->counting) {
        const json_t *skin = NULL;
        TRY(tr_json_item(root, "skins", skin_index, &skin, error));
        TRY(tr_json_within(root, "skins", skin_index,
                           place_skin(pass->file, skin, &use.to_file, error), error));
    }
    const json_t *mesh = NULL;
    TRY(tr_json_item(root, "meshes", mesh_index, &mesh, error));
    return tr_json_within(root, "meshes", mesh_index, add_mesh(pass, &use, mesh, error), error);
}

static tread_status add_nodes(scene_pass *pass, tread_error *error)
{
    for (uint32_t i = 0; i < pass->file->node_count; i++) {
        const gltf_node *node = &pass->file->nodes[i];
        if (node->json != NULL) {
            TRY(tr_json_within(pass->file->root, "nodes", i, add_node(pass, node, error), error));
        }
    }
    return TREAD_OK;
}

tread_status tr_gltf_add_meshes(gltf *file, soup *triangles, tread_error *error)
{
    scene_pass pass = {.file = file, .triangles = triangles, .counting = true};
    TRY(add_nodes(&pass, error));
    pass.counting = false;
    return add_nodes(&pass, error);
}

tread_status tr_gltf_gather_mesh(gltf *file, const gltf_node *node, soup *triangles,
                                 growing_array *edge_ends, tread_error *error)
{
    scene_pass pass = {.file = file, .triangles = triangles, .edge_ends = edge_ends};
    return add_node(&pass, node, error);
}
