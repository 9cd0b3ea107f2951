#include "dis/motion.h"
#include "dis/vectors.h"

// Through a smaller angle (rad) a curve is taken as straight, as its formulas lose their digits.
static const double LEAST_CURVE = 1e-4;

static double spin_rate(const dis_motion *motion)
{
    return (double)sqrtf(dot(motion->spin, motion->spin));
}

static tread_quat turn_after(const dis_motion *motion, double seconds)
{
    double rate = spin_rate(motion);
    return rate > 1e-9 ? turn(scaled(motion->spin, (float)(1 / rate)), rate * seconds)
                       : (tread_quat){0, 0, 0, 1};
}

// Weighs the parts of a vector: along an axis, across it, and that turned by a right angle.
static tread_vec3 weigh(tread_vec3 vector, tread_vec3 axis, double along, double across,
                        double turned)
{
    tread_vec3 sum = plus(scaled(vector, (float)across), cross(axis, vector), (float)turned);
    return plus(sum, axis, dot(axis, vector) * (float)(along - across));
}

// The integral of v + a t, which on a curve is first turned through w t by Rodrigues' formula.
static tread_vec3 travel_after(const dis_motion *motion, double t)
{
    double w = motion->curves ? spin_rate(motion) : 0;
    if (fabs(w * t) < LEAST_CURVE) {
        return plus(scaled(motion->velocity, (float)t), motion->acceleration, (float)(t * t / 2));
    }
    tread_vec3 axis = scaled(motion->spin, (float)(1 / w));
    double sine = sin(w * t), cosine = cos(w * t);
    return plus(weigh(motion->velocity, axis, t, sine / w, (1 - cosine) / w),
                weigh(motion->acceleration, axis, t * t / 2, (cosine + w * t * sine - 1) / (w * w),
                      (sine - w * t * cosine) / (w * w)),
                1);
}

tread_pose tr_motion_pose(const dis_motion *motion, double time)
{
    double seconds = time - motion->time;
    tread_pose pose = {place_after(motion, travel_after(motion, seconds)), motion->pose.rotation};
    if (motion->rotates) {
        pose.rotation = product(turn_after(motion, seconds), pose.rotation);
    }
    return pose;
}

tread_vec3 tr_motion_velocity(const dis_motion *motion, double time)
{
    double seconds = time - motion->time;
    tread_vec3 velocity = plus(motion->velocity, motion->acceleration, (float)seconds);
    if (motion->curves) {
        velocity = tread_rotate(turn_after(motion, seconds), velocity);
    }
    return (tread_vec3){velocity.x * motion->scale, velocity.y, velocity.z * motion->scale};
}
