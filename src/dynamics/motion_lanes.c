#include "dynamics/tensor.h"

#include <tread/entity.h>

// Euler's equations with no torque: I dω/dt = Iω × ω. For a real body that is at most ω², but a
// tuning may give an inertia that no body has.
ALWAYS_INLINE lanes3 tumbling(const motion_block *block, lanes3 spin, lanes3 momentum)
{
    return limit3(apply_tensor(&block->inverse_inertia, cross3(momentum, spin)),
                  splat(3 * square(TREAD_MAX_SPIN)));
}

// A midpoint step, scaled back to the energy that it began with, so that a body tumbling in free
// fall neither winds up nor runs down.
ALWAYS_INLINE lanes3 gyroscopic_change(const motion_block *block, lanes3 spin, float seconds)
{
    lanes3 momentum = apply_tensor(&block->inertia, spin);
    lanes3 middle = step3(spin, tumbling(block, spin, momentum), splat(seconds / 2));
    lanes3 next =
        step3(spin, tumbling(block, middle, apply_tensor(&block->inertia, middle)), splat(seconds));
    lanes energy = greater(dot3(spin, momentum), splat(1e-20f));
    lanes next_energy = greater(dot3(next, apply_tensor(&block->inertia, next)), splat(1e-20f));
    return sub3(scale3(next, root(divide(energy, next_energy))), spin);
}

void KERNEL(tr_accelerate)(motion_block *blocks, uint32_t count, vec3 gravity, float seconds)
{
    for (motion_block *block = blocks; block < blocks + count; block++) {
        lanes3 velocity = limit3(load3(&block->velocity), splat(TREAD_MAX_SPEED));
        lanes3 spin = limit3(load3(&block->spin), splat(TREAD_MAX_SPIN));
        store3(&block->settled_velocity, velocity);
        store3(&block->settled_spin, spin);

        velocity = scale3(velocity, load(block->linear_keep));
        store3(&block->velocity,
               step3(velocity, splat3(v_scale(gravity, seconds)), load(block->gravity_share)));

        lanes_matrix axes = motion_axes(block);
        spin = add3(spin, apply3(&axes, gyroscopic_change(block, unapply3(&axes, spin), seconds)));
        store3(&block->spin, scale3(spin, load(block->angular_keep)));
    }
}

void KERNEL(tr_advance)(motion_block *blocks, uint32_t count, float seconds)
{
    for (motion_block *block = blocks; block < blocks + count; block++) {
        lanes3 velocity = limit3(load3(&block->velocity), splat(TREAD_MAX_SPEED));
        lanes3 spin = limit3(load3(&block->spin), splat(TREAD_MAX_SPIN));
        store3(&block->velocity, velocity);
        store3(&block->spin, spin);
        store3(&block->shift, step3(load3(&block->shift), velocity, splat(seconds)));
        store3(&block->turn, step3(load3(&block->turn), spin, splat(seconds)));

        // The turn is (1, axis tan(θ/2)), normalised, and tan x is close to x + x³/3.
        lanes3 half_turn = scale3(spin, splat(seconds / 2));
        half_turn = scale3(half_turn, offset(scale(dot3(half_turn, half_turn), 1.0f / 3), 1));
        lanes3 vector = load3(&block->rotation);
        lanes w = load(block->rotation_w);
        lanes3 next = add3(step3(vector, half_turn, w), cross3(half_turn, vector));
        lanes next_w = sub(w, dot3(half_turn, vector));
        lanes inverse_length = reciprocal(root(add_product(dot3(next, next), next_w, next_w)));
        store3(&block->rotation, scale3(next, inverse_length));
        store(block->rotation_w, mul(next_w, inverse_length));
    }
}
