#include "support/vehicles.h"

static tread_vehicle_tuning plain_vehicle(uint32_t axle_count, const float *offsets)
{
    tread_vehicle_tuning tuning;
    tread_table_init(tread_kind_tuning_table(TREAD_KIND_VEHICLE), &tuning, sizeof tuning);
    tuning.axle_count = axle_count;
    tuning.axles[0].tyre.sliding_grip = 1;
    tuning.axles[0].tyre.rolling_resistance = 0;
    for (uint32_t i = 0; i < axle_count; i++) {
        tuning.axles[i] = tuning.axles[0];
        tuning.axles[i].offset = offsets[i];
    }
    tuning.axles[0].steer_factor = 1;
    tuning.drag_area = 0;
    tuning.engine.braking_torque = 0;
    tuning.gearbox.efficiency = 1;
    tuning.gearbox.gear_count = 4;
    for (uint32_t i = 0; i < 4; i++) {
        tuning.gearbox.ratios[i] = 3.5f / (float)(i + 1);
    }
    return tuning;
}

tread_vehicle_tuning plain_car(void)
{
    tread_vehicle_tuning car = plain_vehicle(2, (const float[]){1.35f, -1.35f});
    car.parts[0] = tread_shape_box((tread_vec3){1.8f, 1, 4.2f});
    car.parts[0].offset.y = 0.85f;
    car.axles[0].brake_torque = car.axles[1].brake_torque = 6000;
    car.axles[0].anti_roll = 15000;
    car.axles[1].drive_share = 1;
    return car;
}

tread_vehicle_tuning plain_truck(void)
{
    tread_vehicle_tuning truck = plain_vehicle(4, (const float[]){2.7f, 1.2f, -1.2f, -2.7f});
    truck.mass = 24000;
    truck.center_of_mass.y = 1.4f;
    truck.parts[0] = tread_shape_box((tread_vec3){2.5f, 2, 8});
    truck.parts[0].offset.y = 1.8f;
    for (tread_axle *axle = truck.axles; axle < truck.axles + 4; axle++) {
        axle->track = 2.2f;
        axle->wheel_radius = 0.6f;
        axle->wheel_inertia = 30;
        axle->travel = 0.35f;
        axle->spring = 300000;
        axle->bump_damping = axle->rebound_damping = 25000;
        axle->ride_frequency = axle->damping_ratio = 0;
        axle->drive_share = 1;
        axle->brake_torque = 40000;
    }
    truck.axles[1].steer_factor = 0.7f;
    truck.engine.torque_curve[0].torque = 3000;
    return truck;
}

tread_world *new_test_track(uint32_t tick_rate)
{
    tread_settings settings = default_settings();
    settings.sleep = false;
    settings.tick_rate = tick_rate;
    return new_floor_world(&settings);
}

tread_id spawn_rolling(tread_world *world, const tread_vehicle_tuning *tuning, double speed)
{
    tread_entity_def def = entity_at(0, 0, 0);
    def.velocity.z = (float)-speed;
    return spawn_vehicle(world, tuning, def);
}

void cruise(tread_world *world, tread_id id, double speed, double steer, double seconds)
{
    tread_settings settings;
    tread_world_get_settings(world, &settings, sizeof settings);
    for (long tick = 0; tick < lround(seconds * settings.tick_rate); tick++) {
        float throttle = (float)fmin(fmax(2 * (speed - speed_of(world, id)), 0), 1);
        drive(world, id, .throttle = throttle, .steer = (float)steer);
        run_ticks(world, 1);
    }
}

double run_to_a_stop(tread_world *world, tread_id id)
{
    tread_position start = state_of(world, id).center_of_mass;
    for (int tick = 0; vehicle_of(world, id).speed > 0.01; tick++) {
        assert_true(tick < 100000);
        run_ticks(world, 1);
    }
    return distance(state_of(world, id).center_of_mass, start);
}

double yaw_rate(const tread_world *world, tread_id id)
{
    return -state_of(world, id).spin.y;
}

double uprightness(const tread_world *world, tread_id id)
{
    return tread_rotate(state_of(world, id).rotation, (tread_vec3){0, 1, 0}).y;
}
