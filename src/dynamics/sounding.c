#include "dynamics/sounding.h"

#include "geometry/distance.h"

// From the mover's centre of mass.
ALWAYS_INLINE vec3 start_of(const sounding *look, const probe *own)
{
    return v_add(m_apply(&look->moving->axes, own->origin), look->lead);
}

static void turn_with_ground(const sounding *look, footing *found)
{
    vec3 velocity = obstacle_velocity(look->other, d_offset(look->moving->center, found->point));
    // A body's own points are taken to move along tangents in a substep. Were the ground's taken
    // along chords, a rider's tyres would strain against each other.
    vec3 spin = look->other->spin;
    found->velocity = v_step(velocity, v_cross(spin, v_cross(spin, found->point)),
                             -look->bodies->tick->substep_seconds / 2);
    found->acceleration = v_cross(spin, v_sub(found->velocity, look->other->velocity));
}

ALWAYS_INLINE void offer(const sounding *look, const probe *own, vec3 start, float distance,
                         vec3 normal, uint32_t material, footing *best)
{
    vec3 up = look->moving->axes.y;
    if (!(distance > 0 && distance < best->distance && v_dot(normal, up) > STEEPEST_FOOTING)) {
        return;
    }
    best->ground = look->other->collider->id;
    best->lane = look->other->lane;
    best->material = material;
    best->distance = distance;
    vec3 stop = v_step(start, up, -distance);
    best->stop = stop;
    best->point = stop;
    best->normal = normal;
    best->velocity = look->other->velocity;
    best->acceleration = VEC3_ZERO;
    if (own->radius > 0) {
        vec3 axle = m_apply(&look->moving->axes, own->axle);
        vec3 spoke = v_normalize(v_step(normal, axle, -v_dot(normal, axle)), normal);
        best->point = v_step(stop, spoke, -own->radius);
    }
    if (!v_is_zero(look->other->spin)) {
        turn_with_ground(look, best);
    }
}

static void rays_on_piece(const sounding *look, const probe *probes, uint32_t count,
                          footing *footings)
{
    const collider *frame = look->other->collider;
    const tread_piece *piece = look->other->piece;
    bool is_turned = !q_is_identity(frame->rotation);
    ray_bundle rays;
    rays.origin = place_in(frame, look->moving->center);
    rays.direction = direction_in(frame, v_negate(look->moving->axes.y));
    rays.count = count;
    for (uint32_t i = 0; i < LANE_COUNT; i++) {
        block_set(&rays.starts, i, VEC3_ZERO);
        rays.lengths[i] = 0;
    }
    vec3 starts[LANE_COUNT];
    for (uint32_t i = 0; i < count; i++) {
        vec3 start = starts[i] = start_of(look, &probes[i]);
        block_set(&rays.starts, i, is_turned ? q_unrotate(frame->rotation, start) : start);
        rays.lengths[i] = probes[i].length;
    }
    piece_hit hits[LANE_COUNT];
    const tread_world *world = look->bodies->tick->world;
    for (uint32_t bits = piece_cast_bundle(piece, world->lanes, &rays, hits); bits != 0;
         bits &= bits - 1) {
        uint32_t i = lowest_bit(bits);
        vec3 normal = is_turned ? q_rotate(frame->rotation, hits[i].normal) : hits[i].normal;
        offer(look, &probes[i], starts[i], hits[i].distance, normal,
              material_at(world, frame, piece, hits[i].triangle), &footings[i]);
    }
}

// Another body's axes, and the mover as that body sees it.
typedef struct body_view {
    mat3 axes;
    mat3 own_axes;
    vec3 own_center;
} body_view;

static void offer_on_body(const sounding *look, const probe *own, const body_view *view,
                          const sweep_hit *hit, footing *best)
{
    offer(look, own, start_of(look, own), hit->distance, m_apply(&view->axes, hit->normal),
          look->other->collider->material, best);
}

ALWAYS_INLINE void ray_on_body(const sounding *look, const probe *own, const body_view *view,
                               footing *best)
{
    const body_model *model = look->other->ref.model;
    vec3 origin = v_add(m_apply(&view->own_axes, own->origin), view->own_center);
    vec3 down = v_negate(view->own_axes.y);
    box3 path = box_sweep((box3){origin, origin}, v_scale(down, own->length));
    if (!box_overlaps(path, model->solid_bounds)) {
        return;
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        sweep_hit hit;
        if (tr_convex_cast_ray(&model->parts[i], origin, down, own->length, &hit)) {
            offer_on_body(look, own, view, &hit, best);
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

static mat3 wheel_axes(const mat3 *body_axes, const probe *own)
{
    vec3 axle = m_apply(body_axes, own->axle);
    return (mat3){axle, body_axes->y, v_cross(axle, body_axes->y)};
}

static void wheel_on_piece(const sounding *look, const probe *own, footing *best)
{
    const collider *frame = look->other->collider;
    const tread_piece *piece = look->other->piece;
    vec3 start = start_of(look, own);
    mat3 axes = wheel_axes(&look->moving->axes, own);
    mat3 local = {direction_in(frame, axes.x), direction_in(frame, axes.y),
                  direction_in(frame, axes.z)};
    wheel_gather wheel = {.kernel = PICK_KERNEL(look->bodies->tick->world->lanes, tr_cast_wheel),
                          .cast = {local.x, local.y, local.z, own->radius, own->width,
                                   best->distance, VEC3_UP, NONE}};
    gather search = {.origin = place_in(frame, d_offset(look->moving->center, start)),
                     .box = box_transform(wheel_sweep(own), &local, VEC3_ZERO),
                     .visit = collect_triangle,
                     .context = &wheel};
    piece_gather(piece, look->bodies->tick->world->lanes, &search);
    if (wheel.count > 0) {
        wheel.kernel(&wheel.block, wheel.count, &wheel.cast);
    }
    if (wheel.cast.triangle != NONE) {
        offer(look, own, start, wheel.cast.distance, m_apply(&axes, wheel.cast.normal),
              material_at(look->bodies->tick->world, frame, piece, wheel.cast.triangle), best);
    }
}

// Against a body, the wheel is the lower half of its rim, in steps of 11.25°, and two shoulders.
static void wheel_on_body(const sounding *look, const probe *own, const body_view *view,
                          footing *best)
{
    static const float sines[] = {0,        0.19509f, 0.38268f, 0.55557f, 0.70711f,
                                  0.83147f, 0.92388f, 0.98079f, 1};
    const body_model *model = look->other->ref.model;
    mat3 local = wheel_axes(&view->own_axes, own);
    vec3 hub = v_add(m_apply(&view->own_axes, own->origin), view->own_center);
    if (!box_overlaps(box_transform(wheel_sweep(own), &local, hub), model->solid_bounds)) {
        return;
    }
    const uint32_t steps = COUNT_OF(sines);
    float radius = own->radius;
    float half_width = own->width / 2;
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
        if (tr_sweep((cloud){rim, COUNT_OF(rim), 0}, v_negate(local.y), own->length,
                     convex_cloud(&model->parts[i]), &hit)) {
            offer_on_body(look, own, view, &hit, best);
        }
    }
}

static void sound_body(const sounding *look, const probe *probes, uint32_t count, footing *footings)
{
    const mover *moving = look->moving;
    body_view view;
    view.axes = look->other->lane != NONE ? look->bodies->movers[look->other->lane].axes
                                          : m_from_quat(look->other->collider->rotation);
    view.own_axes =
        (mat3){m_unapply(&view.axes, moving->axes.x), m_unapply(&view.axes, moving->axes.y),
               m_unapply(&view.axes, moving->axes.z)};
    view.own_center =
        m_unapply(&view.axes, v_add(d_relative(moving->center, look->other->pivot), look->lead));
    for (uint32_t i = 0; i < count; i++) {
        if (probes[i].radius > 0) {
            wheel_on_body(look, &probes[i], &view, &footings[i]);
        } else {
            ray_on_body(look, &probes[i], &view, &footings[i]);
        }
    }
}

void tr_sound(const sounding *look, const probe *probes, uint32_t count, footing *footings)
{
    if (look->other->piece == NULL) {
        sound_body(look, probes, count, footings);
    } else if (probes->radius == 0) {
        for (uint32_t i = 0; i < count; i += LANE_COUNT) {
            rays_on_piece(look, probes + i, minu(count - i, LANE_COUNT), footings + i);
        }
    } else {
        for (uint32_t i = 0; i < count; i++) {
            wheel_on_piece(look, &probes[i], &footings[i]);
        }
    }
}
