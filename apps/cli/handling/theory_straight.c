// A point mass on a straight road, driven or braked.
#include "theory.h"

#include <math.h>

enum {
    SPEED_STEPS = 1000
};

static const double RPM = 2 * M_PI / 60; // rad/s

static double total_drive_share(const tread_vehicle_tuning *tuning)
{
    double total = 0;
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        total += tuning->axles[i].drive_share;
    }
    return total;
}

bool is_driven(const tread_vehicle_tuning *tuning)
{
    return total_drive_share(tuning) > 0;
}

// Radians of the engine for each metre of road. Gears count from 0.
static double gearing(const tread_vehicle_tuning *tuning, uint32_t gear)
{
    double radius = 0;
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        radius += (double)tuning->axles[i].wheel_radius * tuning->axles[i].drive_share;
    }
    return tuning->gearbox.ratios[gear] * tuning->gearbox.final_drive * total_drive_share(tuning) /
           radius;
}

static double rev_limited_speed(const tread_vehicle_tuning *tuning, uint32_t gear)
{
    return tuning->engine.max_rpm * RPM / gearing(tuning, gear);
}

// Below the revs of its best torque, or half its limit, the clutch slips.
static double torque_at(const tread_engine *engine, double rpm)
{
    const tread_torque_point *first = engine->torque_curve, *best = first;
    const tread_torque_point *last = first + engine->point_count - 1;
    for (const tread_torque_point *point = first; point <= last; point++) {
        best = point->torque > best->torque ? point : best;
    }
    rpm = fmax(rpm, fmaxf(fminf(best->rpm, engine->max_rpm / 2), engine->idle_rpm));
    for (const tread_torque_point *point = first; point < last; point++) {
        if (rpm < point[1].rpm) {
            double share = fmax(rpm - point->rpm, 0) / (point[1].rpm - point->rpm);
            return point->torque + share * (point[1].torque - point->torque);
        }
    }
    return last->torque;
}

static double wheel_mass(const tread_axle *axle)
{
    return 2.0 * axle->wheel_inertia / (axle->wheel_radius * axle->wheel_radius);
}

// At full throttle, while gaining speed at about `guess`, which shifts load to the rear.
static double acceleration_in(const tread_vehicle_tuning *tuning, uint32_t gear, double speed,
                              double guess)
{
    double ratio = gearing(tuning, gear), drag = air_drag(tuning, speed);
    double loads[TREAD_MAX_AXLES] = {0};
    find_axle_loads(tuning, speed, tuning->mass * guess + drag, loads);
    double drive =
        torque_at(&tuning->engine, speed * ratio / RPM) * ratio * tuning->gearbox.efficiency;
    double grip = 0, turning_mass = tuning->engine.inertia * ratio * ratio;
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        const tread_axle *axle = &tuning->axles[i];
        drive -= loads[i] * axle->tyre.rolling_resistance;
        grip += axle->drive_share > 0 ? loads[i] * axle->tyre.grip_forward : 0;
        turning_mass += wheel_mass(axle);
    }
    return fmin((drive - drag) / (tuning->mass + turning_mass), (grip - drag) / tuning->mass);
}

speed_limit expected_top_speed(const tread_vehicle_tuning *tuning)
{
    speed_limit best = {0};
    for (uint32_t gear = 0; gear < tuning->gearbox.gear_count; gear++) {
        double step = rev_limited_speed(tuning, gear) / SPEED_STEPS;
        int steps = SPEED_STEPS;
        while (steps > 0 && !(acceleration_in(tuning, gear, steps * step, 0) > 0)) {
            steps--;
        }
        if (steps * step > best.speed) {
            best = (speed_limit){steps * step, gear + 1, steps == SPEED_STEPS};
        }
    }
    return best;
}

double expected_time_to(const tread_vehicle_tuning *tuning, double speed)
{
    const tread_gearbox *gearbox = &tuning->gearbox;
    double step = speed / SPEED_STEPS, time = 0, acceleration = 0;
    uint32_t gear = 0;
    for (int i = 0; i < SPEED_STEPS; i++) {
        double now = (i + 0.5) * step;
        if (gear + 1 < gearbox->gear_count &&
            now > gearbox->shift_up * rev_limited_speed(tuning, gear)) {
            gear++;
            time += gearbox->shift_time;
        }
        acceleration = acceleration_in(tuning, gear, now, acceleration);
        if (!(acceleration > 0)) {
            return INFINITY;
        }
        time += step / acceleration;
    }
    return time;
}

// Each axle gives what its brakes can, or what its tyres can. Without ABS, tyres that the brakes
// have once overcome stay locked, with their sliding grip.
static double deceleration_at(const tread_vehicle_tuning *tuning, double speed, double guess,
                              bool *locked)
{
    double force = air_drag(tuning, speed), mass = tuning->mass;
    double loads[TREAD_MAX_AXLES] = {0};
    find_axle_loads(tuning, speed, force - mass * guess, loads);
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        const tread_axle *axle = &tuning->axles[i];
        double brakes = 2.0 * axle->brake_torque / axle->wheel_radius +
                        loads[i] * axle->tyre.rolling_resistance;
        double peak = loads[i] * axle->tyre.grip_forward;
        double limit = locked[i] ? peak * axle->tyre.sliding_grip : peak;
        bool slips = brakes - wheel_mass(axle) * guess > limit;
        locked[i] = slips && !tuning->abs;
        force += slips ? limit : brakes;
        mass += slips ? 0 : wheel_mass(axle);
    }
    return force / mass;
}

double expected_stopping_distance(const tread_vehicle_tuning *tuning, double speed)
{
    bool locked[TREAD_MAX_AXLES] = {false};
    double step = speed / SPEED_STEPS, distance = 0, deceleration = 0;
    for (int i = SPEED_STEPS; i > 0; i--) {
        double now = (i - 0.5) * step;
        deceleration = deceleration_at(tuning, now, deceleration, locked);
        distance += now * step / deceleration;
    }
    return distance;
}
