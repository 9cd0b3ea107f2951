#include "world/pilot_row.h"

#include "base/fields.h"

#define HOLDER tread_journey
static const tread_field JOURNEY_FIELDS[] = {
    UINT_FIELD(point, "", 0, TREAD_MAX_ROUTE_POINTS - 1, 0, "the one that it heads for"),
    ID_FIELD(route, "the route, or 0 for none"),
    FLOAT_FIELD(speed, "m/s", 0, FASTEST_HUMAN, 1.4, "that it wants"),
    FLOAT_FIELD(offset_x, "m", -1e6, 1e6, 0, "how far east its copy of the route lies"),
    FLOAT_FIELD(offset_z, "m", -1e6, 1e6, 0, "how far south its copy of the route lies"),
};
const tread_table tr_journey_table = GROWABLE_TABLE("journey", JOURNEY_FIELDS);
#undef HOLDER

#define HOLDER pilot
static const tread_field PILOT_FIELDS[] = {
    ID_FIELD(id, "the entity"),
    STRUCT_FIELD(journey, tr_journey_table, "where it goes"),
    POSITION_FIELD(last_place, "where it was a tick ago"),
    UINT_FIELD(teleports, "", 0, UINT32_MAX, 0, "the entity's count, when it was there"),
    BOOL_FIELD(on_line, false, "whether it comes from the point before"),
    BOOL_FIELD(reversing, false, "whether a vehicle means to go backward"),
    FLOAT_FIELD(curvature, "1/m", -TIGHTEST_CURVE, TIGHTEST_CURVE, 0, "that a vehicle steers for"),
    FLOAT_FIELD(pace, "m/s", 0, FASTEST_HUMAN, FASTEST_HUMAN, "that a vehicle allows itself"),
    FLOAT_FIELD(progress, "m", -MOST_GROUND_LOST, 1, 0, "since it last made headway"),
    FLOAT_FIELD(waited, "s", 0, LONGEST_WAIT, 0, "since it last made headway"),
    BOOL_FIELD(stalled, false, "whether it has not moved since it last stalled"),
    POSITION_FIELD(stall_place, "where it last stalled"),
    VECTOR_FIELD(lane_way, "", 2, "the way that its detour leads"),
    FLOAT_FIELD(lane_shift, "m", -LONGEST_DETOUR, LONGEST_DETOUR, 0, "how far right that lies"),
    FLOAT_FIELD(lane_setback, "m", 0, LONGEST_DETOUR, 0, "how far back that starts"),
    FLOAT_FIELD(backing, "m", 0, LONGEST_DETOUR, 0, "how far it has yet to back out"),
    BOOL_FIELD(on_lane, false, "whether it is on that detour"),
    UINT_FIELD(tries, "", 0, MOST_DETOURS, 0, "how often it had stalled there before"),
};
const tread_table tr_pilot_rows = FIELD_TABLE("pilot", PILOT_FIELDS);
#undef HOLDER
