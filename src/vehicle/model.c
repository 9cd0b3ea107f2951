// Cooks a tuning, and refuses one whose fields contradict each other.
#include "base/error.h"
#include "dynamics/dynamics.h"
#include "vehicle/vehicle.h"

// The ride height is set for this gravity (m/s²), so that a model depends on its tuning alone.
static const float DESIGN_GRAVITY = 9.81f;

static const float AIR_DENSITY = 1.225f; // kg/m³

// Tyres that all push at once converge if their shares of the mass add up to less than 4/3 of it.
// They push in two directions, so each takes a little less than its even share.
static const float TYRE_MASS_SHARE = 0.7f;

static tread_status check_axle(const tread_axle *axle, const tread_axle *before, tread_error *error)
{
    if (before != NULL && !(axle->offset < before->offset - 0.001f)) {
        return tr_fail_field(error, "offset",
                             "is %g m, but must be behind the axle before it, at %g m",
                             (double)axle->offset, (double)before->offset);
    }
    if ((axle->spring > 0) == (axle->ride_frequency > 0)) {
        return tr_fail_field(
            error, "spring",
            "is %g N/m and ride_frequency is %g Hz: give one, and set the other to 0",
            (double)axle->spring, (double)axle->ride_frequency);
    }
    if (axle->damping_ratio > 0 && (axle->bump_damping > 0 || axle->rebound_damping > 0)) {
        return tr_fail_field(error, "damping_ratio",
                             "is %g, and damper rates are given too: set one or the other to 0",
                             (double)axle->damping_ratio);
    }
    if (axle->wheel_width > 4 * axle->wheel_radius) {
        return tr_fail_field(error, "wheel_width", "is %g m, but must be at most four radii",
                             (double)axle->wheel_width);
    }
    return TREAD_OK;
}

static tread_status check_drive_train(const tread_vehicle_tuning *tuning, tread_error *error)
{
    const tread_engine *motor = &tuning->engine;
    for (uint32_t i = 1; i < motor->point_count; i++) {
        if (!(motor->torque_curve[i].rpm >= motor->torque_curve[i - 1].rpm + 1)) {
            tr_fail_field(error, "rpm", "is %g, but must be above the point before it",
                          (double)motor->torque_curve[i].rpm);
            return tr_fail_within(error, "engine.torque_curve", i);
        }
    }
    if (!(motor->idle_rpm <= motor->max_rpm - 1)) {
        return tr_fail_field(error, "engine.idle_rpm",
                             "is %g, but must be below max_rpm, which is %g",
                             (double)motor->idle_rpm, (double)motor->max_rpm);
    }
    const tread_gearbox *gearbox = &tuning->gearbox;
    for (uint32_t i = 1; i < gearbox->gear_count; i++) {
        if (!(gearbox->ratios[i] < gearbox->ratios[i - 1])) {
            tr_fail_field(error, "", "is %g, but must be below the gear before it",
                          (double)gearbox->ratios[i]);
            return tr_fail_within(error, "gearbox.ratios", i);
        }
    }
    if (!(gearbox->shift_down < gearbox->shift_up)) {
        return tr_fail_field(error, "gearbox.shift_down",
                             "is %g, but must be below shift_up, which is %g",
                             (double)gearbox->shift_down, (double)gearbox->shift_up);
    }
    return TREAD_OK;
}

// Springs of one free length under a rigid chassis sag along a straight line. This finds the line
// that carries the weight with no moment about the centre of mass.
static void find_sag(vehicle_model *model)
{
    double stiffness = 0;
    double moment = 0;
    double second_moment = 0;
    for (const axle_model *axle = model->axles; axle < model->axles + model->axle_count; axle++) {
        double spring = 2 * (double)axle->spring;
        double z = (double)axle->mounts[0].z;
        stiffness += spring;
        moment += spring * z;
        second_moment += spring * z * z;
    }
    double factor = (double)(model->body.mass * DESIGN_GRAVITY) /
                    maxd(stiffness * second_moment - moment * moment, 1e-300);
    for (axle_model *axle = model->axles; axle < model->axles + model->axle_count; axle++) {
        axle->sag =
            (float)clampd(factor * (second_moment - moment * (double)axle->mounts[0].z), -1e9, 1e9);
    }
}

static tread_status check_sag(const vehicle_model *model, bool check_travel, tread_error *error)
{
    for (uint32_t i = 0; i < model->axle_count; i++) {
        const axle_model *axle = &model->axles[i];
        float room =
            axle->tuning.travel - (axle->tuning.bump_stop > 0 ? axle->tuning.bump_stop_length : 0);
        if (!(axle->sag > 0)) {
            return tr_fail_field(error, "center_of_mass",
                                 "leaves axles[%u] with no load: move it further between the axles",
                                 (unsigned)i);
        }
        if (check_travel && !(axle->sag < room)) {
            tr_fail_field(
                error, axle->tuning.spring > 0 ? "spring" : "ride_frequency",
                "lets a mass of %g kg sag %.3g m, but only %.3g m of travel lie before the bump "
                "stop: stiffen it, lengthen the travel or lighten the vehicle",
                (double)model->body.mass, (double)axle->sag, (double)room);
            return tr_fail_within(error, "axles", i);
        }
    }
    return TREAD_OK;
}

static tread_status cook_springs(vehicle_model *model, tread_error *error)
{
    // With unit springs, the sag is the load that a ride frequency is to carry.
    bool any_frequency = false;
    for (axle_model *axle = model->axles; axle < model->axles + model->axle_count; axle++) {
        axle->spring = 1e3f;
        any_frequency |= axle->tuning.ride_frequency > 0;
    }
    find_sag(model);
    if (any_frequency) {
        TRY(check_sag(model, false, error));
    }
    for (axle_model *axle = model->axles; axle < model->axles + model->axle_count; axle++) {
        float carried = axle->spring * axle->sag / DESIGN_GRAVITY;
        axle->spring = axle->tuning.spring + carried * square(2 * PI * axle->tuning.ride_frequency);
    }
    find_sag(model);
    TRY(check_sag(model, true, error));
    for (axle_model *axle = model->axles; axle < model->axles + model->axle_count; axle++) {
        float critical = 2 * axle->spring * sqrtf(axle->sag / DESIGN_GRAVITY);
        axle->bump_damping = axle->tuning.bump_damping + axle->tuning.damping_ratio * critical;
        axle->rebound_damping =
            axle->tuning.rebound_damping + axle->tuning.damping_ratio * critical;
    }
    return TREAD_OK;
}

// The mass that a push at a point feels.
static float felt_at(const vehicle_model *model, vec3 point, vec3 direction)
{
    vec3 arm = v_cross(point, direction);
    return 1 / (1 / model->body.mass + v_dot(arm, m_apply(&model->body.inverse_inertia, arm)));
}

static void mount_wheels(vehicle_model *model, axle_model *axle)
{
    const tread_axle *tuning = &axle->tuning;
    float wheels = 2 * (float)model->axle_count;
    axle->heave_mass = axle->tyre_mass = FLT_MAX;
    for (uint32_t side = 0; side < 2; side++) {
        vec3 ground = axle->mounts[side];
        float least =
            minf(felt_at(model, ground, (vec3){1, 0, 0}), felt_at(model, ground, (vec3){0, 0, 1}));
        axle->tyre_mass = minf(TYRE_MASS_SHARE * least / wheels, axle->tyre_mass);
        axle->heave_mass = minf(felt_at(model, ground, VEC3_UP) / wheels, axle->heave_mass);

        axle->mounts[side].y += tuning->wheel_radius + tuning->travel - axle->sag;
        float reach = sqrtf(square(tuning->wheel_radius) + square(tuning->wheel_width / 2));
        vec3 half = {tuning->steer_factor != 0 ? reach : tuning->wheel_width / 2,
                     tuning->wheel_radius, reach};
        tr_extend_reach(&model->body, box_sweep(box_around(axle->mounts[side], half),
                                                (vec3){0, -tuning->travel, 0}));
    }
}

static void cook_drive(vehicle_model *model)
{
    float total = 0;
    for (const axle_model *axle = model->axles; axle < model->axles + model->axle_count; axle++) {
        total += axle->tuning.drive_share;
    }
    model->driven_axles = 0;
    model->drive_radius = 0;
    for (axle_model *axle = model->axles; axle < model->axles + model->axle_count; axle++) {
        axle->drive_share = total > 0 ? axle->tuning.drive_share / total / 2 : 0;
        model->driven_axles += axle->drive_share > 0;
        model->drive_radius += 2 * axle->drive_share * axle->tuning.wheel_radius;
    }
    model->drive_radius = total > 0 ? model->drive_radius : model->axles[0].tuning.wheel_radius;

    const tread_engine *motor = &model->engine;
    tread_torque_point peak = motor->torque_curve[0];
    for (uint32_t i = 1; i < motor->point_count; i++) {
        peak = motor->torque_curve[i].torque > peak.torque ? motor->torque_curve[i] : peak;
    }
    model->launch_rpm = maxf(minf(peak.rpm, motor->max_rpm / 2), motor->idle_rpm);
}

static float signed_lock(const axle_model *axle)
{
    return axle->tuning.lock * axle->tuning.steer_factor;
}

// The second point is the axle that steers most against the lead; failing that, the middle of the
// axles that do not steer; and where all steer one way, the one furthest from the lead.
static steering_model find_steering(const vehicle_model *model)
{
    const axle_model *axles = model->axles;
    steering_model found = {NONE, NONE, 0};
    float widest = 0;
    for (uint32_t i = 0; i < model->axle_count; i++) {
        found.lead = fabsf(signed_lock(&axles[i])) > widest ? i : found.lead;
        widest = maxf(fabsf(signed_lock(&axles[i])), widest);
    }
    float most_opposed = 0;
    float fixed = 0;
    for (uint32_t i = 0; i < model->axle_count && found.lead != NONE; i++) {
        float opposed = -signed_lock(&axles[i]) * signed_lock(&axles[found.lead]);
        found.second = opposed > most_opposed ? i : found.second;
        most_opposed = maxf(opposed, most_opposed);
        if (signed_lock(&axles[i]) == 0) {
            found.second_offset += (axles[i].tuning.offset - found.second_offset) / ++fixed;
        }
    }
    if (found.lead == NONE) {
        return found;
    }
    bool pivots_on_lead = fabsf(found.second_offset - axles[found.lead].tuning.offset) < 0.001f;
    if (found.second == NONE && (fixed == 0 || pivots_on_lead)) {
        found.second = 2 * found.lead < model->axle_count ? model->axle_count - 1 : 0;
    }
    if (found.second != NONE) {
        found.second_offset = axles[found.second].tuning.offset;
    }
    return found;
}

static tread_status cook_chassis(const tread_vehicle_tuning *tuning, vehicle_model *model,
                                 tread_error *error)
{
    body_model *chassis = &model->body;
    TRY(tr_cook_body(tuning->parts, tuning->part_count, tuning->mass, &tuning->center_of_mass,
                     chassis, error));
    vec3 given = tuning->inertia;
    vec3 inertia = {given.x > 0 ? given.x : chassis->inertia.x.x,
                    given.y > 0 ? given.y : chassis->inertia.y.y,
                    given.z > 0 ? given.z : chassis->inertia.z.z};
    // No real chassis has all its mass within a millimetre of an axis.
    float least = tuning->mass * 1e-6f;
    if (!(minf(inertia.x, minf(inertia.y, inertia.z)) >= least)) {
        return tr_fail_field(error, "inertia",
                             "must be at least %g kg m² about each axis, for this mass",
                             (double)least);
    }
    model->inverse_inertia = (vec3){1 / inertia.x, 1 / inertia.y, 1 / inertia.z};
    chassis->inertia = m_diagonal(inertia);
    chassis->inverse_inertia = m_diagonal(model->inverse_inertia);
    chassis->friction = tuning->friction;
    return TREAD_OK;
}

tread_status tr_vehicle_cook(const void *data, void *result, tread_error *error)
{
    const tread_vehicle_tuning *tuning = data;
    vehicle_model *model = result;
    TRY(cook_chassis(tuning, model, error));
    TRY(check_drive_train(tuning, error));
    model->axle_count = tuning->axle_count;
    model->shaped_wheels = tuning->wheel_contact == TREAD_WHEEL_SHAPED;
    model->abs = tuning->abs;
    model->traction_control = tuning->traction_control;
    model->drag = AIR_DENSITY / 2 * tuning->drag_area;
    model->downforce = AIR_DENSITY / 2 * tuning->downforce_area;
    model->steering = tuning->steering;
    model->engine = tuning->engine;
    model->gearbox = tuning->gearbox;
    for (uint32_t i = 0; i < tuning->axle_count; i++) {
        const tread_axle *axle = &tuning->axles[i];
        if (check_axle(axle, i > 0 ? axle - 1 : NULL, error) != TREAD_OK) {
            return tr_fail_within(error, "axles", i);
        }
        // On the ground for now: the height of the mounts follows from the sag.
        model->axles[i] = (axle_model){
            .mounts = {v_sub((vec3){-axle->track / 2, 0, -axle->offset}, tuning->center_of_mass),
                       v_sub((vec3){axle->track / 2, 0, -axle->offset}, tuning->center_of_mass)},
            .tuning = *axle};
    }
    TRY(cook_springs(model, error));
    for (uint32_t i = 0; i < model->axle_count; i++) {
        mount_wheels(model, &model->axles[i]);
    }
    cook_drive(model);
    model->geometry = find_steering(model);
    return TREAD_OK;
}
