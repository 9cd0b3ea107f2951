#include "support/chance.h"

#include "support/scene.h"

// The top half of Knuth's 64-bit linear congruential generator, from 0 up to 1.
static double next_fraction(chance *dice)
{
    dice->state = dice->state * 6364136223846793005u + 1442695040888963407u;
    return (double)(dice->state >> 32) / 0x1p32;
}

uint32_t any_below(chance *dice, uint32_t limit)
{
    return (uint32_t)(next_fraction(dice) * limit);
}

float any_between(chance *dice, double low, double high)
{
    return (float)(low + next_fraction(dice) * (high - low));
}

tread_vec3 any_vector(chance *dice, double reach)
{
    float x = any_between(dice, -reach, reach);
    float y = any_between(dice, -reach, reach);
    return (tread_vec3){x, y, any_between(dice, -reach, reach)};
}

tread_quat any_rotation(chance *dice)
{
    tread_vec3 angles = any_vector(dice, 180);
    return turned(angles.x, angles.y / 2, angles.z);
}

tread_vec3 any_direction(chance *dice)
{
    return tread_rotate(any_rotation(dice), (tread_vec3){0, 0, -1});
}
