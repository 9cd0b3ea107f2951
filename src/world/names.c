#include "world/names.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

typedef struct numbered {
    size_t stem_length;
    uint32_t number;
} numbered;

// True for a name that ends in a dot and a number, as printf would write it.
static bool split(const char *name, numbered *parts)
{
    const size_t most_digits = 9;
    const char *dot = strrchr(name, '.');
    size_t digits = dot != NULL ? strlen(dot + 1) : 0;
    if (digits == 0 || digits > most_digits || (digits > 1 && dot[1] == '0')) {
        return false;
    }
    *parts = (numbered){(size_t)(dot - name), 0};
    for (const char *digit = dot + 1; *digit != '\0'; digit++) {
        if (*digit < '0' || *digit > '9') {
            return false;
        }
        parts->number = parts->number * 10 + (uint32_t)(*digit - '0');
    }
    return true;
}

static bool has_stem(const name_run *run, const char *name, numbered parts)
{
    return strlen(run->stem) == parts.stem_length &&
           memcmp(run->stem, name, parts.stem_length) == 0;
}

// How many runs start at or before an id.
static uint32_t runs_up_to(const table *runs, tread_id id)
{
    uint32_t low = 0, high = runs->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (((const name_run *)table_row(runs, middle))->first <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// NONE if it is in no run.
static uint32_t run_of(const table *runs, tread_id id)
{
    uint32_t after = runs_up_to(runs, id);
    if (after == 0) {
        return NONE;
    }
    const name_run *run = table_row(runs, after - 1);
    return id - run->first < run->count ? after - 1 : NONE;
}

void tr_count_name(census *needed, bool may_share, const char *name, const char *previous)
{
    numbered own, before;
    if (!may_share || !split(name, &own)) {
        needed->rows[TABLE_NAMES] += name[0] != '\0';
    } else if (previous == NULL || !split(previous, &before) || before.number + 1 != own.number ||
               before.stem_length != own.stem_length ||
               memcmp(previous, name, own.stem_length) != 0) {
        needed->rows[TABLE_NAME_RUNS]++;
    }
}

uint32_t tr_count_free_slots(const tread_world *world, uint32_t most)
{
    uint32_t count = 0;
    for (uint32_t next = world_globals(world)->first_free_slot; next != NONE && count < most;
         count++) {
        next = ((const slot *)table_row(&world->tables[TABLE_SLOTS], next))->next_free;
    }
    return count;
}

// The id is of a new slot, and so higher than all that are in runs.
static void add_to_run(table *runs, tread_id id, const char *name, numbered parts)
{
    name_run *run = runs->count > 0 ? table_row(runs, runs->count - 1) : NULL;
    if (run != NULL && run->first + run->count == id && has_stem(run, name, parts) &&
        run->first_number + run->count == parts.number) {
        run->count++;
        run->living = minu(run->living + 1, run->count);
        return;
    }
    run = table_row(runs, runs->count++);
    *run = (name_run){.first = id, .count = 1, .first_number = parts.number, .living = 1};
    memcpy(run->stem, name, parts.stem_length);
}

void tr_name_add(tread_world *world, tread_id id, bool may_share, const char *name)
{
    numbered parts;
    if (may_share && split(name, &parts)) {
        add_to_run(&world->tables[TABLE_NAME_RUNS], id, name, parts);
    } else if (name[0] != '\0') {
        name_row *row = tr_table_add(&world->tables[TABLE_NAMES], id);
        memcpy(row->name, name, sizeof row->name);
    }
}

static void drop_empty_runs(table *runs)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < runs->count; i++) {
        const name_run *run = table_row(runs, i);
        if (run->living > 0) {
            memmove(table_row(runs, kept++), run, sizeof *run);
        }
    }
    runs->count = kept;
}

void tr_name_remove(tread_world *world, tread_id id)
{
    table *runs = &world->tables[TABLE_NAME_RUNS];
    uint32_t index = run_of(runs, id);
    if (index != NONE) {
        name_run *run = table_row(runs, index);
        run->living -= run->living > 0;
    }
    // Dropping one run moves all later ones, so they wait until over half are sure to be empty.
    if (runs->count > 2 * (world->tables[TABLE_HUMANS].count - 1)) {
        drop_empty_runs(runs);
    }
}

void tr_name_get(const tread_world *world, tread_id id, char *name)
{
    const table *runs = &world->tables[TABLE_NAME_RUNS];
    const name_row *own = table_find(&world->tables[TABLE_NAMES], id_slot(id));
    uint32_t index = run_of(runs, id);
    memset(name, 0, TREAD_NAME_SIZE);
    if (own != NULL && own->id == id) {
        memcpy(name, own->name, TREAD_NAME_SIZE);
    } else if (index != NONE) {
        const name_run *run = table_row(runs, index);
        char whole[TREAD_NAME_SIZE + 16] = "";
        snprintf(whole, sizeof whole, "%s.%u", run->stem,
                 (unsigned)(run->first_number + (id - run->first)));
        memcpy(name, whole, TREAD_NAME_SIZE - 1);
    }
}

static tread_id earlier_of(tread_id first, tread_id second)
{
    return first == 0 || id_slot(second) < id_slot(first) ? second : first;
}

static tread_id find_in_runs(const tread_world *world, const char *name)
{
    const table *runs = &world->tables[TABLE_NAME_RUNS];
    tread_id first = 0;
    numbered parts;
    for (uint32_t i = 0; i < runs->count && split(name, &parts); i++) {
        const name_run *run = table_row(runs, i);
        uint32_t place = parts.number - run->first_number;
        if (place < run->count && has_stem(run, name, parts) &&
            tread_entity_exists(world, run->first + place)) {
            first = earlier_of(first, run->first + place);
        }
    }
    return first;
}

tread_status tread_entity_find(const tread_world *world, const char *name, tread_id *id,
                               tread_error *error)
{
    REQUIRE(world, error);
    REQUIRE(name, error);
    REQUIRE(id, error);
    const table *names = &world->tables[TABLE_NAMES];
    tread_id first = find_in_runs(world, name);
    for (uint32_t i = 0; i < names->count; i++) {
        const name_row *row = table_row(names, i);
        if (strcmp(row->name, name) == 0) {
            first = earlier_of(first, row->id);
        }
    }
    if (first == 0) {
        return tr_fail(error, TREAD_NOT_FOUND, "there is no entity called \"%s\"", name);
    }
    *id = first;
    return TREAD_OK;
}
