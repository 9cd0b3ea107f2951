// The little maths that the rules need. Only + - * /, square roots, rounding and Tread's own
// functions give the same bits everywhere, so nothing else is used.
#ifndef ARENA_MATHS_H
#define ARENA_MATHS_H

#include <tread/base.h>

#include <math.h>

#define PI 3.14159265f
#define DEGREES (PI / 180)

static inline float clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static inline double least(double a, double b)
{
    return a < b ? a : b;
}

static inline double most(double a, double b)
{
    return a > b ? a : b;
}

// To between -pi and pi.
static inline float wrap(float angle)
{
    return angle - 2 * PI * floorf(angle / (2 * PI) + 0.5f);
}

static inline tread_vec3 between(tread_position from, tread_position to)
{
    return (tread_vec3){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
}

static inline tread_position moved(tread_position from, tread_vec3 way, float times)
{
    return (tread_position){from.x + (double)(way.x * times), from.y + (double)(way.y * times),
                            from.z + (double)(way.z * times)};
}

static inline tread_position raised(tread_position from, float height)
{
    return (tread_position){from.x, from.y + (double)height, from.z};
}

static inline float gap(tread_position a, tread_position b)
{
    tread_vec3 way = between(a, b);
    return sqrtf(way.x * way.x + way.y * way.y + way.z * way.z);
}

static inline float heading_of(tread_vec3 way)
{
    return tread_atan2(way.x, -way.z);
}

static inline float pitch_of(tread_vec3 way)
{
    return tread_atan2(way.y, sqrtf(way.x * way.x + way.z * way.z));
}

static inline tread_vec3 along(float heading)
{
    return (tread_vec3){tread_sin(heading), 0, -tread_cos(heading)};
}

static inline tread_quat facing(float heading)
{
    return tread_quat_from_angles((tread_angles){.heading = heading});
}

#endif
