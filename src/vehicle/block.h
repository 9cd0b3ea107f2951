// Eight vehicles with one tuning, during a tick.
#ifndef TR_VEHICLE_BLOCK_H
#define TR_VEHICLE_BLOCK_H

#include "base/memory.h"
#include "dynamics/probe.h"
#include "vehicle/vehicle.h"

// Vectors are in the world's axes.
typedef struct wheel_block {
    // The ground, as a plane.
    vec3_block normal, ground_velocity, ground_acceleration;
    lane_floats height; // of the centre of mass above it, as the chassis lay when the tick began
    lane_floats grip, rolling_resistance;
    lane_floats bump;        // 1 on a bump, else 0
    lane_floats ground_give; // 1/kg: how a body under the wheel yields to it

    lane_floats steer_angle, steer_sine, steer_cosine;
    lane_floats spin, turned;
    lane_floats force_forward, force_sideways;
    lane_floats compression, load, slip_ratio, slip_sideways;
    uint32_t on_body; // one bit for each lane whose ground can be pushed
} wheel_block;

typedef struct vehicle_block {
    lane_floats steer_input, steer_angle, steering, speed;
    lane_floats ratio, drive_torque, drag_torque, brake, handbrake;
    vec3_block air_torque; // in the chassis' axes
    lane_floats work;      // J delivered to the wheels
    wheel_block wheels[TREAD_MAX_WHEELS];
    footing footings[LANE_COUNT][TREAD_MAX_WHEELS];
} vehicle_block;

// A batch's memory starts with what the two kernels of a substep share, in their own types.
enum {
    CHASSIS_BYTES = 192 * CACHE_LINE
};

ALWAYS_INLINE vehicle_block *vehicle_block_of(const batch *cars)
{
    return (vehicle_block *)(void *)((unsigned char *)cars->memory + CHASSIS_BYTES);
}

// The height of a plane that no wheel can reach (m).
#define NO_GROUND 1e6f

typedef void steer_kernel(vehicle_block *block, const vehicle_model *model, float seconds);
DECLARE_KERNEL(steer_kernel, tr_steer);

typedef void vehicle_substep_kernel(const batch *cars);
DECLARE_KERNEL(vehicle_substep_kernel, tr_vehicle_push);
DECLARE_KERNEL(vehicle_substep_kernel, tr_vehicle_solve);

void tr_vehicle_prepare(const batch *cars);
void tr_vehicle_finish(const batch *cars);

// Fills in the footings, and each wheel's plane. The wheels have been steered.
void tr_find_wheel_ground(const batch *cars);

// Hands the wheels that stand on bodies those bodies' velocities, and their reactions.
void tr_read_ground(const batch *cars, uint32_t wheel_index, bool settled);
void tr_push_ground(const batch *cars, uint32_t wheel_index, const vec3_block *impulse);

#endif
