// The four vehicles that come with Tread.
#include "vehicle/vehicle.h"

#include <string.h>

#define SET_LIST(list, count, ...)                                                                 \
    do {                                                                                           \
        memcpy((list), __VA_ARGS__, sizeof(__VA_ARGS__));                                          \
        (count) = COUNT_OF((__VA_ARGS__));                                                         \
    } while (0)

// `bottom` is its clearance over the ground, and `ahead` where its middle lies.
static void add_box(tread_vehicle_tuning *tuning, uint32_t index, vec3 extent, float bottom,
                    float ahead)
{
    tuning->parts[index] = tread_shape_box(extent);
    tuning->parts[index].offset = (vec3){0, bottom + extent.y / 2, -ahead};
    tuning->part_count = index + 1;
}

// A box whose underside rises at both ends, so that it meets a ramp with its wheels first.
static void add_tub(tread_vehicle_tuning *tuning, vec3 extent, float bottom, float floor_length,
                    float rise)
{
    tread_shape *tub = &tuning->parts[0];
    const float heights[] = {bottom, bottom + rise, bottom + extent.y};
    tub->type = TREAD_SHAPE_HULL;
    tub->point_count = 12;
    for (uint32_t i = 0; i < tub->point_count; i++) {
        float length = i < 4 ? floor_length : extent.z;
        tub->points[i] = (vec3){(i & 1 ? 0.5f : -0.5f) * extent.x, heights[i / 4],
                                (i & 2 ? 0.5f : -0.5f) * length};
    }
}

static void repeat_axle(tread_vehicle_tuning *tuning, const float *offsets, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        tuning->axles[i] = tuning->axles[0];
        tuning->axles[i].offset = offsets[i];
    }
    tuning->axle_count = count;
}

static void use_rates(tread_axle *axle, float spring, float damping)
{
    axle->spring = spring;
    axle->bump_damping = axle->rebound_damping = damping;
    axle->ride_frequency = axle->damping_ratio = 0;
}

static void turn_aids_on(tread_vehicle_tuning *tuning)
{
    tuning->steering.drive_assist = true;
    tuning->abs = tuning->traction_control = true;
    tuning->flip_recovery = tuning->fall_recovery = true;
}

// Light, with long travel. It would need 1.9 g to tip and its tyres give 1.15, so it slides first;
// the front lets go before the rear, so it runs wide instead of spinning.
static void buggy(void *data)
{
    tread_vehicle_tuning *tuning = data;
    tuning->mass = 750;
    tuning->center_of_mass = (vec3){0, 0.5f, 0};
    add_tub(tuning, (vec3){2.1f, 0.5f, 3.5f}, 0.42f, 2.3f, 0.2f);
    add_box(tuning, 1, (vec3){1.2f, 0.55f, 1.4f}, 0.92f, -0.2f);

    tread_axle *axles = tuning->axles;
    axles->track = 1.9f;
    axles->wheel_radius = 0.42f;
    axles->wheel_width = 0.32f;
    axles->wheel_inertia = 1.6f;
    axles->travel = 0.48f;
    axles->ride_frequency = 1.25f;
    axles->damping_ratio = 0.5f;
    axles->bump_stop = 60000;
    axles->bump_stop_length = 0.12f;
    axles->tyre = (tread_tyre){1.3f, 1.15f, 16, 13, 0.92f, 0.02f, {0}};
    axles->arm_span = 0.6f;
    axles->arm_drop = 0.15f;
    repeat_axle(tuning, (const float[]){1.25f, -1.25f}, 2);
    axles[0].anti_roll = 9000;
    axles[0].drive_share = 0.4f;
    axles[0].brake_torque = 1500;
    axles[0].steer_factor = 1;
    axles[0].lock = 36 * DEGREES;
    axles[0].lock_at_speed = 4.5f * DEGREES;
    axles[1].anti_roll = 5000;
    axles[1].tyre.grip_sideways = 1.35f;
    axles[1].tyre.stiffness_sideways = 19;
    axles[1].drive_share = 0.6f;
    axles[1].differential = TREAD_DIFFERENTIAL_LIMITED_SLIP;
    axles[1].differential_lock = 0.3f;
    axles[1].brake_torque = 600;
    axles[1].handbrake_torque = 2500;

    tuning->steering.curve = 1.5f;
    tuning->steering.rate = 160 * DEGREES;
    tuning->steering.assist_speed = 32;
    SET_LIST(tuning->engine.torque_curve, tuning->engine.point_count,
             (const tread_torque_point[]){{1000, 170}, {3500, 240}, {5500, 235}, {7000, 190}});
    tuning->engine.idle_rpm = 1000;
    tuning->engine.max_rpm = 7000;
    tuning->engine.inertia = 0.06f;
    SET_LIST(tuning->gearbox.ratios, tuning->gearbox.gear_count,
             (const float[]){3.4f, 2.4f, 1.8f, 1.4f});
    tuning->gearbox.reverse_ratio = 4;
    tuning->gearbox.final_drive = 5.2f;
    tuning->gearbox.shift_down = 0.55f;
    tuning->gearbox.shift_time = 0.1f;
    tuning->gearbox.center_differential = TREAD_DIFFERENTIAL_LIMITED_SLIP;
    tuning->drag_area = 1.3f;
    tuning->downforce_area = 0.6f;
    tuning->air_control = 1200;
    tuning->fuel_capacity = 40;
    turn_aids_on(tuning);
}

// Heavy, with eight driven wheels. The rear axles steer against the front to turn it tightly, and
// straighten with speed, where that would swing the tail out.
static void tank(void *data)
{
    static const float steer_factors[] = {1, 0.45f, -0.25f, -0.8f};
    tread_vehicle_tuning *tuning = data;
    tuning->mass = 16000;
    tuning->center_of_mass = (vec3){0, 1, 0};
    add_tub(tuning, (vec3){3.2f, 1.3f, 7}, 0.55f, 4.8f, 0.55f);
    add_box(tuning, 1, (vec3){1.9f, 0.65f, 2.3f}, 1.85f, -0.2f);

    tread_axle *axles = tuning->axles;
    axles->track = 2.8f;
    axles->wheel_radius = 0.62f;
    axles->wheel_width = 0.45f;
    axles->wheel_inertia = 28;
    axles->travel = 0.5f;
    axles->ride_frequency = 1.15f;
    axles->damping_ratio = 0.55f;
    axles->anti_roll = 50000;
    axles->bump_stop = 600000;
    axles->bump_stop_length = 0.12f;
    axles->tyre = (tread_tyre){1.1f, 0.9f, 14, 10, 0.92f, 0.02f, {0}};
    axles->drive_share = 1;
    axles->differential = TREAD_DIFFERENTIAL_LIMITED_SLIP;
    axles->differential_lock = 0.3f;
    axles->lock = 32 * DEGREES;
    axles->arm_span = 0.7f;
    axles->arm_spacing = 0.35f;
    repeat_axle(tuning, (const float[]){2.4f, 0.85f, -0.85f, -2.4f}, 4);
    for (uint32_t i = 0; i < 4; i++) {
        bool is_front = i < 2;
        axles[i].steer_factor = steer_factors[i];
        axles[i].lock_at_speed = is_front ? 7 * DEGREES : 0;
        axles[i].brake_torque = is_front ? 16000 : 9000;
        axles[i].handbrake_torque = is_front ? 0 : 22000;
        axles[i].tyre.grip_sideways = is_front ? 0.85f : 1;
        axles[i].tyre.stiffness_sideways = is_front ? 9 : 13;
    }

    tuning->steering.curve = 1.3f;
    tuning->steering.rate = 80 * DEGREES;
    tuning->steering.assist_speed = 24;
    SET_LIST(tuning->engine.torque_curve, tuning->engine.point_count,
             (const tread_torque_point[]){{700, 2200}, {1500, 3200}, {2200, 3000}, {2800, 2300}});
    tuning->engine.idle_rpm = 700;
    tuning->engine.max_rpm = 2800;
    tuning->engine.inertia = 1.2f;
    tuning->engine.braking_torque = 500;
    SET_LIST(tuning->gearbox.ratios, tuning->gearbox.gear_count,
             (const float[]){4, 2.7f, 1.9f, 1.35f, 1});
    tuning->gearbox.reverse_ratio = 3.2f;
    tuning->gearbox.final_drive = 7;
    tuning->gearbox.shift_down = 0.52f;
    tuning->gearbox.shift_time = 0.15f;
    tuning->gearbox.center_differential = TREAD_DIFFERENTIAL_LIMITED_SLIP;
    tuning->drag_area = 6;
    tuning->air_control = 30000;
    tuning->fuel_capacity = 400;
    tuning->fuel_use = 0.07f;
    turn_aids_on(tuning);
}

// The BMW 320i of the CommonRoad vehicle models. That set has no engine or gearbox, so these are
// typical ones, with the drag that gives its top speed.
static void sedan(void *data)
{
    tread_vehicle_tuning *tuning = data;
    tuning->mass = 1093.3f;
    tuning->center_of_mass = (vec3){0, 0.575f, 0};
    tuning->inertia = (vec3){1566, 1792, 207};
    add_box(tuning, 0, (vec3){1.61f, 1.05f, 4.3f}, 0.3f, -0.13f);

    tread_axle *axles = tuning->axles;
    axles->wheel_radius = 0.344f;
    axles->wheel_width = 0.2f;
    axles->wheel_inertia = 1.7f;
    axles->travel = 0.28f;
    axles->tyre = (tread_tyre){1.174f, 1.049f, 22.3f, 21.92f, 0.8f, 0.01f, {0}};
    axles->arm_span = 0.4f;
    repeat_axle(tuning, (const float[]){1.1562f, -1.4227f}, 2);
    use_rates(&axles[0], 24445, 1786);
    use_rates(&axles[1], 19629, 1649);
    axles[0].track = 1.387f;
    axles[1].track = 1.364f;
    // The set has no bars either. With softer ones it would tip before it slid.
    axles[0].anti_roll = 26000;
    axles[1].anti_roll = 17000;
    axles[0].brake_torque = 0.66f * 3000;
    axles[1].brake_torque = 0.34f * 3000;
    axles[1].handbrake_torque = 1500;
    axles[1].drive_share = 1;
    axles[0].steer_factor = 1;
    axles[0].lock = 1.066f;

    SET_LIST(tuning->engine.torque_curve, tuning->engine.point_count,
             (const tread_torque_point[]){
                 {1000, 115}, {2500, 150}, {4000, 170}, {5800, 151}, {6400, 130}});
    tuning->engine.max_rpm = 6400;
    SET_LIST(tuning->gearbox.ratios, tuning->gearbox.gear_count,
             (const float[]){3.72f, 2.02f, 1.32f, 1, 0.8f});
    tuning->gearbox.final_drive = 4.1f;
    tuning->gearbox.shift_up = 0.96f;
    tuning->drag_area = 0.96f;
    tuning->fuel_capacity = 55;
}

// The unladen MAN 8x8 of Project Chrono. Its axles lie 0, 1.93, 5.6 and 7 m behind the first, and
// its centre of mass 2.66 m.
static void truck(void *data)
{
    tread_vehicle_tuning *tuning = data;
    tuning->mass = 15570;
    tuning->center_of_mass = (vec3){0, 1.14f, 0};
    tuning->inertia = (vec3){43361, 44746, 5238};
    add_box(tuning, 0, (vec3){2.5f, 0.9f, 10}, 0.75f, -0.6f);
    add_box(tuning, 1, (vec3){2.5f, 1.25f, 2.2f}, 1.65f, 3.3f);

    tread_axle *axles = tuning->axles;
    axles->track = 2.07f;
    axles->wheel_radius = 0.629f;
    axles->wheel_width = 0.386f;
    axles->wheel_inertia = 31.7f;
    axles->travel = 0.35f;
    axles->tyre = (tread_tyre){0.8f, 0.8f, 14, 9, 0.85f, 0.015f, {0}};
    axles->drive_share = 1;
    axles->brake_torque = 10000;
    axles->lock = 39 * DEGREES;
    axles->arm_span = 0.6f;
    axles->arm_spacing = 0.3f;
    repeat_axle(tuning, (const float[]){2.66f, 0.73f, -2.94f, -4.34f}, 4);
    for (uint32_t i = 0; i < 4; i++) {
        use_rates(&axles[i], i < 2 ? 175000 : 274000, 25000);
        axles[i].handbrake_torque = i < 2 ? 0 : 10000;
    }
    axles[0].steer_factor = 1;
    axles[1].steer_factor = 29.3f / 39;

    tuning->steering.rate = 45 * DEGREES;
    SET_LIST(tuning->engine.torque_curve, tuning->engine.point_count,
             (const tread_torque_point[]){{600, 750}, {1200, 1250}, {1400, 1250}, {2000, 900}});
    tuning->engine.idle_rpm = 600;
    tuning->engine.max_rpm = 2000;
    tuning->engine.inertia = 1.1f;
    tuning->engine.braking_torque = 150;
    SET_LIST(tuning->gearbox.ratios, tuning->gearbox.gear_count,
             (const float[]){13, 9.43f, 6.85f, 4.97f, 3.61f, 2.62f, 1.9f, 1.38f, 1});
    tuning->gearbox.reverse_ratio = 12;
    tuning->gearbox.final_drive = 4;
    tuning->gearbox.shift_down = 0.55f;
    tuning->gearbox.shift_time = 0.4f;
    tuning->gearbox.center_differential = TREAD_DIFFERENTIAL_LIMITED_SLIP;
    tuning->drag_area = 6.5f;
    tuning->fuel_capacity = 400;
    tuning->fuel_use = 0.07f;
}

const preset tr_vehicle_presets[] = {
    {"buggy", buggy}, {"tank", tank}, {"sedan", sedan}, {"truck", truck}, {NULL, NULL}};
