// Takes the triangles out of an Assimp scene.
#include "error.h"
#include "mesh/assimp/import.h"
#include "mesh/polygon.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct scene_reader {
    const struct aiScene *scene;
    soup *triangles;
    polygon face;
    uint32_t *materials; // the soup's index for each of Assimp's
} scene_reader;

// Assimp leaves out an object that it cannot read, and says so only in its log.
typedef struct log_watch {
    char last_fault[400];
    char loss[400]; // why the first object was left out, or empty
} log_watch;

static void watch_log(const char *line, char *context)
{
    log_watch *watch = (log_watch *)(void *)context;
    // Lines start like "Error, T0: ".
    const char *colon = strstr(line, ": ");
    const char *text = colon != NULL ? colon + 2 : line;
    int length = (int)strcspn(text, "\n");
    if (strncmp(line, "Error", 5) == 0 && strncmp(text, "FBX-", 4) == 0) {
        snprintf(watch->last_fault, sizeof watch->last_fault, "%.*s", length, text);
    } else if (watch->loss[0] != '\0') {
        return;
    } else if (strstr(text, "Model link") != NULL) {
        memcpy(watch->loss, watch->last_fault, sizeof watch->loss);
    } else if (strstr(text, "Unable to find geometry") != NULL ||
               strstr(text, "reference to instanced node") != NULL) {
        const char *aside = strstr(text, ". Skipping");
        length = aside != NULL ? (int)(aside - text) : length;
        snprintf(watch->loss, sizeof watch->loss, "%.*s", length, text);
    }
}

static const struct aiScene *import(const assimp_input *input, log_watch *watch)
{
    static const char *const unwanted[] = {
        AI_CONFIG_IMPORT_FBX_READ_TEXTURES, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
        AI_CONFIG_IMPORT_FBX_READ_LIGHTS,   AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS,
        AI_CONFIG_IMPORT_FBX_READ_WEIGHTS,
    };
    struct aiPropertyStore *options = aiCreatePropertyStore();
    for (size_t i = 0; i < sizeof unwanted / sizeof unwanted[0]; i++) {
        aiSetImportPropertyInteger(options, unwanted[i], 0);
    }
    // Without this, a file that has no meshes gets a picture of its nodes.
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    struct aiLogStream stream = {.callback = watch_log, .user = (char *)watch};
    aiAttachLogStream(&stream);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        input->bytes, (unsigned)input->size, 0, input->extension, options);
    aiDetachLogStream(&stream);
    aiReleasePropertyStore(options);
    return scene;
}

static tread_status within_object(const char *name, tread_status status, tread_error *error)
{
    if (status == TREAD_OK || name[0] == '\0') {
        return status;
    }
    return tr_io_fail_within(error, status, "object \"%.80s\": ", name);
}

static tread_status add_materials(const scene_reader *reader, tread_error *error)
{
    for (unsigned i = 0; i < reader->scene->mNumMaterials; i++) {
        struct aiString name = {0};
        aiGetMaterialString(reader->scene->mMaterials[i], AI_MATKEY_NAME, &name);
        reader->materials[i] = NO_MATERIAL;
        if (name.length > 0 && strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0) {
            reader->materials[i] = reader->triangles->material_count;
            TRY(tr_soup_add_material(reader->triangles, name.data, error));
        }
    }
    return TREAD_OK;
}

static tread_status add_mesh(scene_reader *reader, unsigned index, const char *name,
                             const transform *to_file, tread_error *error)
{
    const struct aiMesh *mesh = reader->scene->mMeshes[index];
    uint32_t material = mesh->mMaterialIndex < reader->scene->mNumMaterials
                            ? reader->materials[mesh->mMaterialIndex]
                            : NO_MATERIAL;
    soup_object object = tr_soup_begin_object(reader->triangles, name, to_file, material);
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        for (unsigned corner = 0; corner < mesh->mFaces[i].mNumIndices; corner++) {
            unsigned vertex = mesh->mFaces[i].mIndices[corner];
            if (vertex >= mesh->mNumVertices) {
                return tr_io_fail(error, TREAD_BAD_DATA,
                                  "face %u has the index %u, out of range for %u vertices", i,
                                  vertex, mesh->mNumVertices);
            }
            struct aiVector3D at = mesh->mVertices[vertex];
            TRY(tr_polygon_add_corner(&reader->face, (double[3]){at.x, at.y, at.z}, error));
        }
        TRY(tr_polygon_finish(&reader->face, reader->triangles, &object, error));
    }
    return TREAD_OK;
}

static tread_status add_node(scene_reader *reader, const struct aiNode *node,
                             const transform *parent, int depth, tread_error *error)
{
    if (depth > MAX_NODE_DEPTH) {
        return tr_io_fail(error, TREAD_LIMIT, "nodes are nested more than %d deep", MAX_NODE_DEPTH);
    }
    const struct aiMatrix4x4 *m = &node->mTransformation;
    transform local = {
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
    transform to_file = tr_transform_multiply(parent, &local);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const char *name = node->mName.data;
        TRY(within_object(name, add_mesh(reader, node->mMeshes[i], name, &to_file, error), error));
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        TRY(add_node(reader, node->mChildren[i], &to_file, depth + 1, error));
    }
    return TREAD_OK;
}

static double setting(const struct aiScene *scene, const char *key, double otherwise)
{
    for (unsigned i = 0; scene->mMetaData != NULL && i < scene->mMetaData->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &scene->mMetaData->mValues[i];
        if (strcmp(scene->mMetaData->mKeys[i].data, key) != 0) {
            continue;
        }
        switch (entry->mType) {
        case AI_INT32:
            return *(const int32_t *)entry->mData;
        case AI_FLOAT:
            return *(const float *)entry->mData;
        case AI_DOUBLE:
            return *(const double *)entry->mData;
        default:
            break;
        }
    }
    return otherwise;
}

// An FBX file says which of its axes point right, up and to the front, and gives its unit in
// centimetres. The root's transform is replaced, as only some releases of Assimp put these in it.
static tread_status orient_fbx(const struct aiScene *scene, transform *to_metres,
                               tread_error *error)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double unit = setting(scene, "UnitScaleFactor", 1) / 100;
    *to_metres = tr_transform_scale(0, 0, 0);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (setting(scene, keys[row][0], row) == column) {
                to_metres->row[row][column] = setting(scene, keys[row][1], 1) < 0 ? -unit : unit;
            }
        }
    }
    if (!(unit > 0) || tr_transform_handedness(to_metres) == 0) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "GlobalSettings must give three different axes and a unit above 0");
    }
    scene->mRootNode->mTransformation = (struct aiMatrix4x4){.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1};
    return TREAD_OK;
}

static tread_status read_scene(scene_reader *reader, const assimp_input *input, tread_error *error)
{
    if (reader->materials == NULL) {
        return tr_io_fail_memory(error);
    }
    TRY(add_materials(reader, error));
    if (reader->scene->mRootNode == NULL) {
        return TREAD_OK;
    }
    transform root = tr_transform_scale(1, 1, 1);
    if (strcmp(input->extension, "fbx") == 0) {
        TRY(orient_fbx(reader->scene, &root, error));
    }
    return add_node(reader, reader->scene->mRootNode, &root, 1, error);
}

tread_status tr_assimp_read_unguarded(const assimp_input *input, soup *triangles,
                                      tread_error *error)
{
    log_watch watch = {0};
    scene_reader reader = {.scene = import(input, &watch), .triangles = triangles};
    if (reader.scene == NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA, "the file cannot be read: %s", aiGetErrorString());
    }
    if (watch.loss[0] != '\0') {
        aiReleaseImport(reader.scene);
        return tr_io_fail(error, TREAD_BAD_DATA, "an object cannot be read: %s", watch.loss);
    }
    reader.materials = calloc(reader.scene->mNumMaterials + 1, sizeof *reader.materials);
    tread_status status = read_scene(&reader, input, error);
    free(reader.face.corners.items);
    free(reader.materials);
    aiReleaseImport(reader.scene);
    return status;
}
