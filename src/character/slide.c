// What contacts do to a move and to a velocity.
#include "character/actor.h"

// Lifting out of the skin may add this much (m) to a move. In a sharp corner it would take more.
static const float MOST_LIFTING = 4 * TOUCHING;

// Two planes that face each other within the angle of this cosine are the sides of a slot.
static const float FACING = -0.99995f;

// A gap of just its width may be between a corner and a wall, whose planes close ahead although
// they themselves do not. So a slot is taken as straight, until the capsule has sunk into its
// sides. Then it does narrow, and lifting out would mean going a long way back.
static void straighten_slots(plane *planes, uint32_t count)
{
    for (plane *first = planes; first < planes + count; first++) {
        for (plane *second = first + 1; second < planes + count; second++) {
            if (v_dot(first->normal, second->normal) > FACING) {
                continue;
            }
            if (first->offset + second->offset > 0) {
                first->offset = second->offset = 0;
            } else {
                first->normal = v_normalize(v_sub(first->normal, second->normal), first->normal);
                second->normal = v_negate(first->normal);
            }
        }
    }
}

allowed tr_slide_along(vec3 wanted, plane *planes, uint32_t count)
{
    straighten_slots(planes, count);
    allowed result;
    if (tr_nearest_allowed(wanted, planes, count, &result) &&
        (result.binding == 0 || v_length(result.point) <= v_length(wanted) + MOST_LIFTING)) {
        return result;
    }
    for (uint32_t i = 0; i < count; i++) {
        planes[i].offset = minf(planes[i].offset, 0);
    }
    tr_nearest_allowed(wanted, planes, count, &result);
    return result;
}

void tr_note_hit(actor *self, const capsule_contact *found, float speed)
{
    character_news *news = self->news;
    if (speed >= world_settings(self->now->world)->hit_speed && speed > news->hit_speed) {
        news->hit = found->entity->id;
        news->hit_speed = speed;
        news->hit_normal = found->normal;
        news->hit_point = found->point;
        news->hit_material = tr_contact_material(self, found);
    }
}

void tr_run_into(actor *self, vec3 velocity, const capsule_contact *const *contacts,
                 const plane *planes, uint32_t count)
{
    plane limits[MOST_PLANES];
    float fastest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const capsule_contact *found = contacts[i];
        vec3 normal = planes[i].normal;
        float least = v_dot(tr_velocity_at(self, found->entity, found->point), normal);
        if (v_dot(velocity, normal) < least) {
            tr_note_hit(self, found, least - v_dot(self->old_velocity, normal));
            least -= tr_push_against(self, found, normal, velocity);
            self->obstacle = found->entity;
            self->obstacle_normal = found->normal;
        }
        // What cannot shove it gives it no speed.
        if ((found->sort & (LIGHT | PERSON)) != 0) {
            least = minf(least, maxf(v_dot(self->state->carry, normal), v_dot(velocity, normal)));
        }
        limits[i] = (plane){normal, least};
        fastest = maxf(least, fastest);
    }
    allowed result;
    bool is_possible =
        tr_nearest_allowed(velocity, limits, count, &result) &&
        v_length(result.point) <=
            maxf(v_length(velocity) + fastest, STEEPEST_SQUEEZE * fastest) + TOUCHING;
    self->velocity = is_possible ? v_limit(result.point, TREAD_MAX_SPEED) : self->state->carry;
}
