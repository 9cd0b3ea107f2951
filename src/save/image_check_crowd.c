#include "base/error.h"
#include "save/checker.h"
#include "world/crowd.h"

static uint32_t tick_rate(const image *state)
{
    return ((const globals *)image_row(state, TABLE_GLOBALS, 0))->settings.tick_rate;
}

// The row that a slot has in a table, if that is its only one.
static const void *only_row(const checker *check, uint32_t table_index, uint32_t slot_index)
{
    return slot_index < check->state->counts[TABLE_SLOTS] &&
                   check->uses[slot_index].tables == TABLE_BIT(table_index)
               ? image_row(check->state, table_index, check->uses[slot_index].row)
               : NULL;
}

// Removal closes the gap in the points, so no two routes may share any.
static tread_status check_routes(const checker *check)
{
    const image *state = check->state;
    for (uint32_t i = 0; i < state->counts[TABLE_ROUTES]; i++) {
        const route *line = image_row(state, TABLE_ROUTES, i);
        bool is_sound =
            (uint64_t)line->first_point + line->point_count <= state->counts[TABLE_ROUTE_POINTS];
        for (uint32_t j = 0; j < line->point_count && is_sound; j++) {
            const route_point *point = image_row(state, TABLE_ROUTE_POINTS, line->first_point + j);
            is_sound = point->owner == id_slot(line->id);
        }
        if (!is_sound) {
            return tr_refuse_row(check->error, TABLE_ROUTES, i, "its points are missing");
        }
    }
    return TREAD_OK;
}

static tread_status check_humans(const checker *check)
{
    const image *state = check->state;
    for (uint32_t i = 0; i < state->counts[TABLE_HUMANS]; i++) {
        const human *row = image_row(state, TABLE_HUMANS, i);
        const route *line = only_row(check, TABLE_ROUTES, row->route);
        const char *fault =
            only_row(check, TABLE_TUNINGS + TREAD_KIND_HUMAN, row->tuning) == NULL
                ? "its tuning does not exist"
            : row->route != NONE && (line == NULL || row->route_point >= line->point_count)
                ? "it heads for a point that does not exist"
            : !leg_is_short(row, tick_rate(state)) ? "its leg is too long"
                                                   : NULL;
        if (fault != NULL) {
            return tr_refuse_row(check->error, TABLE_HUMANS, i, fault);
        }
    }
    for (uint32_t i = 0; i < state->counts[TABLE_HUMAN_EXTRAS]; i++) {
        const human_extra *extra = image_row(state, TABLE_HUMAN_EXTRAS, i);
        if (extra->material >= state->counts[TABLE_MATERIALS]) {
            return tr_refuse_row(check->error, TABLE_HUMAN_EXTRAS, i,
                                 "its material does not exist");
        }
    }
    return TREAD_OK;
}

static tread_status check_pilots(const checker *check)
{
    for (uint32_t i = 0; i < check->state->counts[TABLE_PILOTS]; i++) {
        const pilot *row = image_row(check->state, TABLE_PILOTS, i);
        const route *line = only_row(check, TABLE_ROUTES, id_slot(row->journey.route));
        if (row->journey.route != 0 && !leads_along(&row->journey, line)) {
            return tr_refuse_row(check->error, TABLE_PILOTS, i,
                                 "it heads for a point that does not exist");
        }
    }
    return TREAD_OK;
}

static tread_status check_name_runs(const checker *check)
{
    tread_id earliest = 0;
    for (uint32_t i = 0; i < check->state->counts[TABLE_NAME_RUNS]; i++) {
        const name_run *run = image_row(check->state, TABLE_NAME_RUNS, i);
        if (run->first < earliest || !is_human(run->first)) {
            return tr_refuse_row(check->error, TABLE_NAME_RUNS, i, "it is out of order");
        }
        earliest = run->first + 1;
    }
    return TREAD_OK;
}

tread_status tr_check_crowd(const checker *check)
{
    if (check->state->counts[TABLE_BODIES] > 0 && tick_rate(check->state) < SLOWEST_BODY_RATE) {
        return tr_refuse_row(check->error, TABLE_BODIES, 0, "the tick rate suits humans alone");
    }
    TRY(check_routes(check));
    TRY(check_humans(check));
    TRY(check_pilots(check));
    return check_name_runs(check);
}
