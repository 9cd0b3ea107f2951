// How ordinary code meets kernels: the layout of their data, and the choice of instruction set.
#ifndef TR_DISPATCH_H
#define TR_DISPATCH_H

#include "base/maths.h"

#include <tread/world.h>

#define LANE_COUNT 8

typedef float lane_floats[LANE_COUNT];

// One vector for each lane.
typedef struct vec3_block {
    float x[LANE_COUNT], y[LANE_COUNT], z[LANE_COUNT];
} vec3_block;

ALWAYS_INLINE vec3 block_get(const vec3_block *block, uint32_t lane)
{
    return (vec3){block->x[lane], block->y[lane], block->z[lane]};
}

ALWAYS_INLINE void block_set(vec3_block *block, uint32_t lane, vec3 value)
{
    block->x[lane] = value.x;
    block->y[lane] = value.y;
    block->z[lane] = value.z;
}

// DECLARE_KERNEL declares every copy of a kernel, given its function type. PICK_KERNEL chooses one.
#if defined(PLATFORM_X64)
#define DECLARE_KERNEL(type, name) type name##_scalar, name##_sse2, name##_avx2
#define PICK_KERNEL(set, name)                                                                     \
    ((set) == TREAD_LANES_AVX2   ? name##_avx2                                                     \
     : (set) == TREAD_LANES_SSE2 ? name##_sse2                                                     \
                                 : name##_scalar)
#elif defined(PLATFORM_ARM64)
#define DECLARE_KERNEL(type, name) type name##_scalar, name##_neon
#define PICK_KERNEL(set, name) ((set) == TREAD_LANES_NEON ? name##_neon : name##_scalar)
#elif defined(__wasm_simd128__)
// A module with SIMD does not load at all without it, so plain C would only add to the download.
#define DECLARE_KERNEL(type, name) type name##_wasm
#define PICK_KERNEL(set, name) ((void)(set), name##_wasm)
#else
#define DECLARE_KERNEL(type, name) type name##_scalar
#define PICK_KERNEL(set, name) ((void)(set), name##_scalar)
#endif

// The widest that is available.
tread_lanes tr_best_lanes(void);

#endif
