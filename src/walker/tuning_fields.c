// The field tables of a walker's tuning. The defaults are the biped's.
#include "base/fields.h"
#include "geometry/convex.h"
#include "walker/walker.h"

#define HOLDER tread_leg_pair
static const tread_field LEG_FIELDS[] = {
    VEC3_FIELD(hip, "m", -100, 100, 1.45, 4.3, 0, "where the right leg joins the hull"),
    FLOAT_FIELD(spread, "m", 0, 100, 1.45, "how far to the right its foot stands"),
    FLOAT_FIELD(offset, "m", -100, 100, 0, "how far ahead its foot stands"),
    VEC3_FIELD(knee, "", -1, 1, 0, 0, 1, "the way that the knee points; +z is backward"),
    FLOAT_FIELD(thigh, "m", 0.05, 100, 2.5, "from the hip to the knee"),
    FLOAT_FIELD(shin, "m", 0.05, 100, 2.8, "from the knee to the ankle"),
};
static const tread_table LEG_TABLE = FIELD_TABLE("leg_pair", LEG_FIELDS);
#undef HOLDER

#define HOLDER tread_payload_point
static const tread_field PAYLOAD_FIELDS[] = {
    FLOAT_FIELD(payload, "kg", 0, MAX_PAYLOAD, 0, "what it carries"),
    FLOAT_FIELD(speed, "", 0, 1, 1, "the share of the top speed that this leaves"),
};
static const tread_table PAYLOAD_TABLE = FIELD_TABLE("payload_point", PAYLOAD_FIELDS);
#undef HOLDER

#define HOLDER tread_walker_tuning
static const tread_field TUNING_FIELDS[] = {
    FLOAT_FIELD(mass, "kg", 1, 1e8, 50000, "what others feel; it does not change how it walks"),
    FLOAT_FIELD(center_height, "m", 0.05, 100, 3.8, "of its centre of mass; higher tips sooner"),
    FLOAT_FIELD(friction, "", 0, 10, 0.2, "of its hull and legs; low, so that it slides past"),
    STRUCT_LIST_FIELD(parts, part_count, 1, tr_shape_table, "the convex shapes of its hull"),

    FLOAT_FIELD(stance_width, "m", 0.1, 100, 3.4, "across its suspension and its solid legs"),
    FLOAT_FIELD(stance_length, "m", 0.1, 100, 3.2, "along its suspension"),
    FLOAT_FIELD(step_height, "m", 0.05, 50, 1.4, "it steps onto what is lower"),
    FLOAT_FIELD(spring_frequency, "Hz", 0.3, 5, 1, "at which it bounces; softer rocks more"),
    FLOAT_FIELD(spring_damping, "", 0.05, 2, 0.7, "1 just stops a bounce"),
    FLOAT_FIELD(leg_strength, "m/s²", 20, 1000, 60, "the most that its legs lift it by"),

    FLOAT_FIELD(top_speed, "m/s", 0, 100, 8, "seen from above, in any direction"),
    FLOAT_FIELD(acceleration, "m/s²", 0.01, 1000, 1.5, "of the command, as it grows"),
    FLOAT_FIELD(deceleration, "m/s²", 0.01, 1000, 3, "of the command, as it shrinks"),
    ANGLE_FIELD(steepest_slope, "rad", 0, 55, 30, "that it climbs; 5° more stops it"),
    FLOAT_FIELD(blocked_share, "", 0, 0.9, 0.5,
                "it is blocked if it makes less than this share of its command"),
    FLOAT_FIELD(blocked_half_life, "s", 0.001, 10, 1.0 / 60,
                "in which a blocked command comes half way to what really happens"),
    FLOAT_FIELD(shove_time, "s", 0.01, 10, 0.4, "in which velocity from outside falls to 1/e"),
    FLOAT_FIELD(limp_factor, "", 0, 1, 0.4,
                "each broken leg multiplies its speed by this; with half broken it stops"),
    STRUCT_LIST_FIELD(payload_curve, payload_point_count, 1, PAYLOAD_TABLE,
                      "its speed under load, by rising payload"),

    ANGLE_FIELD(spot_turn_rate, "rad/s", 0, 720, 45, "the fastest that it turns on the spot"),
    ANGLE_FIELD(walk_turn_rate, "rad/s", 0, 720, 30, "the fastest that it turns while walking"),
    FLOAT_FIELD(walk_turn_speed, "m/s", 0.01, 100, 2, "from which the walking rate holds"),
    FLOAT_FIELD(turn_response, "s", 0.001, 10, 0.15,
                "it overshoots if this times the player's turn gain is over 0.25"),

    BOOL_FIELD(gyro, true, "whether the hull is steadied, and follows the average slope"),
    FLOAT_FIELD(gyro_time, "s", 0.01, 10, 0.15, "in which the rates of pitch and roll follow"),
    FLOAT_FIELD(gyro_gain, "1/s", 0, 20, 1.5, "the rate toward the slope, for each unit of angle"),
    FLOAT_FIELD(gyro_isolation, "", 0, 1, 0.85,
                "the share of bumps and of rocking that it evens out"),
    FLOAT_FIELD(gyro_strength, "rad/s²", 0, 1000, 4.2,
                "the most that it can do; beyond that the hull tips"),
    FLOAT_FIELD(slope_reach, "m", 0.1, 100, 9, "how far to each side the slope is sampled"),
    BOOL_FIELD(upright_assist, true, "whether it is caught when it tips"),
    ANGLE_FIELD(upright_angle, "rad", 0, 80, 20, "from the slope, at which the assist takes over"),
    FLOAT_FIELD(upright_time, "s", 0.01, 10, 0.05, "the assist's own gyro_time"),
    FLOAT_FIELD(upright_gain, "1/s", 0, 20, 3, "the assist's own gyro_gain"),

    FLOAT_FIELD(park_time, "s", 0.01, 60, 1.5, "to crouch, and to stand up"),
    FLOAT_FIELD(crouch_depth, "m", 0, 50, 1, "how far parking lowers it; less than step_height"),
    BOOL_FIELD(anchor, true, "whether it holds its place and heading while parked"),
    FLOAT_FIELD(anchor_hold, "m/s²", 0, 1000, 6, "a steady push up to this does not move it"),
    FLOAT_FIELD(anchor_gain, "1/s", 0, 10, 2, "the rate of its return, for each unit of error"),
    FLOAT_FIELD(anchor_speed, "m/s", 0, 100, 1, "the fastest that it returns"),
    ANGLE_FIELD(anchor_turn_rate, "rad/s", 0, 720, 10, "the fastest that it turns back"),
    FLOAT_FIELD(anchor_distance, "m", 0, 1000, 3, "pushed further, it accepts the new spot"),
    ANGLE_FIELD(anchor_angle, "rad", 0, 180, 20, "turned further, it accepts the new spot"),

    FLOAT_FIELD(step_length, "m", 0.05, 100, 4.2, "at top speed; slower steps are shorter"),
    FLOAT_FIELD(slowest_cadence, "1/s", 0.1, 10, 1, "the fewest steps that it takes in a second"),
    FLOAT_FIELD(foot_lift, "m", 0, 50, 0.8, "how high a foot swings in a full step"),
    FLOAT_FIELD(foot_length, "m", 0.01, 50, 2, "from heel to toe"),
    FLOAT_FIELD(ankle_height, "m", 0, 50, 0.55, "above the sole"),
    FLOAT_FIELD(sway, "m", 0, 10, 0.14, "how far the hull is drawn to dip and swing in a step"),
    STRUCT_LIST_FIELD(leg_pairs, leg_pair_count, 1, LEG_TABLE, "from the front"),
};
const tread_table tr_walker_tuning_table = GROWABLE_TABLE("walker_tuning", TUNING_FIELDS);
#undef HOLDER

typedef struct tuning_row {
    tread_id id;
    tread_walker_tuning tuning;
} tuning_row;

#define HOLDER tuning_row
static const tread_field ROW_FIELDS[] = {
    ID_FIELD(id, "the tuning"),
    STRUCT_FIELD(tuning, tr_walker_tuning_table, "its values"),
};
const tread_table tr_walker_tuning_rows = FIELD_TABLE("walker_tuning_row", ROW_FIELDS);
#undef HOLDER
