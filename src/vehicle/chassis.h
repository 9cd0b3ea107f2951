// What the stages of a vehicle's substep share. They work in the chassis' own axes, where the
// suspension is vertical and the inertia is diagonal.
#ifndef TR_CHASSIS_H
#define TR_CHASSIS_H

#include "dynamics/tensor.h"
#include "vehicle/block.h"

typedef struct twist {
    lanes3 linear, angular;
} twist;

// One wheel in this substep.
typedef struct corner {
    lanes3 normal, forward, sideways; // of the ground, and of the tyre along it
    lanes3 point;                     // of contact, from the centre of mass
    lanes3 ground_velocity;
    lanes per_upward;  // 1 over the normal's share along the suspension
    lanes compression; // 0 in the air, and beyond the travel when the hard stop is passed
    lanes load;
    lanes inertia; // with its share of the engine's
    lanes torque;  // of the drive
} corner;

typedef struct chassis {
    const batch *cars;
    const vehicle_model *model;
    vehicle_block *block;
    uint32_t wheel_count;
    float seconds, rate; // of a substep
    lanes_matrix axes;
    twist settled; // as the last substep left it
    twist motion;
    twist impulse; // gathered, and not yet in the motion
    corner corners[TREAD_MAX_WHEELS];
} chassis;

ALWAYS_INLINE lanes3 velocity_at(const twist *motion, lanes3 point)
{
    return add3(motion->linear, cross3(motion->angular, point));
}

ALWAYS_INLINE void push_ground(const chassis *car, uint32_t index, lanes3 impulse)
{
    if (car->block->wheels[index].on_body != 0) {
        vec3_block in_world;
        store3(&in_world, apply3(&car->axes, impulse));
        tr_push_ground(car->cars, index, &in_world);
    }
}

// An impulse from the ground at a wheel. A body under it gets the reaction.
ALWAYS_INLINE void push_at_wheel(chassis *car, uint32_t index, lanes3 impulse)
{
    car->impulse.linear = add3(car->impulse.linear, impulse);
    car->impulse.angular = add3(car->impulse.angular, cross3(car->corners[index].point, impulse));
    push_ground(car, index, impulse);
}

// Wheels gather their impulses first and apply them together, so that none has the first word and
// left mirrors right.
ALWAYS_INLINE void apply_impulses(chassis *car)
{
    twist *motion = &car->motion;
    motion->linear = step3(motion->linear, car->impulse.linear, splat(1 / car->model->body.mass));
    motion->angular =
        add3(motion->angular, mul3(car->impulse.angular, splat3(car->model->inverse_inertia)));
    car->impulse = (twist){splat3(VEC3_ZERO), splat3(VEC3_ZERO)};
}

ALWAYS_INLINE void read_ground(chassis *car, uint32_t index, bool settled)
{
    const wheel_block *wheels = &car->block->wheels[index];
    if (wheels->on_body != 0) {
        tr_read_ground(car->cars, index, settled);
    }
    car->corners[index].ground_velocity = unapply3(&car->axes, load3(&wheels->ground_velocity));
}

#endif
