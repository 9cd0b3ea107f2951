// Entering and leaving seats, and riding in them.
#include "base/error.h"
#include "base/fields.h"
#include "character/character.h"
#include "combat/combat.h"

#define HOLDER tread_seat
static const tread_field SEAT_FIELDS[] = {
    BOOL_FIELD(drives, true, "whether its occupant's input works the carrier"),
    VEC3_FIELD(offset, "m", -1000, 1000, 0, 0.3, 0, "where its occupant's feet are"),
    FLOAT_FIELD(reach, "m", 0, 1e8, 2, "how far from the carrier one may be to enter"),
};
static const tread_table SEAT_TABLE = GROWABLE_TABLE("seat", SEAT_FIELDS);
#undef HOLDER

#define HOLDER seating
static const tread_field ROW_FIELDS[] = {
    ID_FIELD(id, "the character"),
    ID_FIELD(carrier, "what it sits in"),
    STRUCT_FIELD(seat, SEAT_TABLE, "where"),
};
static const tread_table ROWS = FIELD_TABLE("seating", ROW_FIELDS);
#undef HOLDER

const table_def tr_seating_table = {"seating", &ROWS, true, 0};

const tread_table *tread_seat_table(void)
{
    return &SEAT_TABLE;
}

void tread_seat_init(tread_seat *seat, size_t size)
{
    tread_table_init(&SEAT_TABLE, seat, size);
}

static const seating *seating_of(const tread_world *world, tread_id id)
{
    return world != NULL && is_live(world, id)
               ? table_find(&world->tables[TABLE_SEATS], id_slot(id))
               : NULL;
}

tread_id tread_seat_carrier(const tread_world *world, tread_id id)
{
    const seating *row = seating_of(world, id);
    return row != NULL ? row->carrier : 0;
}

tread_id tread_seat_driver(const tread_world *world, tread_id carrier)
{
    for (uint32_t i = 0; world != NULL && i < world->tables[TABLE_SEATS].count; i++) {
        const seating *row = table_row(&world->tables[TABLE_SEATS], i);
        if (row->carrier == carrier && row->seat.drives) {
            return row->id;
        }
    }
    return 0;
}

static void follow(tread_world *world, const seating *row)
{
    body_ref carrier = body_at(world, id_slot(row->carrier));
    collider *own = collider_at(world, id_slot(row->id));
    own->rotation = carrier.collider->rotation;
    own->position = keep_in_world(
        d_offset(carrier.collider->position, q_rotate(own->rotation, row->seat.offset)));
    vec3 swing =
        v_cross(carrier.collider->spin, d_relative(own->position, center_of_mass(&carrier)));
    own->velocity = v_limit(v_add(carrier.collider->velocity, swing), TREAD_MAX_SPEED);
}

void tr_seats_follow(tread_world *world)
{
    for (uint32_t i = 0; i < world->tables[TABLE_SEATS].count; i++) {
        follow(world, table_row(&world->tables[TABLE_SEATS], i));
    }
}

// It lets go of its ground and its hold, and goes on looking the same way.
static void put(tread_world *world, tread_id id, dvec3 place, bool is_free)
{
    body_ref ref = character_at(world, id_slot(id));
    character *state = ref.state;
    float heading = state->input.heading;
    tr_wake_around(world, id_slot(id));
    ref.collider->enabled = is_free;
    tr_teleport(world, ref.collider, (tread_pose){place, tr_quat_from_heading(heading)});
    tr_character_kind.placed(&ref);
    state->input.heading = heading;
}

typedef struct enter_data {
    tread_id carrier;
    tread_seat seat;
} enter_data;

#define HOLDER enter_data
static const tread_field ENTER_FIELDS[] = {
    ID_FIELD(carrier, "what it enters"),
    STRUCT_FIELD(seat, SEAT_TABLE, "where it sits"),
};
static const tread_table ENTER_TABLE = FIELD_TABLE("enter_seat", ENTER_FIELDS);
#undef HOLDER

static tread_status check_reach(const tread_world *world, tread_id id, const enter_data *data,
                                tread_error *error)
{
    bulk own = tr_bulk_of(world, id), carrier = tr_bulk_of(world, data->carrier);
    dvec3 middle = bulk_point(&own, box_center(own.box));
    dvec3 nearest = bulk_nearest(&carrier, middle);
    float distance = v_length(d_relative(nearest, middle));
    if (distance > data->seat.reach) {
        return tr_fail(error, TREAD_LIMIT, "the carrier is %g m away, beyond the reach of %g m",
                       (double)distance, (double)data->seat.reach);
    }
    if (tr_cover_between(world, middle, bulk_point(&carrier, box_center(carrier.box)),
                         collider_at(world, id_slot(id))->mask)
            .entity != 0) {
        return tr_fail(error, TREAD_LIMIT, "the carrier is behind a wall");
    }
    return TREAD_OK;
}

static tread_status enter(tread_world *world, command *order, tread_error *error)
{
    const enter_data *data = order->data;
    TRY(tr_check_id(world, data->carrier, ANY_CARRIER, error));
    if (seating_of(world, order->target) != NULL) {
        return tr_fail(error, TREAD_BUSY, "id %llu is seated already",
                       (unsigned long long)order->target);
    }
    if (data->seat.drives && tread_seat_driver(world, data->carrier) != 0) {
        return tr_fail(error, TREAD_BUSY, "id %llu has a driver already",
                       (unsigned long long)data->carrier);
    }
    TRY(check_reach(world, order->target, data, error));
    census needed = tr_world_census(world);
    needed.rows[TABLE_SEATS]++;
    TRY(tr_world_make_room(world, &needed, error));

    seating *row = tr_table_add(&world->tables[TABLE_SEATS], order->target);
    *row = (seating){order->target, data->carrier, data->seat};
    put(world, row->id, collider_at(world, id_slot(row->id))->position, false);
    follow(world, row);
    return TREAD_OK;
}

const command_type tr_enter_seat = {"enter_seat", KIND_BIT(TREAD_KIND_CHARACTER), OWN_DATA,
                                    &ENTER_TABLE, enter};

tread_status tread_seat_enter(tread_world *world, tread_id id, tread_id carrier,
                              const tread_seat *seat, tread_error *error)
{
    enter_data data = {.carrier = carrier};
    TRY(tr_fields_adopt(&SEAT_TABLE, &data.seat, seat, error));
    return tr_submit(world, &(command){.type = &tr_enter_seat, .target = id, .data = &data}, error);
}

void tr_unseat(tread_world *world, const seating *row, dvec3 place)
{
    if (row->seat.drives) {
        tr_go_limp(world, row->carrier);
    }
    put(world, row->id, keep_in_world(place), true);
    tr_table_remove(&world->tables[TABLE_SEATS], id_slot(row->id));
}

static tread_status leave(tread_world *world, command *order, tread_error *error)
{
    const seating *row = seating_of(world, order->target);
    if (row == NULL) {
        return tr_fail(error, TREAD_NOT_FOUND, "id %llu is in no seat",
                       (unsigned long long)order->target);
    }
    dvec3 place = {0};
    if (!tr_find_way_out(world, row, &place)) {
        return tr_fail(error, TREAD_BUSY, "there is no clear spot to leave at");
    }
    follow(world, row);
    tr_unseat(world, row, place);
    return TREAD_OK;
}

const command_type tr_leave_seat = {"leave_seat", KIND_BIT(TREAD_KIND_CHARACTER), OWN_DATA, NULL,
                                    leave};

tread_status tread_seat_leave(tread_world *world, tread_id id, tread_error *error)
{
    return tr_submit(world, &(command){.type = &tr_leave_seat, .target = id}, error);
}
