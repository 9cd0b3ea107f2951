// GDAL passes over a geometry that it cannot read, and gives no line for a fault of syntax.
#include "route/route_file.h"
#include "text/words.h"

#include <jansson.h>

#include <string.h>

// `depth` is the number of lists round each position.
static tread_status check_positions(const json_t *list, int depth, tread_error *error)
{
    if (depth == 0) {
        return json_is_number(json_array_get(list, 0)) && json_is_number(json_array_get(list, 1))
                   ? TREAD_OK
                   : tr_io_fail(error, TREAD_BAD_DATA,
                                " must be [longitude, latitude], as numbers without quotes");
    }
    if (!json_is_array(list)) {
        return tr_io_fail(error, TREAD_BAD_DATA, " must be a list");
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (check_positions(json_array_get(list, i), depth - 1, error) != TREAD_OK) {
            return tr_io_fail_within(error, TREAD_BAD_DATA, "[%zu]", i);
        }
    }
    return TREAD_OK;
}

static tread_status check_geometry(const char *type, const json_t *coordinates, tread_error *error)
{
    static const char *const TYPES[] = {"Point",   "MultiPoint",   "LineString", "MultiLineString",
                                        "Polygon", "MultiPolygon", NULL};
    static const int DEPTHS[] = {0, 1, 1, 2, 2, 3};
    word_search search = {.word = type != NULL ? type : ""};
    uint32_t index = 0;
    if (!tr_word_offer_all(&search, TYPES, &index)) {
        tr_word_fail(&search, "geometry", error);
        return tr_io_fail_within(error, TREAD_BAD_DATA, "type: ");
    }
    return check_positions(coordinates, DEPTHS[index], error) == TREAD_OK
               ? TREAD_OK
               : tr_io_fail_within(error, TREAD_BAD_DATA, "coordinates");
}

// GDAL takes keys in any letter case.
static json_t *member(json_t *object, const char *key)
{
    void *pair = json_object_iter(object);
    while (pair != NULL && !tr_word_matches(json_object_iter_key(pair), key)) {
        pair = json_object_iter_next(object, pair);
    }
    return json_object_iter_value(pair);
}

// GDAL takes whatever a list of features holds for a feature, and finds no line in one without a
// geometry. It reads no names unless the type is spelled just so.
static tread_status check_feature(json_t *feature, bool *is_changed, tread_error *error)
{
    json_t *type = member(feature, "type");
    const char *word = json_string_value(type);
    if (word == NULL || !tr_word_matches(word, "Feature")) {
        return tr_io_fail(error, TREAD_BAD_DATA, "type must be \"Feature\"");
    }
    if (member(feature, "geometry") == NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA, "geometry is missing; null stands for none");
    }
    if (strcmp(word, "Feature") == 0) {
        return TREAD_OK;
    }
    *is_changed = true;
    return json_string_set(type, "Feature") == 0 ? TREAD_OK : tr_io_fail_memory(error);
}

static tread_status check_object(json_t *object, bool *is_changed, tread_error *error)
{
    const char *type = json_string_value(member(object, "type"));
    json_t *geometry = member(object, "geometry");
    if (geometry != NULL) {
        return json_is_null(geometry) || check_object(geometry, is_changed, error) == TREAD_OK
                   ? TREAD_OK
                   : tr_io_fail_within(error, TREAD_BAD_DATA, "geometry.");
    }
    bool has_features = member(object, "features") != NULL;
    const char *key = has_features ? "features" : "geometries";
    const json_t *parts = member(object, key);
    if (parts == NULL && !(type != NULL && tr_word_matches(type, "Feature"))) {
        return check_geometry(type, member(object, "coordinates"), error);
    }
    for (size_t i = 0; i < json_array_size(parts); i++) {
        json_t *part = json_array_get(parts, i);
        if ((has_features && check_feature(part, is_changed, error) != TREAD_OK) ||
            check_object(part, is_changed, error) != TREAD_OK) {
            return tr_io_fail_within(error, TREAD_BAD_DATA, "%s[%zu].", key, i);
        }
    }
    return TREAD_OK;
}

tread_status tr_geojson_check(const char *path, const char *text, char **respelled,
                              tread_error *error)
{
    json_error_t fault;
    json_t *root = json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    if (root == NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA, "%s:%d:%d: %s", path, fault.line, fault.column,
                          fault.text);
    }
    bool is_changed = false;
    tread_status status = check_object(root, &is_changed, error);
    if (status == TREAD_OK && is_changed) {
        *respelled = json_dumps(root, JSON_COMPACT);
        status = *respelled != NULL ? TREAD_OK : tr_io_fail_memory(error);
    }
    json_decref(root);
    return tr_io_blame_file(path, status, error);
}
