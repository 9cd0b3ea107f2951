// A walker's events.
#include "dynamics/plan.h"
#include "walker/block.h"
#include "walker/foothold.h"

static tread_event event_at(const body_ref *ref, tread_event_type type, const tread_hit *hit)
{
    return (tread_event){.type = type,
                         .entity = ref->body->id,
                         .other = hit->entity,
                         .point = hit->point,
                         .normal = hit->normal,
                         .material = hit->material};
}

// It may have come down on an edge, with nothing under its middle.
static tread_event landing(const treading *self, float speed)
{
    tread_hit hit = tr_walker_ground_at(self, self->pose.position);
    if (hit.entity == 0) {
        hit = (tread_hit){.entity = ((const walker *)self->ref.state)->ground,
                          .point = self->pose.position,
                          .normal = VEC3_UP};
    }
    tread_event event = event_at(&self->ref, TREAD_EVENT_LANDED, &hit);
    event.speed = speed;
    return event;
}

static void report_footfalls(tread_world *world, const treading *self)
{
    const walker *state = self->ref.state;
    for (uint32_t leg = 0; leg < state->leg_count; leg++) {
        if (set_of_leg(leg) == state->gait.set || is_carried(state, leg)) {
            continue;
        }
        tread_hit hit = tr_foot_goal(self, leg, -state->gait.progress / self->going.cadence).hit;
        if (hit.entity != 0) {
            tread_event event = event_at(&self->ref, TREAD_EVENT_FOOTFALL, &hit);
            event.speed = self->going.pace;
            event.leg = leg;
            tr_raise(world, event);
        }
    }
}

void tr_walker_report(const tick *now, const member *self)
{
    const collider *entity = collider_at(now->world, self->slot);
    treading feet =
        tr_treading(now->world, self->slot, (tread_pose){entity->position, entity->rotation});
    const walker *state = feet.ref.state;
    if ((self->news & WALKER_LANDED) != 0) {
        tr_raise(now->world, landing(&feet, self->landing_speed));
    }
    if ((self->news & WALKER_STEPPED) != 0) {
        report_footfalls(now->world, &feet);
    }
    if ((self->news & WALKER_ON_BODY) != 0) {
        tr_report_push(now->world, state->ground, state->id, entity->position,
                       (vec3){0, -state->load * now->seconds, 0}, VEC3_ZERO);
    }
}
