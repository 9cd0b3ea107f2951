// The recording of a match. It grows in memory, so one of an endless match has to end sooner.
#ifndef CLI_MATCH_TAPE_H
#define CLI_MATCH_TAPE_H

#include "recording.h"

extern const cli_option record_limit_option;

// It records nothing when zeroed.
typedef struct match_tape {
    output_set outputs;
    tread_output *file;
    tread_recorder *recorder;
    size_t limit;       // bytes
    exit_status status; // of an end that came before the match's
} match_tape;

// Follows --record and --record-limit. End it even after a failure.
exit_status start_tape(match_tape *tape, const cli_arguments *arguments, const world_source *source,
                       tread_world *world);
// A failure is told at once, and kept for `end_tape`, so that the match can go on.
void end_tape_if_full(match_tape *tape, uint64_t tick);
// Writes the file if `status` is done, and otherwise discards it. Returns the command's status.
exit_status end_tape(match_tape *tape, exit_status status);

#endif
