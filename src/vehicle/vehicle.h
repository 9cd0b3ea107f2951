// Vehicles: their state, and the model that is cooked from their tuning.
#ifndef TR_VEHICLE_H
#define TR_VEHICLE_H

#include "world/command.h"

#include <tread/vehicle.h>

extern const kind_def tr_vehicle_kind;
extern const command_type tr_set_fuel;
extern const preset tr_vehicle_presets[];
extern const tread_table tr_vehicle_tuning_table, tr_vehicle_tuning_rows, tr_axle_table,
    tr_vehicle_input_table, tr_vehicle_rows;

// The bounds of the state's fields, which keep every sum in a tick finite.
#define MAX_WHEEL_SPIN 1e4f  // rad/s
#define MAX_TYRE_FORCE 1e12f // N
#define MAX_SLIP 1e3f
#define MAX_TIMER 3600.0f // s
#define MAX_RPM 1e5f

#define RPM (2 * PI / 60) // in rad/s

typedef struct wheel {
    tread_id ground;
    float spin_speed, spin_angle;
    float steer_angle;
    float compression;
    float turned, steered, compressed; // the changes of those in the last tick, for drawing
    float load;
    float force_forward, force_sideways;
    float slip_ratio, slip_sideways; // the second is the tangent of the slip angle
    vec3 normal;
    uint32_t material;
} wheel;

typedef struct vehicle {
    tread_id id;
    tread_vehicle_input input;
    float steer_angle; // of the leading axle's inner wheel
    float steering;    // the same, as a share of the lock
    float speed;
    float rpm;
    int32_t gear;
    float shift_time, hold_time; // left
    float fuel;
    float air_time, flipped_time, fall_time, safe_time;
    tread_bool has_safe_place;
    uint32_t wheel_count;
    uint32_t lost_wheels; // a bit for each
    uint32_t reserved;
    // The last safe place is often the very edge of a cliff, so the one before it is kept too.
    tread_pose safe, newest_safe;
    wheel wheels[TREAD_MAX_WHEELS];
} vehicle;

// The tuning of an axle, and what follows from it and the rest of the vehicle.
typedef struct axle_model {
    vec3 mounts[2]; // each hub at full compression, from the centre of mass
    float sag;      // the compression at rest
    float spring, bump_damping, rebound_damping;
    float drive_share; // of each wheel
    // What one wheel may count on moving. All push at once, so each takes only a share.
    float heave_mass, tyre_mass;
    tread_axle tuning;
} axle_model;

// Ackermann geometry puts the tangent of the angle on a straight line along the vehicle, through
// the leading axle and a second point.
typedef struct steering_model {
    uint32_t lead;   // the axle with the widest lock; NONE if none steers
    uint32_t second; // an axle, or NONE for a line that does not steer
    float second_offset;
} steering_model;

typedef struct vehicle_model {
    body_model body;
    vec3 inverse_inertia; // the diagonal; a vehicle's has no other terms
    uint32_t axle_count, driven_axles;
    bool shaped_wheels, abs, traction_control;
    float drive_radius;    // the mean of the driven wheels
    float launch_rpm;      // at which the clutch slips under full throttle
    float drag, downforce; // N per (m/s)²
    tread_steering steering;
    steering_model geometry;
    tread_engine engine;
    tread_gearbox gearbox;
    axle_model axles[TREAD_MAX_AXLES];
} vehicle_model;

ALWAYS_INLINE body_ref vehicle_at(const tread_world *world, uint32_t slot_index)
{
    body_ref ref = body_at(world, slot_index);
    ref.state = table_get(&world->tables[TABLE_STATES + TREAD_KIND_VEHICLE], slot_index);
    return ref;
}

ALWAYS_INLINE const vehicle_model *model_of(const body_ref *ref)
{
    return (const vehicle_model *)(const void *)ref->model;
}

// From the centre of mass, in the chassis' axes.
ALWAYS_INLINE vec3 hub_position(const axle_model *axle, uint32_t side, float compression)
{
    vec3 hub = axle->mounts[side];
    hub.y -= axle->tuning.travel - compression;
    return hub;
}

tread_status tr_vehicle_cook(const void *data, void *result, tread_error *error);

// What the pedals and the gearbox ask of the wheels in this tick.
typedef struct drive_demand {
    float ratio;       // engine turns for each wheel turn; negative in reverse, 0 with no gear in
    float torque;      // N m at the wheels, in all
    float drag_torque; // of engine braking, likewise
    float brake;       // the pedal
} drive_demand;

// Shifts gear too, and sets the engine's speed. `climb` is how hard the slope slows it (m/s²).
drive_demand tr_work_drive_train(vehicle *car, const vehicle_model *model, bool has_fuel,
                                 float climb, float seconds);
int32_t tr_gear_for_speed(const vehicle_model *model, float speed);

// What the engine would do at the road in a gear, as the wheels turn now (N).
typedef struct drive_range {
    float pull; // at full throttle
    float drag; // off it
} drive_range;

drive_range tr_drive_range(const vehicle *car, const vehicle_model *model, int32_t gear);

// The bits of a member's news.
enum {
    NEWS_LANDED = 1 << 0,
    NEWS_FLIPPED = 1 << 1,
    NEWS_FELL = 1 << 2,
    NEWS_OUT_OF_FUEL = 1 << 3,
    NEWS_ON_PROXY = 1 << 4
};

struct mover;

// Keeps the timers and the safe place, and returns news.
uint32_t tr_watch_for_trouble(const struct tick *now, struct mover *moving,
                              uint32_t grounded_wheels, bool on_level);
void tr_vehicle_report(const struct tick *now, const struct member *self);

// Sets the wheels as they are at rest, and rolling to match the chassis.
void tr_vehicle_settle(const body_ref *ref);

tread_status tr_check_wheel(const tread_world *world, tread_id id, uint32_t index,
                            tread_error *error);
tread_wheel_state tr_wheel_state(const body_ref *ref, uint32_t index);

#endif
