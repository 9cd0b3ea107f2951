// A walker's events.
#include "dynamics/plan.h"
#include "walker/block.h"
#include "walker/gait.h"
#include "world/query.h"

// The ground at a point near its feet, which is given from its origin in the world's axes.
static tread_hit ground_at(const tread_world *world, const body_ref *ref, vec3 point)
{
    const tread_walker_tuning *tuning = tuning_of(world, ref->body);
    float reach = tuning->step_height + STRUT_HEADROOM;
    tread_filter filter = {
        .size = sizeof filter, .mask = ref->collider->mask, .ignore = ref->body->id};
    tread_ray down = {
        d_offset(ref->collider->position, v_step(point, VEC3_UP, reach)), {0, -1, 0}, 2 * reach};
    tread_hit hit = {0};
    tread_cast_ray(world, &down, &filter, &hit, NULL);
    return hit;
}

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
static void report_landing(tread_world *world, const body_ref *ref, float speed)
{
    tread_hit hit = ground_at(world, ref, VEC3_ZERO);
    if (hit.entity == 0) {
        hit = (tread_hit){.entity = ((const walker *)ref->state)->ground,
                          .point = ref->collider->position,
                          .normal = VEC3_UP};
    }
    tread_event event = event_at(ref, TREAD_EVENT_LANDED, &hit);
    event.speed = speed;
    tr_raise(world, event);
}

static void report_footfalls(tread_world *world, const body_ref *ref)
{
    const tread_walker_tuning *tuning = tuning_of(world, ref->body);
    const walker *state = ref->state;
    const collider *entity = ref->collider;
    mat3 axes = m_from_quat(entity->rotation);
    gait going = gait_on_ground(ref, tuning, entity->velocity, v_dot(entity->spin, axes.y));
    for (uint32_t leg = 0; leg < state->leg_count; leg++) {
        if (set_of_leg(leg) == state->gait.set || is_carried(state, leg)) {
            continue;
        }
        vec3 home = m_apply(&axes, foot_home(tuning, leg));
        float overdue = state->gait.progress / going.cadence;
        tread_hit hit = ground_at(world, ref, tr_gait_landing(&going, home, axes.y, -overdue));
        if (hit.entity != 0) {
            tread_event event = event_at(ref, TREAD_EVENT_FOOTFALL, &hit);
            event.speed = going.pace;
            event.leg = leg;
            tr_raise(world, event);
        }
    }
}

void tr_walker_report(const tick *now, const member *self)
{
    body_ref ref = body_at(now->world, self->slot);
    const walker *state = ref.state;
    if ((self->news & WALKER_LANDED) != 0) {
        report_landing(now->world, &ref, self->landing_speed);
    }
    if ((self->news & WALKER_STEPPED) != 0) {
        report_footfalls(now->world, &ref);
    }
    if ((self->news & WALKER_ON_BODY) != 0) {
        tr_report_push(now->world, state->ground, state->id, ref.collider->position,
                       (vec3){0, -state->load * now->seconds, 0}, VEC3_ZERO);
    }
}
