// One substep of eight walkers: the struts, the leg drive, and the gyro.
#include "dynamics/tensor.h"
#include "walker/block.h"

// A harder drive (m/s²) than this is a jolt of the ground, and tips it no more than this does.
static const float HARDEST_TIPPING = 15;

// The assist rights it no faster than this (rad/s).
static const float FASTEST_RIGHTING = 1.5f;

// What the stages of a substep share.
typedef struct hull {
    walker_block *block;
    const walker_model *model;
    float seconds;
    lanes_matrix axes;
    lanes3 velocity; // in the world's axes
    lanes3 spin;     // in its own
    lanes3 lifted;   // the change of velocity that the struts give, in the world's axes
    lanes3 twist;    // the angular impulse of the legs for each kilogram, in its own
} hull;

// Forces are explicit, so rates are capped at what the substep can integrate.
ALWAYS_INLINE lanes strut_force(const hull *self, lanes compression, lanes closing)
{
    float most_damping = 1 / (4 * (float)STRUT_COUNT * self->seconds);
    lanes force = add(scale(compression, minf(self->model->spring, most_damping / self->seconds)),
                      scale(closing, minf(self->model->damping, most_damping)));
    return only(
        above(compression, zero()),
        clamp(force, zero(), splat(self->block->tuning->leg_strength / (float)STRUT_COUNT)));
}

ALWAYS_INLINE void stand_on_strut(hull *self, const motion_block *motion, uint32_t index)
{
    strut_block *strut = &self->block->struts[index];
    lanes3 world_normal = load3(&strut->normal);
    lanes3 normal = unapply3(&self->axes, world_normal);
    lanes per_upward = reciprocal(greater(normal.y, splat(STEEPEST_FOOTING)));
    lanes rising = dot3(world_normal, load3(&strut->ground_velocity));
    lanes height = load(strut->height);
    store(strut->height, sub(height, scale(rising, self->seconds)));

    lanes3 point = splat3(self->model->struts[index]);
    lanes gap =
        mul(add(add(height, dot3(world_normal, load3(&motion->shift))), dot3(normal, point)),
            per_upward);
    point.y = sub(point.y, gap);
    lanes opening = add(dot3(world_normal, load3(&motion->settled_velocity)),
                        dot3(cross3(point, normal), self->spin));
    lanes force =
        strut_force(self, sub(load(self->block->sag), gap), mul(sub(rising, opening), per_upward));

    // The ground pushes along its normal, by as much as gives this force along the strut.
    lanes lift = mul(force, per_upward);
    store(strut->lift, lift);
    self->lifted = step3(self->lifted, world_normal, scale(lift, self->seconds));
    lanes3 arm = cross3(add3(point, load3(&self->block->balance)), normal);
    self->twist = step3(self->twist, arm, scale(lift, self->seconds));
}

// What it has beyond what it was asked is from outside: a blast, a ram, or a wall. That dies away,
// and the anchor takes up to a fixed amount from it as well, as friction would.
ALWAYS_INLINE lanes3 outside_motion(const hull *self, lanes3 real)
{
    const walker_block *block = self->block;
    lanes3 outside = scale3(sub3(real, load3(&block->asked)), splat(block->keep.shove));
    lanes held = scale(load(block->hold), self->seconds);
    lanes speed = root(add_product(mul(outside.x, outside.x), outside.z, outside.z));
    lanes share = divide(greater(sub(speed, held), zero()), greater(speed, splat(1e-12f)));
    lanes held_spin = scale(held, 2 / block->tuning->stance_width);
    return (lanes3){mul(outside.x, share), sub(outside.y, limit(outside.y, held_spin)),
                    mul(outside.z, share)};
}

// Sets the velocity seen from above, and returns the change. It acts at the feet, so it also tips
// the hull. `spin` gets what the hull is to have about its own Y.
ALWAYS_INLINE lanes3 drive_legs(hull *self, vec3 gravity, lanes *spin)
{
    walker_block *block = self->block;
    lanes3 before = {offset(self->velocity.x, -gravity.x * self->seconds), self->spin.y,
                     offset(self->velocity.z, -gravity.z * self->seconds)};
    lanes3 asked = add3(load3(&block->next), load3(&block->change));
    lanes3 wanted = add3(asked, outside_motion(self, before));
    store3(&block->asked, asked);
    store3(&block->next, asked);

    mask grips = above(load(block->grips), zero());
    self->velocity = add3(self->velocity, self->lifted);
    lanes3 driven = {only(grips, sub(wanted.x, self->velocity.x)), zero(),
                     only(grips, sub(wanted.z, self->velocity.z))};
    self->velocity.x = choose(grips, wanted.x, self->velocity.x);
    self->velocity.z = choose(grips, wanted.z, self->velocity.z);
    *spin = choose(grips, wanted.y, self->spin.y);

    lanes3 feet = {zero(),
                   sub(splat(self->model->sag - block->tuning->center_height), load(block->sag)),
                   zero()};
    lanes3 tipping = limit3(unapply3(&self->axes, driven), splat(HARDEST_TIPPING * self->seconds));
    self->twist = add3(self->twist, cross3(feet, tipping));
    return driven;
}

// The turn that would stand the hull on a slope, given that slope's normal in the hull's axes. Its
// length is 2 tan(θ/2), which is near θ, up to a right angle, and 2 beyond. The nudge gives one
// that is exactly upside down a way to go.
ALWAYS_INLINE lanes3 turn_to_slope(lanes3 normal)
{
    mask is_over = below(normal.y, zero());
    lanes3 axis = {normal.z, zero(), sub(only(is_over, splat(1e-3f)), normal.x)};
    lanes sine = greater(root(dot3(axis, axis)), splat(1e-6f));
    return scale3(axis, divide(splat(2), choose(is_over, sine, offset(normal.y, 1))));
}

ALWAYS_INLINE lanes3 pulled_toward(lanes3 goal, lanes3 spin, float keep)
{
    return step3(goal, sub3(spin, goal), splat(keep));
}

// The spin about the hull's X and Z, once the legs have rocked it by `rocking`.
ALWAYS_INLINE lanes3 level_hull(const hull *self, lanes3 rocking)
{
    const walker_block *block = self->block;
    const tread_walker_tuning *tuning = block->tuning;
    lanes3 normal = unapply3(&self->axes, load3(&block->slope));
    lanes3 turn = turn_to_slope(normal);
    lanes3 spin = add3(self->spin, rocking);
    if (tuning->gyro) {
        lanes3 felt = step3(self->spin, rocking, splat(1 - tuning->gyro_isolation));
        lanes3 wanted =
            pulled_toward(scale3(turn, splat(tuning->gyro_gain)), felt, block->keep.gyro);
        lanes3 change = sub3(wanted, spin);
        lanes size = root(add_product(mul(change.x, change.x), change.z, change.z));
        lanes most = splat(tuning->gyro_strength * self->seconds);
        spin = step3(spin, change, divide(most, greater(size, offset(most, 1e-20f))));
    }
    if (tuning->upright_assist) {
        const walker_model *model = self->model;
        lanes3 goal = limit3(scale3(turn, splat(tuning->upright_gain)), splat(FASTEST_RIGHTING));
        lanes share = scale(offset(normal.y, -model->upright_cosine),
                            1 / (model->assisted_cosine - model->upright_cosine));
        spin = step3(spin, sub3(pulled_toward(goal, self->spin, block->keep.assist), spin),
                     clamp(share, zero(), splat(1)));
    }
    return spin;
}

// All is done after every other push, so that the legs and the anchor have felt them.
void KERNEL(tr_walker_solve)(const batch *walkers)
{
    motion_block *motion = walkers->motion;
    const tick *now = walkers->group->tick;
    hull self = {.block = walkers->memory,
                 .model = walker_model_of(&walkers->movers->ref),
                 .seconds = now->substep_seconds,
                 .axes = motion_axes(motion),
                 .velocity = load3(&motion->velocity),
                 .lifted = splat3(VEC3_ZERO),
                 .twist = splat3(VEC3_ZERO)};
    self.spin = unapply3(&self.axes, load3(&motion->spin));

    for (uint32_t i = 0; i < STRUT_COUNT; i++) {
        stand_on_strut(&self, motion, i);
    }
    lanes yaw;
    vec3_block driven;
    store3(&driven, drive_legs(&self, now->gravity, &yaw));
    lanes3 spin = level_hull(&self, apply_tensor(&motion->inverse_inertia,
                                                 scale3(self.twist, splat(self.model->body.mass))));
    spin.y = yaw;

    store3(&motion->velocity, self.velocity);
    store3(&motion->spin, apply3(&self.axes, spin));
    if (self.block->on_body != 0) {
        tr_walker_push_ground(walkers, &driven);
    }
}
