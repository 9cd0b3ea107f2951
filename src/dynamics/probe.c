#include "dynamics/probe.h"

#include "geometry/distance.h"

// A body under a wheel takes at most this acceleration (m/s²) from it, some fifty times its weight.
// A truck then rolls over a can instead of firing it across the level.
static const float MOST_GROUND_ACCELERATION = 500;

// One probe against one obstacle, in the world's axes.
typedef struct sounding {
    const tread_world *world;
    const mover *moving;
    const obstacle *other;
    const probe *probe;
    vec3 start;
    dvec3 origin;
    vec3 down;
    mat3 other_axes; // of a body
} sounding;

ALWAYS_INLINE void offer(const sounding *look, float distance, vec3 normal, uint32_t material,
                         footing *best)
{
    if (distance > 0 && distance < best->distance &&
        -v_dot(normal, look->down) > STEEPEST_FOOTING) {
        vec3 stop = v_step(look->start, look->down, distance);
        vec3 point = v_step(stop, normal, -look->probe->radius);
        *best = (footing){look->other->collider->id,
                          look->other->lane,
                          material,
                          distance,
                          stop,
                          point,
                          normal,
                          obstacle_velocity(look->other, d_offset(look->moving->center, point))};
    }
}

static void ray_on_piece(const sounding *look, footing *best)
{
    const collider *frame = look->other->collider;
    const tread_piece *piece = look->other->piece;
    piece_ray ray = {place_in(frame, look->origin), direction_in(frame, look->down),
                     look->probe->length};
    piece_hit hit;
    if (piece_cast_ray(piece, look->world->lanes, &ray, &hit)) {
        offer(look, hit.distance, direction_out(frame, hit.normal),
              material_at(look->world, frame, piece, hit.triangle), best);
    }
}

static void offer_on_body(const sounding *look, const sweep_hit *hit, footing *best)
{
    offer(look, hit->distance, m_apply(&look->other_axes, hit->normal),
          look->other->collider->material, best);
}

static void ray_on_body(const sounding *look, footing *best)
{
    const body_model *model = look->other->ref.model;
    vec3 origin = m_unapply(&look->other_axes, d_relative(look->origin, look->other->pivot));
    vec3 down = m_unapply(&look->other_axes, look->down);
    box3 path = box_sweep((box3){origin, origin}, v_scale(down, look->probe->length));
    for (uint32_t i = 0; i < model->part_count && box_overlaps(path, model->solid_bounds); i++) {
        sweep_hit hit;
        if (tr_convex_cast_ray(&model->parts[i], origin, down, look->probe->length, &hit)) {
            offer_on_body(look, &hit, best);
        }
    }
}

typedef struct wheel_gather {
    wheel_cast_kernel *kernel;
    wheel_cast cast;
    uint32_t count;
    triangle_block block;
} wheel_gather;

static void collect_triangle(void *context, const vec3 *corners, uint32_t triangle)
{
    wheel_gather *wheel = context;
    for (uint32_t i = 0; i < 3; i++) {
        block_set(&wheel->block.corners[i], wheel->count, corners[i]);
    }
    wheel->block.triangles[wheel->count++] = triangle;
    if (wheel->count == LANE_COUNT) {
        wheel->kernel(&wheel->block, wheel->count, &wheel->cast);
        wheel->count = 0;
    }
}

// All that the lower half of a wheel passes through, in its own axes.
static box3 wheel_sweep(const probe *wheel)
{
    return (box3){{-wheel->width / 2, -wheel->length - wheel->radius, -wheel->radius},
                  {wheel->width / 2, 0, wheel->radius}};
}

static mat3 wheel_axes(const sounding *look)
{
    vec3 axle = m_apply(&look->moving->axes, look->probe->axle);
    return (mat3){axle, v_negate(look->down), v_cross(look->down, axle)};
}

static void wheel_on_piece(const sounding *look, footing *best)
{
    const collider *frame = look->other->collider;
    const tread_piece *piece = look->other->piece;
    mat3 axes = wheel_axes(look);
    mat3 local = {direction_in(frame, axes.x), direction_in(frame, axes.y),
                  direction_in(frame, axes.z)};
    wheel_gather wheel = {.kernel = PICK_KERNEL(look->world->lanes, tr_cast_wheel),
                          .cast = {local.x, local.y, local.z, look->probe->radius,
                                   look->probe->width, best->distance, VEC3_UP, NONE}};
    gather search = {.origin = place_in(frame, look->origin),
                     .box = box_transform(wheel_sweep(look->probe), &local, VEC3_ZERO),
                     .visit = collect_triangle,
                     .context = &wheel};
    piece_gather(piece, look->world->lanes, &search);
    if (wheel.count > 0) {
        wheel.kernel(&wheel.block, wheel.count, &wheel.cast);
    }
    if (wheel.cast.triangle != NONE) {
        offer(look, wheel.cast.distance, m_apply(&axes, wheel.cast.normal),
              material_at(look->world, frame, piece, wheel.cast.triangle), best);
    }
}

// Against a body, the wheel is the lower half of its rim, in steps of 11.25°, and two shoulders.
static void wheel_on_body(const sounding *look, footing *best)
{
    static const float sines[] = {0,        0.19509f, 0.38268f, 0.55557f, 0.70711f,
                                  0.83147f, 0.92388f, 0.98079f, 1};
    const body_model *model = look->other->ref.model;
    mat3 axes = wheel_axes(look);
    mat3 to_other = m_transpose(&look->other_axes);
    mat3 local = m_multiply(&to_other, &axes);
    vec3 hub = m_apply(&to_other, d_relative(look->origin, look->other->pivot));
    if (!box_overlaps(box_transform(wheel_sweep(look->probe), &local, hub), model->solid_bounds)) {
        return;
    }
    const uint32_t steps = COUNT_OF(sines);
    float radius = look->probe->radius;
    float half_width = look->probe->width / 2;
    vec3 rim[2 * COUNT_OF(sines) + 2];
    for (uint32_t i = 0; i < COUNT_OF(rim); i++) {
        float side = i % 2 == 0 ? 1 : -1;
        vec3 point =
            i / 2 < steps
                ? (vec3){0, -radius * sines[i / 2], side * radius * sines[steps - 1 - i / 2]}
                : (vec3){side * half_width, WHEEL_CROWN * half_width - radius, 0};
        rim[i] = v_add(hub, m_apply(&local, point));
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        sweep_hit hit;
        if (tr_sweep((cloud){rim, COUNT_OF(rim), 0}, v_negate(local.y), look->probe->length,
                     convex_cloud(&model->parts[i]), &hit)) {
            offer_on_body(look, &hit, best);
        }
    }
}

static void sound(const group *bodies, const mover *moving, const obstacle *other,
                  const probe *probes, uint32_t count, footing *footings)
{
    sounding look;
    look.world = bodies->tick->world;
    look.moving = moving;
    look.other = other;
    look.down = v_negate(moving->axes.y);
    if (other->piece == NULL) {
        look.other_axes = m_from_quat(other->collider->rotation);
    }
    vec3 relative = v_sub(moving->ref.collider->velocity, obstacle_velocity(other, moving->center));
    vec3 lead = v_scale(v_step(relative, look.down, -v_dot(relative, look.down)),
                        bodies->tick->seconds / 2);
    for (uint32_t i = 0; i < count; i++) {
        look.probe = &probes[i];
        look.start = v_add(m_apply(&moving->axes, probes[i].origin), lead);
        look.origin = d_offset(moving->center, look.start);
        if (probes[i].radius > 0) {
            (other->piece != NULL ? wheel_on_piece : wheel_on_body)(&look, &footings[i]);
        } else if (other->piece != NULL) {
            ray_on_piece(&look, &footings[i]);
        } else {
            ray_on_body(&look, &footings[i]);
        }
    }
}

void tr_probe(const group *bodies, const mover *moving, const probe *probes, uint32_t count,
              footing *footings)
{
    for (uint32_t i = 0; i < count; i++) {
        footings[i] =
            (footing){.lane = NONE, .distance = probes[i].length, .normal = moving->axes.y};
    }
    tree_search search;
    search_level(bodies, moving, &search);
    for (obstacle other; tr_next_placement(bodies, moving, &search, &other);) {
        sound(bodies, moving, &other, probes, count, footings);
    }
    for (uint32_t i = 0; i < moving->member->neighbour_count; i++) {
        obstacle other;
        tr_neighbour(bodies, moving, i, &other);
        sound(bodies, moving, &other, probes, count, footings);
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
    float change = v_length(impulse) * ground->inverse_mass;
    float most = MOST_GROUND_ACCELERATION * bodies->tick->substep_seconds;
    impulse = change > most ? v_scale(impulse, most / change) : impulse;

    motion_block *block = block_of(bodies, found->lane);
    uint32_t lane = found->lane % LANE_COUNT;
    mat3 inverse_inertia = tr_mover_inverse_inertia(ground);
    vec3 turn = m_apply(&inverse_inertia, v_cross(lever_on_ground(bodies, moving, found), impulse));
    block_set(&block->velocity, lane,
              v_step(block_get(&block->velocity, lane), impulse, ground->inverse_mass));
    block_set(&block->spin, lane, v_add(block_get(&block->spin, lane), turn));
}
