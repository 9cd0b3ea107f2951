#include "walker/foothold.h"

#include "world/query.h"

// A foot finds no rest on what is steeper than 60°.
static const float STEEPEST = 0.5f;

// Ground that rises above a sole by this share of the foot's length is an edge, not a bump.
static const float EDGE_SHARE = 0.15f;

treading tr_treading(const tread_world *world, uint32_t slot_index, tread_pose pose)
{
    treading self = {.world = world,
                     .ref = walker_at(world, slot_index),
                     .pose = pose,
                     .up = q_rotate(pose.rotation, VEC3_UP)};
    const collider *entity = self.ref.collider;
    self.tuning = tuning_of(world, self.ref.body);
    self.going =
        gait_on_ground(&self.ref, self.tuning, entity->velocity, v_dot(entity->spin, self.up));
    return self;
}

// A foot does not aim for the roof of a car that the legs are about to push away.
static bool is_swept_aside(const treading *self, tread_id id)
{
    return (KIND_BIT(id_kind(id)) & ANY_BODY) != 0 &&
           id != ((const walker *)self->ref.state)->ground &&
           body_at(self->world, id_slot(id)).model->mass < self->ref.model->mass;
}

tread_hit tr_walker_ground_at(const treading *self, dvec3 place)
{
    const collider *entity = self->ref.collider;
    float reach = self->tuning->step_height + STRUT_HEADROOM;
    tread_filter filter = {.size = sizeof filter, .mask = entity->mask, .ignore = entity->id};
    tread_ray down = {d_offset(place, (vec3){0, reach, 0}), {0, -1, 0}, 2 * reach};
    tread_hit hit = {0};
    tread_cast_ray(self->world, &down, &filter, &hit, NULL);
    if (is_swept_aside(self, hit.entity)) {
        hit = tr_ray_level(self->world, entity, &down);
    }
    return hit.normal.y > STEEPEST && hit.distance > 0 ? hit : (tread_hit){0};
}

// The same, but moved up onto any edge that the foot would otherwise stick into.
static tread_hit clear_of_edges(const treading *self, dvec3 place, quat rotation)
{
    // The toe, the heel and the sides, in foot lengths.
    static const vec3 rim[] = {{0, 0, -0.5f}, {0, 0, 0.5f}, {-0.3f, 0, 0}, {0.3f, 0, 0}};
    float length = self->tuning->foot_length;
    tread_hit middle = tr_walker_ground_at(self, place);
    tread_hit best = middle;
    float best_rise = EDGE_SHARE * length;
    for (uint32_t i = 0; i < COUNT_OF(rim); i++) {
        tread_hit hit =
            tr_walker_ground_at(self, d_offset(place, q_rotate(rotation, v_scale(rim[i], length))));
        float rise = v_dot(d_relative(hit.point, middle.point), middle.normal);
        if (hit.entity != 0 && (best.entity == 0 || rise > best_rise)) {
            best = hit;
            best_rise = middle.entity != 0 ? rise : best_rise;
        }
    }
    return best;
}

// It lands so as to be at home half way through its stance. Until then the walker goes along an
// arc, whose chord is turned by half as much as the walker is, and which follows its deck.
foot_goal tr_foot_goal(const treading *self, uint32_t leg, float seconds)
{
    const flat_motion *motion = &self->going.motion;
    float time = seconds + (1 + SHARED_SUPPORT) / 2 / self->going.cadence;
    quat half_turn = tr_quat_from_turn(v_scale(self->up, -motion->turn * time / 2));
    vec3 travel = v_scale(motion->velocity, time);
    travel.y = -v_dot(travel, self->up) / maxf(self->up.y, STEEPEST);

    quat rotation = q_multiply(q_multiply(half_turn, half_turn), self->pose.rotation);
    vec3 home = foot_home(self->tuning, leg);
    home.y = crouch_drop(self->ref.state, self->tuning);
    dvec3 place =
        d_offset(self->pose.position, v_add(q_rotate(rotation, home), q_rotate(half_turn, travel)));
    tread_hit hit = clear_of_edges(self, place, rotation);
    return (foot_goal){hit.entity != 0 ? hit : (tread_hit){.point = place}, rotation};
}
