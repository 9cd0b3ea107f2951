// Takes the triangles out of an Assimp scene.
#include "error.h"
#include "mesh/assimp/import.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <stdlib.h>
#include <string.h>

typedef struct scene_reader {
    const struct aiScene *scene;
    soup *triangles;
    uint64_t *triangle_counts; // of each mesh, as its faces should give
    uint32_t *materials;       // the soup's index for each of Assimp's
} scene_reader;

static const struct aiScene *import(const assimp_input *input)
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
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        input->bytes, (unsigned)input->size, 0, input->extension, options);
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

static tread_status count_triangles(const struct aiMesh *mesh, uint64_t *count, tread_error *error)
{
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (unsigned corner = 0; corner < face->mNumIndices; corner++) {
            if (face->mIndices[corner] >= mesh->mNumVertices) {
                return tr_io_fail(error, TREAD_BAD_DATA,
                                  "face %u has the index %u, out of range for %u vertices", i,
                                  face->mIndices[corner], mesh->mNumVertices);
            }
        }
        *count += face->mNumIndices >= 3 ? face->mNumIndices - 2 : 0;
    }
    return TREAD_OK;
}

static tread_status triangulate(scene_reader *reader, tread_error *error)
{
    bool has_polygons = false;
    for (unsigned i = 0; i < reader->scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = reader->scene->mMeshes[i];
        TRY(within_object(mesh->mName.data,
                          count_triangles(mesh, &reader->triangle_counts[i], error), error));
        has_polygons |= (mesh->mPrimitiveTypes & aiPrimitiveType_POLYGON) != 0;
    }
    if (has_polygons) {
        // On failure Assimp frees the scene.
        reader->scene = aiApplyPostProcessing(reader->scene, aiProcess_Triangulate);
    }
    if (reader->scene == NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA, "its faces cannot be cut into triangles");
    }
    return TREAD_OK;
}

static tread_status add_materials(const scene_reader *reader, tread_error *error)
{
    for (unsigned i = 0; i < reader->scene->mNumMaterials; i++) {
        struct aiString name = {0};
        aiGetMaterialString(reader->scene->mMaterials[i], AI_MATKEY_NAME, &name);
        reader->materials[i] = NO_MATERIAL;
        if (name.length > 0 && strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0 &&
            strcmp(name.data, NO_MATERIAL_NAME) != 0) {
            reader->materials[i] = reader->triangles->material_count;
            TRY(tr_soup_add_material(reader->triangles, name.data, error));
        }
    }
    return TREAD_OK;
}

static tread_status add_mesh(const scene_reader *reader, unsigned index, const char *name,
                             const transform *to_file, tread_error *error)
{
    const struct aiMesh *mesh = reader->scene->mMeshes[index];
    uint32_t material = mesh->mMaterialIndex < reader->scene->mNumMaterials
                            ? reader->materials[mesh->mMaterialIndex]
                            : NO_MATERIAL;
    soup_object object = tr_soup_begin_object(reader->triangles, name, to_file, material);
    uint64_t added = 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices != 3) {
            tr_soup_skip(reader->triangles, 1);
            continue;
        }
        soup_triangle triangle;
        for (int corner = 0; corner < 3; corner++) {
            struct aiVector3D vertex = mesh->mVertices[mesh->mFaces[i].mIndices[corner]];
            triangle.corners[corner][0] = vertex.x;
            triangle.corners[corner][1] = vertex.y;
            triangle.corners[corner][2] = vertex.z;
        }
        TRY(tr_soup_add(reader->triangles, &object, &triangle, error));
        added++;
    }
    // Assimp drops what it cannot cut up, which would leave a hole.
    if (added < reader->triangle_counts[index]) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "a face crosses itself and cannot be cut into triangles; mend it, or "
                          "export triangles");
    }
    return TREAD_OK;
}

static tread_status add_node(const scene_reader *reader, const struct aiNode *node,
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
        // Names in angle brackets are Assimp's own.
        const char *name = node->mName.data[0] != '<' ? node->mName.data : "";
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
    if (reader->triangle_counts == NULL || reader->materials == NULL) {
        return tr_io_fail_memory(error);
    }
    TRY(triangulate(reader, error));
    TRY(add_materials(reader, error));
    if (reader->scene->mRootNode == NULL) {
        return TREAD_OK;
    }
    transform root = tr_transform_scale(1, 1, 1);
    for (int axis = 0; axis < 3; axis++) {
        root.row[axis][3] = input->origin[axis];
    }
    if (strcmp(input->extension, "fbx") == 0) {
        TRY(orient_fbx(reader->scene, &root, error));
    }
    return add_node(reader, reader->scene->mRootNode, &root, 1, error);
}

tread_status tr_assimp_read_unguarded(const assimp_input *input, soup *triangles,
                                      tread_error *error)
{
    scene_reader reader = {.scene = import(input), .triangles = triangles};
    if (reader.scene == NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA, "the file cannot be read: %s", aiGetErrorString());
    }
    reader.triangle_counts = calloc(reader.scene->mNumMeshes + 1, sizeof *reader.triangle_counts);
    reader.materials = calloc(reader.scene->mNumMaterials + 1, sizeof *reader.materials);
    tread_status status = read_scene(&reader, input, error);
    free(reader.triangle_counts);
    free(reader.materials);
    aiReleaseImport(reader.scene);
    return status;
}
