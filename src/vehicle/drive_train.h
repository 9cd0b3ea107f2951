// Shares the engine's torque among the wheels. For the substep kernel.
#ifndef TR_DRIVE_TRAIN_H
#define TR_DRIVE_TRAIN_H

#include "vehicle/chassis.h"

// A wheel's spin at the end of the substep, if its tyre pulls as it did in the last.
ALWAYS_INLINE lanes expected_spin(const chassis *car, uint32_t index)
{
    const wheel_block *wheels = &car->block->wheels[index];
    const corner *at = &car->corners[index];
    float radius = car->model->axles[index / 2].tuning.wheel_radius;
    lanes net = sub(at->torque, scale(load(wheels->force_forward), radius));
    return add(load(wheels->spin), divide(scale(net, car->seconds), at->inertia));
}

// The rev limiter gives the engine just the torque that brings it to its limit, so that it can
// neither overshoot nor stutter.
ALWAYS_INLINE lanes limited_torque(chassis *car)
{
    const vehicle_model *model = car->model;
    lanes ratio = load(car->block->ratio);
    lanes reflected = scale(mul(ratio, ratio), model->engine.inertia);
    lanes coasting = zero();
    lanes response = splat(1e-30f);
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        const axle_model *axle = &model->axles[i / 2];
        corner *at = &car->corners[i];
        at->inertia = offset(scale(reflected, axle->drive_share), axle->tuning.wheel_inertia);
        at->torque = zero();
        if (axle->drive_share > 0) {
            coasting = add(coasting, scale(expected_spin(car, i), axle->drive_share));
            response =
                add(response, divide(splat(square(axle->drive_share) * car->seconds), at->inertia));
        }
    }
    lanes top = divide(splat(model->engine.max_rpm * RPM), greater(magnitude(ratio), splat(1e-6f)));
    lanes room = greater(divide(sub(top, with_sign(coasting, ratio)), response), zero());
    return limit(load(car->block->drive_torque), room);
}

// The most torque that a differential can move from one side to the other.
ALWAYS_INLINE lanes locking_torque(uint32_t differential, float lock, lanes carried)
{
    return differential == TREAD_DIFFERENTIAL_LOCKED ? splat(MAX_TYRE_FORCE)
                                                     : scale(magnitude(carried), lock / 2);
}

// Draws every driven axle toward one speed at the rim. All are held back by one factor, so the
// torque that some lose is what the others gain.
static void couple_axles(chassis *car, lanes torque)
{
    const vehicle_model *model = car->model;
    lanes speeds[TREAD_MAX_AXLES];
    lanes masses[TREAD_MAX_AXLES];
    lanes momentum = zero();
    lanes total_mass = zero();
    for (uint32_t a = 0; a < model->axle_count; a++) {
        float radius = model->axles[a].tuning.wheel_radius;
        speeds[a] =
            scale(add(expected_spin(car, 2 * a), expected_spin(car, 2 * a + 1)), radius / 2);
        masses[a] = model->axles[a].drive_share > 0
                        ? scale(car->corners[2 * a].inertia, 1 / square(radius))
                        : zero();
        momentum = add_product(momentum, masses[a], speeds[a]);
        total_mass = add(total_mass, masses[a]);
    }
    lanes common = divide(momentum, total_mass);
    lanes shifts[TREAD_MAX_AXLES];
    lanes moved = splat(1e-20f);
    for (uint32_t a = 0; a < model->axle_count; a++) {
        shifts[a] = scale(mul(masses[a], sub(common, speeds[a])),
                          model->axles[a].tuning.wheel_radius * car->rate);
        moved = add(moved, magnitude(shifts[a]));
    }
    lanes most =
        locking_torque(model->gearbox.center_differential, model->gearbox.center_lock, torque);
    lanes share = lesser(divide(most, moved), splat(1));
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        car->corners[i].torque = add_product(car->corners[i].torque, shifts[i / 2], share);
    }
}

ALWAYS_INLINE void couple_wheels(chassis *car, uint32_t left)
{
    const tread_axle *axle = &car->model->axles[left / 2].tuning;
    corner *at = &car->corners[left];
    lanes gap = sub(expected_spin(car, left), expected_spin(car, left + 1));
    lanes most = locking_torque(axle->differential, axle->differential_lock,
                                add(at[0].torque, at[1].torque));
    lanes shift = limit(scale(mul(gap, at->inertia), car->rate / 2), most);
    at[0].torque = sub(at[0].torque, shift);
    at[1].torque = add(at[1].torque, shift);
}

ALWAYS_INLINE void share_drive(chassis *car)
{
    const vehicle_model *model = car->model;
    lanes torque = limited_torque(car);
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        car->corners[i].torque = scale(torque, model->axles[i / 2].drive_share);
    }
    if (model->driven_axles > 1 && model->gearbox.center_differential != TREAD_DIFFERENTIAL_OPEN) {
        couple_axles(car, torque);
    }
    for (uint32_t left = 0; left < car->wheel_count; left += 2) {
        if (model->axles[left / 2].tuning.differential != TREAD_DIFFERENTIAL_OPEN) {
            couple_wheels(car, left);
        }
    }
}

#endif
