// Games often flush denormals or change the rounding. Every entry point that computes sets the IEEE
// defaults first, and gives the caller's mode back afterwards.
#ifndef TR_FLOAT_MODE_H
#define TR_FLOAT_MODE_H

#include <stdint.h>

typedef uint64_t float_mode;

// These are calls, not inline code, so that the compiler keeps reads and writes between them.
float_mode tr_float_mode_enter(void);
void tr_float_mode_leave(float_mode callers);

#endif
