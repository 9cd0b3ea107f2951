// Moving vehicles between their rows and their lanes.
#include "vehicle/block.h"

#include <string.h>

// Less time in the air (s) than this is a bump, not a landing.
static const float LANDING_TIME = 0.2f;

// A wheel whose rim is slower (m/s) does not keep its vehicle awake.
static const float STILL_RIM = 0.01f;

static const tread_vehicle_tuning *tuning_in(const batch *cars)
{
    return tuning_of(cars->group->tick->world, cars->movers->ref.body);
}

static float forward_speed(const mover *moving, vec3 velocity)
{
    return clampf(-v_dot(velocity, moving->axes.z), -TREAD_MAX_SPEED, TREAD_MAX_SPEED);
}

static void load_controls(const batch *cars, const tread_vehicle_tuning *tuning, uint32_t lane)
{
    vehicle_block *block = vehicle_block_of(cars);
    const mover *moving = &cars->movers[lane];
    vehicle *car = moving->ref.state;
    const tread_vehicle_input *input = &car->input;
    drive_demand demand = tr_work_drive_train(
        car, model_of(&moving->ref), !tuning->uses_fuel || car->fuel > 0,
        v_dot(cars->group->tick->gravity, moving->axes.z), cars->group->tick->seconds);
    block->steer_input[lane] = input->steer;
    block->steer_angle[lane] = car->steer_angle;
    block->speed[lane] = car->speed;
    block->ratio[lane] = demand.ratio;
    block->drive_torque[lane] = demand.torque;
    block->drag_torque[lane] = demand.drag_torque;
    block->brake[lane] = demand.brake;
    block->handbrake[lane] = input->handbrake;
    block_set(
        &block->air_torque, lane,
        v_scale((vec3){input->air_pitch, -input->steer, -input->air_roll}, tuning->air_control));
}

static void load_wheels(const batch *cars, uint32_t lane)
{
    vehicle_block *block = vehicle_block_of(cars);
    const vehicle *car = cars->movers[lane].ref.state;
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        const tread_material *surface =
            world_material(cars->group->tick->world, block->footings[lane][i].material);
        wheel_block *wheels = &block->wheels[i];
        wheels->grip[lane] = surface->grip;
        wheels->rolling_resistance[lane] = surface->rolling_resistance;
        wheels->spin[lane] = car->wheels[i].spin_speed;
        wheels->force_forward[lane] = car->wheels[i].force_forward;
        wheels->force_sideways[lane] = car->wheels[i].force_sideways;
    }
}

void tr_vehicle_prepare(const batch *cars)
{
    const tick *now = cars->group->tick;
    const vehicle_model *model = model_of(&cars->movers->ref);
    const tread_vehicle_tuning *tuning = tuning_in(cars);
    vehicle_block *block = vehicle_block_of(cars);
    memset(block, 0, offsetof(vehicle_block, wheels) + sizeof(wheel_block) * 2 * model->axle_count);
    for (uint32_t lane = 0; lane < cars->count; lane++) {
        load_controls(cars, tuning, lane);
    }
    PICK_KERNEL(now->world->lanes, tr_steer)(block, model, now->seconds);
    tr_find_wheel_ground(cars);
    for (uint32_t lane = 0; lane < cars->count; lane++) {
        load_wheels(cars, lane);
    }
}

static void store_wheel(const wheel_block *wheels, uint32_t lane, const footing *found, wheel *row)
{
    bool touches = wheels->compression[lane] > 0 || wheels->load[lane] > 0;
    *row = (wheel){.ground = touches ? found->ground : 0,
                   .spin_speed = wheels->spin[lane],
                   .spin_angle = wrap_angle(row->spin_angle + wheels->turned[lane]),
                   .turned = wheels->turned[lane],
                   .steered = wheels->steer_angle[lane] - row->steer_angle,
                   .compressed = wheels->compression[lane] - row->compression,
                   .steer_angle = wheels->steer_angle[lane],
                   .compression = wheels->compression[lane],
                   .load = wheels->load[lane],
                   .force_forward = wheels->force_forward[lane],
                   .force_sideways = wheels->force_sideways[lane],
                   .slip_ratio = wheels->slip_ratio[lane],
                   .slip_sideways = wheels->slip_sideways[lane],
                   .normal = found->normal,
                   .material = touches ? found->material : 0};
}

// What the wheels of one vehicle stand on, taken together.
typedef struct stance {
    uint32_t wheels;
    bool on_level, on_unpushed_body;
    vec3 ground_velocity;
    float closing_speed;
} stance;

static stance store_wheels(const batch *cars, uint32_t lane)
{
    const vehicle_block *block = vehicle_block_of(cars);
    mover *moving = &cars->movers[lane];
    const vehicle_model *model = model_of(&moving->ref);
    vehicle *car = moving->ref.state;
    stance found = {.on_level = true};
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        const footing *ground = &block->footings[lane][i];
        wheel *row = &car->wheels[i];
        store_wheel(&block->wheels[i], lane, ground, row);
        moving->restless |=
            fabsf(row->spin_speed) * model->axles[i / 2].tuning.wheel_radius > STILL_RIM;
        if (row->ground != 0) {
            bool is_level = id_kind(row->ground) == TREAD_KIND_PLACEMENT;
            found.wheels++;
            found.on_level &= is_level && v_is_zero(ground->velocity);
            found.on_unpushed_body |= !is_level && ground->lane == NONE;
            found.ground_velocity = v_add(found.ground_velocity, ground->velocity);
            found.closing_speed =
                v_dot(v_sub(ground->velocity, moving->ref.collider->velocity), row->normal);
        }
    }
    found.ground_velocity = v_scale(found.ground_velocity, 1 / (float)maxu(found.wheels, 1));
    return found;
}

static uint32_t burn_fuel(vehicle *car, const tread_vehicle_tuning *tuning, float work)
{
    if (!tuning->uses_fuel || car->fuel == 0) {
        return 0;
    }
    float megajoules = maxf(work, 0) / tuning->gearbox.efficiency * 1e-6f;
    car->fuel = maxf(car->fuel - megajoules * tuning->fuel_use, 0);
    return car->fuel == 0 ? NEWS_OUT_OF_FUEL : 0;
}

static void store_vehicle(const batch *cars, const tread_vehicle_tuning *tuning, uint32_t lane)
{
    const tick *now = cars->group->tick;
    const vehicle_block *block = vehicle_block_of(cars);
    mover *moving = &cars->movers[lane];
    vehicle *car = moving->ref.state;
    stance ground = store_wheels(cars, lane);

    uint32_t news = burn_fuel(car, tuning, block->work[lane]);
    news |= ground.wheels > 0 && car->air_time >= LANDING_TIME ? NEWS_LANDED : 0;
    news |= ground.on_unpushed_body ? NEWS_ON_PROXY : 0;
    moving->member->landing_speed = maxf(ground.closing_speed, 0);
    moving->restless |= car->input.throttle != 0 || car->steer_angle != block->steer_angle[lane];
    moving->grounded |= ground.wheels > 0;

    car->steer_angle = block->steer_angle[lane];
    car->steering = block->steering[lane];
    car->speed = forward_speed(
        moving, v_sub(block_get(&cars->motion->velocity, lane), ground.ground_velocity));
    car->air_time = ground.wheels > 0 ? 0 : minf(car->air_time + now->seconds, MAX_TIMER);
    moving->member->news = news | tr_watch_for_trouble(now, moving, ground.wheels, ground.on_level);
}

void tr_vehicle_finish(const batch *cars)
{
    const tread_vehicle_tuning *tuning = tuning_in(cars);
    for (uint32_t lane = 0; lane < cars->count; lane++) {
        store_vehicle(cars, tuning, lane);
    }
}
