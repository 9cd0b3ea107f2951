// The field tables of the parts of a character's tuning and state that traversal uses.
#include "base/fields.h"
#include "character/character.h"

#define SWITCH_FIELD BOOL_FIELD(enabled, true, "whether it can do this")
#define SPEED_FIELD(member, value, help) FLOAT_FIELD(member, "m/s", 0, 100, value, help)

#define HOLDER tread_traversal_tuning
static const tread_field TRAVERSAL_FIELDS[] = {
    BOOL_FIELD(enabled, true, "whether it can do any of what follows"),
    FLOAT_FIELD(blend_time, "s", 0.01, 10, 0.2, "how long one mode takes to blend into the next"),
    FLOAT_FIELD(ease_speed, "m/s", 0.1, 100, 2,
                "the fastest that it is drawn into place on a hold"),
    ANGLE_FIELD(turn_speed, "rad/s", 10, 10000, 720,
                "the fastest that it turns to face a hold, and back"),
    FLOAT_FIELD(reach, "m", 0.05, 2, 0.35, "how far from its body it can take hold"),
    FLOAT_FIELD(regrab_time, "s", 0, 10, 0.3,
                "how long before it can take hold of the same thing again"),
    SPEED_FIELD(jump_out, 3.5, "away from a hold that it jumps off"),
    SPEED_FIELD(jump_up, 2, "upward from one; above its climbing speed, hopping is a shortcut"),
    BOOL_FIELD(sticky_grab, false, "whether a hold that it took with grab outlasts the button"),
};
const tread_table tr_traversal_table = FIELD_TABLE("traversal_tuning", TRAVERSAL_FIELDS);
#undef HOLDER

#define HOLDER tread_ladder_tuning
static const tread_field LADDER_FIELDS[] = {
    SWITCH_FIELD,
    SPEED_FIELD(speed, 2, "up and down"),
    BOOL_FIELD(by_view, false, "whether it climbs by where it looks, up to 1.4 times as fast"),
};
const tread_table tr_ladder_table = FIELD_TABLE("ladder_tuning", LADDER_FIELDS);
#undef HOLDER

#define HOLDER tread_pole_tuning
static const tread_field POLE_FIELDS[] = {
    SWITCH_FIELD,
    SPEED_FIELD(speed, 1.5, "up and down"),
    SPEED_FIELD(slide_speed, 5, "down, with crouch"),
    SPEED_FIELD(circle_speed, 1.2, "round it"),
};
const tread_table tr_pole_table = FIELD_TABLE("pole_tuning", POLE_FIELDS);
#undef HOLDER

#define HOLDER tread_climb_tuning
static const tread_field CLIMB_FIELDS[] = {
    SWITCH_FIELD,
    SPEED_FIELD(speed, 1.5, "in any direction"),
};
const tread_table tr_climb_table = FIELD_TABLE("climb_tuning", CLIMB_FIELDS);
#undef HOLDER

#define HOLDER tread_ledge_tuning
static const tread_field LEDGE_FIELDS[] = {
    SWITCH_FIELD,
    SPEED_FIELD(speed, 1.2, "of a shimmy"),
    SPEED_FIELD(catch_speed, 15, "falling faster, it catches nothing"),
    BOOL_FIELD(automatic, true, "whether it catches one that it falls past while moving toward it"),
    BOOL_FIELD(on_leaving, false, "whether it turns and hangs from an edge that it walks off"),
};
const tread_table tr_ledge_table = FIELD_TABLE("ledge_tuning", LEDGE_FIELDS);
#undef HOLDER

#define HOLDER tread_mantle_tuning
static const tread_field MANTLE_FIELDS[] = {
    SWITCH_FIELD,
    FLOAT_FIELD(speed, "m/s", 0.1, 100, 3, "up and over"),
    FLOAT_FIELD(height, "m", 0, 40, 2,
                "the highest above its feet that it goes over without hanging first"),
};
const tread_table tr_mantle_table = FIELD_TABLE("mantle_tuning", MANTLE_FIELDS);
#undef HOLDER

#define HOLDER tread_rope_tuning
static const tread_field ROPE_FIELDS[] = {
    SWITCH_FIELD,
    SPEED_FIELD(speed, 1.2, "up and down"),
    FLOAT_FIELD(pump, "m/s²", 0, 100, 1.5, "how hard it can swing itself"),
    FLOAT_FIELD(damping, "1/s", 0, 100, 0.02, "how fast a swing dies away"),
};
const tread_table tr_rope_table = FIELD_TABLE("rope_tuning", ROPE_FIELDS);
#undef HOLDER

#define HOLDER tread_tightrope_tuning
static const tread_field TIGHTROPE_FIELDS[] = {
    SWITCH_FIELD,
    SPEED_FIELD(speed, 1.5, "along it"),
    BOOL_FIELD(balance, false, "whether it leans, and must be held up with `right`"),
    FLOAT_FIELD(wobble, "1/s", 0, 100, 1.2, "how fast a lean grows"),
};
const tread_table tr_tightrope_table = FIELD_TABLE("tightrope_tuning", TIGHTROPE_FIELDS);
#undef HOLDER

#define HOLDER tread_rail_tuning
static const tread_field RAIL_FIELDS[] = {
    SWITCH_FIELD,
    FLOAT_FIELD(friction, "", 0, 10, 0.02, "times its weight on the rail, slows it"),
    FLOAT_FIELD(push, "m/s²", 0, 1000, 3, "from `forward`, up to its run speed"),
    FLOAT_FIELD(hop_reach, "m", 0, 100, 3, "how far to one side a jump finds another rail"),
};
const tread_table tr_rail_table = FIELD_TABLE("rail_tuning", RAIL_FIELDS);
#undef HOLDER

#define HOLDER hold
static const tread_field HOLD_FIELDS[] = {
    ID_FIELD(feature, "the feature that it is on"),
    ID_FIELD(frame, "the entity that carries what it holds"),
    FLOAT_FIELD(along, "m", -2 * LONGEST_FEATURE, 2 * LONGEST_FEATURE, 0,
                "how far along that it is"),
    FLOAT_FIELD(across, "m", -1000, 1000, 0, "how far to the right; on a tightrope, its lean"),
    FLOAT_FIELD(speed, "m/s", -TREAD_MAX_SPEED, TREAD_MAX_SPEED, 0, "along a rail or a pole"),
    FLOAT_FIELD(turn, "rad", -4, 4, 0, "its heading, from that of a rail"),
    VECTOR_FIELD(out, "", 2, "from what it holds toward its body"),
    VECTOR_FIELD(edge, "m", 1000, "the ledge in its hands, from its feet"),
    VECTOR_FIELD(way, "m", 1000, "what is left of a pull up and over"),
    BOOL_FIELD(by_grab, false, "whether it lasts only while grab is down"),
    BOOL_FIELD(
        reversed, false,
        "whether `forward` has been held since it came over the top, or goes against a rail"),
};
const tread_table tr_hold_table = FIELD_TABLE("hold", HOLD_FIELDS);
#undef HOLDER
