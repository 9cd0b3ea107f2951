// Inertia tensors in lanes, for kernels.
#ifndef TR_TENSOR_H
#define TR_TENSOR_H

#include "base/lanes3.h"
#include "dynamics/motion.h"

ALWAYS_INLINE lanes3 apply_tensor(const tensor_block *tensor, lanes3 v)
{
    lanes3 across = load3(&tensor->across);
    lanes3 result = mul3(load3(&tensor->diagonal), v);
    result = add3(result, mul3((lanes3){across.z, across.x, across.y}, (lanes3){v.y, v.z, v.x}));
    return add3(result, mul3((lanes3){across.y, across.z, across.x}, (lanes3){v.z, v.x, v.y}));
}

ALWAYS_INLINE lanes_matrix motion_axes(const motion_block *block)
{
    return rotation_matrix(load3(&block->rotation), load(block->rotation_w));
}

#endif
