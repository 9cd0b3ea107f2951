// Reading and finding entities.
#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "world/world.h"

#include <string.h>

bool tread_entity_exists(const tread_world *world, tread_id id)
{
    return tr_check_id(world, id, ANY_ENTITY, NULL) == TREAD_OK;
}

// Returns its mode.
static const char *describe_body(const tread_world *world, tread_id id, tread_entity_state *state)
{
    body_ref ref = body_at(world, id_slot(id));
    float_mode mode = tr_float_mode_enter();
    state->center_of_mass = center_of_mass(&ref);
    tr_float_mode_leave(mode);
    state->tuning = ref.body->tuning;
    state->mass = felt_mass(&ref);
    state->proxy = ref.body->proxy;
    state->asleep = ref.body->asleep;
    state->grounded = ref.body->grounded;
    const kind_def *kind = kind_of(world, id);
    return state->proxy         ? "proxy"
           : kind->mode != NULL ? kind->mode(&ref)
           : state->asleep      ? "asleep"
           : state->grounded    ? kind->grounded_mode
                                : "air";
}

tread_status tread_entity_get(const tread_world *world, tread_id id, tread_entity_state *state,
                              size_t size, tread_error *error)
{
    TRY(tr_check_id(world, id, ANY_ENTITY, error));
    REQUIRE(state, error);
    const collider *entity = collider_at(world, id_slot(id));
    tread_entity_state whole = {
        .position = entity->position,
        .center_of_mass = entity->position,
        .rotation = entity->rotation,
        .velocity = entity->velocity,
        .spin = entity->spin,
        .user = entity->user,
        .kind = tread_id_kind(id),
        .material = entity->material,
        .layer = entity->layer,
        .mask = entity->mask,
        .enabled = entity->enabled,
        .teleports = entity->teleports,
        .trigger = table_index(&world->tables[TABLE_TRIGGERS], id_slot(id)) != NONE};
    bool has_path = table_index(&world->tables[TABLE_PATHS], id_slot(id)) != NONE;
    const char *mode = whole.kind != TREAD_KIND_PLACEMENT ? describe_body(world, id, &whole)
                       : is_moving(entity) || has_path    ? "moving"
                                                          : "static";
    mode = entity->enabled ? mode : "off";
    memcpy(whole.mode, mode, strlen(mode));
    const name_row *name = table_find(&world->tables[TABLE_NAMES], id_slot(id));
    if (name != NULL) {
        memcpy(whole.name, name->name, sizeof whole.name);
    }
    tr_copy_out(state, size, &whole, sizeof whole);
    return TREAD_OK;
}

tread_status tread_entity_find(const tread_world *world, const char *name, tread_id *id,
                               tread_error *error)
{
    REQUIRE(world, error);
    REQUIRE(name, error);
    REQUIRE(id, error);
    const table *names = &world->tables[TABLE_NAMES];
    tread_id first = 0;
    for (uint32_t i = 0; i < names->count; i++) {
        const name_row *row = table_row(names, i);
        if (strcmp(row->name, name) == 0 && (first == 0 || id_slot(row->id) < id_slot(first))) {
            first = row->id;
        }
    }
    if (first == 0) {
        return tr_fail(error, TREAD_NOT_FOUND, "there is no entity called \"%s\"", name);
    }
    *id = first;
    return TREAD_OK;
}

size_t tread_entities_list(const tread_world *world, tread_kind kind, tread_id *ids,
                           size_t capacity)
{
    if (world == NULL || (uint32_t)kind >= KIND_COUNT) {
        return 0;
    }
    uint32_t kinds = kind == TREAD_KIND_NONE ? ANY_ENTITY : KIND_BIT(kind);
    const table *slots = &world->tables[TABLE_SLOTS];
    size_t count = 0;
    for (uint32_t i = 0; i < slots->count; i++) {
        const slot *entry = table_row(slots, i);
        if ((kinds & KIND_BIT(entry->kind)) != 0) {
            if (ids != NULL && count < capacity) {
                ids[count] = make_id(entry, i);
            }
            count++;
        }
    }
    return count;
}

tread_status tread_entities_get_poses(const tread_world *world, const tread_id *ids, size_t count,
                                      tread_pose *poses, tread_error *error)
{
    REQUIRE_LIST(ids, count, error);
    REQUIRE_LIST(poses, count, error);
    for (size_t i = 0; i < count; i++) {
        TRY(tr_check_id(world, ids[i], ANY_ENTITY, error));
    }
    for (size_t i = 0; i < count; i++) {
        const collider *entity = collider_at(world, id_slot(ids[i]));
        poses[i] = (tread_pose){entity->position, entity->rotation};
    }
    return TREAD_OK;
}
