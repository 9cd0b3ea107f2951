// The field tables of a vehicle's tuning. The defaults make a plain car.
#include "base/fields.h"
#include "vehicle/vehicle.h"

static const char *const DIFFERENTIALS[] = {"open", "limited_slip", "locked", NULL};
static const char *const WHEEL_CONTACTS[] = {"shaped", "ray", NULL};

#define HOLDER tread_tyre
static const tread_field TYRE_FIELDS[] = {
    FLOAT_FIELD(grip_forward, "", 0, 10, 1, "peak driving or braking force over load"),
    FLOAT_FIELD(grip_sideways, "", 0, 10, 1, "peak cornering force over load"),
    FLOAT_FIELD(stiffness_forward, "", 0.5, 1000, 20, "force over load, per unit of slip ratio"),
    FLOAT_FIELD(stiffness_sideways, "1/rad", 0.5, 1000, 18,
                "force over load, per radian of slip angle"),
    FLOAT_FIELD(sliding_grip, "", 0.1, 1, 0.85,
                "the share of the peak that is left in a full slide"),
    FLOAT_FIELD(rolling_resistance, "", 0, 1, 0.012, "force over load, on pavement"),
};
static const tread_table TYRE_TABLE = FIELD_TABLE("tyre", TYRE_FIELDS);
#undef HOLDER

#define HOLDER tread_axle
static const tread_field AXLE_FIELDS[] = {
    FLOAT_FIELD(offset, "m", -100, 100, 0, "how far ahead of the origin it is"),
    FLOAT_FIELD(track, "m", 0.02, 50, 1.6, "between the wheels' centres"),
    FLOAT_FIELD(wheel_radius, "m", 0.01, 10, 0.35, "of each wheel"),
    FLOAT_FIELD(wheel_width, "m", 0, 10, 0.22, "a shaped wheel bridges a narrower rut"),
    FLOAT_FIELD(wheel_inertia, "kg m²", 1e-6, 1e6, 1.5, "of each wheel about its axle"),
    FLOAT_FIELD(travel, "m", 0.005, 10, 0.25, "from full droop to the hard stop"),
    FLOAT_FIELD(spring, "N/m", 0, 1e10, 0, "at each wheel; 0 when ride_frequency gives it"),
    FLOAT_FIELD(bump_damping, "N s/m", 0, 1e9, 0,
                "while compressing; 0 when damping_ratio gives it"),
    FLOAT_FIELD(rebound_damping, "N s/m", 0, 1e9, 0,
                "while extending; 0 when damping_ratio gives it"),
    FLOAT_FIELD(ride_frequency, "Hz", 0, 20, 1.5,
                "sets the spring for the load; 0 when spring is given"),
    FLOAT_FIELD(damping_ratio, "", 0, 5, 0.4, "sets both dampers; 0 when they are given"),
    FLOAT_FIELD(anti_roll, "N/m", 0, 1e10, 0, "force for the difference between the two sides"),
    FLOAT_FIELD(bump_stop, "N/m", 0, 1e11, 0, "a second spring near the end of the travel"),
    FLOAT_FIELD(bump_stop_length, "m", 0, 10, 0, "how far before the hard stop it starts"),
    STRUCT_FIELD(tyre, TYRE_TABLE, "of both wheels"),
    FLOAT_FIELD(drive_share, "", 0, 100, 0, "of the engine's torque, relative to the other axles"),
    CHOICE_FIELD(differential, DIFFERENTIALS, TREAD_DIFFERENTIAL_OPEN, "between its two wheels"),
    FLOAT_FIELD(differential_lock, "", 0, 1, 0.4,
                "the share of drive torque that limited slip can shift"),
    FLOAT_FIELD(brake_torque, "N m", 0, 1e9, 2000, "at each wheel, at full pedal"),
    FLOAT_FIELD(handbrake_torque, "N m", 0, 1e9, 0, "at each wheel; ABS does not limit it"),
    FLOAT_FIELD(steer_factor, "", -1, 1, 0, "scales its angle; 0 does not steer, below 0 inverts"),
    ANGLE_FIELD(lock, "rad", 0, 85, 35, "its largest angle, that of the inner wheel"),
    ANGLE_FIELD(lock_at_speed, "rad", 0, 85, 5, "what drive assist narrows the lock to"),
    FLOAT_FIELD(arm_span, "m", 0.01, 25, 0.5, "from a drawn arm's hinge out to the hub"),
    FLOAT_FIELD(arm_drop, "m", -10, 10, 0.1, "how far a drawn arm's hub end rests below its hinge"),
    FLOAT_FIELD(arm_spacing, "m", 0, 10, 0.2, "between the upper and the lower drawn arm"),
};
const tread_table tr_axle_table = FIELD_TABLE("axle", AXLE_FIELDS);
#undef HOLDER

#define HOLDER tread_steering
static const tread_field STEERING_FIELDS[] = {
    FLOAT_FIELD(curve, "", 0.25, 8, 1, "the input is raised to this power: 1 is linear"),
    ANGLE_FIELD(rate, "rad/s", 1, 100000, 120, "the fastest that the wheels turn"),
    FLOAT_FIELD(ackermann, "", 0, 1, 1, "0 keeps wheels parallel, 1 turns all about one centre"),
    BOOL_FIELD(drive_assist, false, "whether the lock narrows with speed"),
    FLOAT_FIELD(assist_speed, "m/s", 0.1, 1000, 30, "at which it has narrowed to lock_at_speed"),
};
static const tread_table STEERING_TABLE = FIELD_TABLE("steering", STEERING_FIELDS);
#undef HOLDER

#define HOLDER tread_torque_point
static const tread_field TORQUE_POINT_FIELDS[] = {
    FLOAT_FIELD(rpm, "rpm", 0, 50000, 3000, "the engine's speed"),
    FLOAT_FIELD(torque, "N m", 0, 1e8, 200, "at full throttle"),
};
static const tread_table TORQUE_POINT_TABLE = FIELD_TABLE("torque_point", TORQUE_POINT_FIELDS);
#undef HOLDER

#define HOLDER tread_engine
static const tread_field ENGINE_FIELDS[] = {
    STRUCT_LIST_FIELD(torque_curve, point_count, 1, TORQUE_POINT_TABLE,
                      "by rising rpm; straight between points, and level beyond the ends"),
    FLOAT_FIELD(idle_rpm, "rpm", 0, 50000, 800, "below it the clutch slips"),
    FLOAT_FIELD(max_rpm, "rpm", 10, 50000, 6000, "the rev limit"),
    FLOAT_FIELD(inertia, "kg m²", 0, 1e4, 0.1, "of the engine and its flywheel"),
    FLOAT_FIELD(braking_torque, "N m", 0, 1e8, 30, "at max_rpm, off the throttle"),
};
static const tread_table ENGINE_TABLE = FIELD_TABLE("engine", ENGINE_FIELDS);
#undef HOLDER

#define HOLDER tread_gearbox
static const tread_field GEARBOX_FIELDS[] = {
    BOOL_FIELD(automatic, true, "whether it shifts by itself, or by the gear input"),
    {FIELD(ratios, TREAD_FIELD_FLOAT, 1, "", "of the forward gears, first gear first"),
     LIST(ratios, gear_count, 1), RANGE(0.05, 200), .initial = {1}},
    FLOAT_FIELD(reverse_ratio, "", 0.05, 200, 3.5, "of the reverse gear"),
    FLOAT_FIELD(final_drive, "", 0.05, 200, 3.5, "multiplies every ratio"),
    FLOAT_FIELD(efficiency, "", 0.1, 1, 0.9,
                "the share of the engine's torque that reaches the wheels"),
    FLOAT_FIELD(shift_up, "", 0.1, 0.99, 0.92,
                "the share of max_rpm at which an automatic shifts up"),
    FLOAT_FIELD(shift_down, "", 0, 0.95, 0.45, "the share of max_rpm at which it shifts down"),
    FLOAT_FIELD(shift_time, "s", 0, 10, 0.25, "how long a shift cuts the drive"),
    CHOICE_FIELD(center_differential, DIFFERENTIALS, TREAD_DIFFERENTIAL_OPEN,
                 "between driven axles"),
    FLOAT_FIELD(center_lock, "", 0, 1, 0.4,
                "the share of drive torque that limited slip can shift"),
};
static const tread_table GEARBOX_TABLE = FIELD_TABLE("gearbox", GEARBOX_FIELDS);
#undef HOLDER

#define HOLDER tread_vehicle_tuning
static const tread_field TUNING_FIELDS[] = {
    FLOAT_FIELD(mass, "kg", 0.01, 1e8, 1500, "wheels included"),
    VEC3_FIELD(center_of_mass, "m", -100, 100, 0, 0.55, 0,
               "from the origin, on the ground; -Z is ahead"),
    VEC3_FIELD(inertia, "kg m²", 0, 1e12, 0, 0, 0,
               "in pitch, yaw and roll; a 0 is worked out from the parts"),
    FLOAT_FIELD(friction, "", 0, 10, 0.4, "of the chassis, when it scrapes"),
    STRUCT_LIST_FIELD(parts, part_count, 1, tr_shape_table, "the convex shapes of the chassis"),
    CHOICE_FIELD(wheel_contact, WHEEL_CONTACTS, TREAD_WHEEL_SHAPED,
                 "shaped wheels climb kerbs and bridge slots; rays are cheaper"),
    STRUCT_LIST_FIELD(axles, axle_count, 2, tr_axle_table, "from front to rear"),
    STRUCT_FIELD(steering, STEERING_TABLE, "what all steered axles share"),
    STRUCT_FIELD(engine, ENGINE_TABLE, "its torque and its limits"),
    STRUCT_FIELD(gearbox, GEARBOX_TABLE, "between the engine and the axles"),
    FLOAT_FIELD(drag_area, "m²", 0, 1000, 0.7, "drag coefficient times frontal area"),
    FLOAT_FIELD(downforce_area, "m²", -1000, 1000, 0, "the same for downforce; below 0 it lifts"),
    BOOL_FIELD(abs, false, "whether the brakes hold each tyre at its best slip"),
    BOOL_FIELD(traction_control, false, "whether drive torque is cut to stop wheelspin"),
    FLOAT_FIELD(air_control, "N m", 0, 1e10, 0, "at full input, with no wheel on the ground"),
    BOOL_FIELD(uses_fuel, false, "whether work burns fuel"),
    FLOAT_FIELD(fuel_capacity, "L", 0, 1e6, 60, "what the tank holds"),
    FLOAT_FIELD(fuel_use, "L/MJ", 0, 1000, 0.1, "for the engine's work; petrol is about 0.1"),
    BOOL_FIELD(flip_recovery, false, "whether lying flipped rights it"),
    FLOAT_FIELD(flip_delay, "s", 0, 600, 2, "how long it must lie"),
    BOOL_FIELD(fall_recovery, false, "whether a long fall returns it to its last safe place"),
    FLOAT_FIELD(fall_delay, "s", 0.1, 600, 5, "how long it must fall"),
    FLOAT_FIELD(model_scale, "", 0.001, 1000, 1, "multiplies the sizes of the drawn arms"),
    VECTOR_FIELD(arm_anchor, "m", 100, "moves the right side's drawn arms; mirrored for the left"),
};
const tread_table tr_vehicle_tuning_table = GROWABLE_TABLE("vehicle_tuning", TUNING_FIELDS);
#undef HOLDER

typedef struct tuning_row {
    tread_id id;
    tread_vehicle_tuning tuning;
} tuning_row;

#define HOLDER tuning_row
static const tread_field ROW_FIELDS[] = {
    ID_FIELD(id, "the tuning"),
    STRUCT_FIELD(tuning, tr_vehicle_tuning_table, "its values"),
};
const tread_table tr_vehicle_tuning_rows = FIELD_TABLE("vehicle_tuning_row", ROW_FIELDS);
#undef HOLDER
