// The container, the JSON and the extensions of a glTF or GLB file.
#include "error.h"
#include "mesh/bytes.h"
#include "mesh/formats.h"
#include "mesh/gltf/gltf.h"

#include <stdlib.h>
#include <string.h>

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8
};

static tread_status split_glb(const source_file *source, byte_span *text, byte_span *binary,
                              tread_error *error)
{
    const uint8_t *bytes = (const uint8_t *)source->bytes;
    if (source->size < GLB_HEADER_SIZE) {
        return tr_io_fail(error, TREAD_BAD_DATA, "the file is cut short in its header");
    }
    uint32_t version = little_endian_u32(bytes + 4);
    size_t size = little_endian_u32(bytes + 8);
    if (version != 2) {
        return tr_io_fail(error, TREAD_BAD_DATA, "this is GLB version %u; only 2 is read", version);
    }
    if (size > source->size) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "the file is cut short: it has %zu of its %zu bytes", source->size, size);
    }
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size;) {
        byte_span chunk = {.data = bytes + at + CHUNK_HEADER_SIZE,
                           .size = little_endian_u32(bytes + at)};
        if (chunk.size > size - at - CHUNK_HEADER_SIZE) {
            return tr_io_fail(error, TREAD_BAD_DATA,
                              "the chunk at byte %zu runs past the end of the file", at);
        }
        if (at == GLB_HEADER_SIZE && memcmp(bytes + at + 4, "JSON", 4) == 0) {
            *text = chunk;
        } else if (binary->data == NULL && memcmp(bytes + at + 4, "BIN", 4) == 0) {
            *binary = chunk;
        }
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    if (text->data == NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA, "the file does not start with a JSON chunk");
    }
    // Some exporters pad with zeros where the format asks for spaces.
    while (text->size > 0 && text->data[text->size - 1] == 0) {
        text->size--;
    }
    return TREAD_OK;
}

static tread_status parse(source_file *source, gltf *file, tread_error *error)
{
    byte_span text = {0};
    if (tr_source_starts_with(source, "glTF")) {
        tread_status status = split_glb(source, &text, &file->binary_chunk, error);
        if (status != TREAD_OK) {
            return tr_io_fail_within(error, status, "%s: ", file->path);
        }
    } else {
        TRY(tr_source_as_text(source, error));
        text = (byte_span){.data = (const uint8_t *)source->bytes, .size = source->size};
    }
    json_error_t fault;
    file->root = json_loadb((const char *)text.data, text.size,
                            JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    if (file->root == NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA, "%s:%d:%d: not valid JSON: %s", file->path,
                          fault.line, fault.column, fault.text);
    }
    return TREAD_OK;
}

static tread_status check_version(const json_t *root, tread_error *error)
{
    const char *version = tr_json_text(json_object_get(root, "asset"), "version");
    if (version[0] == '\0') {
        return tr_io_fail(error, TREAD_BAD_DATA, "asset.version is missing, so this is not glTF");
    }
    if (strtol(version, NULL, 10) != 2) {
        return tr_io_fail(error, TREAD_BAD_DATA, "asset.version is \"%.20s\"; only glTF 2 is read",
                          version);
    }
    return TREAD_OK;
}

// A name that ends in an underscore stands for a family.
static bool is_supported(const char *extension)
{
    static const char *const names[] = {
        // Read:
        "KHR_draco_mesh_compression", "KHR_mesh_quantization", "EXT_meshopt_compression",
        "EXT_mesh_gpu_instancing",
        // Without effect on the triangles of a scene at rest:
        "KHR_materials_", "KHR_texture_", "KHR_lights_", "KHR_techniques_", "KHR_xmp",
        "KHR_xmp_json_ld", "KHR_animation_pointer", "KHR_node_visibility", "KHR_blend",
        "EXT_materials_", "EXT_texture_", "EXT_lights_", "MSFT_texture_", "MSFT_packing_",
        "ADOBE_materials_", "NV_materials_"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        size_t length = strlen(names[i]);
        if (strncmp(extension, names[i], length + (names[i][length - 1] != '_')) == 0) {
            return true;
        }
    }
    return false;
}

static tread_status check_extensions(const json_t *root, tread_error *error)
{
    const json_t *required = NULL;
    TRY(tr_json_optional(root, "extensionsRequired", JSON_ARRAY, &required, error));
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name == NULL) {
            return tr_io_fail(error, TREAD_BAD_DATA, "extensionsRequired[%zu] must be text", i);
        }
        if (!is_supported(name)) {
            return tr_io_fail(error, TREAD_BAD_DATA,
                              "the file requires the extension \"%.80s\", which is not supported",
                              name);
        }
    }
    return TREAD_OK;
}

static tread_status read_scene(gltf *file, soup *triangles, tread_error *error)
{
    TRY(check_version(file->root, error));
    TRY(check_extensions(file->root, error));
    file->buffer_count = json_array_size(json_object_get(file->root, "buffers"));
    file->view_count = json_array_size(json_object_get(file->root, "bufferViews"));
    file->buffers = calloc(file->buffer_count + 1, sizeof *file->buffers);
    file->decoded_views = calloc(file->view_count + 1, sizeof *file->decoded_views);
    if (file->buffers == NULL || file->decoded_views == NULL) {
        return tr_io_fail_memory(error);
    }
    TRY(tr_gltf_place_nodes(file, error));
    TRY(tr_gltf_add_materials(file, triangles, error));
    TRY(tr_gltf_add_meshes(file, triangles, error));
    return tr_gltf_add_features(file, triangles, error);
}

static void free_spans(byte_span *spans, size_t count)
{
    for (size_t i = 0; spans != NULL && i < count; i++) {
        free(spans[i].owned);
    }
    free(spans);
}

tread_status tr_read_gltf(source_file *file, soup *triangles, tread_error *error)
{
    gltf document = {.path = file->path};
    TRY(parse(file, &document, error));
    tread_status status = read_scene(&document, triangles, error);
    free_spans(document.buffers, document.buffer_count);
    free_spans(document.decoded_views, document.view_count);
    free(document.nodes);
    json_decref(document.root);
    return status == TREAD_OK ? TREAD_OK : tr_io_fail_within(error, status, "%s: ", file->path);
}
