#include "mesh/gltf/accessor.h"

#include "error.h"

static tread_status read_component_type(const json_t *json, number_type *type, tread_error *error)
{
    enum {
        FIRST_CODE = 5120
    };
    static const number_type types[] = {
        {1, true, false}, {1, false, false}, {2, true, false}, {2, false, false},
        {4, true, false}, {4, false, false}, {4, true, true},
    };
    uint32_t code = 0;
    TRY(tr_json_required_whole(json, "componentType", &code, error));
    if (code - FIRST_CODE >= sizeof types / sizeof types[0]) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "componentType is %u; it must be from 5120 to 5126", code);
    }
    *type = types[code - FIRST_CODE];
    return TREAD_OK;
}

static uint32_t width_of(const char *shape)
{
    if (strcmp(shape, "SCALAR") == 0) {
        return 1;
    }
    uint32_t side = (uint32_t)(shape[3] - '0');
    return shape[0] == 'M' ? side * side : side;
}

static tread_status describe(const json_t *json, const char *shape, accessor *array,
                             tread_error *error)
{
    *array = (accessor){.width = width_of(shape)};
    if (strcmp(tr_json_text(json, "type"), shape) != 0) {
        return tr_io_fail(error, TREAD_BAD_DATA, "type is \"%.20s\"; here it must be \"%s\"",
                          tr_json_text(json, "type"), shape);
    }
    TRY(tr_json_required_whole(json, "count", &array->count, error));
    TRY(read_component_type(json, &array->type, error));
    const json_t *normalized = json_object_get(json, "normalized");
    if (normalized != NULL && !json_is_boolean(normalized)) {
        return tr_io_fail(error, TREAD_BAD_DATA, "normalized must be true or false");
    }
    if (json_is_true(normalized) && !array->type.is_float) {
        uint64_t values = (uint64_t)1 << (8 * array->type.size);
        array->divisor = (double)values / (array->type.is_signed ? 2 : 1) - 1;
    }
    return TREAD_OK;
}

// Finds `count` elements where an object's "bufferView" and "byteOffset" point. They are packed
// unless `stride` is asked for.
static tread_status locate(gltf *file, const json_t *json, uint32_t count, size_t element_size,
                           const uint8_t **data, size_t *stride, tread_error *error)
{
    uint32_t view = 0;
    uint32_t offset = 0;
    uint32_t view_stride = 0;
    byte_span bytes = {0};
    TRY(tr_json_required_whole(json, "bufferView", &view, error));
    TRY(tr_json_optional_whole(json, "byteOffset", &offset, error));
    TRY(tr_gltf_view(file, view, &bytes, &view_stride, error));
    uint64_t step = stride != NULL && view_stride != 0 ? view_stride : element_size;
    if (step < element_size) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "its elements take %zu bytes, but bufferViews[%u].byteStride is %u",
                          element_size, view, view_stride);
    }
    uint64_t end = offset + (count > 0 ? (count - 1) * step + element_size : 0);
    if (end > bytes.size) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "%u elements from byte %u run past the end of bufferViews[%u], which has "
                          "%zu bytes",
                          count, offset, view, bytes.size);
    }
    *data = bytes.data + offset;
    if (stride != NULL) {
        *stride = (size_t)step;
    }
    return TREAD_OK;
}

static uint32_t sparse_index(const accessor *array, size_t entry)
{
    size_t size = array->sparse_index_type.size;
    return (uint32_t)load_bits(array->sparse_indices + entry * size, (unsigned)size, false);
}

static tread_status open_sparse(gltf *file, const json_t *json, accessor *array, tread_error *error)
{
    const json_t *indices = json_object_get(json, "indices");
    TRY(tr_json_required_whole(json, "count", &array->sparse_count, error));
    TRY(read_component_type(indices, &array->sparse_index_type, error));
    TRY(locate(file, indices, array->sparse_count, array->sparse_index_type.size,
               &array->sparse_indices, NULL, error));
    TRY(locate(file, json_object_get(json, "values"), array->sparse_count,
               (size_t)array->width * array->type.size, &array->sparse_values, NULL, error));
    for (uint32_t i = 0; i < array->sparse_count; i++) {
        uint32_t index = sparse_index(array, i);
        if (index >= array->count || (i > 0 && index <= sparse_index(array, i - 1))) {
            return tr_io_fail(error, TREAD_BAD_DATA,
                              "index %u is out of place; they must rise and stay below %u", index,
                              array->count);
        }
    }
    return TREAD_OK;
}

static tread_status open_data(gltf *file, const json_t *json, accessor *array, tread_error *error)
{
    if (json_object_get(json, "bufferView") != NULL) {
        TRY(locate(file, json, array->count, (size_t)array->width * array->type.size, &array->data,
                   &array->stride, error));
    }
    const json_t *sparse = json_object_get(json, "sparse");
    tread_status status = sparse != NULL ? open_sparse(file, sparse, array, error) : TREAD_OK;
    return status == TREAD_OK ? TREAD_OK : tr_io_fail_within(error, status, "sparse: ");
}

tread_status tr_accessor_describe(const gltf *file, uint32_t index, const char *shape,
                                  accessor *array, tread_error *error)
{
    const json_t *json = NULL;
    TRY(tr_json_item(file->root, "accessors", index, &json, error));
    return tr_json_within(file->root, "accessors", index, describe(json, shape, array, error),
                          error);
}

tread_status tr_accessor_open(gltf *file, uint32_t index, const char *shape, accessor *array,
                              tread_error *error)
{
    TRY(tr_accessor_describe(file, index, shape, array, error));
    const json_t *json = json_array_get(json_object_get(file->root, "accessors"), index);
    return tr_json_within(file->root, "accessors", index, open_data(file, json, array, error),
                          error);
}

static const uint8_t *find_element(const accessor *array, uint32_t element)
{
    size_t low = 0;
    size_t high = array->sparse_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        uint32_t index = sparse_index(array, middle);
        if (index == element) {
            return array->sparse_values + middle * array->width * array->type.size;
        }
        if (index < element) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return array->data != NULL ? array->data + element * array->stride : NULL;
}

double tr_accessor_normalise(const accessor *array, double stored)
{
    if (array->divisor == 0) {
        return stored;
    }
    return stored < -array->divisor ? -1 : stored / array->divisor;
}

void tr_accessor_read(const accessor *array, uint32_t element, double *components)
{
    const uint8_t *bytes = find_element(array, element);
    for (size_t i = 0; i < array->width; i++) {
        double value =
            bytes != NULL ? load_number(bytes + i * array->type.size, array->type, false) : 0;
        components[i] = tr_accessor_normalise(array, value);
    }
}
