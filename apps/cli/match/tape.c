#include "match/tape.h"

#include <inttypes.h>

// MB: about three hours of a full match.
static const double USUAL_LIMIT = 500;

const cli_option record_limit_option = {
    .name = "--record-limit",
    .value_name = "MB",
    .help = "end the recording at this size, and play on (default 500)",
    .type = OPTION_NUMBER,
    .max = 2000, // with its level, a file stays below the 4 GiB that can be read
};

exit_status start_tape(match_tape *tape, const cli_arguments *arguments, const world_source *source,
                       tread_world *world)
{
    const char *path = option_text(arguments, &record_option);
    if (path == NULL && option_text(arguments, &record_limit_option) != NULL) {
        return complain(STATUS_BAD_INPUT, "--record-limit needs --record");
    }
    tape->limit = (size_t)(option_number(arguments, &record_limit_option, USUAL_LIMIT) * 1e6);
    PASS(open_output(&tape->outputs, source, path, &tape->file));
    return begin_recording(tape->file, world, &tape->recorder);
}

void end_tape_if_full(match_tape *tape, uint64_t tick)
{
    if (tread_recorder_size(tape->recorder) > tape->limit &&
        end_tape(tape, STATUS_DONE) == STATUS_DONE) {
        complain(STATUS_DONE,
                 "warning: the recording reached --record-limit at tick %" PRIu64
                 "; it is written, and the rest of the match is not recorded",
                 tick);
    }
}

exit_status end_tape(match_tape *tape, exit_status status)
{
    status = status == STATUS_DONE ? tape->status : status;
    status = status == STATUS_DONE ? write_recording(tape->file, tape->recorder) : status;
    status = close_outputs(&tape->outputs, status);
    tread_recorder_destroy(tape->recorder);
    *tape = (match_tape){.status = status};
    return status;
}
