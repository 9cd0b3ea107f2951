// Tread's description of a car, in the terms that the peers use.
#ifndef BENCH_PEER_CAR_H
#define BENCH_PEER_CAR_H

#include "scenes.h"

// m from a wheel's attachment down to its hub at the hard stop.
constexpr float SHORTEST_SUSPENSION = 0.1f;

struct peer_wheel {
    const tread_axle *axle;
    tread_vec3 attachment; // in the chassis frame, placed so that the car rests at Tread's height
    float spring;          // N/m
    float damping;         // N s/m
    float drive_share;     // of the whole car's drive
};

// In Tread's order: from the front, left before right.
std::vector<peer_wheel> peer_wheels(const tread_vehicle_tuning &car);

// N m.
float peak_torque(const tread_engine &engine);

// N m at the wheels, for a peer with no gearbox: the peak torque, in second gear.
float steady_torque(const tread_vehicle_tuning &car);

// How a part of the chassis is turned. Throws for one that is neither a box nor a hull.
tread_quat part_rotation(const tread_shape &part);

#endif
