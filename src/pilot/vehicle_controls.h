// From what a pilot wants of a vehicle to its steering wheel and pedals.
#ifndef TR_VEHICLE_CONTROLS_H
#define TR_VEHICLE_CONTROLS_H

#include "pilot/helm.h"
#include "vehicle/vehicle.h"

typedef struct turning {
    float curvature; // 1/m, of the pivot's path
    float pivot;     // m behind the origin: the place on its centre line that does not go sideways
} turning;

// At full lock, as drive assist leaves that at a speed.
turning tr_tightest_turn(const vehicle_model *model, float speed);
// The input for a curvature, positive to the right.
float tr_steer_for(const vehicle_model *model, float speed, float curvature);

// What its tyres can give on the ground under them, and what would tip it over, all in m/s².
typedef struct grip {
    float driving, braking, sideways, tipping;
    float locking; // the braking at which a wheel first locks
    float rolling; // what they cost
} grip;

grip tr_find_grip(const helm *self);

// Sets the pedals and the gear for a speed, which is negative in reverse.
void tr_work_pedals(const helm *self, const grip *tyres, float speed, tread_vehicle_input *input);

#endif
