// The `materials` section, and materials by name.
#include "scenario/loader.h"

tread_status tr_scenario_find_material(const tread_world *world, const char *name, uint32_t *index,
                                       tread_error *error)
{
    word_search search = {.word = name};
    for (uint32_t i = 0; i < tread_material_count(world); i++) {
        tread_material material;
        TRY(tread_material_get(world, i, &material, sizeof material, error));
        // The search for the nearest is only worth its time where there is an error to fill.
        if (error != NULL ? tr_word_offer(&search, material.name)
                          : tr_word_matches(name, material.name)) {
            *index = i;
            return TREAD_OK;
        }
    }
    return tr_word_fail(&search, "material", error);
}

tread_status tr_scenario_read_material(const scenario_loader *loader, const yaml_node *node,
                                       uint32_t *index)
{
    if (node == NULL) {
        return TREAD_OK;
    }
    TRY(tr_value_expect(node, NODE_TEXT, loader->error));
    tread_status status =
        tr_scenario_find_material(loader->world, node->text, index, loader->error);
    return tr_node_blame(node, status, loader->error);
}

static tread_status read_material(scenario_loader *loader, const yaml_node *entry)
{
    tread_error *error = loader->error;
    const yaml_node *name = tr_node_find(entry, "name");
    if (name != NULL) {
        return FAIL_AT_KEY(name, error, "a material is named by its key, here \"%s\"", entry->key);
    }
    tread_material material;
    uint32_t index = 0;
    if (tr_scenario_find_material(loader->world, entry->key, &index, NULL) == TREAD_OK) {
        TRY(tread_material_get(loader->world, index, &material, sizeof material, error));
    } else {
        tread_material_init(&material, sizeof material);
        yaml_node key = {.type = NODE_TEXT,
                         .place = entry->key_place,
                         .path = entry->path,
                         .key = "a material's name",
                         .text = entry->key};
        TRY(tr_value_text(&key, material.name, sizeof material.name, error));
        tr_word_lower(material.name);
    }
    TRY(tr_fields_read(entry, tread_material_table(), &material, NULL, error));
    return tr_node_blame_key(entry, tread_material_set(loader->world, &material, NULL, error),
                             error);
}

tread_status tr_scenario_read_materials(scenario_loader *loader, const yaml_node *map)
{
    if (map == NULL) {
        return TREAD_OK;
    }
    TRY(tr_value_expect(map, NODE_MAP, loader->error));
    for (const yaml_node *entry = map->first; entry != NULL; entry = entry->next) {
        TRY(read_material(loader, entry));
    }
    return TREAD_OK;
}
