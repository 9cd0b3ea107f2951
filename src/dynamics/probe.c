#include "dynamics/probe.h"

#include "dynamics/sounding.h"

// A wheel accelerates a body under it by up to the first of these (m/s²), and by the second as well
// while the body is not yet moving away. A truck then rolls over a plank without firing it off.
static const float FREE_SHOVE = 60;
static const float HARDEST_SHOVE = 500;

// The second look at ground that may be a bump is this far (m) further on. If the ground has turned
// by more than this cosine (4°) there, it is a bump and not a slope.
static const float BUMP_LENGTH = 0.25f;
static const float BUMP_COSINE = 0.9975f;

// How far the body goes over some ground in a tick, across its probes.
static vec3 travel_over(const tick *now, const mover *moving, vec3 ground_velocity)
{
    vec3 relative = v_sub(moving->ref.collider->velocity, ground_velocity);
    return v_scale(v_step(relative, moving->axes.y, -v_dot(relative, moving->axes.y)),
                   now->seconds);
}

// Probes that look where they will be after some share of the tick.
typedef struct survey {
    const group *bodies;
    const mover *moving;
    const probe *probes;
    uint32_t count;
    float share;
} survey;

static void sound_obstacle(const survey *plan, const obstacle *other, footing *footings)
{
    const mover *moving = plan->moving;
    const tick *now = plan->bodies->tick;
    vec3 travel = travel_over(now, moving, obstacle_velocity(other, moving->center));
    tr_sound(&(sounding){plan->bodies, moving, other, v_scale(travel, plan->share)}, plan->probes,
             plan->count, footings);
}

static void sound_all(const survey *plan, footing *footings)
{
    const mover *moving = plan->moving;
    for (uint32_t i = 0; i < plan->count; i++) {
        // Field by field: gcc would clear a whole struct with a slow string instruction.
        footing *none = &footings[i];
        none->ground = 0;
        none->lane = NONE;
        none->material = 0;
        none->distance = plan->probes[i].length;
        none->normal = moving->axes.y;
        none->stop = VEC3_ZERO;
        none->point = VEC3_ZERO;
        none->velocity = VEC3_ZERO;
        none->acceleration = VEC3_ZERO;
        none->is_bump = false;
    }
    tree_search search;
    obstacle other;
    search_level(plan->bodies, moving, &search);
    while (tr_next_placement(plan->bodies, moving, &search, &other)) {
        sound_obstacle(plan, &other, footings);
    }
    for (uint32_t i = 0; i < moving->member->neighbour_count; i++) {
        tr_neighbour(plan->bodies, moving, i, &other);
        sound_obstacle(plan, &other, footings);
    }
}

static bool is_a_bump(const group *bodies, const mover *moving, const probe *look,
                      const footing *found, vec3 travel)
{
    footing further;
    sound_all(&(survey){bodies, moving, look, 1, 0.5f + BUMP_LENGTH / v_length(travel)}, &further);
    return further.ground == 0 || v_dot(further.normal, found->normal) < BUMP_COSINE;
}

// Taken as endless, the slope of a kerb would be a ramp that throws a fast vehicle into the air. So
// the plane is laid from where the probe stops at the start of the tick to where it stops at the
// end.
static void follow_chord(const group *bodies, const mover *moving, const probe *look, vec3 travel,
                         footing *found)
{
    float length = v_length(travel);
    footing ends[2];
    sound_all(&(survey){bodies, moving, look, 1, 0}, &ends[0]);
    sound_all(&(survey){bodies, moving, look, 1, 1}, &ends[1]);

    // An end that finds nothing lies out of reach below, or is too high to be ground.
    vec3 up = moving->axes.y;
    vec3 ahead = v_scale(travel, 1 / length);
    float slope = -v_dot(found->normal, ahead) / v_dot(found->normal, up);
    float from = ends[0].ground != 0 ? ends[0].distance : found->distance + slope * length / 2;
    float to = ends[1].ground != 0 ? ends[1].distance : found->distance - slope * length / 2;
    vec3 normal = v_step(v_scale(found->normal, 1 / v_dot(found->normal, up)), ahead,
                         slope - (from - to) / length);
    normal = v_normalize(normal, up);
    if (v_dot(normal, up) > STEEPEST_FOOTING) {
        found->stop = v_step(found->stop, up, found->distance - (from + to) / 2);
        found->normal = normal;
    }
}

void tr_probe(const group *bodies, const mover *moving, const probe *probes, uint32_t count,
              footing *footings)
{
    sound_all(&(survey){bodies, moving, probes, count, 0.5f}, footings);
    for (uint32_t i = 0; i < count; i++) {
        footing *found = &footings[i];
        float closing =
            v_dot(v_sub(found->velocity, moving->ref.collider->velocity), found->normal);
        if (found->ground == 0 || fabsf(closing) < BUMP_SPEED) {
            continue;
        }
        // A fall onto level ground closes fast too, but not by travelling over it.
        vec3 travel = travel_over(bodies->tick, moving, found->velocity);
        found->is_bump = fabsf(v_dot(travel, found->normal)) > BUMP_SPEED * bodies->tick->seconds &&
                         is_a_bump(bodies, moving, &probes[i], found, travel);
        if (found->is_bump) {
            follow_chord(bodies, moving, &probes[i], travel, found);
        }
    }
}

static vec3 lever_on_ground(const group *bodies, const mover *moving, const footing *found)
{
    return v_add(found->point, d_relative(moving->center, bodies->movers[found->lane].center));
}

float tr_footing_give(const group *bodies, const mover *moving, const footing *found)
{
    const mover *ground = &bodies->movers[found->lane];
    mat3 turning = tr_mover_inverse_inertia(ground);
    vec3 lever = lever_on_ground(bodies, moving, found);
    vec3 across = v_perpendicular(found->normal);
    const vec3 directions[] = {found->normal, across, v_cross(found->normal, across)};
    float give = ground->inverse_mass;
    for (uint32_t i = 0; i < 3; i++) {
        vec3 arm = v_cross(lever, directions[i]);
        give += v_dot(arm, m_apply(&turning, arm));
    }
    return give;
}

vec3 tr_footing_velocity(const group *bodies, const mover *moving, const footing *found,
                         bool settled)
{
    const motion_block *block = block_of(bodies, found->lane);
    uint32_t lane = found->lane % LANE_COUNT;
    vec3 spin = block_get(settled ? &block->settled_spin : &block->spin, lane);
    return v_add(block_get(settled ? &block->settled_velocity : &block->velocity, lane),
                 v_cross(spin, lever_on_ground(bodies, moving, found)));
}

void tr_footing_push(const group *bodies, const mover *moving, const footing *found, vec3 impulse)
{
    const mover *ground = &bodies->movers[found->lane];
    mat3 inverse_inertia = tr_mover_inverse_inertia(ground);
    vec3 lever = lever_on_ground(bodies, moving, found);
    vec3 shove = v_scale(impulse, ground->inverse_mass);
    vec3 turn = m_apply(&inverse_inertia, v_cross(lever, impulse));

    vec3 direction = v_normalize(impulse, VEC3_ZERO);
    float change = v_dot(v_add(shove, v_cross(turn, lever)), direction);
    float catching_up = v_dot(
        v_sub(moving->ref.collider->velocity, tr_footing_velocity(bodies, moving, found, false)),
        direction);
    float seconds = bodies->tick->substep_seconds;
    float most = clampf(catching_up, 0, HARDEST_SHOVE * seconds) + FREE_SHOVE * seconds;
    float share = change > most ? most / change : 1;

    motion_block *block = block_of(bodies, found->lane);
    uint32_t lane = found->lane % LANE_COUNT;
    block_set(&block->velocity, lane, v_step(block_get(&block->velocity, lane), shove, share));
    block_set(&block->spin, lane, v_step(block_get(&block->spin, lane), turn, share));
}
