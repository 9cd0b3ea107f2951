#include "world/rows.h"

#include "base/fields.h"

#define HOLDER tread_settings
static const tread_field SETTINGS_FIELDS[] = {
    UINT_FIELD(tick_rate, "Hz", 1, 1000, 60, "ticks in a second; below 10 is for humans alone"),
    UINT64_FIELD(seed, 1, "where the world's random numbers start"),
    VEC3_FIELD(gravity, "m/s²", -1000, 1000, 0, -9.81, 0, "the acceleration of free fall"),
    BOOL_FIELD(sleep, true, "whether resting bodies stop costing time"),
    UINT_FIELD(substep_rate, "Hz", 120, 4000, 240,
               "ticks are cut into substeps to reach it; higher makes contacts and tyres stiffer"),
    UINT_FIELD(contacts_per_body, "", 8, 256, 12,
               "the average that a heap of bodies may reach before contacts are dropped"),
    FLOAT_FIELD(hit_speed, "m/s", 0.01, 10000, 1, "slower impacts raise no event"),
    UINT_FIELD(game_bytes, "bytes", 0, 1 << 26, 0, "the size of the game's own block of state"),
    UINT_FIELD(player_count, "", 0, 1024, 0, "how many players have a game-defined input"),
    UINT_FIELD(player_input_bytes, "bytes", 0, 1024, 0, "the size of each player's input"),
};
const tread_table tr_settings_table = GROWABLE_TABLE("settings", SETTINGS_FIELDS);
#undef HOLDER

#define HOLDER globals
static const tread_field GLOBALS_FIELDS[] = {
    UINT64_FIELD(tick, 0, "ticks run so far"),
    UINT64_FIELD(random, 0, "the state of the random generator"),
    STRUCT_FIELD(settings, tr_settings_table, "what decides the simulation"),
    UINT_FIELD(first_free_slot, "", 0, NONE, NONE, "the slot that the next id will use"),
};
const tread_table tr_globals_rows = FIELD_TABLE("world", GLOBALS_FIELDS);
#undef HOLDER

#define HOLDER slot
static const tread_field SLOT_FIELDS[] = {
    UINT_FIELD(kind, "", 0, 31, 0, "what uses it; 0 while it is free"),
    UINT_FIELD(generation, "", 0, MAX_SLOTS - 1, 0, "how often it has been freed"),
    UINT_FIELD(next_free, "", 0, NONE, NONE, "the free slot after it"),
};
const tread_table tr_slot_rows = FIELD_TABLE("slot", SLOT_FIELDS);
#undef HOLDER

#define HOLDER tread_material
static const tread_field MATERIAL_FIELDS[] = {
    TEXT_FIELD(name, "what it is called"),
    FLOAT_FIELD(grip, "", 0, 10, 1, "multiplies the grip of tyres and the friction of bodies"),
    FLOAT_FIELD(rolling_resistance, "", 0, 100, 1, "multiplies a tyre's own"),
    FLOAT_FIELD(walk_speed, "", 0, 10, 1, "multiplies the top speed on foot"),
    BOOL_FIELD(climbable, false, "whether a wall of it can be climbed"),
};
const tread_table tr_material_table = GROWABLE_TABLE("material", MATERIAL_FIELDS);
#undef HOLDER

typedef struct word_row {
    uint32_t word;
} word_row;

#define HOLDER word_row
static const tread_field WORD_FIELDS[] = {
    UINT_FIELD(word, "", 0, UINT32_MAX, 0, "four of the game's bytes"),
};
const tread_table tr_word_rows = FIELD_TABLE("word", WORD_FIELDS);
#undef HOLDER

#define HOLDER collider
static const tread_field COLLIDER_ROW_FIELDS[] = {
    ID_FIELD(id, "the entity"),
    COLLIDER_FIELDS(TREAD_LAYER_ENTITY),
    ENABLED_FIELD,
    UINT_FIELD(teleports, "", 0, UINT32_MAX, 0, "how often it has been moved without travelling"),
};
const tread_table tr_collider_rows = FIELD_TABLE("collider", COLLIDER_ROW_FIELDS);
#undef HOLDER

#define HOLDER name_row
static const tread_field NAME_FIELDS[] = {
    ID_FIELD(id, "the entity"),
    TEXT_FIELD(name, "what it is called"),
};
const tread_table tr_name_rows = FIELD_TABLE("name", NAME_FIELDS);
#undef HOLDER

#define HOLDER placement
static const tread_field PLACEMENT_FIELDS[] = {
    ID_FIELD(id, "the entity"),
    UINT64_FIELD(piece, 0, "the hash of its piece"),
};
const tread_table tr_placement_rows = FIELD_TABLE("placement", PLACEMENT_FIELDS);
#undef HOLDER

#define HOLDER mark
static const tread_field MARK_FIELDS[] = {
    ID_FIELD(id, "the entity"),
};
const tread_table tr_mark_rows = FIELD_TABLE("mark", MARK_FIELDS);
#undef HOLDER

static const char *const PATH_MODES[] = {"shuttle", "loop", "once", NULL};

#define HOLDER tread_path
static const tread_field PATH_FIELDS[] = {
    CHOICE_FIELD(mode, PATH_MODES, TREAD_PATH_SHUTTLE, "what it does at the last point"),
    FLOAT_FIELD(speed, "m/s", 0, 1000, 1, "how fast it travels"),
    FLOAT_FIELD(pause, "s", 0, 3600, 0, "how long it waits at each point"),
    {FIELD(points, TREAD_FIELD_DOUBLE, 3, "m", "where its origin goes, in turn"),
     LIST(points, point_count, 1), RANGE(-TREAD_MAX_COORDINATE, TREAD_MAX_COORDINATE)},
};
const tread_table tr_path_table = GROWABLE_TABLE("path", PATH_FIELDS);
#undef HOLDER

#define HOLDER path_row
static const tread_field PATH_ROW_FIELDS[] = {
    ID_FIELD(id, "the entity"),
    UINT_FIELD(target, "", 0, TREAD_MAX_PATH_POINTS - 1, 0, "the point that it is heading for"),
    BOOL_FIELD(returning, false, "whether a shuttle is on its way back"),
    NUMBER_FIELD(TREAD_FIELD_DOUBLE, wait, "s", -1, 3600, 0,
                 "left at the last point; negative once it has ended"),
    STRUCT_FIELD(path, tr_path_table, "where it goes"),
};
const tread_table tr_path_rows = FIELD_TABLE("path_progress", PATH_ROW_FIELDS);
#undef HOLDER

#define HOLDER body
static const tread_field BODY_FIELDS[] = {
    ID_FIELD(id, "the entity"),
    ID_FIELD(tuning, "its tuning"),
    FLOAT_FIELD(rest_time, "s", 0, 60, 0, "how long it has been still"),
    PROXY_FIELDS,
    BOOL_FIELD(asleep, false, "whether it is left out of the tick"),
    BOOL_FIELD(grounded, false, "whether it rests on something below it"),
    BOOL_FIELD(second_shape, false, "whether it has its other shape: a character's is crouched"),
};
const tread_table tr_body_rows = FIELD_TABLE("body", BODY_FIELDS);
#undef HOLDER

#define HOLDER contact_point
static const tread_field CONTACT_POINT_FIELDS[] = {
    TRANSIENT_FIELD(anchor, "m", 1e6, "where it is on the first body"),
    TRANSIENT_FIELD(impulse, "N s", MAX_IMPULSE, "along the normal, in one substep"),
};
static const tread_table CONTACT_POINT_TABLE = FIELD_TABLE("contact_point", CONTACT_POINT_FIELDS);
#undef HOLDER

#define HOLDER contact
static const tread_field CONTACT_FIELDS[] = {
    ID_FIELD(first, "a body"),
    ID_FIELD(second, "what it touches"),
    UINT_FIELD(parts, "", 0, TREAD_MAX_PARTS *TREAD_MAX_PARTS - 1, 0, "which of their parts touch"),
    TRANSIENT_FIELD(normal, "", 2, "toward the first"),
    TRANSIENT_FIELD(friction, "N s", MAX_IMPULSE, "across the normal, in one substep"),
    TRANSIENT_FIELD(twist, "N m s", MAX_IMPULSE, "about the normal, in one substep"),
    STRUCT_LIST_FIELD(points, point_count, 0, CONTACT_POINT_TABLE, "where they touch"),
};
const tread_table tr_contact_rows = FIELD_TABLE("contact", CONTACT_FIELDS);
#undef HOLDER

#define HOLDER overlap
static const tread_field OVERLAP_FIELDS[] = {
    ID_FIELD(trigger, "a trigger"),
    ID_FIELD(entity, "what is inside it"),
};
const tread_table tr_overlap_rows = FIELD_TABLE("overlap", OVERLAP_FIELDS);
#undef HOLDER
