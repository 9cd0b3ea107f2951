// Buffers and their views, plain or compressed with meshoptimizer.
#include "error.h"
#include "mesh/gltf/gltf.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

// meshoptimizer spends at least two bits on sixteen bytes, so no stream grows by more than this.
enum {
    MAX_EXPANSION = 64
};

typedef int stream_decoder(void *result, size_t count, size_t stride, const unsigned char *stream,
                           size_t size);
typedef void stream_filter(void *elements, size_t count, size_t stride);

static tread_status load_buffer(gltf *file, const json_t *json, uint32_t index, tread_error *error)
{
    byte_span *buffer = &file->buffers[index];
    uint32_t length = 0;
    const json_t *uri = NULL;
    TRY(tr_json_required_whole(json, "byteLength", &length, error));
    TRY(tr_json_optional(json, "uri", JSON_STRING, &uri, error));
    if (uri != NULL) {
        TRY(tr_gltf_load_uri(file->path, json_string_value(uri), buffer, error));
    } else if (index == 0 && file->binary_chunk.data != NULL) {
        *buffer = file->binary_chunk;
    } else {
        return tr_io_fail(error, TREAD_BAD_DATA, "it has no uri, and is not a GLB's binary chunk");
    }
    if (buffer->size < length) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "its data is cut short: it has %zu of its %u bytes", buffer->size,
                          length);
    }
    buffer->size = length;
    return TREAD_OK;
}

// The part of a buffer that an object with "buffer", "byteOffset" and "byteLength" names.
static tread_status slice(gltf *file, const json_t *json, byte_span *bytes, tread_error *error)
{
    uint32_t index = 0;
    uint32_t offset = 0;
    uint32_t length = 0;
    const json_t *buffer = NULL;
    TRY(tr_json_required_whole(json, "buffer", &index, error));
    TRY(tr_json_optional_whole(json, "byteOffset", &offset, error));
    TRY(tr_json_required_whole(json, "byteLength", &length, error));
    TRY(tr_json_item(file->root, "buffers", index, &buffer, error));
    if (file->buffers[index].data == NULL) {
        TRY(tr_json_within(file->root, "buffers", index, load_buffer(file, buffer, index, error),
                           error));
    }
    if ((uint64_t)offset + length > file->buffers[index].size) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "%u bytes from byte %u run past the end of buffers[%u], which has %zu",
                          length, offset, index, file->buffers[index].size);
    }
    *bytes = (byte_span){.data = file->buffers[index].data + offset, .size = length};
    return TREAD_OK;
}

// These two return NULL for what meshoptimizer would answer with a failed assertion.
static stream_decoder *decoder_for(const char *mode, uint32_t count, uint32_t stride)
{
    bool holds_indices = stride == 2 || stride == 4;
    if (strcmp(mode, "ATTRIBUTES") == 0 && stride % 4 == 0 && stride > 0 && stride <= 256) {
        return meshopt_decodeVertexBuffer;
    }
    if (strcmp(mode, "TRIANGLES") == 0 && holds_indices && count % 3 == 0) {
        return meshopt_decodeIndexBuffer;
    }
    return strcmp(mode, "INDICES") == 0 && holds_indices ? meshopt_decodeIndexSequence : NULL;
}

static stream_filter *filter_for(const char *name, uint32_t stride)
{
    if (strcmp(name, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8)) {
        return meshopt_decodeFilterOct;
    }
    if (strcmp(name, "QUATERNION") == 0 && stride == 8) {
        return meshopt_decodeFilterQuat;
    }
    return strcmp(name, "EXPONENTIAL") == 0 && stride % 4 == 0 ? meshopt_decodeFilterExp : NULL;
}

static tread_status decompress(gltf *file, const json_t *json, byte_span *decoded,
                               tread_error *error)
{
    byte_span stream = {0};
    uint32_t count = 0;
    uint32_t stride = 0;
    TRY(slice(file, json, &stream, error));
    TRY(tr_json_required_whole(json, "count", &count, error));
    TRY(tr_json_required_whole(json, "byteStride", &stride, error));
    const char *mode = tr_json_text(json, "mode");
    const char *filter_name = tr_json_text(json, "filter");
    stream_decoder *decode = decoder_for(mode, count, stride);
    stream_filter *filter = filter_for(filter_name, stride);
    if (decode == NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "there is no mode \"%.40s\" for %u elements of %u bytes", mode, count,
                          stride);
    }
    if (filter == NULL && filter_name[0] != '\0' && strcmp(filter_name, "NONE") != 0) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "there is no filter \"%.40s\" for elements of %u bytes", filter_name,
                          stride);
    }
    uint64_t size = (uint64_t)count * stride;
    if (size > MAX_EXPANSION * (uint64_t)stream.size || size > MAX_MESH_FILE_SIZE) {
        return tr_io_fail(error, TREAD_BAD_DATA, "%zu bytes cannot hold %u elements of %u bytes",
                          stream.size, count, stride);
    }
    decoded->owned = malloc((size_t)size + 1);
    if (decoded->owned == NULL) {
        return tr_io_fail_memory(error);
    }
    if (decode(decoded->owned, count, stride, stream.data, stream.size) != 0) {
        return tr_io_fail(error, TREAD_BAD_DATA, "the compressed data is damaged");
    }
    if (filter != NULL) {
        filter(decoded->owned, count, stride);
    }
    decoded->data = decoded->owned;
    decoded->size = (size_t)size;
    return TREAD_OK;
}

static tread_status read_view(gltf *file, const json_t *json, byte_span *decoded, byte_span *bytes,
                              uint32_t *stride, tread_error *error)
{
    *stride = 0;
    TRY(tr_json_optional_whole(json, "byteStride", stride, error));
    const json_t *compression = tr_json_extension(json, "EXT_meshopt_compression");
    if (compression == NULL) {
        return slice(file, json, bytes, error);
    }
    tread_status status =
        decoded->data == NULL ? decompress(file, compression, decoded, error) : TREAD_OK;
    if (status != TREAD_OK) {
        return tr_io_fail_within(error, status, "EXT_meshopt_compression: ");
    }
    *bytes = (byte_span){.data = decoded->data, .size = decoded->size};
    return TREAD_OK;
}

tread_status tr_gltf_view(gltf *file, uint32_t index, byte_span *bytes, uint32_t *stride,
                          tread_error *error)
{
    const json_t *json = NULL;
    TRY(tr_json_item(file->root, "bufferViews", index, &json, error));
    tread_status status = read_view(file, json, &file->decoded_views[index], bytes, stride, error);
    return tr_json_within(file->root, "bufferViews", index, status, error);
}
