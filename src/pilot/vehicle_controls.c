#include "pilot/vehicle_controls.h"

// The share of its grip that it drives and brakes with, at most.
static const float PEDAL_MARGIN = 0.8f;

// Below this speed (m/s) it is standing, and may change direction.
static const float STANDING_SPEED = 0.3f;

// Held up for longer than this (s), it presses harder, by so much in a second (m/s³).
static const float HELD_UP_TIME = 0.3f;
static const float URGING = 8;

// A tyre is against a wall where the y of the normal is less than this.
static const float WALL_COSINE = 0.3f;

// It changes down only to a gear that would still do at this many times the speed.
static const float SHIFT_MARGIN = 1.3f;

static float tangent(float angle)
{
    return tread_sin(angle) / tread_cos(angle);
}

// Of a base from 0 to 1, by the binary digits of the exponent.
static float power(float base, float exponent)
{
    uint32_t digits = (uint32_t)(minf(exponent, 15) * 0x1p10f);
    float result = 1;
    for (uint32_t i = 0; i < digits >> 10; i++) {
        result *= base;
    }
    for (digits <<= 22; digits != 0; digits <<= 1) {
        base = sqrtf(base);
        result *= digits >> 31 ? base : 1;
    }
    return result;
}

// The two axles that set the centre of a turn: see vehicle/steering_lanes.c.
typedef struct linkage {
    float lead_lock, second_lock; // rad, signed
    float lead_offset, span, half_track;
} linkage;

static float lock_at(const vehicle_model *model, uint32_t index, float speed)
{
    if (index == NONE) {
        return 0;
    }
    const tread_axle *axle = &model->axles[index].tuning;
    float opening = model->steering.drive_assist
                        ? square(maxf(1 - fabsf(speed) / model->steering.assist_speed, 0))
                        : 1;
    return axle->steer_factor *
           (axle->lock - (1 - opening) * maxf(axle->lock - axle->lock_at_speed, 0));
}

static linkage linkage_at(const vehicle_model *model, float speed)
{
    const steering_model *geometry = &model->geometry;
    if (geometry->lead == NONE) {
        return (linkage){.span = 1};
    }
    const tread_axle *lead = &model->axles[geometry->lead].tuning;
    return (linkage){lock_at(model, geometry->lead, speed), lock_at(model, geometry->second, speed),
                     lead->offset, lead->offset - geometry->second_offset, lead->track / 2};
}

// Along the line of the inner wheels, with the steering at a share of its lock.
static float inner_curvature(const linkage *links, float share)
{
    return (tangent(share * links->lead_lock) - tangent(share * links->second_lock)) / links->span;
}

turning tr_tightest_turn(const vehicle_model *model, float speed)
{
    linkage links = linkage_at(model, speed);
    float inner = inner_curvature(&links, 1);
    if (fabsf(inner) < 1e-4f) {
        return (turning){1e-4f, 0};
    }
    return (turning){fabsf(inner) / (1 + fabsf(inner) * links.half_track),
                     tangent(links.lead_lock) / inner - links.lead_offset};
}

float tr_steer_for(const vehicle_model *model, float speed, float curvature)
{
    linkage links = linkage_at(model, speed);
    float full = inner_curvature(&links, 1);
    float wanted = fabsf(curvature) / maxf(1 - fabsf(curvature) * links.half_track, 1e-3f);
    if (fabsf(full) < 1e-4f || wanted < 1e-7f) {
        return 0;
    }
    // The curvature is nearly in proportion to the share, so scaling by what it lacks converges.
    float share = minf(wanted / fabsf(full), 1);
    for (uint32_t i = 0; i < 3; i++) {
        float got = maxf(fabsf(inner_curvature(&links, share)), 1e-9f);
        share = minf(share * (i == 0 ? wanted / got : sqrtf(wanted / got)), 1);
    }
    float input = power(share, 1 / model->steering.curve);
    return stick(curvature * full < 0 ? -input : input);
}

grip tr_find_grip(const helm *self)
{
    const vehicle_model *model = model_of(&self->ref);
    const vehicle *car = self->ref.state;
    float gravity = maxf(v_length(self->now->gravity), 0.1f);
    float weight = 0;
    float brakes = 0;
    grip found = {.locking = FLT_MAX, .sideways = FLT_MAX, .tipping = FLT_MAX};
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        const axle_model *axle = &model->axles[i / 2];
        const tread_tyre *tyre = &axle->tuning.tyre;
        const tread_material *ground = material_or_last(self->now->world, car->wheels[i].material);
        float load = axle->spring * axle->sag;
        weight += load;
        float brake = axle->tuning.brake_torque / axle->tuning.wheel_radius;
        float hold = load * tyre->grip_forward * ground->grip;
        brakes += brake;
        found.driving += axle->drive_share > 0 ? hold : 0;
        found.braking += hold;
        found.locking = minf(hold / maxf(brake, 1e-6f), found.locking);
        found.rolling += load * tyre->rolling_resistance * ground->rolling_resistance;
        found.sideways = minf(tyre->grip_sideways * ground->grip, found.sideways);
        found.tipping = minf(fabsf(axle->mounts[i % 2].x), found.tipping);
    }
    float scale = gravity / weight;
    found.driving *= scale;
    found.braking = minf(found.braking * scale, brakes / model->body.mass);
    found.locking =
        model->abs ? found.braking : minf(found.locking * brakes * scale, found.braking);
    found.sideways *= gravity;
    found.tipping *= gravity / maxf(model->body.center.y, 0.01f);
    found.rolling *= scale;
    return found;
}

static int32_t choose_gear(const vehicle *car, const vehicle_model *model, bool reverses)
{
    if (reverses) {
        return -1;
    }
    float speed = maxf(car->speed, 0);
    int32_t lowest = tr_gear_for_speed(model, speed);
    int32_t highest = model->gearbox.automatic ? (int32_t)model->gearbox.gear_count
                                               : tr_gear_for_speed(model, SHIFT_MARGIN * speed);
    return car->gear < lowest ? lowest : car->gear > highest ? highest : car->gear;
}

static float brake_for(const vehicle_model *model, float force)
{
    float most = 1e-6f;
    for (const axle_model *axle = model->axles; axle < model->axles + model->axle_count; axle++) {
        most += 2 * axle->tuning.brake_torque / axle->tuning.wheel_radius;
    }
    return stick(maxf(force, 0) / most);
}

// Driven on, such a tyre would climb the wall and roll the vehicle over.
static bool meets_wall(const helm *self, float sense)
{
    const vehicle *car = self->ref.state;
    for (const wheel *each = car->wheels; each < car->wheels + car->wheel_count; each++) {
        if (each->ground != 0 && each->normal.y < WALL_COSINE &&
            sense * v_dot(each->normal, self->can.facing) < 0) {
            return true;
        }
    }
    return false;
}

// How hard the slope holds it back (m/s²). The chassis squats and dives, so this goes by the
// ground.
static float climb(const helm *self)
{
    const vehicle *car = self->ref.state;
    vec3 normal = VEC3_ZERO;
    for (const wheel *each = car->wheels; each < car->wheels + car->wheel_count; each++) {
        normal = v_step(normal, each->normal, each->load);
    }
    vec3 right = q_rotate(self->ref.collider->rotation, (vec3){1, 0, 0});
    return v_dot(self->now->gravity, v_normalize(v_cross(right, normal), VEC3_ZERO));
}

// It asks for the force that would make up the lack of speed within its lag, and carry it against
// the slope, the air and its tyres. So it holds a speed with no memory of past errors.
void tr_work_pedals(const helm *self, const grip *tyres, float speed, tread_vehicle_input *input)
{
    const vehicle_model *model = model_of(&self->ref);
    const vehicle *car = self->ref.state;
    float mass = model->body.mass;
    float sense = speed < 0 || (speed == 0 && car->speed < 0) ? -1 : 1;
    int32_t gear = choose_gear(car, model, sense < 0);
    input->gear = model->gearbox.automatic ? 0 : gear;
    input->throttle = 0;
    input->handbrake = speed == 0 && fabsf(car->speed) < STANDING_SPEED ? 1 : 0;
    if (input->handbrake > 0 || sense * car->speed < -STANDING_SPEED || meets_wall(self, sense)) {
        input->brake =
            maxf(brake_for(model, mass * PEDAL_MARGIN * tyres->braking), input->handbrake);
        return;
    }
    float resistance =
        sense * climb(self) + tyres->rolling + model->drag * square(car->speed) / mass;
    float wanted = sense * (speed - car->speed) / self->can.lag + resistance;

    // Tyres share their grip between turning and driving.
    float turning_share =
        fabsf(self->ref.collider->spin.y * car->speed) / maxf(tyres->sideways, 1e-3f);
    float left = PEDAL_MARGIN * sqrtf(maxf(1 - square(turning_share), 0.1f));
    wanted = clampf(wanted, -left * tyres->braking, maxf(left * tyres->driving, resistance));
    wanted += URGING * maxf(self->row->waited - HELD_UP_TIME, 0) * minf(fabsf(speed), 1);

    drive_range range = tr_drive_range(car, model, gear);
    float force = mass * wanted + range.drag;
    float pedal = stick(maxf(force, 0) / maxf(range.pull + range.drag, 1e-6f));
    input->throttle = model->gearbox.automatic ? stick(sense * pedal) : pedal;
    input->brake = brake_for(model, -force);
}
