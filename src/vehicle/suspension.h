// Springs, dampers, anti-roll bars and the hard stop. For the substep kernel.
#ifndef TR_SUSPENSION_H
#define TR_SUSPENSION_H

#include "vehicle/chassis.h"

// A damper's force stops growing at this speed (m/s), as a real one's does when its valve blows
// off.
static const float BLOW_OFF_SPEED = 2.5f;

// A real tyre crushes on a kerb at speed, where a rigid one would throw the vehicle as high as a
// house. So on a bump, the hard stop yields this share of the wheel's radius, and beyond that it
// kicks the chassis up no faster than this (m/s).
static const float CRUSH_SHARE = 0.35f;
static const float HARDEST_KICK = 1;

// Finds where a wheel meets its plane, as the chassis lies now.
ALWAYS_INLINE void meet_ground(chassis *car, uint32_t index)
{
    const axle_model *axle = &car->model->axles[index / 2];
    wheel_block *wheels = &car->block->wheels[index];
    corner *at = &car->corners[index];
    float radius = axle->tuning.wheel_radius;
    read_ground(car, index, true);

    store3(&wheels->ground_velocity,
           step3(load3(&wheels->ground_velocity), load3(&wheels->ground_acceleration),
                 splat(car->seconds)));

    lanes3 world_normal = load3(&wheels->normal);
    lanes3 normal = unapply3(&car->axes, world_normal);
    lanes plane_height = load(wheels->height);
    store(wheels->height,
          sub(plane_height, scale(dot3(normal, at->ground_velocity), car->seconds)));
    lanes3 mount = splat3(axle->mounts[index % 2]);
    lanes height = add(add(plane_height, dot3(world_normal, load3(&car->cars->motion->shift))),
                       dot3(normal, mount));

    // The tyre rolls along the line in which the wheel's plane cuts the ground.
    lanes3 axis = {load(wheels->steer_cosine), zero(), load(wheels->steer_sine)};
    lanes3 forward = {mul(normal.y, axis.z), sub(mul(normal.z, axis.x), mul(normal.x, axis.z)),
                      negate(mul(normal.y, axis.x))};
    lanes upright = root(greater(dot3(forward, forward), splat(1e-6f)));
    at->normal = normal;
    at->forward = scale3(forward, reciprocal(upright));
    at->sideways = cross3(at->forward, normal);
    at->per_upward = reciprocal(greater(normal.y, splat(STEEPEST_FOOTING / 2)));

    // A ray touches straight below the hub; a shaped wheel where its rim is nearest the ground.
    bool shaped = car->model->shaped_wheels;
    lanes extension = mul(sub(height, scale(shaped ? upright : normal.y, radius)), at->per_upward);
    lanes3 spoke = shaped ? cross3(at->forward, axis) : splat3((vec3){0, -1, 0});
    at->compression = sub(splat(axle->tuning.travel), extension);
    at->point = step3(mount, spoke, splat(radius));
    at->point.y = sub(at->point.y, clamp(extension, splat(-radius), splat(axle->tuning.travel)));
}

ALWAYS_INLINE lanes within_travel(const corner *at, const axle_model *axle)
{
    return clamp(at->compression, zero(), splat(axle->tuning.travel));
}

ALWAYS_INLINE lanes compression_rate(const corner *at, const twist *motion)
{
    lanes3 relative = sub3(at->ground_velocity, velocity_at(motion, at->point));
    return mul(dot3(relative, at->normal), at->per_upward);
}

// Forces are explicit, which makes static loads exact. Rates are capped at what the substep can
// integrate, and no real suspension comes near that.
ALWAYS_INLINE void find_load(chassis *car, uint32_t index)
{
    const axle_model *axle = &car->model->axles[index / 2];
    const tread_axle *tuning = &axle->tuning;
    wheel_block *wheels = &car->block->wheels[index];
    corner *at = &car->corners[index];
    float most_damping = axle->heave_mass * car->rate;
    float most_spring = most_damping * car->rate / 4;

    lanes compression = within_travel(at, axle);
    lanes lean = sub(compression, within_travel(&car->corners[index ^ 1], axle));
    lanes on_stop = greater(offset(compression, tuning->bump_stop_length - tuning->travel), zero());
    lanes force = add(add(scale(compression, minf(axle->spring, 2 * most_spring)),
                          scale(lean, minf(tuning->anti_roll, most_spring / 2))),
                      scale(on_stop, minf(tuning->bump_stop, most_spring)));

    lanes closing = limit(compression_rate(at, &car->settled), splat(BLOW_OFF_SPEED));
    lanes damping = choose(above(closing, zero()), splat(minf(axle->bump_damping, most_damping)),
                           splat(minf(axle->rebound_damping, most_damping)));
    if (wheels->on_body != 0) {
        lanes yielding =
            mul(scale(damping, car->seconds * (float)car->wheel_count), load(wheels->ground_give));
        damping = divide(damping, offset(yielding, 1));
    }
    force = add_product(force, damping, closing);

    // The ground pushes along its normal, by as much as gives this force along the suspension.
    at->load = only(above(compression, zero()),
                    clamp(mul(force, at->per_upward), zero(), splat(MAX_TYRE_FORCE)));
}

// The speed away from the ground that a wheel lacks, if it is not to pass its hard stop.
ALWAYS_INLINE lanes stop_shortfall(const chassis *car, uint32_t index, const twist *motion)
{
    // Past the stop, this share is undone in each substep, up to this speed (m/s).
    const float recovery_share = 0.2f;
    const float recovery_speed = 1;
    const corner *at = &car->corners[index];
    const tread_axle *tuning = &car->model->axles[index / 2].tuning;
    lanes bump = load(car->block->wheels[index].bump);
    lanes excess = sub(offset(at->compression, -tuning->travel),
                       scale(bump, CRUSH_SHARE * tuning->wheel_radius));
    lanes needed =
        scale(mul(excess, greater(at->normal.y, splat(STEEPEST_FOOTING / 2))), car->rate);
    needed = lesser(needed, clamp(scale(needed, recovery_share), zero(), splat(recovery_speed)));
    lanes3 relative = sub3(velocity_at(motion, at->point), at->ground_velocity);
    lanes shortfall = sub(needed, dot3(relative, at->normal));
    lanes kick_left = sub(splat(HARDEST_KICK), sub(motion->linear.y, at->ground_velocity.y));
    return choose(above(bump, zero()), lesser(shortfall, mul(kick_left, at->per_upward)),
                  shortfall);
}

// A rigid limit, solved wheel after wheel, to and fro. It is seldom reached.
static void hold_hard_stops(chassis *car, mask bottoming)
{
    enum {
        PASSES = 8
    };
    lanes3 inverse_inertia = splat3(car->model->inverse_inertia);
    lanes inverse_mass = splat(1 / car->model->body.mass);
    twist motion = car->motion;
    lanes impulses[TREAD_MAX_WHEELS];
    for (uint32_t turn = 0; turn < PASSES * car->wheel_count; turn++) {
        uint32_t pass = turn / car->wheel_count;
        uint32_t index = turn % car->wheel_count;
        index = pass % 2 == 0 ? index : car->wheel_count - 1 - index;
        const corner *at = &car->corners[index];
        lanes3 arm = cross3(at->point, at->normal);
        lanes3 turning = mul3(arm, inverse_inertia);
        lanes before = pass == 0 ? zero() : impulses[index];
        lanes wanted =
            divide(stop_shortfall(car, index, &motion), add(inverse_mass, dot3(arm, turning)));
        impulses[index] = greater(add(before, wanted), zero());
        lanes change = sub(impulses[index], before);
        motion.linear = step3(motion.linear, at->normal, mul(change, inverse_mass));
        motion.angular = step3(motion.angular, turning, change);
    }
    car->motion.linear = choose3(bottoming, motion.linear, car->motion.linear);
    car->motion.angular = choose3(bottoming, motion.angular, car->motion.angular);
    for (uint32_t index = 0; index < car->wheel_count; index++) {
        corner *at = &car->corners[index];
        at->load = lesser(add(at->load, scale(impulses[index], car->rate)), splat(MAX_TYRE_FORCE));
        push_ground(car, index, scale3(at->normal, impulses[index]));
    }
}

#endif
