// Presets and tuning files, as a scenario names them.
#ifndef TR_SCENARIO_TUNING_READ_H
#define TR_SCENARIO_TUNING_READ_H

#include "text/values.h"

#include <tread/io/tuning.h>

// Reads the kind that a `type` key names. NULL leaves it as it was.
tread_status tr_tuning_read_kind(const yaml_node *type, tread_kind *kind, tread_error *error);

// tread_tuning_read for the value of a `preset` key, which may be NULL if the kind is known.
// `path` gets the file that was read, or is left empty. Free `*tuning` even after a failure.
tread_status tr_tuning_read_named(const yaml_node *preset, tread_kind *kind, void **tuning,
                                  char path[PATH_MAX], tread_error *error);

// Changes a tuning by a map, as tr_fields_read does, and checks the result.
tread_status tr_tuning_change(const yaml_node *map, const char *const *others, tread_kind kind,
                              void *tuning, tread_error *error);

#endif
