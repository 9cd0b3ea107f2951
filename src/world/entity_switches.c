// Switching entities on and off, and changing their layers, user values and owners.
#include "base/fields.h"
#include "world/command.h"
#include "world/crowd.h"

typedef struct enabled_data {
    tread_bool enabled;
} enabled_data;

#define HOLDER enabled_data
static const tread_field ENABLED_FIELDS[] = {ENABLED_FIELD};
static const tread_table ENABLED_TABLE = FIELD_TABLE("set_enabled", ENABLED_FIELDS);
#undef HOLDER

static tread_status set_enabled(tread_world *world, command *order, tread_error *error)
{
    (void)error;
    tread_bool enabled = ((const enabled_data *)order->data)->enabled;
    if (is_human(order->target)) {
        human *row = human_at(world, id_slot(order->target));
        order->changed_nothing = !tr_human_set_flag(world, row, HUMAN_OFF, !enabled);
        return TREAD_OK;
    }
    collider *entity = collider_at(world, id_slot(order->target));
    order->changed_nothing = entity->enabled == enabled;
    if (!order->changed_nothing) {
        tr_wake_around(world, id_slot(entity->id));
        entity->enabled = enabled;
        tr_update_bounds(world, id_slot(entity->id));
        tr_wake_around(world, id_slot(entity->id));
    }
    return TREAD_OK;
}

const command_type tr_set_enabled = {"set_enabled", ANY_ENTITY, OWN_DATA, &ENABLED_TABLE,
                                     set_enabled};

tread_status tread_entity_set_enabled(tread_world *world, tread_id id, bool enabled,
                                      tread_error *error)
{
    command order = {.type = &tr_set_enabled, .target = id, .data = &(enabled_data){enabled}};
    return tr_submit(world, &order, error);
}

typedef struct layers_data {
    uint32_t layer, mask;
} layers_data;

#define HOLDER layers_data
static const tread_field LAYERS_FIELDS[] = {LAYER_FIELDS(TREAD_LAYER_ENTITY)};
static const tread_table LAYERS_TABLE = FIELD_TABLE("set_layers", LAYERS_FIELDS);
#undef HOLDER

static tread_status set_layers(tread_world *world, command *order, tread_error *error)
{
    const layers_data *data = order->data;
    if (is_human(order->target)) {
        human_extra extra = extra_of(world, human_at(world, id_slot(order->target)));
        extra.layer = data->layer;
        extra.mask = data->mask;
        return tr_human_set_extra(world, extra, error);
    }
    collider *entity = collider_at(world, id_slot(order->target));
    tr_wake_around(world, id_slot(entity->id));
    entity->layer = data->layer;
    entity->mask = data->mask;
    tr_wake_around(world, id_slot(entity->id));
    return TREAD_OK;
}

const command_type tr_set_layers = {"set_layers", ANY_ENTITY, OWN_DATA, &LAYERS_TABLE, set_layers};

tread_status tread_entity_set_layers(tread_world *world, tread_id id, uint32_t layer, uint32_t mask,
                                     tread_error *error)
{
    command order = {.type = &tr_set_layers, .target = id, .data = &(layers_data){layer, mask}};
    return tr_submit(world, &order, error);
}

typedef struct user_data {
    uint64_t user;
} user_data;

#define HOLDER user_data
static const tread_field USER_FIELDS[] = {USER_FIELD};
static const tread_table USER_TABLE = FIELD_TABLE("set_user", USER_FIELDS);
#undef HOLDER

static tread_status set_user(tread_world *world, command *order, tread_error *error)
{
    uint64_t user = ((const user_data *)order->data)->user;
    if (is_human(order->target)) {
        human_extra extra = extra_of(world, human_at(world, id_slot(order->target)));
        extra.user = user;
        return tr_human_set_extra(world, extra, error);
    }
    collider_at(world, id_slot(order->target))->user = user;
    return TREAD_OK;
}

const command_type tr_set_user = {"set_user", ANY_ENTITY, OWN_DATA, &USER_TABLE, set_user};

tread_status tread_entity_set_user(tread_world *world, tread_id id, uint64_t user,
                                   tread_error *error)
{
    command order = {.type = &tr_set_user, .target = id, .data = &(user_data){user}};
    return tr_submit(world, &order, error);
}

typedef struct proxy_data {
    tread_bool proxy;
    float proxy_mass;
} proxy_data;

#define HOLDER proxy_data
static const tread_field PROXY_DATA_FIELDS[] = {PROXY_FIELDS};
static const tread_table PROXY_TABLE = FIELD_TABLE("set_proxy", PROXY_DATA_FIELDS);
#undef HOLDER

static tread_status set_proxy(tread_world *world, command *order, tread_error *error)
{
    (void)error;
    const proxy_data *data = order->data;
    if (is_human(order->target)) {
        tr_human_set_flag(world, human_at(world, id_slot(order->target)), HUMAN_PROXY, data->proxy);
        return TREAD_OK;
    }
    body *row = table_get(&world->tables[TABLE_BODIES], id_slot(order->target));
    const kind_def *kind = kind_of(world, order->target);
    if (row->proxy != data->proxy && kind->placed != NULL) {
        body_ref ref = body_at(world, id_slot(order->target));
        kind->placed(&ref);
        tr_update_bounds(world, id_slot(order->target));
    }
    row->proxy = data->proxy;
    row->proxy_mass = data->proxy_mass;
    tr_wake_around(world, id_slot(order->target));
    return TREAD_OK;
}

const command_type tr_set_proxy = {"set_proxy", ANY_MOVER, OWN_DATA, &PROXY_TABLE, set_proxy};

tread_status tread_entity_set_proxy(tread_world *world, tread_id id, bool proxy, float mass,
                                    tread_error *error)
{
    command order = {.type = &tr_set_proxy, .target = id, .data = &(proxy_data){proxy, mass}};
    return tr_submit(world, &order, error);
}
