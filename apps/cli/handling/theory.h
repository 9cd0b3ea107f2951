// What the textbooks expect of a vehicle, from its tuning alone. Units are SI.
#ifndef CLI_THEORY_H
#define CLI_THEORY_H

#include <tread/vehicle.h>

static const double GRAVITY = 9.81;    // m/s²
static const double KMH = 3.6;         // in 1 m/s
static const double DEGREES = 57.2958; // in a radian

// Loads, in theory_loads.c

// m ahead of the centre of mass.
double axle_lead(const tread_vehicle_tuning *tuning, uint32_t axle);
double air_drag(const tread_vehicle_tuning *tuning, double speed);
// Its weight and its downforce.
double total_load(const tread_vehicle_tuning *tuning, double speed);
// For both wheels of each axle, while the tyres push it forward with `push` newtons.
void find_axle_loads(const tread_vehicle_tuning *tuning, double speed, double push, double *loads);

typedef struct oscillator {
    double frequency; // Hz, undamped
    double damping_ratio;
} oscillator;

oscillator expected_bounce(const tread_vehicle_tuning *tuning);
// The lateral accelerations, in g, at which the tyres slide and at which a rigid vehicle tips.
double expected_grip_limit(const tread_vehicle_tuning *tuning, double speed);
double expected_tip_limit(const tread_vehicle_tuning *tuning, double speed);
// The lower of the two.
double expected_limit(const tread_vehicle_tuning *tuning, double speed);

// A straight line, in theory_straight.c

bool is_driven(const tread_vehicle_tuning *tuning);

typedef struct speed_limit {
    double speed;
    uint32_t gear;
    bool is_rev_limit;
} speed_limit;

speed_limit expected_top_speed(const tread_vehicle_tuning *tuning);
// From rest. Infinite if it never gets there.
double expected_time_to(const tread_vehicle_tuning *tuning, double speed);
double expected_stopping_distance(const tread_vehicle_tuning *tuning, double speed);

// Turning, in theory_steering.c

// The axle with the widest lock: "the steering angle" is that of its wheels.
uint32_t leading_axle(const tread_vehicle_tuning *tuning);
// The diameter of the outermost wheel's path, at a crawl on full lock.
double expected_turning_circle(const tread_vehicle_tuning *tuning);

// The linear bicycle model, with any number of axles. Its angles are positive into a right turn.
typedef struct bicycle {
    double mass, yaw_inertia, speed;
    double stiffness[3]; // the sums of C, C x and C x², for cornering stiffness C at x ahead
    double steering[2];  // the sums of C e and C x e, where an axle turns by e times the angle
    double lock;         // the largest angle at this speed
    double direction;    // the sign of the input that turns right
    double wheelbase;    // L and K of: angle = L / radius + K x lateral acceleration in g
    double understeer;
} bicycle;

// A speed of 0 for `assist_speed` gives the locks without drive assist.
bicycle make_bicycle(const tread_vehicle_tuning *tuning, double yaw_inertia, double speed,
                     double assist_speed);
// False for one that has no steering, or whose axles steer alike and so move it sideways.
bool can_turn(const bicycle *model);
// Above it, a vehicle that oversteers is unstable. Infinite for any other.
double critical_speed(const bicycle *model);
// The steady angle for a lateral acceleration in g.
double angle_for(const bicycle *model, double lateral);

// Positive to the right. `offset` and `heading` are from a straight line.
typedef struct bicycle_state {
    double sideways_speed, yaw_rate, heading, offset;
} bicycle_state;

void advance_bicycle(const bicycle *model, bicycle_state *state, double angle, double seconds);

#endif
