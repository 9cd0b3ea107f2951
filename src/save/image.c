#include "save/image.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "step/engine.h"

#include <string.h>

typedef struct snapshot_header {
    char magic[4];
    uint32_t simulation_version;
    uint32_t table_count;
    uint32_t row_sizes; // folded into one number, which tells one release's layout from another's
    uint32_t counts[(TABLE_COUNT + 1) / 2 * 2];
} snapshot_header;

uint32_t tr_row_size(uint32_t table_index)
{
    const tread_table *fields = tr_table_def(&tr_engine, table_index).fields;
    return fields != NULL ? fields->size : 0;
}

static snapshot_header make_header(void)
{
    snapshot_header header = {{'T', 'R', 'S', 'N'}, TREAD_SIMULATION_VERSION, TABLE_COUNT, 0, {0}};
    for (uint32_t i = 0; i < TABLE_COUNT; i++) {
        header.row_sizes = header.row_sizes * 31 + tr_row_size(i);
    }
    return header;
}

static uint64_t table_bytes(const image *state, uint32_t index)
{
    return (uint64_t)state->counts[index] * tr_row_size(index);
}

static uint64_t aligned(uint64_t size)
{
    return (size + 7) / 8 * 8;
}

image tr_image_of(const tread_world *world)
{
    image state;
    for (uint32_t i = 0; i < TABLE_COUNT; i++) {
        state.rows[i] = world->tables[i].rows;
        state.counts[i] = world->tables[i].count;
    }
    return state;
}

uint64_t tr_image_size(const image *state)
{
    uint64_t size = sizeof(snapshot_header);
    for (uint32_t i = 0; i < TABLE_COUNT; i++) {
        size += aligned(table_bytes(state, i));
    }
    return size;
}

void tr_image_write(const image *state, void *bytes)
{
    snapshot_header header = make_header();
    memcpy(header.counts, state->counts, sizeof state->counts);
    memcpy(bytes, &header, sizeof header);
    unsigned char *next = (unsigned char *)bytes + sizeof header;
    for (uint32_t i = 0; i < TABLE_COUNT; i++) {
        size_t size = (size_t)table_bytes(state, i);
        if (size > 0) {
            memcpy(next, state->rows[i], size);
            memset(next + size, 0, (size_t)aligned(size) - size);
            next += aligned(size);
        }
    }
}

static tread_status refuse_padding(tread_error *error)
{
    tr_fail(error, TREAD_BAD_DATA, "the snapshot is damaged: its padding is not zero");
    return TREAD_BAD_DATA;
}

tread_status tr_image_read(const void *bytes, size_t size, image *state, tread_error *error)
{
    snapshot_header expected = make_header();
    const snapshot_header *header = bytes;
    if (size < sizeof *header ||
        memcmp(header->magic, expected.magic, sizeof expected.magic) != 0) {
        tr_fail(error, TREAD_BAD_DATA, "these bytes are not a snapshot");
        return TREAD_BAD_DATA;
    }
    if (memcmp(header, &expected, offsetof(snapshot_header, counts)) != 0) {
        tr_fail(error, TREAD_WRONG_VERSION,
                "the snapshot comes from another release (simulation version %u; this is %d)",
                (unsigned)header->simulation_version, TREAD_SIMULATION_VERSION);
        return TREAD_WRONG_VERSION;
    }
    if (TABLE_COUNT % 2 != 0 && header->counts[COUNT_OF(header->counts) - 1] != 0) {
        return refuse_padding(error);
    }
    memcpy(state->counts, header->counts, sizeof state->counts);
    if (tr_image_size(state) != size) {
        tr_fail(error, TREAD_BAD_DATA, "the snapshot has %llu bytes, but its header needs %llu",
                (unsigned long long)size, (unsigned long long)tr_image_size(state));
        return TREAD_BAD_DATA;
    }
    const unsigned char *next = (const unsigned char *)bytes + sizeof *header;
    for (uint32_t i = 0; i < TABLE_COUNT; i++) {
        state->rows[i] = next;
        uint64_t used = table_bytes(state, i);
        if (memcmp(next + used, &(uint64_t){0}, (size_t)(aligned(used) - used)) != 0) {
            return refuse_padding(error);
        }
        next += aligned(used);
    }
    return TREAD_OK;
}

// Cooking is slow beside a restore, so only the tunings that differ are cooked again.
static void restore_models(tread_world *world, const image *state, uint32_t kind)
{
    const table *tunings = &world->tables[TABLE_TUNINGS + kind];
    for (uint32_t i = 0; i < state->counts[TABLE_TUNINGS + kind]; i++) {
        const unsigned char *row = image_row(state, TABLE_TUNINGS + kind, i);
        if (i >= tunings->count || memcmp(row, table_row(tunings, i), tunings->stride) != 0) {
            world->engine->kinds[kind]->cook(row + TUNING_OFFSET, table_derived(tunings, i), NULL);
        }
    }
}

tread_status tr_image_restore(tread_world *world, const image *state, tread_piece *const *pieces,
                              tread_error *error)
{
    TRY(tr_check_idle(world, error));
    const globals *first = image_row(state, TABLE_GLOBALS, 0);
    census needed = {.contacts_per_body = first->settings.contacts_per_body};
    memcpy(needed.rows, state->counts, sizeof needed.rows);
    float_mode mode = tr_float_mode_enter();
    tread_status status = tr_world_make_room(world, &needed, error);
    if (status == TREAD_OK) {
        tr_assign_pieces(world_pieces(world), world->tables[TABLE_PLACEMENTS].count, pieces,
                         state->counts[TABLE_PLACEMENTS]);
        for (uint32_t kind = 0; kind < KIND_COUNT; kind++) {
            restore_models(world, state, kind);
        }
        for (uint32_t i = 0; i < TABLE_COUNT; i++) {
            tr_table_assign(&world->tables[i], state->rows[i], state->counts[i]);
        }
        tr_rebuild_bounds(world);
        tr_events_clear(world);
        if (world->journal != NULL) {
            world->journal->restored(world->journal);
        }
    }
    tr_float_mode_leave(mode);
    return status;
}
