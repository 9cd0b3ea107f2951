// The ground under each wheel of a batch: finding it, and pushing it if it is a body.
#include "dynamics/open_ground.h"
#include "vehicle/block.h"

// A probe starts this share of a radius above the hard stop, to find ground that has risen past it.
static const float PROBE_HEADROOM = 0.5f;

// It also looks this far (m) beyond where the wheel could fall in the tick.
static const float PROBE_SLACK = 0.05f;

// How much further than its travel a wheel has to look.
static float reach_beyond(const batch *cars, uint32_t lane)
{
    const mover *moving = &cars->movers[lane];
    const collider *entity = moving->ref.collider;
    float falling = maxf(-v_dot(entity->velocity, moving->axes.y), 0) +
                    v_length(v_cross(entity->spin, moving->axes.y)) * moving->ref.model->reach;
    return falling * cars->group->tick->seconds + PROBE_SLACK;
}

static void aim_probes(const batch *cars, uint32_t lane, float beyond, probe *probes,
                       uint32_t count)
{
    const vehicle_block *block = vehicle_block_of(cars);
    const vehicle_model *model = model_of(&cars->movers->ref);
    for (uint32_t i = 0; i < count; i++) {
        const axle_model *axle = &model->axles[i / 2];
        float radius = axle->tuning.wheel_radius;
        probes[i] = (probe){
            .origin = v_step(axle->mounts[i % 2], VEC3_UP, PROBE_HEADROOM * radius),
            .length = PROBE_HEADROOM * radius + axle->tuning.travel +
                      (model->shaped_wheels ? 0 : radius) + beyond,
            .axle = {block->wheels[i].steer_cosine[lane], 0, block->wheels[i].steer_sine[lane]},
            .radius = model->shaped_wheels ? radius : 0,
            .width = axle->tuning.wheel_width};
    }
}

// A shaped wheel's plane is placed so that a disc at the hub's stop just touches it.
static float height_over(const mover *moving, const probe *look, const footing *found)
{
    float height = -v_dot(found->normal, found->stop);
    if (look->radius > 0) {
        float lean = v_dot(found->normal, m_apply(&moving->axes, look->axle));
        height += look->radius * sqrtf(maxf(1 - square(lean), 0));
    }
    return height;
}

static void probe_one(const batch *cars, uint32_t lane, float beyond, uint32_t count)
{
    vehicle_block *block = vehicle_block_of(cars);
    const mover *moving = &cars->movers[lane];
    const vehicle *car = moving->ref.state;
    const tick *now = cars->group->tick;
    float to_first_substep = (now->substep_seconds - now->seconds) / 2;
    probe probes[TREAD_MAX_WHEELS];
    aim_probes(cars, lane, beyond, probes, count);
    tr_probe(cars->group, moving, probes, count, block->footings[lane]);
    for (uint32_t lost = car->lost_wheels; lost != 0; lost &= lost - 1) {
        block->footings[lane][lowest_bit(lost)] = (footing){.lane = NONE, .normal = VEC3_UP};
    }
    for (uint32_t i = 0; i < count; i++) {
        const footing *found = &block->footings[lane][i];
        wheel_block *wheels = &block->wheels[i];
        block_set(&wheels->normal, lane, found->normal);
        block_set(&wheels->ground_velocity, lane,
                  v_step(found->velocity, found->acceleration, to_first_substep));
        block_set(&wheels->ground_acceleration, lane, found->acceleration);
        wheels->height[lane] =
            found->ground != 0 ? height_over(moving, &probes[i], found) : NO_GROUND;
        wheels->bump[lane] = found->is_bump;
        if (found->lane != NONE) {
            wheels->on_body |= 1u << lane;
            wheels->ground_give[lane] = tr_footing_give(cars->group, moving, found);
        }
    }
}

// Of each footing, this sets only what is read of ground that cannot be pushed.
static void take_open_ground(const batch *cars, uint32_t lane, const open_ground *ground,
                             const open_footings *found, uint32_t count)
{
    vehicle_block *block = vehicle_block_of(cars);
    const collider *frame = ground->frames[lane];
    for (uint32_t i = 0; i < count; i++) {
        bool touches = (found[i].found >> lane & 1) != 0;
        vec3 normal = block_get(&found[i].normals, lane);
        footing *own = &block->footings[lane][i];
        own->ground = touches ? frame->id : 0;
        own->lane = NONE;
        own->material = touches
                            ? material_at(cars->group->tick->world, frame,
                                          ground->origins.pieces[lane], found[i].triangles[lane])
                            : 0;
        own->normal = normal;
        own->velocity = VEC3_ZERO;
        block_set(&block->wheels[i].normal, lane, normal);
        block->wheels[i].height[lane] = touches ? found[i].heights[lane] : NO_GROUND;
    }
}

void tr_find_wheel_ground(const batch *cars)
{
    vehicle_block *block = vehicle_block_of(cars);
    const vehicle_model *model = model_of(&cars->movers->ref);
    uint32_t count = maxu(2 * model->axle_count, 4); // it is never less, which compilers cannot see
    lane_floats beyond = {0};
    for (uint32_t lane = 0; lane < cars->count; lane++) {
        beyond[lane] = reach_beyond(cars, lane);
    }
    open_ground ground;
    open_footings found[TREAD_MAX_WHEELS];
    uint32_t settled = 0;
    if (!model->shaped_wheels) {
        probe probes[TREAD_MAX_WHEELS];
        aim_probes(cars, 0, 0, probes, count);
        settled = PICK_KERNEL(cars->group->tick->world->lanes,
                              tr_probe_open_ground)(cars, probes, count, beyond, &ground, found);
    }
    for (uint32_t lane = 0; lane < cars->count; lane++) {
        const vehicle *car = cars->movers[lane].ref.state;
        if ((settled >> lane & 1) != 0 && car->lost_wheels == 0) {
            take_open_ground(cars, lane, &ground, found, count);
        } else {
            probe_one(cars, lane, beyond[lane], count);
        }
    }
    for (uint32_t lane = cars->count; lane < LANE_COUNT; lane++) {
        for (uint32_t i = 0; i < count; i++) {
            block->wheels[i].height[lane] = NO_GROUND;
            block->wheels[i].normal.y[lane] = 1;
        }
    }
}

void tr_read_ground(const batch *cars, uint32_t wheel_index, bool settled)
{
    vehicle_block *block = vehicle_block_of(cars);
    for (uint32_t bits = block->wheels[wheel_index].on_body; bits != 0; bits &= bits - 1) {
        uint32_t lane = lowest_bit(bits);
        block_set(&block->wheels[wheel_index].ground_velocity, lane,
                  tr_footing_velocity(cars->group, &cars->movers[lane],
                                      &block->footings[lane][wheel_index], settled));
    }
}

void tr_push_ground(const batch *cars, uint32_t wheel_index, const vec3_block *impulse)
{
    const vehicle_block *block = vehicle_block_of(cars);
    for (uint32_t bits = block->wheels[wheel_index].on_body; bits != 0; bits &= bits - 1) {
        uint32_t lane = lowest_bit(bits);
        tr_footing_push(cars->group, &cars->movers[lane], &block->footings[lane][wheel_index],
                        v_negate(block_get(impulse, lane)));
    }
}
