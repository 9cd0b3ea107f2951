// What a character does to bodies.
#include "character/actor.h"

// A body that a character acts on at a point.
typedef struct target {
    body_ref ref;
    vec3 lever;
    float mass; // that an impulse along the direction meets there; 0 if nothing moves it
} target;

static bool aim(const actor *self, const collider *entity, vec3 point, vec3 direction,
                target *found)
{
    uint32_t kind = id_kind(entity->id);
    if (!self->pushes || !self->has_company || kind == TREAD_KIND_PLACEMENT ||
        kind == TREAD_KIND_CHARACTER) {
        return false;
    }
    found->ref = body_at(self->now->world, id_slot(entity->id));
    found->lever = v_add(d_relative(self->feet, center_of_mass(&found->ref)), point);
    const body_model *model = found->ref.model;
    vec3 arm = q_unrotate(entity->rotation, v_cross(found->lever, direction));
    found->mass = felt_mass(&found->ref) /
                  (1 + model->mass * v_dot(arm, m_apply(&model->inverse_inertia, arm)));
    return true;
}

// In a collision that leaves both at one speed, the impulse is this times their closing speed.
static float shared_mass(const actor *self, const target *other)
{
    float own = self->tuning->mass;
    return other->mass > 0 ? own * other->mass / (own + other->mass) : own;
}

static void give(const actor *self, const target *other, vec3 direction, float impulse)
{
    if (impulse > 0) {
        tr_push_body(self->now->world, &other->ref, self->state->id, other->lever,
                     v_scale(direction, impulse));
    }
}

// Against an upright side it may push at any height. That of the centre of mass topples least.
static vec3 where_to_push(const actor *self, const capsule_contact *found)
{
    vec3 point = found->point;
    if (fabsf(found->normal.y) < 0.1f && id_kind(found->entity->id) != TREAD_KIND_PLACEMENT) {
        body_ref ref = body_at(self->now->world, id_slot(found->entity->id));
        point.y = clampf(d_relative(center_of_mass(&ref), self->feet).y, self->shape.base.y,
                         self->shape.base.y + self->shape.length);
    }
    return point;
}

// A light body first takes its share of the momentum that ran into it. Then any body feels the
// character's force, until it moves as fast.
float tr_push_against(actor *self, const capsule_contact *found, vec3 normal, vec3 velocity)
{
    target other;
    vec3 point = where_to_push(self, found);
    if (self->tuning->push_force == 0 || found->entity->id == carrier_of(self->state) ||
        !aim(self, found->entity, point, normal, &other)) {
        return 0;
    }
    float theirs = v_dot(tr_velocity_at(self, found->entity, point), normal);
    float closing = maxf(theirs - v_dot(velocity, normal), 0);
    float arrived = clampf(theirs - v_dot(self->old_velocity, normal), 0, closing);
    float shared = found->sort == LIGHT ? shared_mass(self, &other) * arrived : 0;
    float needed = other.mass > 0 ? other.mass * closing - shared : FLT_MAX;
    float forced = clampf(needed, 0, self->push_left);
    self->push_left -= forced;
    give(self, &other, v_negate(normal), shared + forced);
    return other.mass > 0 ? shared / other.mass : 0;
}

float tr_resist(actor *self, const capsule_contact *found, float closing)
{
    target other;
    if (!aim(self, found->entity, found->point, found->normal, &other)) {
        return 0;
    }
    // After the blow itself, what it digs its heels in with is a push like any other.
    float impulse = minf(shared_mass(self, &other) * closing,
                         self->state->was_shoved ? self->push_left : FLT_MAX);
    give(self, &other, v_negate(found->normal), impulse);
    return other.mass > 0 ? impulse / other.mass : 0;
}

// A lighter body would be shaken by a weight that comes once a tick. One that sleeps under a
// character that stands still has settled under that weight already.
void tr_weigh_on_ground(actor *self, float gravity)
{
    const footing *ground = &self->state->ground;
    target other;
    if (!is_grounded(self) || !aim(self, collider_at(self->now->world, id_slot(ground->entity)),
                                   ground->point, VEC3_UP, &other)) {
        return;
    }
    float mass = felt_mass(&other.ref);
    bool has_settled =
        other.ref.body->asleep && v_is_zero(self->velocity) && self->news->landed_on == 0;
    if ((mass == 0 || mass >= self->tuning->mass) && !has_settled) {
        float landing = shared_mass(self, &other) * self->news->landing_speed;
        give(self, &other, (vec3){0, -1, 0},
             self->tuning->mass * gravity * self->now->seconds + landing);
    }
}
