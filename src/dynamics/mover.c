// Moving a body between its rows and its lane, and putting islands to sleep.
#include "dynamics/plan.h"
#include "world/query.h"

// An island sleeps when no point of it has been faster than this (m/s) for this long (s).
static const float REST_SPEED = 0.01f;
static const float REST_TIME = 0.5f;

static float kept_by_damping(float rate, float seconds)
{
    return rate > 0 ? tread_exp(-rate * seconds) : 1;
}

void tr_mover_load(const tick *now, mover *moving, motion_block *block, uint32_t lane)
{
    body_ref ref = body_at(now->world, moving->member->slot);
    const collider *entity = ref.collider;
    moving->ref = ref;
    moving->axes = m_from_quat(entity->rotation);
    moving->center = d_offset(entity->position, m_apply(&moving->axes, ref.model->center));
    moving->inverse_mass = 1 / felt_mass(&ref);
    moving->level_gap = FLT_MAX;
    moving->restless = ref.body->proxy;
    moving->grounded = false;
    moving->recalled = moving->colours = 0;

    float owned = ref.body->proxy ? 0 : 1;
    block_set(&block->velocity, lane, entity->velocity);
    block_set(&block->spin, lane, entity->spin);
    block_set(&block->rotation, lane,
              (vec3){entity->rotation.x, entity->rotation.y, entity->rotation.z});
    block->rotation_w[lane] = entity->rotation.w;
    block->gravity_share[lane] = owned;
    block->linear_keep[lane] =
        kept_by_damping(owned * ref.model->linear_damping, now->substep_seconds);
    block->angular_keep[lane] =
        kept_by_damping(owned * ref.model->angular_damping, now->substep_seconds);
    if (!ref.body->proxy) {
        tensor_set(&block->inertia, lane, &ref.model->inertia);
        tensor_set(&block->inverse_inertia, lane, &ref.model->inverse_inertia);
    }
}

mat3 tr_mover_inverse_inertia(const mover *moving)
{
    const body_model *model = moving->ref.model;
    mat3 turned = m_rotate_tensor(&moving->axes, &model->inverse_inertia);
    return moving->ref.body->proxy ? m_scale(&turned, model->mass * moving->inverse_mass) : turned;
}

// Obstacles are filled in place: returning one by value stalls on its copy, twice for every body.
static void start_obstacle(const tick *now, const collider *entity, obstacle *found)
{
    found->collider = entity;
    found->velocity = now->alone ? VEC3_ZERO : entity->velocity;
    found->spin = now->alone ? VEC3_ZERO : entity->spin;
    found->half_turn = v_scale(entity->spin, now->seconds / 2);
}

void tr_placement_obstacle(const tick *now, uint32_t slot_index, obstacle *found)
{
    start_obstacle(now, collider_at(now->world, slot_index), found);
    found->piece = piece_at(now->world, slot_index);
    found->ref = (body_ref){0};
    found->lane = NONE;
    found->pivot = found->collider->position;
}

bool tr_next_placement(const group *bodies, const mover *moving, tree_search *search,
                       obstacle *found)
{
    const tread_world *world = bodies->tick->world;
    for (uint32_t next = search_next(search); next != NONE; next = search_next(search)) {
        if (layers_meet(collider_at(world, next), moving->ref.collider)) {
            tr_placement_obstacle(bodies->tick, next, found);
            return true;
        }
    }
    return false;
}

void tr_neighbour(const group *bodies, const mover *moving, uint32_t index, obstacle *found)
{
    const tread_world *world = bodies->tick->world;
    const tick_plan *plan = bodies->plan;
    const neighbour *near = neighbour_of(plan, moving, index);
    uint32_t lane = near->member != NONE ? plan->members[near->member].lane : NONE;
    found->piece = NULL;
    found->ref = lane != NONE ? bodies->movers[lane].ref : body_at(world, near->slot);
    found->lane = lane;
    found->pivot = lane != NONE ? bodies->movers[lane].center : center_of_mass(&found->ref);
    start_obstacle(bodies->tick, found->ref.collider, found);
    if (lane == NONE && moves_itself(world, found->ref.body) && !bodies->tick->alone) {
        kind_of(world, found->collider->id)->stops(&found->ref, &moving->ref, &found->velocity);
    }
}

// A body's motion over a tick.
typedef struct outcome {
    vec3 shift, velocity;
    mat3 axes;
} outcome;

static void keep_part_in_level(const group *bodies, const mover *moving, const convex *part,
                               outcome *result)
{
    const tick *now = bodies->tick;
    vec3 from = m_apply(&moving->axes, part->center);
    vec3 travel = v_sub(v_add(result->shift, m_apply(&result->axes, part->center)), from);
    if (v_length(travel) - minf(moving->level_gap, 0) < 0.5f * part->inner_radius) {
        return;
    }
    dvec3 origin = d_offset(moving->center, from);
    tree_search search;
    search_begin(&search, &now->world->trees[TREE_LEVEL],
                 box_at(origin, box_sweep((box3){0}, travel)));
    for (obstacle wall; tr_next_placement(bodies, moving, &search, &wall);) {
        vec3 wall_velocity = obstacle_velocity(&wall, origin);
        vec3 relative = v_step(travel, wall_velocity, -now->seconds);
        tread_ray ray = {origin, v_normalize(relative, VEC3_UP), v_length(relative)};
        tread_hit hit = {0};
        tr_ray_placement(now->world, id_slot(wall.collider->id), &ray, &hit);
        if (hit.entity != 0 && hit.distance > 0) {
            float allowed = maxf(hit.distance - 0.5f * part->inner_radius, 0);
            vec3 back = v_scale(ray.direction, allowed - ray.length);
            result->shift = v_add(result->shift, back);
            travel = v_add(travel, back);
            float closing = minf(v_dot(v_sub(result->velocity, wall_velocity), hit.normal), 0);
            result->velocity = v_step(result->velocity, hit.normal, -closing);
        }
    }
}

// Contacts are made for the motion that a body has when the tick begins. One that is then struck,
// or crushed by something far heavier, could still pass through a thin wall. So in those cases the
// centre of each part is traced, and never allowed across the level's surface.
static void keep_in_level(const group *bodies, const mover *moving, outcome *result)
{
    vec3 surprise = v_step(result->shift, moving->ref.collider->velocity, -bodies->tick->seconds);
    if (moving->level_gap == FLT_MAX && v_length_squared(surprise) < square(CONTACT_MARGIN)) {
        return;
    }
    for (uint32_t i = 0; i < moving->ref.model->firm_part_count; i++) {
        keep_part_in_level(bodies, moving, &moving->ref.model->parts[i], result);
    }
}

// What has died away becomes 0 instead of a denormal, which some processors take slowly.
static vec3 without_dust(vec3 v, float bound)
{
    return v_length_squared(v) < 1e-24f ? VEC3_ZERO : v_limit(v, bound);
}

static void note_received(const mover *moving, vec3 velocity, vec3 spin)
{
    const collider *entity = moving->ref.collider;
    const body_model *model = moving->ref.model;
    mat3 inertia = m_rotate_tensor(&moving->axes, &model->inertia);
    float mass = 1 / moving->inverse_mass;
    moving->member->received = v_scale(v_sub(velocity, entity->velocity), mass);
    moving->member->received_twist =
        v_scale(m_apply(&inertia, v_sub(spin, entity->spin)), mass / model->mass);
}

void tr_mover_store(const group *bodies, mover *moving)
{
    const tick *now = bodies->tick;
    const motion_block *block = block_of(bodies, moving->member->lane);
    uint32_t lane = moving->member->lane % LANE_COUNT;
    collider *entity = moving->ref.collider;
    body *row = moving->ref.body;
    const body_model *model = moving->ref.model;

    vec3 vector = block_get(&block->rotation, lane);
    quat rotation = {vector.x, vector.y, vector.z, block->rotation_w[lane]};
    vec3 spin = without_dust(block_get(&block->spin, lane), TREAD_MAX_SPIN);
    outcome result = {block_get(&block->shift, lane), block_get(&block->velocity, lane),
                      m_from_quat(rotation)};
    if (row->proxy) {
        note_received(moving, result.velocity, spin);
    } else {
        keep_in_level(bodies, moving, &result);
    }

    vec3 swing = v_sub(m_apply(&moving->axes, model->center), m_apply(&result.axes, model->center));
    entity->position = keep_in_world(d_offset(d_offset(entity->position, result.shift), swing));
    entity->rotation = rotation;
    entity->velocity = without_dust(result.velocity, TREAD_MAX_SPEED);
    entity->spin = spin;
    row->grounded = moving->grounded;
    bodies->plan->travel[now->world->tables[TABLE_BODIES].row_of[moving->member->slot]] =
        result.shift;

    bool is_still = !moving->restless && v_length(result.shift) < REST_SPEED * now->seconds &&
                    v_length(entity->velocity) + v_length(spin) * model->reach < REST_SPEED;
    row->rest_time = is_still ? minf(row->rest_time + now->seconds, REST_TIME) : 0;
}

void tr_island_rest(const group *bodies, island whole)
{
    const tick *now = bodies->tick;
    const member *members = bodies->plan->members + whole.first;
    bool sleeps = world_settings(now->world)->sleep;
    for (uint32_t i = 0; i < whole.count && sleeps; i++) {
        sleeps = bodies->movers[members[i].lane].ref.body->rest_time >= REST_TIME;
    }
    for (uint32_t i = 0; i < whole.count; i++) {
        const body_ref *ref = &bodies->movers[members[i].lane].ref;
        if (sleeps) {
            ref->body->asleep = true;
            ref->collider->velocity = ref->collider->spin = VEC3_ZERO;
        }
        tree_move(&now->world->trees[TREE_BODIES], members[i].slot,
                  tr_body_bounds(ref, now->seconds));
    }
}
