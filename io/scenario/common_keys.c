// The keys that placements and entities share, and the names that both take from one pool.
#include "scenario/loader.h"

#include "text/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const tr_scenario_common_keys[] = {
    "name",     "position", "heading_deg", "pitch_deg", "roll_deg", "velocity",
    "spin_deg", "material", "layer",       "mask",      "user",     NULL,
};

static size_t name_as_key(const char *name, char key[TREAD_NAME_SIZE])
{
    snprintf(key, TREAD_NAME_SIZE, "%s", name);
    tr_word_lower(key);
    return strlen(key);
}

uint32_t tr_scenario_name_line(const scenario_loader *loader, const char *name)
{
    char key[TREAD_NAME_SIZE];
    return (uint32_t)tr_lookup_get(&loader->names, key, name_as_key(name, key));
}

tread_status tr_scenario_claim_name(scenario_loader *loader, const yaml_node *node,
                                    const char *name)
{
    uint32_t line = tr_scenario_name_line(loader, name);
    if (line != 0) {
        return FAIL_AT(node, loader->error, "the name \"%s\" is already used on line %u", name,
                       line);
    }
    char key[TREAD_NAME_SIZE];
    return tr_lookup_put(&loader->names, key, name_as_key(name, key), node->place.line,
                         loader->error);
}

static tread_status read_angle(const yaml_node *entry, const char *key, float *angle,
                               tread_error *error)
{
    double degrees = 0;
    TRY(tr_value_number(tr_node_find(entry, key), -DBL_MAX, DBL_MAX, &degrees, error));
    *angle = (float)tr_radians(tr_wrap_degrees(degrees));
    return TREAD_OK;
}

static tread_status read_spin(const yaml_node *node, tread_vec3 *spin, tread_error *error)
{
    double largest = floor(tr_degrees((double)TREAD_MAX_SPIN));
    double degrees[3] = {0};
    TRY(tr_value_triple(node, -largest, largest, degrees, error));
    if (node != NULL && node->type == NODE_TEXT) {
        // Heading grows clockwise seen from above, which is a turn about -Y.
        degrees[1] = -degrees[0];
        degrees[0] = degrees[2] = 0;
    }
    *spin = (tread_vec3){(float)tr_radians(degrees[0]), (float)tr_radians(degrees[1]),
                         (float)tr_radians(degrees[2])};
    return TREAD_OK;
}

tread_status tr_scenario_read_common(const scenario_loader *loader, const yaml_node *entry,
                                     const tread_table *table, void *def, common_values *values)
{
    static const char *const table_keys[] = {"name", "velocity", "layer", "mask", "user", NULL};
    tread_error *error = loader->error;
    for (const yaml_node *child = entry->first; child != NULL; child = child->next) {
        if (tr_key_is_listed(child->key, table_keys)) {
            TRY(tr_fields_read_one(child, table, def, error));
        }
    }
    *values = (common_values){0};
    TRY(read_angle(entry, "heading_deg", &values->angles.heading, error));
    TRY(read_angle(entry, "pitch_deg", &values->angles.pitch, error));
    TRY(read_angle(entry, "roll_deg", &values->angles.roll, error));
    TRY(read_spin(tr_node_find(entry, "spin_deg"), &values->spin, error));
    return tr_scenario_read_material(loader, tr_node_find(entry, "material"), &values->material);
}
