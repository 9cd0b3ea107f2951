// How springs share the load among axles, and the limits that follow from that.
#include "theory.h"

#include <math.h>

static const double AIR_DENSITY = 1.225; // kg/m³

double axle_lead(const tread_vehicle_tuning *tuning, uint32_t axle)
{
    return (double)tuning->axles[axle].offset + tuning->center_of_mass.z;
}

double air_drag(const tread_vehicle_tuning *tuning, double speed)
{
    return AIR_DENSITY / 2 * tuning->drag_area * speed * speed;
}

double total_load(const tread_vehicle_tuning *tuning, double speed)
{
    double downforce = AIR_DENSITY / 2 * tuning->downforce_area * speed * speed;
    return fmax(tuning->mass * GRAVITY + downforce, 0);
}

// Under a rigid chassis the springs sag along a straight line, which is fixed by the force and the
// moment that they must give. An axle cannot pull, so one that would is lifted.
static void share_load(const tread_vehicle_tuning *tuning, const double *springs, double force,
                       double moment, double *loads)
{
    double sums[3] = {0};
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        double x = axle_lead(tuning, i);
        sums[0] += springs[i];
        sums[1] += springs[i] * x;
        sums[2] += springs[i] * x * x;
    }
    double level = force * sums[2] - moment * sums[1];
    double slope = moment * sums[0] - force * sums[1];
    double total = 0;
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        loads[i] = fmax(springs[i] * (level + slope * axle_lead(tuning, i)), 0);
        total += loads[i];
    }
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        loads[i] *= total > 0 ? force / total : 0;
    }
}

// For both wheels. A ride frequency is for the mass that the axle would carry on equal springs.
static void find_springs(const tread_vehicle_tuning *tuning, double *springs)
{
    static const double equal[TREAD_MAX_AXLES] = {1, 1, 1, 1, 1, 1, 1, 1};
    double masses[TREAD_MAX_AXLES] = {0};
    share_load(tuning, equal, tuning->mass, 0, masses);
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        const tread_axle *axle = &tuning->axles[i];
        springs[i] = 2.0 * axle->spring + masses[i] * pow(2 * M_PI * axle->ride_frequency, 2);
    }
}

void find_axle_loads(const tread_vehicle_tuning *tuning, double speed, double push, double *loads)
{
    double springs[TREAD_MAX_AXLES] = {0};
    find_springs(tuning, springs);
    share_load(tuning, springs, total_load(tuning, speed), -push * tuning->center_of_mass.y, loads);
}

oscillator expected_bounce(const tread_vehicle_tuning *tuning)
{
    double springs[TREAD_MAX_AXLES] = {0}, loads[TREAD_MAX_AXLES] = {0};
    find_springs(tuning, springs);
    find_axle_loads(tuning, 0, 0, loads);
    double spring = 0, damping = 0;
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        const tread_axle *axle = &tuning->axles[i];
        spring += springs[i];
        damping += axle->bump_damping + axle->rebound_damping +
                   axle->damping_ratio * 2 * sqrt(springs[i] * loads[i] / GRAVITY);
    }
    return (oscillator){sqrt(spring / tuning->mass) / (2 * M_PI),
                        damping / (2 * sqrt(spring * tuning->mass))};
}

// All axles at their peak would leave a yaw moment. The end that is too strong gives up force,
// from its outermost axle inward, until there is none.
double expected_grip_limit(const tread_vehicle_tuning *tuning, double speed)
{
    double peaks[TREAD_MAX_AXLES] = {0};
    find_axle_loads(tuning, speed, 0, peaks);
    double force = 0, moment = 0;
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        peaks[i] *= tuning->axles[i].tyre.grip_sideways;
        force += peaks[i];
        moment += peaks[i] * axle_lead(tuning, i);
    }
    bool front_is_stronger = moment > 0;
    for (uint32_t n = 0; n < tuning->axle_count; n++) {
        uint32_t i = front_is_stronger ? n : tuning->axle_count - 1 - n;
        double x = axle_lead(tuning, i);
        double given_up = (x > 0) == front_is_stronger ? fmin(fmax(moment / x, 0), peaks[i]) : 0;
        force -= given_up;
        moment -= given_up * x;
    }
    return fmax(force, 0) / (tuning->mass * GRAVITY);
}

double expected_tip_limit(const tread_vehicle_tuning *tuning, double speed)
{
    double loads[TREAD_MAX_AXLES] = {0};
    find_axle_loads(tuning, speed, 0, loads);
    double righting = 0;
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        righting += loads[i] * (tuning->axles[i].track / 2 - fabsf(tuning->center_of_mass.x));
    }
    double height = tuning->center_of_mass.y;
    return height > 0 ? fmax(righting, 0) / (tuning->mass * GRAVITY * height) : INFINITY;
}

double expected_limit(const tread_vehicle_tuning *tuning, double speed)
{
    return fmin(expected_grip_limit(tuning, speed), expected_tip_limit(tuning, speed));
}
