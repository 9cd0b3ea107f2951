// Moving the bodies of a world through a tick.
#ifndef TR_DYNAMICS_H
#define TR_DYNAMICS_H

#include "dynamics/plan.h"

tick tr_tick(tread_world *world, bool alone);

uint64_t tr_scratch_size(const tread_world *world, const census *room);

// Runs every group, on as many workers as the world has, and stores the outcome.
void tr_move_bodies(const tick *now, tick_plan *plan);

// These run each kind that moves its own bodies: for all of them with NONE, or for one.
void tr_settle_the_rest(const tick *now, uint32_t only_slot);
void tr_move_the_rest(const tick *now, const tick_plan *plan, uint32_t only_slot);

// For those kinds, on the calling thread. The lever is from the centre of mass.
void tr_push_body(tread_world *world, const body_ref *ref, tread_id by, vec3 lever, vec3 impulse);
// Wakes the bodies that one of them may be holding up.
void tr_wake_leaning(tread_world *world, const body_ref *ref);

// Lets each kind act on what its controller found: raise events, and right what has flipped.
void tr_report_news(const tick *now, const tick_plan *plan);

// Cooks the parts of a tuning. With NULL `center`, the centre of mass is their centroid. Fills in
// all but the friction, the bounce and the damping.
tread_status tr_cook_body(const tread_shape *parts, uint32_t count, float mass, const vec3 *center,
                          body_model *model, tread_error *error);

// Lets all parts but the first so many pass through the level, and through heavier bodies.
void tr_set_firm_parts(body_model *model, uint32_t count);

// Widens what a body can reach, for probes.
void tr_extend_reach(body_model *model, box3 bounds);

#endif
