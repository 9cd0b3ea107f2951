// A walker's payload and the health of its legs, and the speed that they leave it.
#include "base/error.h"
#include "base/fields.h"
#include "walker/walker.h"

static float payload_share(const tread_walker_tuning *tuning, float payload)
{
    const tread_payload_point *points = tuning->payload_curve;
    uint32_t next = 0;
    while (next < tuning->payload_point_count && points[next].payload < payload) {
        next++;
    }
    if (next == 0 || next == tuning->payload_point_count) {
        return points[next == 0 ? 0 : next - 1].speed;
    }
    const tread_payload_point *low = &points[next - 1];
    float share = (payload - low->payload) / (points[next].payload - low->payload);
    return low->speed + (points[next].speed - low->speed) * share;
}

static float leg_factor(const walker *state, const tread_walker_tuning *tuning)
{
    float factor = 1;
    uint32_t broken = 0;
    for (uint32_t leg = 0; leg < state->leg_count; leg++) {
        if (state->leg_health[leg] == 0) {
            factor *= tuning->limp_factor;
            broken++;
        }
    }
    return 2 * broken >= state->leg_count || tr_walker_is_locked(state) ? 0 : factor;
}

float tr_walker_speed_limit(const walker *state, const tread_walker_tuning *tuning)
{
    return tuning->top_speed * payload_share(tuning, state->payload) * leg_factor(state, tuning);
}

static void change(const body_ref *ref, command *order, float *field, float value)
{
    order->changed_nothing = *field == value;
    if (!order->changed_nothing) {
        *field = value;
        wake(ref->body);
    }
}

typedef struct payload_data {
    float payload;
} payload_data;

#define HOLDER payload_data
static const tread_field PAYLOAD_FIELDS[] = {
    FLOAT_FIELD(payload, "kg", 0, MAX_PAYLOAD, 0, "what it carries")};
static const tread_table PAYLOAD_TABLE = FIELD_TABLE("set_payload", PAYLOAD_FIELDS);
#undef HOLDER

static tread_status set_payload(tread_world *world, command *order, tread_error *error)
{
    (void)error;
    body_ref ref = walker_at(world, id_slot(order->target));
    change(&ref, order, &((walker *)ref.state)->payload,
           ((const payload_data *)order->data)->payload);
    return TREAD_OK;
}

const command_type tr_set_payload = {"set_payload", KIND_BIT(TREAD_KIND_WALKER), OWN_DATA,
                                     &PAYLOAD_TABLE, set_payload};

tread_status tread_walker_set_payload(tread_world *world, tread_id id, float payload,
                                      tread_error *error)
{
    command order = {.type = &tr_set_payload, .target = id, .data = &(payload_data){payload}};
    return tr_submit(world, &order, error);
}

typedef struct health_data {
    uint32_t leg;
    float health;
} health_data;

#define HOLDER health_data
static const tread_field HEALTH_FIELDS[] = {
    UINT_FIELD(leg, "", 0, UINT32_MAX, 0, "from the front, left before right"),
    FLOAT_FIELD(health, "", 0, 1, 1, "0 is broken"),
};
static const tread_table HEALTH_TABLE = FIELD_TABLE("set_leg_health", HEALTH_FIELDS);
#undef HOLDER

static tread_status set_leg_health(tread_world *world, command *order, tread_error *error)
{
    const health_data *data = order->data;
    body_ref ref = walker_at(world, id_slot(order->target));
    walker *state = ref.state;
    if (data->leg >= state->leg_count) {
        return tr_fail_field(error, "leg", "is %u, but must be from 0 to %u", (unsigned)data->leg,
                             (unsigned)state->leg_count - 1);
    }
    change(&ref, order, &state->leg_health[data->leg], data->health);
    return TREAD_OK;
}

const command_type tr_set_leg_health = {"set_leg_health", KIND_BIT(TREAD_KIND_WALKER), OWN_DATA,
                                        &HEALTH_TABLE, set_leg_health};

tread_status tread_walker_set_leg_health(tread_world *world, tread_id id, uint32_t leg,
                                         float health, tread_error *error)
{
    command order = {.type = &tr_set_leg_health, .target = id, .data = &(health_data){leg, health}};
    return tr_submit(world, &order, error);
}
