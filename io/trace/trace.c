#include "error.h"
#include "text/array.h"
#include "text/lookup.h"
#include "text/number.h"

#include <tread/entity.h>
#include <tread/io/trace.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HEADER[] =
    "tick,time,entity,x,y,z,vx,vy,vz,heading_deg,pitch_deg,roll_deg,grounded,mode\n";

enum {
    DECIMALS = 6,
    ROW_SIZE = 512 // eleven numbers of 23 characters, a name of quotes, and the mode
};

struct tread_trace {
    tread_output *output;
    growing_array ids; // room for the world's
    lookup platforms;  // the ids of placements that have moved
};

// Writes a number and a comma. printf would follow the locale, and take most of a run's time.
static char *put_number(char *end, double value)
{
    uint64_t units = (uint64_t)(fmin(fabs(value), 1e13) * 1e6 + 0.5);
    if (value < 0 && units > 0) {
        *end++ = '-';
    }
    char digits[24];
    int count = 0;
    for (; units > 0 || count <= DECIMALS; units /= 10) {
        digits[count++] = (char)('0' + units % 10);
    }
    while (count > 0) {
        if (count == DECIMALS) {
            *end++ = '.';
        }
        *end++ = digits[--count];
    }
    *end++ = ',';
    return end;
}

// Writes a name and a comma. An apostrophe in front keeps a spreadsheet from running it as a
// formula.
static char *put_name(char *end, const char *name)
{
    char lead = name[strspn(name, " ")];
    bool is_formula = lead != '\0' && strchr("=+-@\t\r\n", lead) != NULL;
    bool is_quoted = is_formula || strpbrk(name, "\",;\t\r\n") != NULL;
    if (is_quoted) {
        *end++ = '"';
    }
    if (is_formula) {
        *end++ = '\'';
    }
    for (; *name != '\0'; name++) {
        if (*name == '"') {
            *end++ = '"';
        }
        *end++ = *name;
    }
    if (is_quoted) {
        *end++ = '"';
    }
    *end++ = ',';
    return end;
}

// Writes a row from its name on.
static char *put_entity(char *end, const tread_entity_state *state)
{
    tread_angles angles = tread_angles_from_quat(state->rotation);
    const double numbers[] = {
        state->position.x,
        state->position.y,
        state->position.z,
        (double)state->velocity.x,
        (double)state->velocity.y,
        (double)state->velocity.z,
        tr_degrees((double)angles.heading),
        tr_degrees((double)angles.pitch),
        tr_degrees((double)angles.roll),
    };
    end = put_name(end, state->name);
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        end = put_number(end, numbers[i]);
    }
    end = stpcpy(end, state->grounded ? "1," : "0,");
    end = stpcpy(end, state->mode);
    return stpcpy(end, "\n");
}

// `row` holds the tick and the time, up to `end`.
static tread_status write_entity(tread_trace *trace, const tread_world *world, tread_id id,
                                 const char *row, char *end, tread_error *error)
{
    tread_entity_state state;
    TRY(tread_entity_get(world, id, &state, sizeof state, error));
    if (state.kind == TREAD_KIND_PLACEMENT &&
        tr_lookup_get(&trace->platforms, &id, sizeof id) == 0) {
        if (state.name[0] == '\0' || strcmp(state.mode, "moving") != 0) {
            return TREAD_OK;
        }
        TRY(tr_lookup_put(&trace->platforms, &id, sizeof id, 1, error));
    }
    if (state.name[0] == '\0') {
        snprintf(state.name, sizeof state.name, "%s#%" PRIu64, tread_kind_name(state.kind), id);
    }
    return tread_output_write(trace->output, row, (size_t)(put_entity(end, &state) - row), error);
}

tread_status tread_trace_write(tread_trace *trace, const tread_world *world, tread_error *error)
{
    if (trace == NULL || world == NULL) {
        return tr_io_fail(error, TREAD_INVALID, "trace and world must not be NULL");
    }
    size_t count = tread_entities_list(world, TREAD_KIND_NONE, NULL, 0);
    trace->ids.count = 0;
    TRY(tr_array_append(&trace->ids, NULL, count, sizeof(tread_id), error));
    tread_id *ids = trace->ids.items;
    tread_entities_list(world, TREAD_KIND_NONE, ids, count);

    tread_settings settings;
    tread_world_get_settings(world, &settings, sizeof settings);
    uint64_t tick = tread_world_tick(world);
    char row[ROW_SIZE];
    char *end = row + snprintf(row, sizeof row, "%" PRIu64 ",", tick);
    end = put_number(end, (double)tick / settings.tick_rate);
    for (size_t i = 0; i < count; i++) {
        TRY(write_entity(trace, world, ids[i], row, end, error));
    }
    return TREAD_OK;
}

tread_status tread_trace_create(tread_output *output, tread_trace **trace, tread_error *error)
{
    if (output == NULL || trace == NULL) {
        return tr_io_fail(error, TREAD_INVALID, "output and trace must not be NULL");
    }
    TRY(tread_output_write(output, HEADER, strlen(HEADER), error));
    *trace = calloc(1, sizeof **trace);
    if (*trace == NULL) {
        return tr_io_fail_memory(error);
    }
    (*trace)->output = output;
    return TREAD_OK;
}

void tread_trace_destroy(tread_trace *trace)
{
    if (trace != NULL) {
        free(trace->ids.items);
        tr_lookup_free(&trace->platforms);
        free(trace);
    }
}
