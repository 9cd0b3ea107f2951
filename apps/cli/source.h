// What can be simulated: a scenario or a saved file, behind one face.
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "command.h"

#include <tread/io/scenario.h>
#include <tread/save.h>

extern const cli_option share_option;

typedef struct world_source {
    const char *path;
    tread_scenario *scenario; // one of these two is NULL
    tread_file *file;
    tread_file_info info;   // of the file
    uint64_t ticks;         // that it lasts
    uint32_t share, shares; // of a scenario's entities, that its worlds keep
} world_source;

// Prints a scenario's warnings. Close the source whether or not this succeeds.
exit_status open_source(const char *path, world_source *source);
void close_source(world_source *source);
// Follows --share, if that is given.
exit_status choose_share(world_source *source, const cli_arguments *arguments);

// The paths of the files that it was read from; NULL past the last.
const char *source_file(const world_source *source, size_t index);
// The ticks to run, which --duration may change.
uint64_t source_ticks(const world_source *source, const tread_world *world,
                      const cli_arguments *arguments);

// `host` may be NULL. The caller destroys `*world`, even after a failure.
exit_status create_source_world(const world_source *source, const tread_host *host,
                                tread_world **world);
// Runs one tick with the source's inputs. `check` may be NULL.
exit_status step_source(const world_source *source, tread_world *world, tread_check *check);

#endif
