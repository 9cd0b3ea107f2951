// A human's posture, pose and volume, and the surface that it stands on.
#include "world/crowd.h"
#include "world/query.h"

tread_posture tr_human_posture(const tread_world *world, const human *row)
{
    float speed = v_length(level_part(row->velocity));
    // A speed that is the very threshold must not flicker with the rounding of its parts.
    float run_speed = human_model_of(world, row)->tuning.run_speed * (1 + 8 * FLT_EPSILON);
    return speed == 0          ? row->posture
           : is_lying(row)     ? TREAD_POSTURE_CRAWLING
           : speed > run_speed ? TREAD_POSTURE_RUNNING
                               : TREAD_POSTURE_WALKING;
}

float tr_posture_height(const tread_human_tuning *tuning, tread_posture posture)
{
    switch (posture) {
    case TREAD_POSTURE_KNEELING:
        return tuning->kneel_height;
    case TREAD_POSTURE_CROUCHING:
        return tuning->crouch_height;
    case TREAD_POSTURE_SITTING:
        return tuning->sit_height;
    case TREAD_POSTURE_PRONE:
    case TREAD_POSTURE_CRAWLING:
        return tuning->prone_height;
    default:
        return tuning->height;
    }
}

// The shortest turn from straight up to the normal of the ground under a place.
static quat tilt_of(const tread_world *world, const collider *ground, dvec3 place)
{
    const float above = 0.1f;
    tread_ray down = {d_offset(place, (vec3){0, above, 0}), {0, -1, 0}, 2 * above};
    tread_hit hit = {.normal = VEC3_UP};
    tr_ray_placement(world, id_slot(ground->id), &down, &hit);
    return q_normalize((quat){hit.normal.z, 0, -hit.normal.x, 1 + hit.normal.y});
}

collider tr_human_collider(const tread_world *world, const human *row)
{
    human_extra extra = extra_of(world, row);
    collider entity = {.id = row->id,
                       .position = human_position(world, row),
                       .rotation = tr_quat_from_heading(row->heading),
                       .velocity = row->velocity,
                       .layer = extra.layer,
                       .mask = extra.mask,
                       .material = extra.material,
                       .enabled = (row->flags & HUMAN_OFF) == 0,
                       .user = extra.user,
                       .teleports = row->teleports};
    const collider *ground = ground_of(world, row);
    if (ground != NULL && is_moving(ground)) {
        vec3 lever = d_relative(entity.position, ground->position);
        vec3 carried = v_add(ground->velocity, v_cross(ground->spin, lever));
        entity.velocity = v_limit(v_add(entity.velocity, carried), TREAD_MAX_SPEED);
    }
    if (ground != NULL && is_lying(row)) {
        entity.rotation = q_multiply(tilt_of(world, ground, entity.position), entity.rotation);
    }
    return entity;
}

collider tr_entity_collider(const tread_world *world, tread_id id)
{
    return is_human(id) ? tr_human_collider(world, human_at(world, id_slot(id)))
                        : *collider_at(world, id_slot(id));
}

human_volume tr_human_volume(const tread_world *world, const human *row, quat rotation)
{
    const tread_human_tuning *tuning = &human_model_of(world, row)->tuning;
    float height = tr_posture_height(tuning, tr_human_posture(world, row));
    if (is_lying(row)) {
        float radius = height / 2, half = maxf(tuning->height / 2 - radius, 0);
        return (human_volume){{q_rotate(rotation, (vec3){0, radius, half}),
                               q_rotate(rotation, (vec3){0, radius, -half})},
                              radius};
    }
    float radius = minf(tuning->radius, height / 2);
    return (human_volume){{{0, radius, 0}, {0, height - radius, 0}}, radius};
}

bool tr_ray_passes_human(const tread_world *world, const human *row, const tread_ray *ray,
                         float thickness, float *start, float *length)
{
    const tread_human_tuning *tuning = &human_model_of(world, row)->tuning;
    dvec3 to = d_sub(human_position(world, row), ray->origin);
    float ahead = (float)d_dot(to, widen(ray->direction));
    float reach = tuning->height + tuning->radius + thickness + fabsf(ahead) * 8 * FLT_EPSILON;
    *start = clampf(ahead - reach, 0, ray->length);
    *length = clampf(ahead + reach, 0, ray->length) - *start;
    double nearest = (double)clampf(ahead, 0, ray->length);
    return v_length_squared(d_relative(to, d_scale(widen(ray->direction), nearest))) <=
           square(reach);
}

// Whether there is ground within a step on both sides of a place, one way or another.
static bool spans_gap(const tread_world *world, const collider *caster, tread_ray down,
                      float radius)
{
    static const vec3 sides[] = {
        {1, 0, 0}, {0, 0, 1}, {0.7071f, 0, 0.7071f}, {0.7071f, 0, -0.7071f}};
    dvec3 middle = down.origin;
    bool spans = false;
    for (uint32_t i = 0; i < COUNT_OF(sides) && !spans; i++) {
        down.origin = d_offset(middle, v_scale(sides[i], radius));
        spans = tr_ray_level(world, caster, &down).entity != 0;
        down.origin = d_offset(middle, v_scale(sides[i], -radius));
        spans = spans && tr_ray_level(world, caster, &down).entity != 0;
    }
    return spans;
}

void tr_human_settle(const tread_world *world, human *row)
{
    const tread_human_tuning *tuning = &human_model_of(world, row)->tuning;
    // A ray that started on the surface could miss it.
    float step = maxf(step_height_of(row, tuning), 0.01f);
    human_extra extra = extra_of(world, row);
    collider caster = {.layer = extra.layer, .mask = extra.mask};
    tread_ray ray = {d_offset(row->origin, (vec3){0, step, 0}), {0, -1, 0}, 2 * step};
    row->flags &= ~(uint32_t)HUMAN_UNSETTLED;
    tread_hit hit = tr_ray_level(world, &caster, &ray);
    if (hit.entity == 0 && row->ground != NONE && spans_gap(world, &caster, ray, tuning->radius)) {
        return;
    }
    ray.length = (float)(2 * TREAD_MAX_COORDINATE);
    for (uint32_t tries = 0; tries < 2 && hit.entity == 0; tries++) {
        hit = tr_ray_level(world, &caster, &ray);
        ray.direction.y = 1;
    }
    row->ground = hit.entity != 0 ? id_slot(hit.entity) : NONE;
    row->origin.y = hit.entity != 0 ? keep_in_world(hit.point).y + 0.0 : row->origin.y;
}
