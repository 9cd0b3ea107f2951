// One substep of eight vehicles.
#include "vehicle/drive_train.h"
#include "vehicle/suspension.h"
#include "vehicle/tyre.h"

ALWAYS_INLINE twist in_chassis_axes(const chassis *car, const vec3_block *linear,
                                    const vec3_block *angular)
{
    return (twist){unapply3(&car->axes, load3(linear)), unapply3(&car->axes, load3(angular))};
}

ALWAYS_INLINE lanes3 along_ground(const corner *at, lanes forward, lanes sideways)
{
    return step3(scale3(at->forward, forward), at->sideways, sideways);
}

// Applies each wheel's load, and its tyre's last force as the first guess at this one.
ALWAYS_INLINE void support_chassis(chassis *car)
{
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        meet_ground(car, i);
    }
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        find_load(car, i);
        const wheel_block *wheels = &car->block->wheels[i];
        const corner *at = &car->corners[i];
        lanes3 force = along_ground(at, load(wheels->force_forward), load(wheels->force_sideways));
        push_at_wheel(car, i, scale3(step3(force, at->normal, at->load), splat(car->seconds)));
    }
}

ALWAYS_INLINE void meet_air(chassis *car)
{
    const vehicle_model *model = car->model;
    lanes3 velocity = car->settled.linear;
    lanes drag = scale(root(dot3(velocity, velocity)), model->drag * car->seconds);
    lanes3 *linear = &car->impulse.linear;
    *linear = sub3(*linear, scale3(velocity, lesser(drag, splat(model->body.mass))));
    linear->y = sub(linear->y, scale(mul(velocity.z, velocity.z), model->downforce * car->seconds));

    lanes deepest = zero();
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        deepest = greater(car->corners[i].compression, deepest);
    }
    car->impulse.angular = step3(car->impulse.angular, load3(&car->block->air_torque),
                                 only(at_most(deepest, zero()), splat(car->seconds)));
}

ALWAYS_INLINE void catch_bottoming(chassis *car)
{
    lanes shortfall = zero();
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        shortfall = greater(stop_shortfall(car, i, &car->motion), shortfall);
    }
    mask bottoming = above(shortfall, zero());
    if (any(bottoming)) {
        hold_hard_stops(car, bottoming);
    }
}

ALWAYS_INLINE void begin_tyre(chassis *car, uint32_t index, tyre_step *step)
{
    const axle_model *axle = &car->model->axles[index / 2];
    const wheel_block *wheels = &car->block->wheels[index];
    const corner *at = &car->corners[index];
    if (wheels->on_body != 0) {
        read_ground(car, index, false);
    }
    lanes3 relative = sub3(velocity_at(&car->motion, at->point), at->ground_velocity);
    step->radius = axle->tuning.wheel_radius;
    step->spin = load(wheels->spin);
    step->inertia_rate = scale(at->inertia, car->rate);
    step->speed = dot3(relative, at->forward);
    step->sideways_speed = dot3(relative, at->sideways);
    step->give = offset(scale(load(wheels->ground_give), car->seconds * (float)car->wheel_count),
                        car->seconds / axle->tyre_mass);
    step->drift = sub(mul(load(wheels->force_forward), step->give), step->speed);
    read_slip_curve(&axle->tuning.tyre, load(wheels->grip), at->load, step);
}

ALWAYS_INLINE lanes braking_torque(const chassis *car, uint32_t index, const tyre_step *step,
                                   lanes torque)
{
    const axle_model *axle = &car->model->axles[index / 2];
    const tread_axle *tuning = &axle->tuning;
    const vehicle_block *block = car->block;
    lanes rolling = mul(load(block->wheels[index].rolling_resistance), car->corners[index].load);
    lanes others = add(scale(rolling, tuning->tyre.rolling_resistance * step->radius),
                       scale(load(block->drag_torque), axle->drive_share));
    lanes brake = scale(load(block->brake), tuning->brake_torque);
    if (car->model->abs) {
        brake = choose(above(car->corners[index].load, zero()),
                       control_braking(step, torque, others, brake), brake);
    }
    return add(add(others, brake), scale(load(block->handbrake), tuning->handbrake_torque));
}

ALWAYS_INLINE void roll_wheel(chassis *car, uint32_t index, const tyre_step *step)
{
    const axle_model *axle = &car->model->axles[index / 2];
    wheel_block *wheels = &car->block->wheels[index];
    const corner *at = &car->corners[index];
    lanes torque = at->torque;
    if (car->model->traction_control && axle->drive_share > 0) {
        torque = control_traction(step, torque);
    }
    lanes last_forward = load(wheels->force_forward);
    lanes last_sideways = load(wheels->force_sideways);
    tyre_outcome result =
        solve_tyre(step, torque, braking_torque(car, index, step, torque), last_sideways);

    lanes3 change =
        along_ground(at, sub(result.forward, last_forward), sub(result.sideways, last_sideways));
    push_at_wheel(car, index, scale3(change, splat(car->seconds)));
    // What spins the wheel up turns the chassis the other way.
    lanes reaction = scale(sub(result.spin, step->spin), axle->tuning.wheel_inertia);
    lanes3 *angular = &car->impulse.angular;
    angular->x = add_product(angular->x, load(wheels->steer_cosine), reaction);
    angular->z = add_product(angular->z, load(wheels->steer_sine), reaction);

    lanes turned = scale(result.spin, car->seconds);
    store(car->block->work, add_product(load(car->block->work), torque, turned));
    store(wheels->turned, add(load(wheels->turned), turned));
    store(wheels->spin, result.spin);
    store(wheels->force_forward, result.forward);
    store(wheels->force_sideways, result.sideways);
}

// Two short loops, so that the processor can overlap one wheel's divisions with the next one's.
ALWAYS_INLINE void roll_wheels(chassis *car)
{
    tyre_step steps[TREAD_MAX_WHEELS];
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        begin_tyre(car, i, &steps[i]);
    }
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        roll_wheel(car, i, &steps[i]);
    }
}

// What users read of a wheel. The compression is where the substep is about to take it, so that the
// wheel is drawn on the ground under the chassis' final pose.
ALWAYS_INLINE void report_wheel(const chassis *car, uint32_t index)
{
    const tread_axle *tuning = &car->model->axles[index / 2].tuning;
    wheel_block *wheels = &car->block->wheels[index];
    const corner *at = &car->corners[index];
    lanes compression =
        add(at->compression, scale(compression_rate(at, &car->motion), car->seconds));
    store(wheels->compression, clamp(compression, zero(), splat(tuning->travel)));
    store(wheels->load, at->load);

    lanes3 relative = sub3(velocity_at(&car->motion, at->point), at->ground_velocity);
    lanes speed = dot3(relative, at->forward);
    lanes per_speed = only(above(at->load, zero()),
                           reciprocal(greater(magnitude(speed), splat(SLOWEST_ROLLING))));
    lanes slip_speed = sub(scale(load(wheels->spin), tuning->wheel_radius), speed);
    store(wheels->slip_ratio, limit(mul(slip_speed, per_speed), splat(MAX_SLIP)));
    store(wheels->slip_sideways,
          limit(mul(dot3(relative, at->sideways), per_speed), splat(MAX_SLIP)));
}

_Static_assert(sizeof(chassis) <= CHASSIS_BYTES, "the batch must have room for the chassis");

// Reads the motion afresh, as another vehicle's wheel may have pushed it.
ALWAYS_INLINE twist begin_stage(chassis *car)
{
    const motion_block *motion = car->cars->motion;
    car->motion = in_chassis_axes(car, &motion->velocity, &motion->spin);
    car->impulse = (twist){splat3(VEC3_ZERO), splat3(VEC3_ZERO)};
    return car->motion;
}

// Only the change is turned back to the world's axes: it is small, so it rounds by little, and it
// keeps any push that came meanwhile.
ALWAYS_INLINE void end_stage(chassis *car, const twist *before)
{
    motion_block *motion = car->cars->motion;
    apply_impulses(car);
    store3(&motion->velocity, add3(load3(&motion->velocity),
                                   apply3(&car->axes, sub3(car->motion.linear, before->linear))));
    store3(&motion->spin, add3(load3(&motion->spin),
                               apply3(&car->axes, sub3(car->motion.angular, before->angular))));
}

void KERNEL(tr_vehicle_push)(const batch *cars)
{
    chassis *car = cars->memory;
    car->cars = cars;
    car->model = model_of(&cars->movers->ref);
    car->block = vehicle_block_of(cars);
    car->wheel_count = 2 * car->model->axle_count;
    car->seconds = cars->group->tick->substep_seconds;
    car->rate = 1 / car->seconds;
    car->axes = motion_axes(cars->motion);
    car->settled =
        in_chassis_axes(car, &cars->motion->settled_velocity, &cars->motion->settled_spin);

    twist before = begin_stage(car);
    support_chassis(car);
    meet_air(car);
    end_stage(car, &before);
}

void KERNEL(tr_vehicle_solve)(const batch *cars)
{
    chassis *car = cars->memory;
    twist before = begin_stage(car);
    catch_bottoming(car);
    share_drive(car);
    roll_wheels(car);
    end_stage(car, &before);
    for (uint32_t i = 0; i < car->wheel_count && cars->group->is_last_substep; i++) {
        report_wheel(car, i);
    }
}
