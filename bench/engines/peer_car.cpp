#include "engines/peer_car.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

std::vector<peer_wheel> peer_wheels(const tread_vehicle_tuning &car)
{
    if (car.axle_count != 2) {
        throw std::runtime_error("the peers' car must have two axles");
    }
    std::vector<peer_wheel> wheels;
    for (uint32_t i = 0; i < 2; i++) {
        const tread_axle &axle = car.axles[i];
        const tread_axle &other = car.axles[1 - i];
        // The lever rule gives the mass on each wheel.
        float share = (-car.center_of_mass.z - other.offset) / (axle.offset - other.offset);
        float mass = car.mass * share / 2;
        float pulsatance = 2 * PI * axle.ride_frequency;
        float spring = axle.spring > 0 ? axle.spring : mass * pulsatance * pulsatance;
        float damping = axle.bump_damping > 0 ? (axle.bump_damping + axle.rebound_damping) / 2
                                              : 2 * axle.damping_ratio * std::sqrt(spring * mass);
        float sag = mass * GRAVITY / spring;
        float height = axle.wheel_radius - sag + axle.travel + SHORTEST_SUSPENSION;
        float drive = axle.drive_share / (axle.drive_share + other.drive_share) / 2;
        for (float side : {-0.5f, 0.5f}) {
            wheels.push_back(
                {&axle, {side * axle.track, height, -axle.offset}, spring, damping, drive});
        }
    }
    return wheels;
}

float peak_torque(const tread_engine &engine)
{
    float peak = 0;
    for (uint32_t i = 0; i < engine.point_count; i++) {
        peak = std::max(peak, engine.torque_curve[i].torque);
    }
    return peak;
}

float steady_torque(const tread_vehicle_tuning &car)
{
    const tread_gearbox &gears = car.gearbox;
    return peak_torque(car.engine) * gears.ratios[1] * gears.final_drive * gears.efficiency;
}

tread_quat part_rotation(const tread_shape &part)
{
    if (part.type != TREAD_SHAPE_BOX && part.type != TREAD_SHAPE_HULL) {
        throw std::runtime_error("the peers' chassis must be made of boxes and hulls");
    }
    return tread_quat_from_angles({part.heading, part.pitch, part.roll});
}
