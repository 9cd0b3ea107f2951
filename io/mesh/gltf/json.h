// Members of glTF's JSON objects, checked for type and range. Errors name the member; the caller
// puts the path of the object in front.
#ifndef TR_IO_MESH_GLTF_JSON_H
#define TR_IO_MESH_GLTF_JSON_H

#include <tread/base.h>

#include <jansson.h>

// Stands for a whole number that is not there.
#define ABSENT UINT32_MAX

// The `optional` readers leave their result alone if the member is missing.
tread_status tr_json_whole(const json_t *value, const char *name, uint32_t *result,
                           tread_error *error);
tread_status tr_json_required_whole(const json_t *object, const char *key, uint32_t *result,
                                    tread_error *error);
tread_status tr_json_optional_whole(const json_t *object, const char *key, uint32_t *result,
                                    tread_error *error);
tread_status tr_json_optional_numbers(const json_t *object, const char *key, size_t count,
                                      double *result, tread_error *error);
// `type` is JSON_OBJECT, JSON_ARRAY or JSON_STRING.
tread_status tr_json_optional(const json_t *object, const char *key, json_type type,
                              const json_t **result, tread_error *error);

// An object in one of the file's top-level lists, such as "accessors".
tread_status tr_json_item(const json_t *root, const char *list, uint32_t index, const json_t **item,
                          tread_error *error);
// Puts `list[index] "name": ` in front of a failure's message. Passes success through.
tread_status tr_json_within(const json_t *root, const char *list, uint32_t index,
                            tread_status status, tread_error *error);

// A text member, or "" if there is none.
const char *tr_json_text(const json_t *object, const char *key);
// An object's data for an extension, or NULL.
const json_t *tr_json_extension(const json_t *object, const char *name);

#endif
