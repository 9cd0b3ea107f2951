#include "dynamics/sounding.h"

#include "geometry/distance.h"

ALWAYS_INLINE void offer(const sounding *look, float distance, vec3 normal, uint32_t material,
                         footing *best)
{
    if (distance > 0 && distance < best->distance &&
        -v_dot(normal, look->down) > STEEPEST_FOOTING) {
        vec3 stop = v_step(look->start, look->down, distance);
        vec3 point = stop;
        if (look->probe->radius > 0) {
            vec3 axle = m_apply(&look->moving->axes, look->probe->axle);
            vec3 spoke = v_normalize(v_step(normal, axle, -v_dot(normal, axle)), normal);
            point = v_step(stop, spoke, -look->probe->radius);
        }
        vec3 velocity = obstacle_velocity(look->other, d_offset(look->moving->center, point));
        // A body's own points are taken to move along tangents in a substep. Were the ground's
        // taken along chords, a rider's tyres would strain against each other.
        vec3 spin = look->other->spin;
        velocity =
            v_step(velocity, v_cross(spin, v_cross(spin, point)), -look->substep_seconds / 2);
        *best = (footing){look->other->collider->id,
                          look->other->lane,
                          material,
                          distance,
                          stop,
                          point,
                          normal,
                          velocity,
                          v_cross(spin, v_sub(velocity, look->other->velocity)),
                          false};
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

void tr_sound(const sounding *look, footing *best)
{
    if (look->probe->radius > 0) {
        (look->other->piece != NULL ? wheel_on_piece : wheel_on_body)(look, best);
    } else if (look->other->piece != NULL) {
        ray_on_piece(look, best);
    } else {
        ray_on_body(look, best);
    }
}
