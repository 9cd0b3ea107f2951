// Arithmetic on the public vectors and rotations.
#ifndef TR_DIS_VECTORS_H
#define TR_DIS_VECTORS_H

#include <tread/base.h>

#include <math.h>

static inline tread_vec3 scaled(tread_vec3 v, float factor)
{
    return (tread_vec3){v.x * factor, v.y * factor, v.z * factor};
}

// a + factor b
static inline tread_vec3 plus(tread_vec3 a, tread_vec3 b, float factor)
{
    return (tread_vec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline float dot(tread_vec3 a, tread_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline tread_vec3 cross(tread_vec3 a, tread_vec3 b)
{
    return (tread_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline tread_vec3 between(tread_position from, tread_position to)
{
    return (tread_vec3){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
}

static inline tread_quat inverse(tread_quat q)
{
    return (tread_quat){-q.x, -q.y, -q.z, q.w};
}

// `inner` applies first.
static inline tread_quat product(tread_quat outer, tread_quat inner)
{
    tread_vec3 a = {outer.x, outer.y, outer.z}, b = {inner.x, inner.y, inner.z};
    tread_vec3 v = plus(plus(cross(a, b), a, inner.w), b, outer.w);
    return (tread_quat){v.x, v.y, v.z, outer.w * inner.w - dot(a, b)};
}

// About an axis of unit length.
static inline tread_quat turn(tread_vec3 axis, double angle)
{
    tread_vec3 v = scaled(axis, (float)sin(angle / 2));
    return (tread_quat){v.x, v.y, v.z, (float)cos(angle / 2)};
}

// Whether two poses differ by more than a distance, or than the angle whose half has this sine.
static inline bool are_apart(const tread_pose *a, const tread_pose *b, float distance, float sine)
{
    tread_vec3 gap = between(a->position, b->position);
    tread_quat q = product(inverse(a->rotation), b->rotation);
    return dot(gap, gap) > distance * distance || q.x * q.x + q.y * q.y + q.z * q.z > sine * sine;
}

#endif
