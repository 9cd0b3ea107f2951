// Seeded random numbers for tests, the same on every platform.
#ifndef CHANCE_H
#define CHANCE_H

#include <tread/base.h>

typedef struct chance {
    uint64_t state;
} chance;

uint32_t any_below(chance *dice, uint32_t limit);
float any_between(chance *dice, double low, double high);
// Each component is within ±reach.
tread_vec3 any_vector(chance *dice, double reach);
tread_vec3 any_direction(chance *dice);
tread_quat any_rotation(chance *dice);

#endif
