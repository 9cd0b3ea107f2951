// Writing a saved file.
#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/sort.h"
#include "save/format.h"
#include "step/engine.h"

#include <tread/save.h>

void tr_put_state(writer *log, record_type type, const tread_world *world)
{
    tr_put_number(log, (uint64_t)type);
    for (const table *rows = world->tables; rows < world->tables + TABLE_COUNT; rows++) {
        if (rows->def.fields != NULL) {
            tr_put_number(log, rows->count);
        }
    }
    for (const table *rows = world->tables; rows < world->tables + TABLE_COUNT; rows++) {
        for (uint32_t i = 0; i < rows->count; i++) {
            tr_put_row(log, rows->def.fields, table_row(rows, i));
        }
    }
}

// A command whose data depends on a kind has one form for each kind that has such data.
typedef struct command_form {
    uint32_t index; // of the type
    tread_kind kind;
    const command_type *type;
    const tread_table *fields;
} command_form;

// Start from a zeroed form. Returns false after the last.
static bool next_form(command_form *form)
{
    for (;;) {
        if (form->type != NULL && form->type->data != OWN_DATA && form->kind + 1 < KIND_COUNT) {
            form->kind++;
        } else {
            form->index += form->type != NULL;
            form->type = tr_command_at(form->index);
            form->kind = TREAD_KIND_NONE;
        }
        if (form->type == NULL || tr_command_fields(&tr_engine, form->type, form->kind,
                                                    &form->fields, NULL) == TREAD_OK) {
            return form->type != NULL;
        }
    }
}

void tr_put_command(writer *log, const command *done)
{
    command_form form = {0};
    uint32_t number = 0;
    while (next_form(&form) && (form.type != done->type || form.kind != done->kind)) {
        number++;
    }
    tr_put_number(log, RECORD_COMMAND);
    tr_put_number(log, number);
    tr_put_number(log, done->target);
    tr_put_number(log, done->piece != NULL ? done->piece->hash : 0);
    tr_put_number(log, done->byte_count);
    tr_put_bytes(log, done->bytes, done->byte_count);
    if (form.fields != NULL) {
        tr_put_row(log, form.fields, done->data);
    }
}

// Each list ends with an empty name.
static void put_schemas(writer *to)
{
    for (uint32_t i = 0; i < TABLE_COUNT; i++) {
        table_def def = tr_table_def(&tr_engine, i);
        if (def.fields != NULL) {
            tr_put_text(to, def.name);
            tr_put_schema(to, def.fields);
        }
    }
    tr_put_text(to, "");
    for (command_form form = {0}; next_form(&form);) {
        tr_put_text(to, form.type->name);
        tr_put_number(to, (uint64_t)form.kind);
        tr_put_number(to, form.fields != NULL);
        if (form.fields != NULL) {
            tr_put_schema(to, form.fields);
        }
    }
    tr_put_text(to, "");
}

// Each piece once, in order of hash, so that one state always gives one file.
static void put_pieces(writer *to, tread_piece *const *pieces, uint32_t count)
{
    uint64_t *keys = tr_allocate(&to->allocator, (uint64_t)count * 2 * sizeof *keys);
    if (keys == NULL) {
        to->failed = true;
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = sort_key(key_high(pieces[i]->hash), i);
    }
    tr_sort(keys, keys + count, count);
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_new = true;
        for (uint32_t j = distinct; j > 0 && key_high(keys[j - 1]) == key_high(keys[i]); j--) {
            is_new &= pieces[key_low(keys[j - 1])]->hash != pieces[key_low(keys[i])]->hash;
        }
        keys[distinct] = keys[i];
        distinct += is_new;
    }
    tr_put_number(to, distinct);
    for (uint32_t i = 0; i < distinct; i++) {
        tr_put_piece(to, pieces[key_low(keys[i])]);
    }
    tr_release(keys);
}

tread_status tr_write_file(const writer *log, tread_piece *const *pieces, uint32_t piece_count,
                           tread_buffer *file, tread_error *error)
{
    const uint32_t versions[] = {TREAD_FILE_VERSION, TREAD_SIMULATION_VERSION};
    writer whole = {.allocator = log->allocator, .failed = log->failed};
    tr_put_bytes(&whole, FILE_MAGIC, FILE_MAGIC_SIZE);
    tr_put_bytes(&whole, versions, sizeof versions);
    put_schemas(&whole);
    put_pieces(&whole, pieces, piece_count);
    tr_put_bytes(&whole, log->bytes, log->size);
    uint64_t checksum = whole.failed ? 0 : tr_hash(0, whole.bytes, whole.size);
    tr_put_bytes(&whole, &checksum, sizeof checksum);
    if (whole.failed) {
        tr_release(whole.bytes);
        return tr_fail_memory(error);
    }
    *file = (tread_buffer){whole.bytes, whole.size};
    return TREAD_OK;
}

tread_status tread_world_save(const tread_world *world, tread_buffer *file, tread_error *error)
{
    REQUIRE(world, error);
    REQUIRE(file, error);
    writer log = {.allocator = world->allocator};
    tr_put_state(&log, RECORD_KEYFRAME, world);
    tread_status status = tr_write_file(&log, world_pieces(world),
                                        world->tables[TABLE_PLACEMENTS].count, file, error);
    tr_release(log.bytes);
    return status;
}
