#include "base/dispatch.h"

#if defined(PLATFORM_X64)
#if !defined(_MSC_VER) || defined(__clang__)
#include <cpuid.h>
#endif

// The processor must have AVX2, and the system must save its registers.
static bool has_avx2(void)
{
    const uint32_t avx_and_xsave = 3u << 27;
    const uint32_t wide_registers = 6;
    const uint32_t avx2 = 1u << 5;
    uint32_t features[4] = {0};
    uint32_t extended[4] = {0};
    uint32_t saved = 0;
#if defined(_MSC_VER) && !defined(__clang__)
    __cpuid((int *)features, 1);
    __cpuidex((int *)extended, 7, 0);
    if ((features[2] & avx_and_xsave) == avx_and_xsave) {
        saved = (uint32_t)_xgetbv(0);
    }
#else
    __get_cpuid(1, &features[0], &features[1], &features[2], &features[3]);
    __get_cpuid_count(7, 0, &extended[0], &extended[1], &extended[2], &extended[3]);
    if ((features[2] & avx_and_xsave) == avx_and_xsave) {
        __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
    }
#endif
    return (saved & wide_registers) == wide_registers && (extended[1] & avx2) != 0;
}
#endif

tread_lanes tr_best_lanes(void)
{
#if defined(PLATFORM_X64)
    return has_avx2() ? TREAD_LANES_AVX2 : TREAD_LANES_SSE2;
#elif defined(PLATFORM_ARM64)
    return TREAD_LANES_NEON;
#elif defined(__wasm_simd128__)
    return TREAD_LANES_WASM;
#else
    return TREAD_LANES_SCALAR;
#endif
}

bool tread_lanes_available(tread_lanes lanes)
{
    tread_lanes best = tr_best_lanes();
    return lanes == TREAD_LANES_BEST || lanes == best ||
           (lanes == TREAD_LANES_SCALAR && best != TREAD_LANES_WASM) ||
           (lanes == TREAD_LANES_SSE2 && best == TREAD_LANES_AVX2);
}

const char *tread_lanes_name(tread_lanes lanes)
{
    static const char *const names[] = {"best", "scalar", "sse2", "avx2", "neon", "wasm"};
    return (uint32_t)lanes < COUNT_OF(names) ? names[lanes] : NULL;
}
