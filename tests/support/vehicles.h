// Two plain vehicles with round figures, whose behaviour can be worked out on paper.
#ifndef VEHICLES_H
#define VEHICLES_H

#include "support/scene.h"

// 1,500 kg, wheelbase 2.7, track 1.6, centre of mass 0.55 high and midway, wheel radius 0.35,
// travel 0.25, rear drive. Both have a grip of 1 whether or not they slide, and no drag, rolling
// resistance, engine braking or aids.
tread_vehicle_tuning plain_car(void);
// 24,000 kg on eight driven wheels of radius 0.6, at ±1.2 and ±2.7 from a centre of mass 1.4 high;
// track 2.2, springs of 300 kN/m, travel 0.35. The front two axles steer.
tread_vehicle_tuning plain_truck(void);

// A world with a floor in which nothing sleeps.
tread_world *new_test_track(uint32_t tick_rate);
// Facing north at the origin, rolling at a speed.
tread_id spawn_rolling(tread_world *world, const tread_vehicle_tuning *tuning, double speed);
// Runs for some seconds with the throttle holding a speed.
void cruise(tread_world *world, tread_id id, double speed, double steer, double seconds);
// Runs with the inputs as they are until it has stopped, and returns how far it went.
double run_to_a_stop(tread_world *world, tread_id id);
// Positive to the right.
double yaw_rate(const tread_world *world, tread_id id);
double uprightness(const tread_world *world, tread_id id);

#endif
