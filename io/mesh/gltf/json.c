#include "mesh/gltf/json.h"

#include "error.h"

#include <math.h>

tread_status tr_json_whole(const json_t *value, const char *name, uint32_t *result,
                           tread_error *error)
{
    if (!json_is_number(value)) {
        return tr_io_fail(error, TREAD_BAD_DATA, "%s %s", name,
                          value == NULL ? "is missing" : "must be a number");
    }
    double number = json_number_value(value);
    if (number < 0 || number >= ABSENT || number != floor(number)) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "%s is %.15g; it must be a whole number from 0 to %u", name, number,
                          ABSENT - 1);
    }
    *result = (uint32_t)number;
    return TREAD_OK;
}

tread_status tr_json_required_whole(const json_t *object, const char *key, uint32_t *result,
                                    tread_error *error)
{
    return tr_json_whole(json_object_get(object, key), key, result, error);
}

tread_status tr_json_optional_whole(const json_t *object, const char *key, uint32_t *result,
                                    tread_error *error)
{
    const json_t *value = json_object_get(object, key);
    return value == NULL ? TREAD_OK : tr_json_whole(value, key, result, error);
}

tread_status tr_json_optional_numbers(const json_t *object, const char *key, size_t count,
                                      double *result, tread_error *error)
{
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; list != NULL && i < count; i++) {
        const json_t *value = json_array_get(list, i);
        if (json_array_size(list) != count || !json_is_number(value)) {
            return tr_io_fail(error, TREAD_BAD_DATA, "%s must be a list of %zu numbers", key,
                              count);
        }
        result[i] = json_number_value(value);
    }
    return TREAD_OK;
}

tread_status tr_json_optional(const json_t *object, const char *key, json_type type,
                              const json_t **result, tread_error *error)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list", [JSON_STRING] = "text"};
    const json_t *value = json_object_get(object, key);
    if (value == NULL) {
        return TREAD_OK;
    }
    if (json_typeof(value) != type) {
        return tr_io_fail(error, TREAD_BAD_DATA, "%s must be %s", key, names[type]);
    }
    *result = value;
    return TREAD_OK;
}

tread_status tr_json_item(const json_t *root, const char *list, uint32_t index, const json_t **item,
                          tread_error *error)
{
    const json_t *items = NULL;
    TRY(tr_json_optional(root, list, JSON_ARRAY, &items, error));
    *item = json_array_get(items, index);
    if (*item == NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA, "%s[%u] does not exist; the list has %zu", list,
                          index, json_array_size(items));
    }
    if (!json_is_object(*item)) {
        return tr_io_fail(error, TREAD_BAD_DATA, "%s[%u] must be an object", list, index);
    }
    return TREAD_OK;
}

tread_status tr_json_within(const json_t *root, const char *list, uint32_t index,
                            tread_status status, tread_error *error)
{
    if (status == TREAD_OK) {
        return TREAD_OK;
    }
    const char *name = tr_json_text(json_array_get(json_object_get(root, list), index), "name");
    if (name[0] == '\0') {
        return tr_io_fail_within(error, status, "%s[%u]: ", list, index);
    }
    return tr_io_fail_within(error, status, "%s[%u] \"%.80s\": ", list, index, name);
}

const char *tr_json_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

const json_t *tr_json_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}
