// The vehicle as a kind of body, and changing one.
#include "base/error.h"
#include "base/fields.h"
#include "vehicle/block.h"

#include <string.h>

void tr_vehicle_settle(const body_ref *ref)
{
    const vehicle_model *model = model_of(ref);
    vehicle *car = ref->state;
    vec3 velocity = q_unrotate(ref->collider->rotation, ref->collider->velocity);
    vec3 spin = q_unrotate(ref->collider->rotation, ref->collider->spin);
    car->speed = clampf(0 - velocity.z, -TREAD_MAX_SPEED, TREAD_MAX_SPEED);
    car->gear = model->gearbox.automatic ? tr_gear_for_speed(model, car->speed) : 0;
    car->shift_time = car->hold_time = car->air_time = 0;
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        const axle_model *axle = &model->axles[i / 2];
        float rolling = 0 - (velocity.z - spin.y * axle->mounts[i % 2].x);
        car->wheels[i] = (wheel){.spin_speed = clampf(rolling / axle->tuning.wheel_radius,
                                                      -MAX_WHEEL_SPIN, MAX_WHEEL_SPIN),
                                 .spin_angle = car->wheels[i].spin_angle,
                                 .steer_angle = car->wheels[i].steer_angle,
                                 .compression = axle->sag,
                                 .normal = VEC3_UP};
    }
}

static void adapt(const body_ref *ref, const void *data, bool is_new)
{
    const tread_vehicle_tuning *tuning = data;
    vehicle *car = ref->state;
    if (is_new) {
        car->fuel = tuning->fuel_capacity;
        car->has_safe_place = ref->body->grounded;
        car->rpm = tuning->engine.idle_rpm;
        car->safe = car->newest_safe =
            (tread_pose){ref->collider->position, ref->collider->rotation};
    }
    if (is_new || car->wheel_count != 2 * tuning->axle_count) {
        memset(car->wheels, 0, sizeof car->wheels);
        car->wheel_count = 2 * tuning->axle_count;
        car->lost_wheels %= 1u << car->wheel_count;
        tr_vehicle_settle(ref);
    }
    int32_t top = (int32_t)tuning->gearbox.gear_count;
    car->gear = car->gear < top ? car->gear : top;
    car->fuel = minf(car->fuel, tuning->fuel_capacity);
}

static bool fits(const void *state, const void *data)
{
    const tread_vehicle_tuning *tuning = data;
    const vehicle *car = state;
    return car->wheel_count == 2 * tuning->axle_count &&
           car->gear <= (int32_t)tuning->gearbox.gear_count;
}

static void push(const batch *cars)
{
    PICK_KERNEL(cars->group->tick->world->lanes, tr_vehicle_push)(cars);
}

static void solve(const batch *cars)
{
    PICK_KERNEL(cars->group->tick->world->lanes, tr_vehicle_solve)(cars);
}

const kind_def tr_vehicle_kind = {
    .name = "vehicle",
    .presets = tr_vehicle_presets,
    .tuning = &tr_vehicle_tuning_table,
    .input = &tr_vehicle_input_table,
    .tunings = {"vehicle_tuning", &tr_vehicle_tuning_rows, true, sizeof(vehicle_model)},
    .states = {"vehicle", &tr_vehicle_rows, true, 0},
    .input_offset = offsetof(vehicle, input),
    .grounded_mode = "drive",
    .cook = tr_vehicle_cook,
    .adapt = adapt,
    .fits = fits,
    .batch_size = CHASSIS_BYTES + sizeof(vehicle_block),
    .prepare = tr_vehicle_prepare,
    .push = push,
    .solve = solve,
    .finish = tr_vehicle_finish,
    .report = tr_vehicle_report,
};

void tread_vehicle_input_init(tread_vehicle_input *input, size_t size)
{
    tread_table_init(&tr_vehicle_input_table, input, size);
}

tread_status tread_vehicle_set_input(tread_world *world, tread_id id,
                                     const tread_vehicle_input *input, tread_error *error)
{
    REQUIRE(input, error);
    command order = {
        .type = &tr_set_input, .target = id, .kind = TREAD_KIND_VEHICLE, .data = input};
    return tr_submit(world, &order, error);
}

typedef struct fuel_data {
    float fuel;
} fuel_data;

#define HOLDER fuel_data
static const tread_field FUEL_FIELDS[] = {FLOAT_FIELD(fuel, "L", 0, FLT_MAX, 0, "in the tank")};
static const tread_table FUEL_TABLE = FIELD_TABLE("set_fuel", FUEL_FIELDS);
#undef HOLDER

static tread_status set_fuel(tread_world *world, command *order, tread_error *error)
{
    (void)error;
    body_ref ref = vehicle_at(world, id_slot(order->target));
    const tread_vehicle_tuning *tuning = tuning_of(world, ref.body);
    ((vehicle *)ref.state)->fuel =
        minf(((const fuel_data *)order->data)->fuel, tuning->fuel_capacity);
    return TREAD_OK;
}

const command_type tr_set_fuel = {"set_fuel", KIND_BIT(TREAD_KIND_VEHICLE), OWN_DATA, &FUEL_TABLE,
                                  set_fuel};

tread_status tread_vehicle_set_fuel(tread_world *world, tread_id id, float fuel, tread_error *error)
{
    return tr_submit(
        world, &(command){.type = &tr_set_fuel, .target = id, .data = &(fuel_data){fuel}}, error);
}
