// The pedals, the gearbox and the engine, once in a tick.
#include "vehicle/vehicle.h"

// An automatic changes direction only below this speed (m/s). Above it, throttle against the
// direction of travel brakes.
static const float REVERSING_SPEED = 0.5f;

// A shift down must land this far below the point of shifting up, or the box would hunt.
static const float SHIFT_MARGIN = 0.9f;

// After shifting up on a climb, it has this long (s) to regain the speed that the shift cost.
static const float HOLD_TIME = 3;

static float overall_ratio(const tread_gearbox *gearbox, int32_t gear)
{
    float ratio = gear > 0 ? gearbox->ratios[gear - 1] : gear < 0 ? -gearbox->reverse_ratio : 0;
    return ratio * gearbox->final_drive;
}

// The share of the rev limit at which the engine would turn with no wheel slip. Shifting by this,
// and not by the engine's own speed, keeps wheelspin from running up through the gears.
static float rolling_revs(const vehicle_model *model, int32_t gear, float speed)
{
    return speed * overall_ratio(&model->gearbox, gear) /
           (model->drive_radius * RPM * model->engine.max_rpm);
}

int32_t tr_gear_for_speed(const vehicle_model *model, float speed)
{
    int32_t gear = speed < -REVERSING_SPEED ? -1 : 1;
    while (gear > 0 && gear < (int32_t)model->gearbox.gear_count &&
           rolling_revs(model, gear, speed) > model->gearbox.shift_up) {
        gear++;
    }
    return gear;
}

static float engine_torque(const tread_engine *motor, float rpm)
{
    const tread_torque_point *points = motor->torque_curve;
    uint32_t next = 0;
    while (next < motor->point_count && points[next].rpm < rpm) {
        next++;
    }
    if (next == 0 || next == motor->point_count) {
        return points[next == 0 ? 0 : next - 1].torque;
    }
    float share = (rpm - points[next - 1].rpm) / (points[next].rpm - points[next - 1].rpm);
    return points[next - 1].torque + share * (points[next].torque - points[next - 1].torque);
}

// Uphill, the next gear must still be above idle after coasting through the shift, and must be
// able to pull. Otherwise the box would only shift down again.
static bool can_shift_up(const vehicle *car, const vehicle_model *model, float climb)
{
    const tread_gearbox *gearbox = &model->gearbox;
    if (car->gear == (int32_t)gearbox->gear_count ||
        rolling_revs(model, car->gear, car->speed) <= gearbox->shift_up) {
        return false;
    }
    if (climb <= 0) {
        return true;
    }
    float after = rolling_revs(model, car->gear + 1, car->speed - climb * gearbox->shift_time);
    float pull = engine_torque(&model->engine, after * model->engine.max_rpm) *
                 gearbox->efficiency * overall_ratio(gearbox, car->gear + 1) / model->drive_radius;
    return after * SHIFT_MARGIN * model->engine.max_rpm > model->engine.idle_rpm &&
           pull * SHIFT_MARGIN > model->body.mass * climb;
}

static int32_t automatic_gear(const vehicle *car, const vehicle_model *model, float pedal,
                              float climb)
{
    const tread_gearbox *gearbox = &model->gearbox;
    if (pedal < 0) {
        return -1;
    }
    if (car->gear <= 0) {
        return pedal > 0 || car->speed > REVERSING_SPEED ? 1 : car->gear;
    }
    if (car->shift_time > 0 || car->air_time > 0) {
        return car->gear;
    }
    if (can_shift_up(car, model, climb)) {
        return car->gear + 1;
    }
    if (car->hold_time > 0 && pedal > 0) {
        return car->gear;
    }
    int32_t gear = car->gear;
    while (gear > 1 && rolling_revs(model, gear, car->speed) < gearbox->shift_down &&
           rolling_revs(model, gear - 1, car->speed) < gearbox->shift_up * SHIFT_MARGIN) {
        gear--;
    }
    return gear;
}

static float shaft_speed(const vehicle *car, const vehicle_model *model)
{
    float speed = 0;
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        speed += model->axles[i / 2].drive_share * car->wheels[i].spin_speed;
    }
    return speed;
}

// Engine braking grows from nothing at idle to its full torque at the rev limit.
static float overrun_at(const tread_engine *motor, float rpm)
{
    return clampf((rpm - motor->idle_rpm) / (motor->max_rpm - motor->idle_rpm), 0, 2);
}

drive_range tr_drive_range(const vehicle *car, const vehicle_model *model, int32_t gear)
{
    const tread_engine *motor = &model->engine;
    float ratio = overall_ratio(&model->gearbox, gear);
    float geared_rpm = shaft_speed(car, model) * ratio / RPM;
    float leverage = fabsf(ratio) / model->drive_radius;
    return (drive_range){engine_torque(motor, car->rpm) * model->gearbox.efficiency * leverage,
                         overrun_at(motor, geared_rpm) * motor->braking_torque * leverage};
}

static void shift(vehicle *car, const vehicle_model *model, float pedal, float climb, float seconds)
{
    const tread_gearbox *gearbox = &model->gearbox;
    // Half a tick of slack makes a shift last the nearest whole number of ticks.
    car->shift_time = car->shift_time > 1.5f * seconds ? car->shift_time - seconds : 0;
    car->hold_time = maxf(car->hold_time - seconds, 0);
    int32_t top = (int32_t)gearbox->gear_count;
    int32_t gear = gearbox->automatic      ? automatic_gear(car, model, pedal, climb)
                   : car->input.gear < top ? car->input.gear
                                           : top;
    // Pulling away, in either direction, is at once.
    if (gear != car->gear) {
        bool is_rolling = fabsf(car->speed) > REVERSING_SPEED;
        car->shift_time = gear > 0 && car->gear > 0 && is_rolling ? gearbox->shift_time : 0;
        car->hold_time = gear > car->gear && is_rolling && climb > 0 ? HOLD_TIME : 0;
        car->gear = gear;
    }
}

drive_demand tr_work_drive_train(vehicle *car, const vehicle_model *model, bool has_fuel,
                                 float climb, float seconds)
{
    const tread_engine *motor = &model->engine;
    float pedal = car->input.throttle;
    drive_demand demand = {.brake = car->input.brake};
    bool slows = model->gearbox.automatic
                     ? pedal * car->speed < 0 && fabsf(car->speed) > REVERSING_SPEED
                     : pedal < 0;
    if (slows) {
        demand.brake = maxf(fabsf(pedal), demand.brake);
        pedal = 0;
    }
    shift(car, model, pedal, climb, seconds);

    float throttle = has_fuel ? fabsf(pedal) : 0;
    float ratio = model->driven_axles > 0 ? overall_ratio(&model->gearbox, car->gear) : 0;
    float geared_rpm = shaft_speed(car, model) * ratio / RPM;
    float free_rpm = ratio != 0 ? model->launch_rpm : motor->max_rpm;
    float slipping_rpm = has_fuel ? motor->idle_rpm + throttle * (free_rpm - motor->idle_rpm) : 0;
    car->rpm = clampf(geared_rpm, slipping_rpm, MAX_RPM);
    if (car->shift_time == 0) {
        float overrun = overrun_at(motor, geared_rpm);
        demand.ratio = ratio;
        demand.torque =
            throttle * engine_torque(motor, car->rpm) * ratio * model->gearbox.efficiency;
        demand.drag_torque = (1 - throttle) * overrun * motor->braking_torque * fabsf(ratio);
    }
    return demand;
}
