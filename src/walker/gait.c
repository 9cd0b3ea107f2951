#include "walker/gait.h"

// A walker that has strayed less than this share of a step's length leaves its feet where they are.
static const float STRAY_SHARE = 0.02f;

// A slower pace (m/s) is noise.
static const float STILL_PACE = 0.01f;

// No leg takes more steps than this in a second; a walker that is thrown faster skids.
static const float FASTEST_CADENCE = 8;

// Steps grow longer and quicker alike, each with the root of the pace, until they are of full
// length at top speed.
gait tr_gait_of(const tread_walker_tuning *tuning, const walker_model *model, flat_motion motion)
{
    float pace = v_length(motion.velocity) + fabsf(motion.turn) * model->foot_radius;
    float cadence = sqrtf(pace * maxf(tuning->top_speed, pace)) / tuning->step_length;
    return (gait){motion, pace > STILL_PACE ? pace : 0,
                  minf(maxf(cadence, tuning->slowest_cadence), FASTEST_CADENCE),
                  STRAY_SHARE * tuning->step_length};
}

// The last step is one in which it has not moved, and brings its feet together.
bool tr_gait_advance(gait_clock *clock, const gait *going, float seconds)
{
    clock->strayed = minf(clock->strayed + going->pace * seconds, 2 * going->leeway);
    bool has_strayed = clock->strayed > going->leeway;
    if (!clock->stepping && !has_strayed) {
        return false;
    }
    clock->stepping = true;
    clock->progress += going->cadence * seconds;
    if (clock->progress < 1) {
        return false;
    }
    *clock = (gait_clock){.progress = has_strayed ? minf(clock->progress - 1, 1) : 0,
                          .set = 1 - clock->set,
                          .stepping = has_strayed};
    return true;
}
