// The average slope of the surface that a walker stands on, which its gyro follows.
#include "walker/control.h"
#include "world/query.h"

// A sample that lies within this gradient of the slope so far is taken to be on the same surface.
static const float TRUSTED_GRADIENT = 0.06f;

// Any other is reached in this many strides, to see that no edge lies between.
enum {
    STRIDES = 8
};

// It keeps its slope through a hop of this long (s), and then levels out.
static const float HOP_TIME = 0.3f;

// A point of the surface, from the one under the walker.
typedef struct sample {
    float distance, rise;
} sample;

// Moves a sample to the level, if that is within `window` (m) above or below it.
static bool settle(const control *self, vec3 direction, float window, sample *at)
{
    vec3 from = v_step(self->under.point, direction, at->distance);
    from.y += at->rise + window;
    tread_ray down = {d_offset(self->moving->center, from), {0, -1, 0}, 2 * window};
    tread_hit hit = tr_ray_level(self->bodies->tick->world, self->moving->ref.collider, &down);
    if (hit.entity == 0 || hit.distance == 0) {
        return false;
    }
    at->rise += window - hit.distance;
    return true;
}

static float gradient_of(vec3 normal, vec3 direction)
{
    return -v_dot(normal, direction) / maxf(normal.y, STEEPEST_FOOTING);
}

// As far as the surface goes, up to the reach. So neither the ground under a bridge nor the roof
// beside a street is ever a sample.
static sample sample_toward(const control *self, vec3 direction)
{
    float reach = self->tuning->slope_reach;
    sample far = {reach, reach * gradient_of(self->state->slope, direction)};
    if (settle(self, direction, TRUSTED_GRADIENT * reach, &far)) {
        return far;
    }
    float stride = reach / (float)STRIDES;
    sample reached = {0, 0};
    for (uint32_t i = 0; i < STRIDES; i++) {
        sample next = {reached.distance + stride, reached.rise};
        if (!settle(self, direction, self->model->steepest_rise * stride, &next)) {
            break;
        }
        reached = next;
    }
    return reached;
}

// On a perch, or on a body, there is only what is underfoot to go by.
static float average_gradient(const control *self, vec3 direction)
{
    sample ahead = sample_toward(self, direction);
    sample behind = sample_toward(self, v_negate(direction));
    float span = ahead.distance + behind.distance;
    return span > self->tuning->slope_reach / 3 ? (ahead.rise - behind.rise) / span
                                                : gradient_of(self->under.normal, direction);
}

void tr_walker_find_slope(const control *self)
{
    walker *state = self->state;
    if (self->under.ground == 0) {
        state->slope = state->air_time < HOP_TIME ? state->slope : VEC3_UP;
        return;
    }
    vec3 right = to_world(self->back, (vec3){1, 0, 0});
    vec3 uphill = v_step(v_scale(right, average_gradient(self, right)), self->back,
                         average_gradient(self, self->back));
    uphill = no_longer_than(uphill, self->model->steepest_rise);
    state->slope = v_normalize(v_sub(VEC3_UP, uphill), VEC3_UP);
}
