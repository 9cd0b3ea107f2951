#include "world/human_rows.h"

#include "base/fields.h"

static const char *const STALLS[] = {"none", "blocked", "too_steep", "drop", "soil", NULL};

const char *tread_stall_name(tread_stall cause)
{
    return (uint32_t)cause < COUNT_OF(STALLS) ? STALLS[cause] : NULL;
}

#define HOLDER human
static const tread_field HUMAN_FIELDS[] = {
    ID_FIELD(id, "the entity"),
    POSITION_FIELD(origin, "where its leg starts"),
    NUMBER_FIELD(TREAD_FIELD_DOUBLE, start, "ticks", -FOR_EVER, FOR_EVER, 0, "when its leg starts"),
    VECTOR_FIELD(velocity, "m/s", TREAD_MAX_SPEED, "over its ground, along the leg"),
    FLOAT_FIELD(duration, "ticks", 0, FOR_EVER, 0, "how long the leg lasts"),
    UINT_FIELD(tuning, "", 0, MAX_SLOTS - 1, 0, "the slot of its tuning"),
    UINT_FIELD(ground, "", 0, NONE, NONE, "the slot of what it stands on"),
    UINT_FIELD(flags, "", 0, HUMAN_ALL_FLAGS, 0,
               "1 off, 2 a proxy, 4 uses its move heading, 8 must find its ground"),
    CHOICE_FIELD(stall, STALLS, TREAD_STALL_NONE, "why it is still though it wants to move"),
    UINT_FIELD(teleports, "", 0, UINT32_MAX, 0, "how often it has been moved without travelling"),
    FLOAT_FIELD(speed, "m/s", 0, FASTEST_HUMAN, 0, "that it wants"),
    ANGLE_FIELD(heading, "rad", -573000, 573000, 0, "the way that it faces"),
    ANGLE_FIELD(move_heading, "rad", -573000, 573000, 0, "the way that it wants to go"),
    UINT_FIELD(posture, "", 0, TREAD_POSTURE_SITTING, 0, "that it holds while still"),
    UINT_FIELD(route, "", 0, NONE, NONE, "the slot of the route that it follows"),
    UINT_FIELD(route_point, "", 0, TREAD_MAX_ROUTE_POINTS - 1, 0, "the one that it heads for"),
    FLOAT_FIELD(route_speed, "m/s", 0, FASTEST_HUMAN, 0, "that it wants on the route"),
    FLOAT_FIELD(offset_x, "m", -1e6, 1e6, 0, "how far east its copy of the route lies"),
    FLOAT_FIELD(offset_z, "m", -1e6, 1e6, 0, "how far south its copy of the route lies"),
};
const tread_table tr_human_rows = FIELD_TABLE("human", HUMAN_FIELDS);
#undef HOLDER

#define HOLDER human_extra
static const tread_field EXTRA_FIELDS[] = {
    ID_FIELD(id, "the entity"),
    USER_FIELD,
    LAYER_FIELDS(TREAD_LAYER_ENTITY),
    UINT_FIELD(material, "", 0, TREAD_MAX_MATERIALS - 1, 0, "the index of its material"),
};
const tread_table tr_human_extra_rows = FIELD_TABLE("human_extra", EXTRA_FIELDS);
#undef HOLDER

#define HOLDER name_run
static const tread_field NAME_RUN_FIELDS[] = {
    ID_FIELD(first, "the first entity"),
    UINT_FIELD(count, "", 1, MAX_SLOTS, 1, "how many ids it covers"),
    UINT_FIELD(first_number, "", 0, 999999999, 0, "what the first one's name ends in"),
    UINT_FIELD(living, "", 0, MAX_SLOTS, 1, "how many of them are left"),
    TEXT_FIELD(stem, "what their names start with"),
};
const tread_table tr_name_run_rows = FIELD_TABLE("name_run", NAME_RUN_FIELDS);
#undef HOLDER
