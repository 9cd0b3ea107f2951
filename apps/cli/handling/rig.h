// One vehicle on level pavement, with instruments. Sleep, fuel and the recovery aids are off.
//
// After a call of the library fails, the rig keeps that error and no longer moves, so a manoeuvre
// checks nothing and its caller checks `status`.
#ifndef CLI_RIG_H
#define CLI_RIG_H

#include "theory.h"

enum {
    TICK_RATE = 60
};

static const double TICK = 1.0 / TICK_RATE; // s

typedef enum rig_drive {
    DRIVE_COASTING, // in neutral
    DRIVE_TOWED,    // in neutral, while a pull at the centre of mass holds the speed
    DRIVE_ENGINE    // a manual gearbox is shifted as an automatic would be
} rig_drive;

typedef struct rig_start {
    rig_drive drive;
    double speed; // northward
    bool without_assist;
    double extra_grip; // added to the pavement's 1
} rig_start;

typedef struct test_rig {
    const tread_vehicle_tuning *tuning;
    tread_world *world;
    tread_id tuning_id, vehicle;
    tread_status status;
    tread_error error;
    double pitch_inertia, yaw_inertia; // as given, or as the library works them out from the parts

    rig_start start;
    tread_vehicle_input input;

    // Of the centre of mass, since the start. Angles are positive to the right.
    tread_entity_state body;
    double time, distance, east, north;
    double speed, course;     // over the ground
    double heading, yaw_rate; // the first from -pi to pi
    double sideslip;          // from the heading to the course
    double lateral;           // g, toward the centre of the turn
} test_rig;

// Close it whether or not this succeeds.
tread_status open_rig(test_rig *rig, const tread_vehicle_tuning *tuning);
void close_rig(test_rig *rig);

// Puts a fresh vehicle at the origin, facing north.
void start_rig(test_rig *rig, rig_start start);
void step_rig(test_rig *rig);
void run_rig(test_rig *rig, double seconds);
// N s at the centre of mass, and N m s.
void push_rig(test_rig *rig, tread_vec3 impulse, tread_vec3 angular_impulse);

// Sets the input that gives an angle of the model, as far as the lock allows.
void steer_rig(test_rig *rig, const bicycle *model, double angle);
tread_wheel_state rig_wheel(const test_rig *rig, uint32_t wheel);
// The mean of the leading axle's two wheels, without its sign.
double rig_steering_angle(const test_rig *rig);
// Whether all wheels of one side are in the air.
bool has_lifted(const test_rig *rig);
// Whether it stays on the wheels of both sides, parked and nudged.
bool can_stand(test_rig *rig);
bool has_overturned(const test_rig *rig);
bool has_spun(const test_rig *rig);

#endif
