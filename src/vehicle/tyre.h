// A tyre, its wheel and its brake, solved together. For the substep kernel.
//
// The slip curve is read as a compliance: slip speed over force. The force is then found
// implicitly, starting from the last substep's, so it cannot overshoot and is exact in a steady
// state. At a standstill the compliance is 0, and adding to the last force whatever stops the
// contact from moving is a stiff, damped spring on its position. So a stopped tyre holds its place,
// with no special case at low speed.
//
// With s the combined slip, scaled so that the force starts out as s times the peak, the curve is
// s / (1 + s²/4). That peaks at s = 2, and from there eases down to the sliding grip.
#ifndef TR_TYRE_H
#define TR_TYRE_H

#include "vehicle/chassis.h"

static const float PEAK_SLIP = 2;
static const float FULL_SLIDE_SLIP = 12;

// Slip is a ratio to the rolling speed. Below this speed (m/s) the fall in grip, the aids and the
// reported slip take it as a ratio to this, as a crawl would otherwise look like a skid.
static const float SLOWEST_ROLLING = 2;

// ABS and traction control aim for these shares of the peak slip. Traction control stays lower, to
// leave the driven tyres some grip for cornering.
static const float ABS_SLIP = 0.95f;
static const float TRACTION_SLIP = 0.55f;

// One tyre in this substep. Speeds are those of the contact over the ground, with the last forces
// already applied.
typedef struct tyre_step {
    float radius;
    lanes spin, inertia_rate; // the second is torque for each rad/s of change
    lanes speed, sideways_speed;
    lanes give;                            // m/s that a newton adds to either speed
    lanes compliance, sideways_compliance; // m/s of slip for each newton
    lanes most, most_sideways;             // N
    lanes peak_slip_speed;
    lanes drift; // the forward speed with the last force taken out again, negated
} tyre_step;

ALWAYS_INLINE void read_slip_curve(const tread_tyre *tyre, lanes grip, lanes load_force,
                                   tyre_step *step)
{
    lanes per_grip = reciprocal(greater(grip, splat(1e-4f)));
    float per_slip = tyre->stiffness_forward / maxf(tyre->grip_forward, 1e-4f);
    float per_sideways_slip = tyre->stiffness_sideways / maxf(tyre->grip_sideways, 1e-4f);
    lanes forward = scale(sub(scale(step->spin, step->radius), step->speed), per_slip);
    lanes sideways = scale(step->sideways_speed, per_sideways_slip);
    // This is the combined slip times the rolling speed, which stays finite at a standstill.
    lanes slip = mul(root(add_product(mul(forward, forward), sideways, sideways)), per_grip);
    lanes rolling = magnitude(step->speed);
    lanes reference = greater(rolling, splat(SLOWEST_ROLLING));

    lanes sliding =
        scale(offset(divide(slip, reference), -PEAK_SLIP), 1 / (FULL_SLIDE_SLIP - PEAK_SLIP));
    sliding = clamp(sliding, zero(), splat(1));
    lanes eased = mul(mul(sliding, sliding), offset(scale(sliding, -2), 3));
    lanes height = offset(scale(eased, tyre->sliding_grip - 1), 1);

    mask rising = below(slip, scale(rolling, PEAK_SLIP));
    lanes speed_per_force =
        divide(choose(rising, add_product(mul(rolling, rolling), slip, scale(slip, 0.25f)), slip),
               mul(choose(rising, rolling, height), greater(load_force, splat(1e-6f))));
    step->compliance = scale(speed_per_force, 1 / tyre->stiffness_forward);
    step->sideways_compliance = scale(speed_per_force, 1 / tyre->stiffness_sideways);
    lanes peak = mul(mul(grip, height), load_force);
    step->most = scale(peak, tyre->grip_forward);
    step->most_sideways = scale(peak, tyre->grip_sideways);
    step->peak_slip_speed = scale(mul(reference, grip), PEAK_SLIP / per_slip);
}

// The torque that brings the wheel to a spin by the end of the substep.
ALWAYS_INLINE lanes torque_to_reach(const tyre_step *step, lanes spin)
{
    lanes force =
        divide(add(scale(spin, step->radius), step->drift), add(step->compliance, step->give));
    return add(mul(sub(spin, step->spin), step->inertia_rate),
               scale(limit(force, step->most), step->radius));
}

// The spin at which the tyre slips by a share of its peak: ahead of the road, or behind it.
ALWAYS_INLINE lanes spin_at_slip(const tyre_step *step, float share, lanes direction)
{
    return scale(add(step->speed, with_sign(scale(step->peak_slip_speed, share), direction)),
                 1 / step->radius);
}

ALWAYS_INLINE lanes control_traction(const tyre_step *step, lanes torque)
{
    lanes allowed =
        with_sign(torque_to_reach(step, spin_at_slip(step, TRACTION_SLIP, torque)), torque);
    return limit(torque, greater(allowed, zero()));
}

// Once the wheel would have to turn backwards to slip that much, it is let lock.
ALWAYS_INLINE lanes control_braking(const tyre_step *step, lanes torque, lanes other_braking,
                                    lanes brake)
{
    lanes target = spin_at_slip(step, -ABS_SLIP, step->speed);
    lanes allowed =
        sub(with_sign(sub(torque, torque_to_reach(step, target)), step->speed), other_braking);
    return choose(above(mul(target, step->speed), zero()), clamp(allowed, zero(), brake), brake);
}

typedef struct tyre_outcome {
    lanes forward, sideways; // N
    lanes spin;
} tyre_outcome;

// A brake is friction: it gives whatever torque stops the wheel, up to its limit.
ALWAYS_INLINE tyre_outcome solve_tyre(const tyre_step *step, lanes torque, lanes braking,
                                      lanes last_sideways)
{
    lanes to_stop = sub(torque_to_reach(step, zero()), torque);
    mask held = at_most(magnitude(to_stop), braking);
    lanes per_inertia = reciprocal(step->inertia_rate);
    lanes free_spin = add_product(step->spin, add(torque, limit(to_stop, braking)), per_inertia);

    lanes resistance = add(step->compliance, step->give);
    lanes forward =
        divide(add(choose(held, zero(), scale(free_spin, step->radius)), step->drift),
               choose(held, resistance, add(resistance, scale(per_inertia, square(step->radius)))));
    lanes sideways = divide(sub(mul(last_sideways, step->give), step->sideways_speed),
                            add(step->sideways_compliance, step->give));

    // Both share one ellipse of grip.
    lanes used = divide(forward, greater(step->most, splat(1e-6f)));
    lanes used_sideways = divide(sideways, greater(step->most_sideways, splat(1e-6f)));
    lanes share = only(above(add(step->most, step->most_sideways), zero()),
                       reciprocal(root(greater(
                           add_product(mul(used, used), used_sideways, used_sideways), splat(1)))));
    forward = limit(mul(forward, share), splat(MAX_TYRE_FORCE));
    lanes spin =
        choose(held, zero(), sub_product(free_spin, scale(forward, step->radius), per_inertia));
    return (tyre_outcome){forward, limit(mul(sideways, share), splat(MAX_TYRE_FORCE)),
                          limit(spin, splat(MAX_WHEEL_SPIN))};
}

#endif
