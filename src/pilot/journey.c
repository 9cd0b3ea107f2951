// Starting, ending and reading journeys.
#include "base/error.h"
#include "base/fields.h"
#include "base/memory.h"
#include "pilot/pilot.h"
#include "world/crowd.h"
#include "world/route.h"

#define TRAVELLERS KIND_BIT(TREAD_KIND_HUMAN)

#define HOLDER tread_journey
static const tread_field JOURNEY_FIELDS[] = {
    UINT_FIELD(point, "", 0, TREAD_MAX_ROUTE_POINTS - 1, 0, "the one that it heads for"),
    ID_FIELD(route, "the route, or 0 for none"),
    FLOAT_FIELD(speed, "m/s", 0, FASTEST_HUMAN, 1.4, "that it wants"),
    FLOAT_FIELD(offset_x, "m", -1e6, 1e6, 0, "how far east its copy of the route lies"),
    FLOAT_FIELD(offset_z, "m", -1e6, 1e6, 0, "how far south its copy of the route lies"),
};
static const tread_table JOURNEY_TABLE = GROWABLE_TABLE("journey", JOURNEY_FIELDS);
#undef HOLDER

const tread_table *tread_journey_table(void)
{
    return &JOURNEY_TABLE;
}

void tread_journey_init(tread_journey *journey, size_t size)
{
    tread_table_init(&JOURNEY_TABLE, journey, size);
}

static tread_status check_journey(const tread_world *world, const tread_journey *journey,
                                  tread_error *error)
{
    if (journey->route == 0) {
        return TREAD_OK;
    }
    TRY(tr_check_id(world, journey->route, KIND_BIT(TREAD_KIND_ROUTE), error));
    uint32_t count = route_at(world, id_slot(journey->route))->point_count;
    if (journey->point >= count) {
        return tr_fail_field(error, "point", "is %u, but must be from 0 to %u on this route",
                             (unsigned)journey->point, (unsigned)count - 1);
    }
    return TREAD_OK;
}

static void send_human(tread_world *world, human *row, const tread_journey *journey)
{
    if (journey->route != 0) {
        row->route = id_slot(journey->route);
        row->route_point = journey->point;
        row->route_speed = journey->speed;
        row->offset_x = journey->offset_x;
        row->offset_z = journey->offset_z;
    } else if (row->route != NONE) {
        end_journey(row);
    }
    tr_human_interrupt(world, row);
}

static tread_status set_journey(tread_world *world, command *order, tread_error *error)
{
    TRY(check_journey(world, order->data, error));
    send_human(world, human_at(world, id_slot(order->target)), order->data);
    return TREAD_OK;
}

const command_type tr_set_journey = {"set_journey", TRAVELLERS, OWN_DATA, &JOURNEY_TABLE,
                                     set_journey};

tread_status tread_entity_set_journey(tread_world *world, tread_id id, const tread_journey *journey,
                                      tread_error *error)
{
    return tr_submit(world, &(command){.type = &tr_set_journey, .target = id, .data = journey},
                     error);
}

tread_status tread_entities_set_journeys(tread_world *world, const tread_id *ids,
                                         const tread_journey *journeys, size_t count, size_t stride,
                                         tread_error *error)
{
    REQUIRE(world, error);
    REQUIRE_LIST(ids, count, error);
    REQUIRE_LIST(journeys, count, error);
    const unsigned char *first = (const unsigned char *)journeys;
    for (size_t i = 0; i < count; i++) {
        TRY(tr_check_id(world, ids[i], TRAVELLERS, error));
        tread_journey own;
        if (tr_fields_adopt(&JOURNEY_TABLE, &own, first + i * stride, error) != TREAD_OK ||
            check_journey(world, &own, error) != TREAD_OK) {
            return tr_fail_within(error, "journeys", (uint32_t)i);
        }
    }
    for (size_t i = 0; i < count; i++) {
        TRY(tread_entity_set_journey(world, ids[i], (const void *)(first + i * stride), error));
    }
    return TREAD_OK;
}

tread_status tread_entity_get_journey(const tread_world *world, tread_id id, tread_journey *journey,
                                      size_t size, tread_error *error)
{
    TRY(tr_check_id(world, id, TRAVELLERS, error));
    REQUIRE(journey, error);
    tread_journey whole;
    tread_journey_init(&whole, sizeof whole);
    const human *row = human_at(world, id_slot(id));
    if (row->route != NONE) {
        whole = (tread_journey){sizeof whole,
                                row->route_point,
                                route_at(world, row->route)->id,
                                row->route_speed,
                                row->offset_x,
                                row->offset_z,
                                0};
    }
    tr_copy_out_growable(journey, size, &whole, sizeof whole);
    return TREAD_OK;
}
