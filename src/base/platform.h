// What differs between compilers, and the refusal of any build that could not be deterministic.
#ifndef TR_PLATFORM_H
#define TR_PLATFORM_H

#include <float.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) ||              \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) ||                                \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Tread cannot be deterministic under fast-math"
#endif
#if defined(_M_FP_CONTRACT)
#error "Tread cannot be deterministic with contracted floating-point operations"
#endif
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Tread needs floats evaluated as floats: on 32-bit x86, build with SSE2 maths"
#endif
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Tread's snapshots and files are little-endian"
#endif

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define PLATFORM_X64 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define PLATFORM_ARM64 1
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define ALWAYS_INLINE static __forceinline
#define PRINTF_LIKE(format_index, first_argument)
#else
// Forcing the plain-C kernels inline would take minutes to compile, for no gain. Code that is
// built for size is left to the compiler too.
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && !defined(LANES_SCALAR)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE static inline
#endif
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_index, first_argument)                                                  \
    __attribute__((format(gnu_printf, format_index, first_argument)))
#else
#define PRINTF_LIKE(format_index, first_argument)                                                  \
    __attribute__((format(printf, format_index, first_argument)))
#endif
#endif

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// An index that points at nothing.
#define NONE UINT32_MAX

// The index of the lowest set bit, of which there must be one.
ALWAYS_INLINE uint32_t lowest_bit(uint32_t bits)
{
#if defined(_MSC_VER) && !defined(__clang__)
    unsigned long index;
    _BitScanForward(&index, bits);
    return index;
#else
    return (uint32_t)__builtin_ctz(bits);
#endif
}

// Asks for every cache line of an object that will be read soon.
ALWAYS_INLINE void prefetch(const void *object, uint32_t size)
{
#if defined(__GNUC__)
    for (uint32_t i = 0; i < size; i += 64) {
        __builtin_prefetch((const char *)object + i);
    }
#else
    (void)object;
    (void)size;
#endif
}

// A number that several threads change.
typedef struct atomic_counter {
    volatile int32_t value;
} atomic_counter;

// Returns the value before the addition.
ALWAYS_INLINE int32_t counter_add(atomic_counter *counter, int32_t amount)
{
#if defined(_MSC_VER) && !defined(__clang__)
    return _InterlockedExchangeAdd((volatile long *)&counter->value, amount);
#else
    return __atomic_fetch_add(&counter->value, amount, __ATOMIC_ACQ_REL);
#endif
}

ALWAYS_INLINE int32_t counter_read(const atomic_counter *counter)
{
#if defined(_MSC_VER) && !defined(__clang__)
    return _InterlockedOr((volatile long *)&counter->value, 0);
#else
    return __atomic_load_n(&counter->value, __ATOMIC_ACQUIRE);
#endif
}

#endif
