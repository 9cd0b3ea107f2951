// What a loaded scenario gives: worlds, a packed file, and facts about itself.
#include "scenario/loader.h"

#include <stdlib.h>

static void free_texts(const growing_array *texts)
{
    for (size_t i = 0; i < texts->count; i++) {
        free(((char **)texts->items)[i]);
    }
    free(texts->items);
}

static const char *text_at(const growing_array *texts, size_t index)
{
    return index < texts->count ? ((char **)texts->items)[index] : NULL;
}

void tread_scenario_destroy(tread_scenario *scenario)
{
    if (scenario == NULL) {
        return;
    }
    tread_snapshot_destroy(scenario->start);
    free(scenario->entities.items);
    free(scenario->cues.items);
    free(scenario->inputs.items);
    free(scenario->identities.items);
    free_texts(&scenario->warnings);
    free_texts(&scenario->files);
    free(scenario);
}

uint64_t tread_scenario_ticks(const tread_scenario *scenario)
{
    return scenario != NULL ? scenario->ticks : 0;
}

const char *tread_scenario_warning(const tread_scenario *scenario, size_t index)
{
    return scenario != NULL ? text_at(&scenario->warnings, index) : NULL;
}

const char *tread_scenario_file(const tread_scenario *scenario, size_t index)
{
    return scenario != NULL ? text_at(&scenario->files, index) : NULL;
}

tread_status tread_scenario_create_world(const tread_scenario *scenario, const tread_host *host,
                                         tread_world **world, tread_error *error)
{
    if (scenario == NULL || world == NULL) {
        return tr_io_fail(error, TREAD_INVALID, "scenario and world must not be NULL");
    }
    tread_world *created = NULL;
    TRY(tread_world_create(&scenario->settings, host, &created, error));
    tread_status status = tread_world_restore(created, scenario->start, error);
    if (status != TREAD_OK) {
        tread_world_destroy(created);
        return status;
    }
    *world = created;
    return TREAD_OK;
}

static tread_status write_script(const tread_scenario *scenario, uint64_t ticks, tread_world *world,
                                 tread_recorder *recorder, tread_error *error)
{
    // The world stands still, so the script keeps its own count of ticks.
    for (uint64_t tick = 0; tick < ticks; tick++) {
        TRY(tr_scenario_apply_cues(scenario, tick, world, error));
        TRY(tread_recorder_skip_tick(recorder, error));
    }
    return TREAD_OK;
}

tread_status tread_scenario_pack(const tread_scenario *scenario, uint64_t ticks, tread_buffer *file,
                                 tread_error *error)
{
    tread_world *world = NULL;
    TRY(tread_scenario_create_world(scenario, NULL, &world, error));
    tread_recorder *recorder = NULL;
    tread_status status = tread_recorder_create(world, 0, &recorder, error);
    if (status == TREAD_OK) {
        status = write_script(scenario, ticks, world, recorder, error);
    }
    if (status == TREAD_OK) {
        status = tread_recorder_save(recorder, file, error);
    }
    tread_recorder_destroy(recorder);
    tread_world_destroy(world);
    return status;
}
