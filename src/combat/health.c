// Giving, reading and mending health, and the harm that the game asks for.
#include "base/error.h"
#include "base/fields.h"
#include "base/memory.h"
#include "combat/combat.h"

#define ARMOUR_FIELD(member, side) FLOAT_FIELD(member, "", 0, 1, 0, "the share of harm that " side)

#define HOLDER tread_health_def
static const tread_field DEF_FIELDS[] = {
    FLOAT_FIELD(max_health, "", 0.001, MOST_HEALTH, 100, "what it starts with"),
    ARMOUR_FIELD(armour_front, "its front stops"),
    ARMOUR_FIELD(armour_back, "its back stops"),
    ARMOUR_FIELD(armour_sides, "its sides stop"),
    ARMOUR_FIELD(armour_top, "its top stops"),
    ARMOUR_FIELD(armour_bottom, "its underside stops"),
    FLOAT_FIELD(part_health, "", 0, MOST_HEALTH, 0, "of each wheel or leg; with 0 none is lost"),
    FLOAT_FIELD(part_share, "", 0, 1, 0.5, "how much of a shot at a part harms the whole"),
    FLOAT_FIELD(safe_collision_speed, "m/s", 0, TREAD_MAX_SPEED, 6,
                "the change of velocity that does no harm"),
    FLOAT_FIELD(collision_damage, "s/m", 0, MOST_HEALTH, 5, "for each m/s beyond that"),
    FLOAT_FIELD(safe_fall_speed, "m/s", 0, TREAD_MAX_SPEED, 10, "the landing that does no harm"),
    FLOAT_FIELD(fall_damage, "s/m", 0, MOST_HEALTH, 10, "for each m/s beyond that"),
    FLOAT_FIELD(blame_time, "s", 0, 3600, 5, "for which its last attacker is blamed for accidents"),
};
static const tread_table DEF_TABLE = GROWABLE_TABLE("health_def", DEF_FIELDS);
#undef HOLDER

#define HOLDER health
static const tread_field ROW_FIELDS[] = {
    ID_FIELD(id, "the entity"),
    ID_FIELD(attacker, "the last"),
    UINT64_FIELD(attacked_at, 0, "the tick of that"),
    STRUCT_FIELD(def, DEF_TABLE, "what it can take"),
    FLOAT_FIELD(left, "", 0, MOST_HEALTH, 0, "of its health"),
    BOOL_FIELD(is_wreck, false, "whether it has been destroyed"),
    {FIELD(parts, TREAD_FIELD_FLOAT, 1, "", "the share of each part that is gone"),
     LIST(parts, part_count, 0), RANGE(0, 1)},
};
static const tread_table ROWS = FIELD_TABLE("health", ROW_FIELDS);
#undef HOLDER

const table_def tr_health_table = {"health", &ROWS, true, sizeof(worst_collision)};

#define HOLDER tread_damage
static const tread_field DAMAGE_FIELDS[] = {
    FLOAT_FIELD(amount, "", 0, MOST_HEALTH, 0, "before armour"),
    ID_FIELD(attacker, "who is to blame, or 0"),
    VECTOR_FIELD(direction, "", 1e12, "in which it travels; zero passes all armour"),
    UINT_FIELD(part, "", 0, TREAD_NO_PART, TREAD_NO_PART, "the wheel or the leg that it strikes"),
};
static const tread_table DAMAGE_TABLE = GROWABLE_TABLE("damage", DAMAGE_FIELDS);
#undef HOLDER

#define HOLDER pending_damage
static const tread_field PENDING_FIELDS[] = {
    ID_FIELD(target, "the entity"),
    STRUCT_FIELD(damage, DAMAGE_TABLE, "what it has coming"),
};
static const tread_table PENDING_ROWS = FIELD_TABLE("pending_damage", PENDING_FIELDS);
#undef HOLDER

const table_def tr_damage_table = {"pending_damage", &PENDING_ROWS, false, 0};

const tread_table *tread_health_def_table(void)
{
    return &DEF_TABLE;
}

void tread_health_def_init(tread_health_def *def, size_t size)
{
    tread_table_init(&DEF_TABLE, def, size);
}

const tread_table *tread_damage_table(void)
{
    return &DAMAGE_TABLE;
}

void tread_damage_init(tread_damage *damage, size_t size)
{
    tread_table_init(&DAMAGE_TABLE, damage, size);
}

static tread_status clear_health(tread_world *world, command *order, tread_error *error)
{
    (void)error;
    tr_table_remove(&world->tables[TABLE_HEALTH], id_slot(order->target));
    tr_apply_parts(world, order->target, NULL);
    return TREAD_OK;
}

static tread_status set_health(tread_world *world, command *order, tread_error *error)
{
    census needed = tr_world_census(world);
    needed.rows[TABLE_HEALTH]++;
    TRY(tr_world_make_room(world, &needed, error));
    clear_health(world, order, error);
    health *row = tr_table_add(&world->tables[TABLE_HEALTH], order->target);
    row->def = *(const tread_health_def *)order->data;
    row->left = row->def.max_health;
    return TREAD_OK;
}

const command_type tr_set_health = {"set_health", ANY_ENTITY, OWN_DATA, &DEF_TABLE, set_health};
const command_type tr_clear_health = {"clear_health", ANY_ENTITY, OWN_DATA, NULL, clear_health};

tread_status tread_entity_set_health(tread_world *world, tread_id id, const tread_health_def *def,
                                     tread_error *error)
{
    command order = {
        .type = def != NULL ? &tr_set_health : &tr_clear_health, .target = id, .data = def};
    return tr_submit(world, &order, error);
}

static tread_status find_health(const tread_world *world, tread_id id, health **row,
                                tread_error *error)
{
    TRY(tr_check_id(world, id, ANY_ENTITY, error));
    *row = health_of(world, id);
    if (*row == NULL) {
        tr_fail(error, TREAD_NOT_FOUND, "id %llu has no health: see tread_entity_set_health",
                (unsigned long long)id);
        return TREAD_NOT_FOUND;
    }
    return TREAD_OK;
}

tread_status tread_entity_get_health(const tread_world *world, tread_id id,
                                     tread_health_state *state, size_t size, tread_error *error)
{
    health *row;
    TRY(find_health(world, id, &row, error));
    REQUIRE(state, error);
    tread_health_state whole = {.attacker = tr_blamed_for(world, row),
                                .health = row->left,
                                .max_health = row->def.max_health,
                                .destroyed = row->is_wreck,
                                .part_count = tr_part_count(world, id)};
    for (uint32_t i = 0; i < whole.part_count; i++) {
        whole.part_health[i] = 1 - row->parts[i];
    }
    tr_copy_out(state, size, &whole, sizeof whole);
    return TREAD_OK;
}

typedef struct repair_data {
    float amount;
} repair_data;

#define HOLDER repair_data
static const tread_field REPAIR_FIELDS[] = {FLOAT_FIELD(amount, "", 0, FLT_MAX, 0, "of health")};
static const tread_table REPAIR_TABLE = FIELD_TABLE("repair", REPAIR_FIELDS);
#undef HOLDER

static tread_status repair(tread_world *world, command *order, tread_error *error)
{
    health *row;
    TRY(find_health(world, order->target, &row, error));
    float amount = minf(((const repair_data *)order->data)->amount, row->def.max_health);
    row->left = minf(row->left + amount, row->def.max_health);
    row->is_wreck = row->left == 0;
    for (uint32_t i = 0; i < row->part_count; i++) {
        row->parts[i] = maxf(row->parts[i] - amount / row->def.max_health, 0);
    }
    tr_apply_parts(world, row->id, row);
    return TREAD_OK;
}

const command_type tr_repair = {"repair", ANY_ENTITY, OWN_DATA, &REPAIR_TABLE, repair};

tread_status tread_entity_repair(tread_world *world, tread_id id, float amount, tread_error *error)
{
    return tr_submit(
        world, &(command){.type = &tr_repair, .target = id, .data = &(repair_data){amount}}, error);
}

static tread_status queue_damage(tread_world *world, command *order, tread_error *error)
{
    const tread_damage *damage = order->data;
    health *row;
    TRY(find_health(world, order->target, &row, error));
    uint32_t parts = tr_part_count(world, order->target);
    if (damage->part != TREAD_NO_PART && damage->part >= parts) {
        return tr_fail_field(error, "part", "is %u, but this entity has %u", (unsigned)damage->part,
                             (unsigned)parts);
    }
    census needed = tr_world_census(world);
    needed.rows[TABLE_DAMAGES]++;
    TRY(tr_world_make_room(world, &needed, error));
    *(pending_damage *)tr_table_add(&world->tables[TABLE_DAMAGES], 0) =
        (pending_damage){order->target, *damage};
    return TREAD_OK;
}

const command_type tr_queue_damage = {"damage", ANY_ENTITY, OWN_DATA, &DAMAGE_TABLE, queue_damage};

tread_status tread_entity_damage(tread_world *world, tread_id id, const tread_damage *damage,
                                 tread_error *error)
{
    REQUIRE(damage, error);
    return tr_submit(world, &(command){.type = &tr_queue_damage, .target = id, .data = damage},
                     error);
}
