// Lowers a wheel onto eight triangles at once.
//
// The wheel is three discs: its middle, and a slightly smaller one at each shoulder. A disc's plane
// cuts a triangle in a segment, and lowering a circle onto a segment has a closed form.
#include "base/lanes3.h"
#include "dynamics/probe.h"

// Where an edge crosses a disc's plane, and the edge's own direction.
typedef struct crossing {
    lanes y, z;
    lanes3 along;
} crossing;

ALWAYS_INLINE mask differs(mask a, mask b)
{
    return unless(either(a, b), both(a, b));
}

ALWAYS_INLINE crossing cross_plane(lanes3 from, lanes3 to, float plane_x)
{
    lanes3 along = sub3(to, from);
    lanes share = divide(sub(splat(plane_x), from.x), along.x);
    return (crossing){add_product(from.y, along.y, share), add_product(from.z, along.z, share),
                      along};
}

// How a disc meets each triangle.
typedef struct meeting {
    uint32_t lanes_met;
    float distance[LANE_COUNT];
    vec3_block normal; // not yet of unit length
} meeting;

// The tangent of the most that an edge may push a wheel sideways, where it should climb instead.
static const float MOST_EDGE_LEAN = 0.6f;

ALWAYS_INLINE void lower_onto_segment(crossing first, crossing second, float radius, mask crosses,
                                      float length, meeting *result)
{
    // On the whole line, the circle would touch where the line's normal passes through the hub.
    lanes rise = sub(second.y, first.y);
    lanes run = sub(second.z, first.z);
    run = with_sign(greater(magnitude(run), splat(1e-12f)), run);
    lanes tangent_z =
        divide(scale(with_sign(rise, run), radius), root(add_product(mul(rise, rise), run, run)));
    lanes z = clamp(tangent_z, lesser(first.z, second.z), greater(first.z, second.z));
    lanes share = clamp(divide(sub(tangent_z, first.z), run), zero(), splat(1));
    lanes over = root(greater(sub(splat(radius * radius), mul(z, z)), zero()));
    lanes distance = negate(add(add_product(first.y, rise, share), over));

    mask met = both(both(crosses, above(over, splat(STEEPEST_FOOTING * radius))),
                    both(above(distance, zero()), below(distance, splat(length))));
    result->lanes_met = mask_bits(met);
    if (result->lanes_met == 0) {
        return;
    }

    // The normal is at right angles to the edge that is touched. On the face either edge serves,
    // and the one that crosses the plane more squarely is the more exact.
    mask on_face = both(above(share, zero()), below(share, splat(1)));
    mask use_first =
        either(both(on_face, above(magnitude(first.along.x), magnitude(second.along.x))),
               at_most(share, zero()));
    lanes3 along = choose3(use_first, first.along, second.along);
    lanes lean = divide(sub(mul(along.z, z), mul(along.y, over)), along.x);
    lean = choose(on_face, lean, limit(lean, splat(MOST_EDGE_LEAN * radius)));
    store(result->distance, distance);
    store3(&result->normal, (lanes3){lean, over, negate(z)});
}

ALWAYS_INLINE void lower_disc(const lanes3 *corners, float plane_x, float radius, float length,
                              meeting *result)
{
    mask left[3];
    for (uint32_t i = 0; i < 3; i++) {
        left[i] = below(corners[i].x, splat(plane_x));
    }
    mask first_edge = differs(left[0], left[1]);
    mask last_edge = differs(left[2], left[0]);
    crossing first = cross_plane(choose3(first_edge, corners[0], corners[2]), corners[1], plane_x);
    crossing second = cross_plane(choose3(last_edge, corners[0], corners[1]), corners[2], plane_x);
    lower_onto_segment(first, second, radius, either(first_edge, last_edge), length, result);
}

void KERNEL(tr_cast_wheel)(const triangle_block *block, uint32_t count, wheel_cast *cast)
{
    static const float sides[] = {0, -1, 1};
    lanes_matrix axes = {splat3(cast->axle), splat3(cast->up), splat3(cast->back)};
    lanes3 corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = unapply3(&axes, load3(&block->corners[i]));
    }
    for (uint32_t disc = 0; disc < COUNT_OF(sides); disc++) {
        float plane_x = sides[disc] * cast->width / 2;
        meeting met;
        lower_disc(corners, plane_x, cast->radius - WHEEL_CROWN * fabsf(plane_x), cast->distance,
                   &met);
        for (uint32_t bits = met.lanes_met & ((1u << count) - 1); bits != 0; bits &= bits - 1) {
            uint32_t lane = lowest_bit(bits);
            vec3 normal = v_normalize(block_get(&met.normal, lane), VEC3_ZERO);
            if (met.distance[lane] < cast->distance && normal.y > STEEPEST_FOOTING) {
                cast->distance = met.distance[lane];
                cast->normal = normal;
                cast->triangle = block->triangles[lane];
            }
        }
    }
}
