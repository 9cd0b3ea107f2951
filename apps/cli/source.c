#include "source.h"

#include <tread/io/file.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const size_t LARGEST_SAVED_FILE = 0xffffffff;
static const long MAX_SHARES = 10000;

const cli_option share_option = {
    .name = "--share",
    .value_name = "K/N",
    .help = "take every Nth entity, from the Kth on",
    .type = OPTION_TEXT,
};

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot, extension) == 0;
}

static exit_status open_scenario(world_source *source)
{
    tread_error error;
    PASS(check_input(tread_scenario_load(source->path, &source->scenario, &error), NULL, &error));
    for (size_t i = 0; tread_scenario_warning(source->scenario, i) != NULL; i++) {
        fprintf(stderr, "%s\n", tread_scenario_warning(source->scenario, i));
    }
    source->ticks = tread_scenario_ticks(source->scenario);
    return STATUS_DONE;
}

exit_status open_source(const char *path, world_source *source)
{
    *source = (world_source){.path = path, .share = 1, .shares = 1};
    if (has_extension(path, ".yaml") || has_extension(path, ".yml") ||
        has_extension(path, ".json")) {
        return open_scenario(source);
    }
    tread_error error;
    void *bytes = NULL;
    size_t size = 0;
    PASS(check_input(tread_io_read(path, LARGEST_SAVED_FILE, &bytes, &size, &error), NULL, &error));
    tread_status status = tread_file_open(bytes, size, NULL, &source->file, &error);
    tread_io_free(bytes);
    if (status == TREAD_BAD_DATA && !has_extension(path, ".tread")) {
        return open_scenario(source);
    }
    PASS(check_input(status, path, &error));
    tread_file_get_info(source->file, &source->info, sizeof source->info);
    source->ticks = source->info.last_tick - source->info.first_tick;
    return STATUS_DONE;
}

void close_source(world_source *source)
{
    tread_scenario_destroy(source->scenario);
    tread_file_close(source->file);
}

exit_status choose_share(world_source *source, const cli_arguments *arguments)
{
    const char *text = option_text(arguments, &share_option);
    if (text == NULL) {
        return STATUS_DONE;
    }
    char *end = NULL;
    long share = strtol(text, &end, 10), shares = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end != '\0' || share < 1 || share > shares || shares > MAX_SHARES) {
        return complain(STATUS_BAD_INPUT,
                        "--share is \"%s\", but must be K/N as in 1/2, with K from 1 to N and N up "
                        "to %ld",
                        text, MAX_SHARES);
    }
    if (source->scenario == NULL) {
        return complain(STATUS_BAD_INPUT,
                        "--share needs a scenario: the commands in %s are for all its entities",
                        source->path);
    }
    source->share = (uint32_t)share;
    source->shares = (uint32_t)shares;
    return STATUS_DONE;
}

const char *source_file(const world_source *source, size_t index)
{
    if (source->scenario != NULL) {
        return tread_scenario_file(source->scenario, index);
    }
    return index == 0 ? source->path : NULL;
}

uint64_t source_ticks(const world_source *source, const tread_world *world,
                      const cli_arguments *arguments)
{
    tread_settings settings;
    tread_world_get_settings(world, &settings, sizeof settings);
    double seconds = option_number(arguments, &duration_option, -1);
    return seconds >= 0 ? tread_scenario_tick_at(seconds, settings.tick_rate) : source->ticks;
}

exit_status create_source_world(const world_source *source, const tread_host *host,
                                tread_world **world)
{
    tread_error error;
    if (source->scenario != NULL) {
        PASS(
            check_work(tread_scenario_create_world(source->scenario, host, world, &error), &error));
        return check_work(tread_scenario_keep_share(source->scenario, *world, source->share,
                                                    source->shares, &error),
                          &error);
    }
    PASS(check_work(tread_world_create(NULL, host, world, &error), &error));
    return check_input(tread_file_seek(source->file, *world, source->info.first_tick, &error),
                       source->path, &error);
}

exit_status step_source(const world_source *source, tread_world *world, tread_check *check)
{
    tread_error error;
    if (source->file != NULL) {
        return check_input(tread_file_step(source->file, world, check, &error), source->path,
                           &error);
    }
    PASS(check_work(tread_scenario_apply_inputs(source->scenario, world, &error), &error));
    return check_work(tread_world_step(world, &error), &error);
}
