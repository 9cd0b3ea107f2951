// The motion of eight bodies during a tick, and the kernels that integrate it.
#ifndef TR_MOTION_H
#define TR_MOTION_H

#include "base/dispatch.h"

// A symmetric matrix.
typedef struct tensor_block {
    vec3_block diagonal;
    vec3_block across; // yz, zx, xy
} tensor_block;

ALWAYS_INLINE void tensor_set(tensor_block *block, uint32_t lane, const mat3 *tensor)
{
    block_set(&block->diagonal, lane, (vec3){tensor->x.x, tensor->y.y, tensor->z.z});
    block_set(&block->across, lane, (vec3){tensor->y.z, tensor->z.x, tensor->x.y});
}

// Vectors are in the world's axes, and tensors in each body's own.
typedef struct motion_block {
    vec3_block velocity, spin;
    // As the last substep left them: without this one's gravity, which contacts are yet to cancel.
    vec3_block settled_velocity, settled_spin;
    vec3_block shift, turn; // since the tick began; the turn is the sum of spin times time
    vec3_block rotation;
    float rotation_w[LANE_COUNT];
    float gravity_share[LANE_COUNT];
    float linear_keep[LANE_COUNT], angular_keep[LANE_COUNT]; // what damping leaves each substep
    tensor_block inertia, inverse_inertia;
} motion_block;

// Gravity, damping and the gyroscopic torque, for one substep.
typedef void accelerate_kernel(motion_block *blocks, uint32_t count, vec3 gravity, float seconds);
DECLARE_KERNEL(accelerate_kernel, tr_accelerate);

typedef void advance_kernel(motion_block *blocks, uint32_t count, float seconds);
DECLARE_KERNEL(advance_kernel, tr_advance);

#endif
