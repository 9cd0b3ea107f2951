#include "base/float_mode.h"

#include "base/platform.h"

#if defined(PLATFORM_X64)
#include <xmmintrin.h>

// Every exception masked, round to nearest, denormals kept. The low six bits only record
// exceptions.
static const float_mode DEFAULT_MODE = 0x1f80;
static const float_mode CONTROL_BITS = 0xffc0;

static float_mode read_mode(void)
{
    return _mm_getcsr();
}

static void write_mode(float_mode mode)
{
    _mm_setcsr((unsigned)mode);
}

#elif defined(PLATFORM_ARM64)

static const float_mode DEFAULT_MODE = 0;
static const float_mode CONTROL_BITS = UINT64_MAX;

static float_mode read_mode(void)
{
#if defined(_MSC_VER) && !defined(__clang__)
    return (float_mode)_ReadStatusReg(ARM64_FPCR);
#else
    float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
#endif
}

static void write_mode(float_mode mode)
{
#if defined(_MSC_VER) && !defined(__clang__)
    _WriteStatusReg(ARM64_FPCR, (int64_t)mode);
#else
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
#endif
}

#else

// WebAssembly has only the default mode. Elsewhere the host must leave it alone.
static const float_mode DEFAULT_MODE = 0;
static const float_mode CONTROL_BITS = 0;

static float_mode read_mode(void)
{
    return 0;
}

static void write_mode(float_mode mode)
{
    (void)mode;
}

#endif

float_mode tr_float_mode_enter(void)
{
    float_mode callers = read_mode();
    if ((callers & CONTROL_BITS) != DEFAULT_MODE) {
        write_mode(DEFAULT_MODE);
    }
    return callers;
}

void tr_float_mode_leave(float_mode callers)
{
    if ((callers & CONTROL_BITS) != DEFAULT_MODE) {
        write_mode(callers);
    }
}
