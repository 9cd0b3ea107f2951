// From the driver's input to one angle for each wheel:
//
//   input -> curve -> x lock -> rate limit -> each axle's factor -> Ackermann geometry
#include "base/series.h"
#include "vehicle/block.h"

// The share of the way from `lock_at_speed` back to `lock` that is left. Tyres can use an angle
// that falls with the square of speed, so most of the narrowing comes early.
ALWAYS_INLINE lanes assist_opening(const vehicle_model *model, lanes speed)
{
    if (!model->steering.drive_assist) {
        return splat(1);
    }
    lanes left =
        greater(offset(scale(magnitude(speed), -1 / model->steering.assist_speed), 1), zero());
    return mul(left, left);
}

ALWAYS_INLINE lanes signed_lock(const tread_axle *axle, lanes opening)
{
    float narrowing = maxf(axle->lock - axle->lock_at_speed, 0);
    return scale(offset(scale(offset(opening, -1), narrowing), axle->lock), axle->steer_factor);
}

// Returns the steering's position, from -1 to 1.
ALWAYS_INLINE lanes turn_steering(vehicle_block *block, const vehicle_model *model, lanes opening,
                                  float seconds)
{
    lanes input = load(block->steer_input);
    lanes curved = with_sign(unit_power(magnitude(input), model->steering.curve), input);
    lanes lock = magnitude(signed_lock(&model->axles[model->geometry.lead].tuning, opening));
    lanes wanted = mul(curved, lock);
    lanes angle = load(block->steer_angle);
    lanes most = splat(model->steering.rate * seconds);
    angle = limit(clamp(wanted, sub(angle, most), add(angle, most)), lock);
    store(block->steer_angle, angle);
    return divide(angle, greater(lock, splat(1e-9f)));
}

ALWAYS_INLINE lanes tangent(lanes angle)
{
    sine_cosine both_ways = sine_and_cosine(angle);
    return divide(both_ways.sine, both_ways.cosine);
}

// Along the line of the leading axle's inner wheel, the tangent of the angle to one centre changes
// at a steady rate, which is that line's curvature: positive to the right.
typedef struct turning_line {
    lanes lead_tangent, curvature;
} turning_line;

ALWAYS_INLINE turning_line find_line(const vehicle_model *model, lanes steering, lanes opening)
{
    const steering_model *geometry = &model->geometry;
    const tread_axle *lead = &model->axles[geometry->lead].tuning;
    lanes lead_tangent = tangent(mul(steering, signed_lock(lead, opening)));
    lanes second_tangent = zero();
    if (geometry->second != NONE) {
        second_tangent =
            tangent(mul(steering, signed_lock(&model->axles[geometry->second].tuning, opening)));
    }
    return (turning_line){lead_tangent, scale(sub(lead_tangent, second_tangent),
                                              1 / (lead->offset - geometry->second_offset))};
}

// `across` is the wheel's distance to the right of the centre line.
ALWAYS_INLINE lanes ackermann_angle(const tread_axle *lead, const tread_axle *axle,
                                    turning_line line, float across)
{
    lanes ahead = add(line.lead_tangent, scale(line.curvature, axle->offset - lead->offset));
    lanes outward =
        sub(scale(magnitude(line.curvature), lead->track / 2), scale(line.curvature, across));
    return arctangent(ahead, greater(offset(outward, 1), splat(0.01f)));
}

void KERNEL(tr_steer)(vehicle_block *block, const vehicle_model *model, float seconds)
{
    for (uint32_t i = 0; i < 2 * model->axle_count; i++) {
        store(block->wheels[i].steer_cosine, splat(1));
    }
    if (model->geometry.lead == NONE) {
        store(block->steer_angle, zero());
        return;
    }
    lanes opening = assist_opening(model, load(block->speed));
    lanes steering = turn_steering(block, model, opening, seconds);
    store(block->steering, steering);
    turning_line line = find_line(model, steering, opening);

    for (uint32_t i = 0; i < 2 * model->axle_count; i++) {
        const tread_axle *axle = &model->axles[i / 2].tuning;
        if (axle->steer_factor * axle->lock == 0) {
            continue;
        }
        lanes parallel = mul(steering, signed_lock(axle, opening));
        lanes about_centre = ackermann_angle(&model->axles[model->geometry.lead].tuning, axle, line,
                                             (i % 2 == 0 ? -0.5f : 0.5f) * axle->track);
        lanes angle = limit(blend(parallel, about_centre, splat(model->steering.ackermann)),
                            splat(axle->lock));
        sine_cosine direction = sine_and_cosine(angle);
        store(block->wheels[i].steer_angle, angle);
        store(block->wheels[i].steer_sine, direction.sine);
        store(block->wheels[i].steer_cosine, direction.cosine);
    }
}
