// The files that one command writes. All appear at the end, or none does.
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "source.h"

#include <tread/io/file.h>

enum {
    MAX_OUTPUTS = 4
};

// Empty when zeroed.
typedef struct output_set {
    tread_output *files[MAX_OUTPUTS];
    const char *paths[MAX_OUTPUTS];
    size_t count;
} output_set;

// Refuses a path that is one of the source's files or another output. A NULL path does nothing.
exit_status open_output(output_set *set, const world_source *source, const char *path,
                        tread_output **output);
// Writes the bytes that a call made, if its status is good, and frees them.
exit_status write_buffer(tread_output *output, tread_status status, tread_buffer *bytes,
                         tread_error *error);
// Commits all if `status` is done, and otherwise discards all. Returns the command's status.
exit_status close_outputs(output_set *set, exit_status status);

#endif
