// Vectors and rotations in lanes.
#ifndef TR_LANES3_H
#define TR_LANES3_H

#include "base/lanes.h"

typedef struct lanes3 {
    lanes x, y, z;
} lanes3;

ALWAYS_INLINE lanes3 splat3(vec3 value)
{
    return (lanes3){splat(value.x), splat(value.y), splat(value.z)};
}

ALWAYS_INLINE lanes3 load3(const vec3_block *from)
{
    return (lanes3){load(from->x), load(from->y), load(from->z)};
}

ALWAYS_INLINE void store3(vec3_block *to, lanes3 a)
{
    store(to->x, a.x);
    store(to->y, a.y);
    store(to->z, a.z);
}

ALWAYS_INLINE lanes3 add3(lanes3 a, lanes3 b)
{
    return (lanes3){add(a.x, b.x), add(a.y, b.y), add(a.z, b.z)};
}

ALWAYS_INLINE lanes3 sub3(lanes3 a, lanes3 b)
{
    return (lanes3){sub(a.x, b.x), sub(a.y, b.y), sub(a.z, b.z)};
}

// Component by component.
ALWAYS_INLINE lanes3 mul3(lanes3 a, lanes3 b)
{
    return (lanes3){mul(a.x, b.x), mul(a.y, b.y), mul(a.z, b.z)};
}

ALWAYS_INLINE lanes3 scale3(lanes3 a, lanes factor)
{
    return (lanes3){mul(a.x, factor), mul(a.y, factor), mul(a.z, factor)};
}

// a + b * factor
ALWAYS_INLINE lanes3 step3(lanes3 a, lanes3 b, lanes factor)
{
    return add3(a, scale3(b, factor));
}

ALWAYS_INLINE lanes dot3(lanes3 a, lanes3 b)
{
    return add_product(add_product(mul(a.x, b.x), a.y, b.y), a.z, b.z);
}

ALWAYS_INLINE lanes3 cross3(lanes3 a, lanes3 b)
{
    return (lanes3){sub_product(mul(a.y, b.z), a.z, b.y), sub_product(mul(a.z, b.x), a.x, b.z),
                    sub_product(mul(a.x, b.y), a.y, b.x)};
}

ALWAYS_INLINE lanes3 choose3(mask m, lanes3 a, lanes3 b)
{
    return (lanes3){choose(m, a.x, b.x), choose(m, a.y, b.y), choose(m, a.z, b.z)};
}

ALWAYS_INLINE lanes3 limit3(lanes3 a, lanes bound)
{
    return (lanes3){limit(a.x, bound), limit(a.y, bound), limit(a.z, bound)};
}

// Columns.
typedef struct lanes_matrix {
    lanes3 x, y, z;
} lanes_matrix;

// The rotation of the unit quaternion whose vector part is `q`.
ALWAYS_INLINE lanes_matrix rotation_matrix(lanes3 q, lanes w)
{
    lanes3 twice = add3(q, q);
    lanes xx = mul(q.x, twice.x), yy = mul(q.y, twice.y), zz = mul(q.z, twice.z);
    lanes xy = mul(q.x, twice.y), xz = mul(q.x, twice.z), yz = mul(q.y, twice.z);
    lanes wx = mul(w, twice.x), wy = mul(w, twice.y), wz = mul(w, twice.z);
    lanes one = splat(1);
    return (lanes_matrix){{sub(one, add(yy, zz)), add(xy, wz), sub(xz, wy)},
                          {sub(xy, wz), sub(one, add(xx, zz)), add(yz, wx)},
                          {add(xz, wy), sub(yz, wx), sub(one, add(xx, yy))}};
}

ALWAYS_INLINE lanes3 apply3(const lanes_matrix *m, lanes3 v)
{
    return step3(step3(scale3(m->x, v.x), m->y, v.y), m->z, v.z);
}

// By the transpose, which undoes a rotation.
ALWAYS_INLINE lanes3 unapply3(const lanes_matrix *m, lanes3 v)
{
    return (lanes3){dot3(m->x, v), dot3(m->y, v), dot3(m->z, v)};
}

#endif
