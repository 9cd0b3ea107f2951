// Inverse kinematics for a limb of two bones.
#include "base/maths.h"

#include <tread/figure.h>

tread_limb tread_limb_reach(float upper, float lower, tread_vec3 target, tread_vec3 bend)
{
    vec3 along = v_normalize(target, v_negate(VEC3_UP));
    float span = clampf(v_length(target), fabsf(upper - lower), upper + lower);
    // The law of cosines gives how far along the span the joint lies.
    float ahead = span > 0 ? (span + (upper - lower) * (upper + lower) / span) / 2 : 0;
    float aside = sqrtf(maxf((upper - ahead) * (upper + ahead), 0));
    // Crossing twice keeps this square to the limb, even when `bend` lies nearly along it.
    vec3 hinge = v_normalize(v_cross(along, bend), v_perpendicular(along));
    vec3 outward = v_normalize(v_cross(hinge, along), v_perpendicular(along));
    return (tread_limb){v_step(v_scale(along, ahead), outward, aside), v_scale(along, span)};
}
