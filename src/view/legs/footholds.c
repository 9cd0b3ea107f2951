// Where a walker's foot can rest.
#include "view/legs/legs.h"

// A foot finds no rest on what is steeper than 60°.
static const float STEEPEST = 0.5f;

// Ground that rises above a sole by this share of the foot's length is an edge, not a bump.
static const float EDGE_SHARE = 0.15f;

tread_hit tr_legs_ground_at(const leg_tick *now, dvec3 place)
{
    const collider *entity = now->ref.collider;
    float reach = now->tuning->step_height + STRUT_HEADROOM;
    tread_filter filter = {.size = sizeof filter, .mask = entity->mask, .ignore = entity->id};
    tread_ray down = {d_offset(place, (vec3){0, reach, 0}), {0, -1, 0}, 2 * reach};
    tread_hit hit = {0};
    tread_cast_ray(now->world, &down, &filter, &hit, NULL);
    bool is_ground =
        hit.normal.y > STEEPEST && hit.distance > 0 && id_kind(hit.entity) != TREAD_KIND_CHARACTER;
    return is_ground ? hit : (tread_hit){0};
}

tread_hit tr_legs_foothold(const leg_tick *now, dvec3 place, quat rotation)
{
    // The toe, the heel and the sides, in foot lengths.
    static const vec3 rim[] = {{0, 0, -0.5f}, {0, 0, 0.5f}, {-0.3f, 0, 0}, {0.3f, 0, 0}};
    float length = now->tuning->foot_length;
    tread_hit middle = tr_legs_ground_at(now, place);
    tread_hit best = middle;
    float best_rise = EDGE_SHARE * length;
    for (uint32_t i = 0; i < COUNT_OF(rim); i++) {
        tread_hit hit =
            tr_legs_ground_at(now, d_offset(place, q_rotate(rotation, v_scale(rim[i], length))));
        float rise = v_dot(d_relative(hit.point, middle.point), middle.normal);
        if (hit.entity != 0 && (best.entity == 0 || rise > best_rise)) {
            best = hit;
            best_rise = middle.entity != 0 ? rise : best_rise;
        }
    }
    return best;
}
