// Issuing, checking and retiring ids.
#include "base/error.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

tread_kind tread_id_kind(tread_id id)
{
    return id_kind(id) < KIND_COUNT ? (tread_kind)id_kind(id) : TREAD_KIND_NONE;
}

const char *tr_kind_name(const engine *parts, uint32_t kind)
{
    static const char *const others[KIND_COUNT] = {"none",
                                                   "tuning",
                                                   "placement",
                                                   "feature",
                                                   [TREAD_KIND_ROUTE] = "route",
                                                   [TREAD_KIND_WEAPON] = "weapon"};
    return kind >= KIND_COUNT     ? NULL
           : others[kind] != NULL ? others[kind]
                                  : parts->kinds[kind]->name;
}

tread_status tr_find_kind(const engine *parts, tread_kind kind, const kind_def **def,
                          tread_error *error)
{
    *def = (uint32_t)kind < KIND_COUNT ? parts->kinds[kind] : NULL;
    if (*def == NULL) {
        tr_fail_field(error, "kind", "is %u, which is not a kind that has a tuning",
                      (unsigned)kind);
        return TREAD_INVALID;
    }
    return TREAD_OK;
}

tread_status tr_check_id(const tread_world *world, tread_id id, uint32_t kinds, tread_error *error)
{
    REQUIRE(world, error);
    if (!is_live(world, id)) {
        return tr_fail(error, TREAD_STALE_ID,
                       "id %llu names nothing in this world; was it removed?",
                       (unsigned long long)id);
    }
    if ((kinds & KIND_BIT(id_kind(id))) == 0) {
        char wanted[128] = "";
        for (uint32_t left = kinds % KIND_BIT(KIND_COUNT); left != 0; left &= left - 1) {
            size_t used = strlen(wanted);
            const char *joint = used == 0 ? "" : (left & (left - 1)) == 0 ? " or " : ", ";
            snprintf(wanted + used, sizeof wanted - used, "%s%s", joint,
                     tr_kind_name(world->engine, lowest_bit(left)));
        }
        return tr_fail(error, TREAD_WRONG_KIND, "id %llu is a %s, but this call needs a %s",
                       (unsigned long long)id, tr_kind_name(world->engine, id_kind(id)), wanted);
    }
    return TREAD_OK;
}

tread_id tr_id_issue(tread_world *world, tread_kind kind)
{
    table *slots = &world->tables[TABLE_SLOTS];
    uint32_t index = world_globals(world)->first_free_slot;
    if (index == NONE) {
        index = slots->count;
        tr_table_add(slots, 0);
    }
    slot *entry = table_row(slots, index);
    world_globals(world)->first_free_slot = entry->next_free;
    entry->kind = (uint32_t)kind;
    entry->next_free = NONE;
    return make_id(entry, index);
}

void tr_id_retire(tread_world *world, tread_id id)
{
    for (uint32_t i = 0; i < TABLE_COUNT; i++) {
        tr_table_remove(&world->tables[i], id_slot(id));
    }
    slot *entry = table_row(&world->tables[TABLE_SLOTS], id_slot(id));
    *entry = (slot){TREAD_KIND_NONE, (entry->generation + 1) % MAX_SLOTS,
                    world_globals(world)->first_free_slot};
    world_globals(world)->first_free_slot = id_slot(id);
}
