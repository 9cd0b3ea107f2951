// Righting a vehicle that has flipped, returning one that has fallen, and a vehicle's events.
#include "dynamics/plan.h"
#include "vehicle/vehicle.h"
#include "world/query.h"

// A vehicle is flipped when the cosine of its lean is less than this (75°), and safe when it is
// more than that (25°).
static const float FLIPPED_COSINE = 0.26f;
static const float SAFE_COSINE = 0.9f;

static const float DRIVING_SPEED = 2; // m/s

// A safe place is noted this often (s), and a fall goes back to the one before the newest.
static const float SAFE_INTERVAL = 1;

// A vehicle is set down from this height (m), so that it starts clear of uneven ground.
static const float DROP_HEIGHT = 0.1f;

static float count_up(float timer, bool running, float seconds)
{
    return running ? minf(timer + seconds, MAX_TIMER) : 0;
}

uint32_t tr_watch_for_trouble(const tick *now, mover *moving, uint32_t grounded_wheels,
                              bool on_level)
{
    const tread_vehicle_tuning *tuning = tuning_of(now->world, moving->ref.body);
    const collider *entity = moving->ref.collider;
    vehicle *car = moving->ref.state;
    float uprightness = v_dot(moving->axes.y, now->up);

    if (grounded_wheels == car->wheel_count && on_level && uprightness > SAFE_COSINE) {
        car->safe_time += now->seconds;
        if (car->safe_time >= SAFE_INTERVAL || !car->has_safe_place) {
            tread_pose here = {entity->position, entity->rotation};
            car->safe = car->has_safe_place ? car->newest_safe : here;
            car->newest_safe = here;
            car->has_safe_place = true;
            car->safe_time = 0;
        }
    }
    // Tumbling through the air neither adds to the time spent lying nor ends it. Driving on a wall
    // or round a loop is not lying.
    bool is_driving = 2 * grounded_wheels > car->wheel_count && fabsf(car->speed) > DRIVING_SPEED;
    bool is_flipped = uprightness < FLIPPED_COSINE && !is_driving;
    car->flipped_time =
        count_up(car->flipped_time, is_flipped, moving->grounded ? now->seconds : 0);
    car->fall_time =
        count_up(car->fall_time, !moving->grounded && v_dot(entity->velocity, now->gravity) > 0,
                 now->seconds);

    bool awaits_righting = tuning->flip_recovery && car->flipped_time > 0;
    moving->restless |= awaits_righting;
    return (awaits_righting && car->flipped_time >= tuning->flip_delay ? NEWS_FLIPPED : 0) |
           (tuning->fall_recovery && car->has_safe_place && car->fall_time >= tuning->fall_delay
                ? NEWS_FELL
                : 0);
}

// The shortest turn from one unit vector to another that is not opposite.
static quat turn_between(vec3 from, vec3 to)
{
    vec3 axis = v_cross(from, to);
    return q_normalize((quat){axis.x, axis.y, axis.z, 1 + v_dot(from, to)});
}

// On the level below its centre of mass, and facing the way that it lay.
static tread_pose upright_pose(const tick *now, const body_ref *ref, tread_hit hit)
{
    dvec3 center = center_of_mass(ref);
    bool on_slope = hit.entity != 0 && v_dot(hit.normal, now->up) > 0.5f;
    vec3 up = on_slope ? hit.normal : now->up;

    // Rolling over first keeps the heading, where the shortest turn might go end over end.
    quat rotation = ref->collider->rotation;
    if (v_dot(q_rotate(rotation, VEC3_UP), up) < 0) {
        rotation = q_multiply(rotation, (quat){0, 0, 1, 0});
    }
    rotation = q_normalize(q_multiply(turn_between(q_rotate(rotation, VEC3_UP), up), rotation));

    vec3 beside = q_rotate(rotation, (vec3){ref->model->center.x, 0, ref->model->center.z});
    dvec3 ground = on_slope ? hit.point : center;
    return (tread_pose){d_offset(ground, v_step(v_negate(beside), up, DROP_HEIGHT)), rotation};
}

static void recover(const tick *now, const body_ref *ref, tread_pose pose, vec3 velocity,
                    tread_event_type type)
{
    vehicle *car = ref->state;
    ref->collider->velocity = ref->collider->spin = VEC3_ZERO;
    tr_vehicle_settle(ref);
    ref->collider->velocity = v_limit(velocity, TREAD_MAX_SPEED);
    tr_teleport(now->world, ref->collider, pose);
    car->flipped_time = car->fall_time = 0;
    tr_raise(now->world,
             (tread_event){.type = type, .entity = car->id, .point = ref->collider->position});
}

static bool has_room(const tread_world *world, const body_ref *ref, tread_pose pose)
{
    const tread_vehicle_tuning *tuning = tuning_of(world, ref->body);
    tread_filter filter = {
        .size = sizeof filter, .mask = ref->collider->mask, .ignore = ref->body->id};
    for (const tread_shape *part = tuning->parts; part < tuning->parts + tuning->part_count;
         part++) {
        tread_id found[16];
        size_t count = 0;
        tread_overlap_shape(world, part, pose, &filter, found, COUNT_OF(found), &count, NULL);
        for (size_t i = 0; i < count && i < COUNT_OF(found); i++) {
            if (id_kind(found[i]) == TREAD_KIND_PLACEMENT &&
                layers_meet(ref->collider, collider_at(world, id_slot(found[i])))) {
                return false;
            }
        }
    }
    return true;
}

// Where it lies, or a little higher on rough ground, moving with what is under it. Where a wall
// leaves no room for that, at its last safe place.
static void set_on_wheels(const tick *now, const body_ref *ref)
{
    const float lifts[] = {0, 0.25f, 0.5f};
    const vehicle *car = ref->state;
    tread_ray down = {center_of_mass(ref), v_negate(now->up), ref->model->reach};
    tread_hit hit = tr_ray_level(now->world, ref->collider, &down);
    vec3 velocity = VEC3_ZERO;
    if (hit.entity != 0) {
        obstacle ground;
        tr_placement_obstacle(now, id_slot(hit.entity), &ground);
        velocity = obstacle_velocity(&ground, hit.point);
    }
    tread_pose upright = upright_pose(now, ref, hit);
    for (uint32_t i = 0; i < COUNT_OF(lifts); i++) {
        tread_pose pose = {d_offset(upright.position, v_scale(now->up, lifts[i])),
                           upright.rotation};
        if (has_room(now->world, ref, pose)) {
            recover(now, ref, pose, velocity, TREAD_EVENT_RIGHTED);
            return;
        }
    }
    recover(now, ref, car->has_safe_place ? car->safe : upright, VEC3_ZERO, TREAD_EVENT_RIGHTED);
}

static void report_landing(tread_world *world, const body_ref *ref, float speed)
{
    const vehicle *car = ref->state;
    uint32_t hardest = 0;
    for (uint32_t i = 1; i < car->wheel_count; i++) {
        hardest = car->wheels[i].compression > car->wheels[hardest].compression ? i : hardest;
    }
    tread_wheel_state at = tr_wheel_state(ref, hardest);
    tr_raise(world, (tread_event){.type = TREAD_EVENT_LANDED,
                                  .entity = car->id,
                                  .other = at.ground,
                                  .point = at.point,
                                  .speed = speed,
                                  .normal = at.normal,
                                  .material = at.material});
}

static void report_wheel_pushes(const tick *now, const body_ref *ref)
{
    const vehicle *car = ref->state;
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        tread_wheel_state at = tr_wheel_state(ref, i);
        if (at.ground != 0) {
            vec3 impulse = v_scale(v_step(at.force, at.normal, at.load), -now->seconds);
            tr_report_push(now->world, at.ground, car->id, at.point, impulse, VEC3_ZERO);
        }
    }
}

void tr_vehicle_report(const tick *now, const member *self)
{
    body_ref ref = vehicle_at(now->world, self->slot);
    vehicle *car = ref.state;
    if ((self->news & NEWS_LANDED) != 0) {
        report_landing(now->world, &ref, self->landing_speed);
    }
    if ((self->news & NEWS_ON_PROXY) != 0) {
        report_wheel_pushes(now, &ref);
    }
    if ((self->news & NEWS_OUT_OF_FUEL) != 0) {
        tr_raise(now->world, (tread_event){.type = TREAD_EVENT_OUT_OF_FUEL,
                                           .entity = car->id,
                                           .point = ref.collider->position});
    }
    if ((self->news & NEWS_FELL) != 0) {
        car->newest_safe = car->safe;
        recover(now, &ref, car->safe, VEC3_ZERO, TREAD_EVENT_RETURNED);
    } else if ((self->news & NEWS_FLIPPED) != 0) {
        set_on_wheels(now, &ref);
    }
}
