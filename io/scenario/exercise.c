// The `dis` keys of a scenario and of its entities, and shares of those entities.
#include "dis/exercise.h"
#include "scenario/loader.h"
#include "text/number.h"

#include <stdio.h>
#include <string.h>

// What an entry's `dis` map says.
typedef struct identity_keys {
    size_t first, count; // in the scenario's `entities`
    tread_dis_identity given;
    bool has_type, has_force, has_marking, is_crowd;
} identity_keys;

enum {
    TYPE_PARTS = 7,
    COUNTRY_PART = 2
};

tread_status tr_scenario_read_dis(scenario_loader *loader, const yaml_node *map)
{
    tread_dis_settings *settings = &loader->scenario->dis;
    tread_dis_settings_init(settings, sizeof *settings);
    if (map == NULL) {
        return TREAD_OK;
    }
    TRY(tr_fields_read(map, tread_dis_settings_table(), settings, NULL, loader->error));
    return tr_node_blame_key(map, tr_dis_check_settings(settings, loader->error), loader->error);
}

// Returns how many numbers there are, or 0 if the text is not of that form.
static uint32_t split_type(const char *text, uint64_t parts[TYPE_PARTS])
{
    for (uint32_t i = 0; i < TYPE_PARTS; i++) {
        size_t digits = strspn(text, "0123456789");
        for (size_t j = 0; j < digits && parts[i] <= UINT16_MAX; j++) {
            parts[i] = parts[i] * 10 + (uint64_t)(text[j] - '0');
        }
        text += digits;
        if (digits == 0 || parts[i] > (i == COUNTRY_PART ? UINT16_MAX : UINT8_MAX) ||
            strchr(":.", *text) == NULL) {
            return 0;
        }
        if (*text++ == '\0') {
            return i + 1;
        }
    }
    return 0;
}

static tread_status read_type(const yaml_node *node, tread_dis_type *type, tread_error *error)
{
    uint64_t parts[TYPE_PARTS] = {0};
    uint32_t count = node->type == NODE_TEXT ? split_type(node->text, parts) : 0;
    if (node->type == NODE_LIST && node->count <= TYPE_PARTS) {
        for (const yaml_node *part = node->first; part != NULL; part = part->next, count++) {
            TRY(tr_value_whole(part, 0, count == COUNTRY_PART ? UINT16_MAX : UINT8_MAX,
                               &parts[count], error));
        }
    }
    if (count == 0) {
        return FAIL_AT(node, error,
                       "a DIS type is up to seven numbers, as in \"1:1:225:1:1:3:0\": kind, "
                       "domain, country, category, subcategory, specific and extra. Each is at "
                       "most 255, but the country 65535");
    }
    *type = (tread_dis_type){(uint8_t)parts[0], (uint8_t)parts[1], (uint16_t)parts[2],
                             (uint8_t)parts[3], (uint8_t)parts[4], (uint8_t)parts[5],
                             (uint8_t)parts[6]};
    return TREAD_OK;
}

static tread_status read_force(const yaml_node *node, uint16_t *force, tread_error *error)
{
    static const char *const names[] = {"other", "friendly", "opposing", "neutral", NULL};
    TRY(tr_value_expect(node, NODE_TEXT, error));
    word_search search = {.word = node->text};
    uint32_t index = 0;
    bool is_named = tr_word_offer_all(&search, names, &index);
    double ignored = 0;
    if (!is_named && !tr_number_parse(node->text, &ignored)) {
        return tr_node_blame(node, tr_word_fail(&search, "force", error), error);
    }
    uint64_t number = index;
    TRY(tr_value_whole(is_named ? NULL : node, 0, UINT8_MAX, &number, error));
    *force = (uint16_t)number;
    return TREAD_OK;
}

static tread_status read_marking(const yaml_node *node, char *marking, tread_error *error)
{
    TRY(tr_value_text(node, marking, TREAD_DIS_MARKING_SIZE, error));
    return tr_is_printable(marking, strlen(marking))
               ? TREAD_OK
               : FAIL_AT(node, error, "marking is \"%s\", but DIS carries ASCII alone", marking);
}

tread_status tr_scenario_read_identity(scenario_loader *loader, const yaml_node *map, size_t first,
                                       size_t count, bool is_crowd)
{
    static const char *const names[] = {"type", "force", "marking", NULL};
    tread_error *error = loader->error;
    if (map == NULL) {
        return TREAD_OK;
    }
    TRY(tr_value_expect(map, NODE_MAP, error));
    TRY(tr_keys_check(map, (const char *const *const[]){names, NULL}, error));
    const yaml_node *type = tr_node_find(map, "type"), *force = tr_node_find(map, "force"),
                    *marking = tr_node_find(map, "marking");
    identity_keys keys = {first,         count,           {0},     type != NULL,
                          force != NULL, marking != NULL, is_crowd};
    TRY(type != NULL ? read_type(type, &keys.given.type, error) : TREAD_OK);
    TRY(force != NULL ? read_force(force, &keys.given.force, error) : TREAD_OK);
    TRY(marking != NULL ? read_marking(marking, keys.given.marking, error) : TREAD_OK);
    return tr_array_append(&loader->scenario->identities, &keys, 1, sizeof keys, error);
}

static tread_status check_share(const tread_scenario *scenario, const tread_world *world,
                                uint32_t share, uint32_t shares, tread_error *error)
{
    if (scenario == NULL || world == NULL) {
        return tr_io_fail(error, TREAD_INVALID, "scenario and world must not be NULL");
    }
    if (share < 1 || share > shares) {
        return tr_io_fail(error, TREAD_INVALID, "share is %u, but must be from 1 to shares, %u",
                          share, shares);
    }
    return TREAD_OK;
}

tread_status tread_scenario_keep_share(const tread_scenario *scenario, tread_world *world,
                                       uint32_t share, uint32_t shares, tread_error *error)
{
    TRY(check_share(scenario, world, share, shares, error));
    const tread_id *ids = scenario->entities.items;
    for (size_t i = 0; i < scenario->entities.count; i++) {
        if (i % shares != share - 1 && tread_entity_exists(world, ids[i])) {
            TRY(tread_entity_remove(world, ids[i], error));
        }
    }
    return TREAD_OK;
}

static tread_status give_identity(const identity_keys *keys, size_t member, tread_dis *dis,
                                  tread_id id, tread_error *error)
{
    tread_dis_identity identity;
    TRY(tread_dis_get_identity(dis, id, &identity, error));
    identity.type = keys->has_type ? keys->given.type : identity.type;
    identity.force = keys->has_force ? keys->given.force : identity.force;
    if (keys->has_marking) {
        char name[TREAD_NAME_SIZE];
        snprintf(name, sizeof name, "%s.%zu", keys->given.marking, member);
        tr_marking_from(keys->is_crowd ? name : keys->given.marking, identity.marking);
    }
    return tread_dis_set_identity(dis, id, &identity, error);
}

static tread_status give_identities(const tread_scenario *scenario, tread_dis *dis,
                                    tread_error *error)
{
    const identity_keys *all = scenario->identities.items;
    for (size_t i = 0; i < scenario->identities.count; i++) {
        for (size_t member = 0; member < all[i].count; member++) {
            tread_id id = ((const tread_id *)scenario->entities.items)[all[i].first + member];
            if (tread_entity_exists(dis->world, id)) {
                TRY(give_identity(&all[i], member, dis, id, error));
            }
        }
    }
    return TREAD_OK;
}

tread_status tread_scenario_create_dis(const tread_scenario *scenario, tread_world *world,
                                       uint32_t share, uint32_t shares, tread_dis **dis,
                                       tread_error *error)
{
    TRY(check_share(scenario, world, share, shares, error));
    if (dis == NULL) {
        return tr_io_fail(error, TREAD_INVALID, "dis must not be NULL");
    }
    // The shares take application numbers in turn, however many each one needs.
    tread_dis_settings settings = scenario->dis;
    uint64_t span = (uint64_t)shares * settings.application_step;
    if (settings.application + span - settings.application_step > LAST_APPLICATION) {
        return tr_io_fail(error, TREAD_LIMIT,
                          "%u shares from application %u would pass %d, which is the last", shares,
                          settings.application, LAST_APPLICATION);
    }
    settings.application += (share - 1) * settings.application_step;
    settings.application_step = span < LAST_APPLICATION ? (uint32_t)span : LAST_APPLICATION;
    tread_dis *created = NULL;
    TRY(tread_dis_create(world, &settings, &created, error));
    tread_status status = give_identities(scenario, created, error);
    if (status != TREAD_OK) {
        tread_dis_destroy(created);
        return status;
    }
    *dis = created;
    return TREAD_OK;
}
