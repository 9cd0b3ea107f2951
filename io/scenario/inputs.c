// Timelines of inputs: reading them into cues, and playing those.
#include "scenario/loader.h"

#include <math.h>
#include <stdlib.h>

uint64_t tread_scenario_tick_at(double seconds, uint32_t tick_rate)
{
    return (uint64_t)round(fmin(fmax(seconds, 0), TREAD_MAX_DURATION) * tick_rate);
}

static tread_status read_time(scenario_loader *loader, const yaml_node *entry, bool is_first,
                              double *time)
{
    const yaml_node *at = tr_node_find(entry, "at");
    if (at == NULL) {
        return is_first ? TREAD_OK
                        : FAIL_AT(entry, loader->error, "this input needs a time, as in \"at: 5\"");
    }
    double previous = *time;
    TRY(tr_value_number(at, 0, TREAD_MAX_DURATION, time, loader->error));
    if (*time < previous) {
        return FAIL_AT(at, loader->error, "at is %s, before the %g above it; list inputs by time",
                       at->text, previous);
    }
    uint32_t rate = loader->scenario->settings.tick_rate;
    if (!is_first && *time > previous &&
        tread_scenario_tick_at(*time, rate) == tread_scenario_tick_at(previous, rate)) {
        return tr_scenario_warn(loader, at, "%s s is the same tick as the %g s above it, and wins",
                                at->text, previous);
    }
    return TREAD_OK;
}

// Each cue holds a whole input, which `input` carries from one entry to the next.
static tread_status read_entries(scenario_loader *loader, const yaml_node *list, input_cue cue,
                                 void *input, size_t words)
{
    static const char *const own_keys[] = {"at", NULL};
    tread_scenario *scenario = loader->scenario;
    double time = 0;
    for (const yaml_node *entry = list->first; entry != NULL; entry = entry->next) {
        TRY(tr_fields_read(entry, tread_kind_input_table(cue.kind), input, own_keys,
                           loader->error));
        // To give a human's direction of movement is to use it.
        if (cue.kind == TREAD_KIND_HUMAN && tr_node_find(entry, "move_heading_deg") != NULL &&
            tr_node_find(entry, "use_move_heading") == NULL) {
            ((tread_human_input *)input)->use_move_heading = true;
        }
        TRY(read_time(loader, entry, entry == list->first, &time));
        cue.tick = tread_scenario_tick_at(time, scenario->settings.tick_rate);
        cue.input = scenario->inputs.count;
        TRY(tr_array_append(&scenario->inputs, input, words, sizeof(uint64_t), loader->error));
        TRY(tr_array_append(&scenario->cues, &cue, 1, sizeof cue, loader->error));
    }
    return TREAD_OK;
}

tread_status tr_scenario_read_inputs(scenario_loader *loader, const yaml_node *list,
                                     tread_kind kind, float heading, size_t first, size_t count)
{
    TRY(tr_value_expect(list, NODE_LIST, loader->error));
    if (list == NULL || list->count == 0) {
        return TREAD_OK;
    }
    const tread_table *table = tread_kind_input_table(kind);
    if (table == NULL) {
        return FAIL_AT_KEY(list, loader->error, "a %s takes no inputs", tread_kind_name(kind));
    }
    size_t words = (table->size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    uint64_t *input = calloc(words, sizeof *input);
    if (input == NULL) {
        return tr_io_fail_memory(loader->error);
    }
    tread_table_init(table, input, table->size);
    // A kind whose input has no heading refuses this, and is left as it was.
    tread_table_set(table, input, "heading", (double)heading, NULL);
    input_cue cue = {.first = first, .count = count, .kind = kind};
    tread_status status = read_entries(loader, list, cue, input, words);
    free(input);
    return status;
}

// Inputs are stored in the file's order, which settles ties.
static int compare_cues(const void *first, const void *second)
{
    const input_cue *a = first, *b = second;
    if (a->tick != b->tick) {
        return a->tick < b->tick ? -1 : 1;
    }
    return (a->input > b->input) - (a->input < b->input);
}

void tr_scenario_sort_cues(tread_scenario *scenario)
{
    if (scenario->cues.count > 0) {
        qsort(scenario->cues.items, scenario->cues.count, sizeof(input_cue), compare_cues);
    }
}

static size_t first_cue_from(const tread_scenario *scenario, uint64_t tick)
{
    const input_cue *cues = scenario->cues.items;
    size_t low = 0, high = scenario->cues.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (cues[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static tread_status apply_cue(const tread_scenario *scenario, const input_cue *cue,
                              tread_world *world, tread_error *error)
{
    const tread_id *ids = scenario->entities.items;
    const uint64_t *input = (const uint64_t *)scenario->inputs.items + cue->input;
    for (size_t i = cue->first; i < cue->first + cue->count; i++) {
        if (tread_entity_exists(world, ids[i])) {
            TRY(tread_entities_set_inputs(world, cue->kind, &ids[i], input, 1, 0, error));
        }
    }
    return TREAD_OK;
}

tread_status tr_scenario_apply_cues(const tread_scenario *scenario, uint64_t tick,
                                    tread_world *world, tread_error *error)
{
    const input_cue *cues = scenario->cues.items;
    for (size_t i = first_cue_from(scenario, tick);
         i < scenario->cues.count && cues[i].tick == tick; i++) {
        TRY(apply_cue(scenario, &cues[i], world, error));
    }
    return TREAD_OK;
}

tread_status tread_scenario_apply_inputs(const tread_scenario *scenario, tread_world *world,
                                         tread_error *error)
{
    if (scenario == NULL || world == NULL) {
        return tr_io_fail(error, TREAD_INVALID, "scenario and world must not be NULL");
    }
    return tr_scenario_apply_cues(scenario, tread_world_tick(world), world, error);
}
