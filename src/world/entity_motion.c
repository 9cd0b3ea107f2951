// Teleports, velocities and impulses.
#include "base/error.h"
#include "base/fields.h"
#include "world/command.h"
#include "world/crowd.h"

#define HOLDER tread_pose
static const tread_field POSE_DATA_FIELDS[] = {POSE_FIELDS};
const tread_table tr_pose_table = FIELD_TABLE("pose", POSE_DATA_FIELDS);
#undef HOLDER

static tread_status set_pose(tread_world *world, command *order, tread_error *error)
{
    (void)error;
    uint32_t slot_index = id_slot(order->target);
    if (is_human(order->target)) {
        tr_human_teleport(world, human_at(world, slot_index), *(const tread_pose *)order->data);
        return TREAD_OK;
    }
    tr_teleport(world, collider_at(world, slot_index), *(const tread_pose *)order->data);
    const kind_def *kind = kind_of(world, order->target);
    if (kind != NULL && kind->placed != NULL) {
        body_ref ref = body_at(world, slot_index);
        kind->placed(&ref);
        tr_update_bounds(world, slot_index);
    }
    return TREAD_OK;
}

const command_type tr_set_pose = {"set_pose", ANY_ENTITY, OWN_DATA, &tr_pose_table, set_pose};

tread_status tread_entity_set_pose(tread_world *world, tread_id id, tread_pose pose,
                                   tread_error *error)
{
    return tr_submit(world, &(command){.type = &tr_set_pose, .target = id, .data = &pose}, error);
}

typedef struct velocity_data {
    vec3 velocity, spin;
} velocity_data;

#define HOLDER velocity_data
static const tread_field VELOCITY_FIELDS[] = {MOTION_FIELDS};
static const tread_table VELOCITY_TABLE = FIELD_TABLE("set_velocity", VELOCITY_FIELDS);
#undef HOLDER

static void change_velocity(tread_world *world, collider *entity, vec3 velocity, vec3 spin)
{
    entity->velocity = v_limit(velocity, TREAD_MAX_SPEED);
    entity->spin = v_limit(spin, TREAD_MAX_SPIN);
    tr_update_bounds(world, id_slot(entity->id));
    tr_wake_around(world, id_slot(entity->id));
}

static tread_status set_velocity(tread_world *world, command *order, tread_error *error)
{
    const velocity_data *data = order->data;
    if (is_human(order->target)) {
        tr_human_set_velocity(world, human_at(world, id_slot(order->target)), data->velocity);
        return TREAD_OK;
    }
    if (id_kind(order->target) == TREAD_KIND_PLACEMENT) {
        TRY(tr_make_platform(world, order->target, error));
    }
    change_velocity(world, collider_at(world, id_slot(order->target)), data->velocity, data->spin);
    return TREAD_OK;
}

const command_type tr_set_velocity = {"set_velocity", ANY_ENTITY, OWN_DATA, &VELOCITY_TABLE,
                                      set_velocity};

tread_status tread_entity_set_velocity(tread_world *world, tread_id id, tread_vec3 velocity,
                                       tread_vec3 spin, tread_error *error)
{
    command order = {
        .type = &tr_set_velocity, .target = id, .data = &(velocity_data){velocity, spin}};
    return tr_submit(world, &order, error);
}

typedef struct impulse_data {
    dvec3 point;
    vec3 impulse, angular_impulse;
    tread_bool at_point;
} impulse_data;

#define HOLDER impulse_data
static const tread_field IMPULSE_FIELDS[] = {
    POSITION_FIELD(point, "where it acts"),
    VECTOR_FIELD(impulse, "N s", 1e12, "the push"),
    VECTOR_FIELD(angular_impulse, "N m s", 1e12, "the twist"),
    BOOL_FIELD(at_point, false, "whether it acts at `point`, and not at the centre of mass"),
};
static const tread_table IMPULSE_TABLE = FIELD_TABLE("apply_impulse", IMPULSE_FIELDS);
#undef HOLDER

static tread_status apply_impulse(tread_world *world, command *order, tread_error *error)
{
    const impulse_data *data = order->data;
    body_ref ref = body_at(world, id_slot(order->target));
    if (ref.body->proxy) {
        return tr_fail(error, TREAD_WRONG_KIND, "id %llu is a proxy: only its owner can push it",
                       (unsigned long long)order->target);
    }
    vec3 twist = data->angular_impulse;
    if (data->at_point) {
        twist = v_add(twist, v_cross(d_relative(data->point, center_of_mass(&ref)), data->impulse));
    }
    collider *entity = ref.collider;
    vec3 turn = m_apply(&ref.model->inverse_inertia, q_unrotate(entity->rotation, twist));
    change_velocity(world, entity, v_step(entity->velocity, data->impulse, 1 / ref.model->mass),
                    v_add(entity->spin, q_rotate(entity->rotation, turn)));
    return TREAD_OK;
}

const command_type tr_apply_impulse = {"apply_impulse", ANY_BODY, OWN_DATA, &IMPULSE_TABLE,
                                       apply_impulse};

tread_status tread_entity_apply_impulse(tread_world *world, tread_id id, tread_vec3 impulse,
                                        const tread_position *point, tread_error *error)
{
    impulse_data data = {.impulse = impulse, .at_point = point != NULL};
    if (point != NULL) {
        data.point = *point;
    }
    return tr_submit(world, &(command){.type = &tr_apply_impulse, .target = id, .data = &data},
                     error);
}

tread_status tread_entity_apply_angular_impulse(tread_world *world, tread_id id, tread_vec3 impulse,
                                                tread_error *error)
{
    impulse_data data = {.angular_impulse = impulse};
    return tr_submit(world, &(command){.type = &tr_apply_impulse, .target = id, .data = &data},
                     error);
}
