// tread run
#include "live.h"
#include "recording.h"
#include "report/journeys.h"
#include "rollback_check.h"
#include "signals.h"

#include <stdlib.h>

static const cli_option rollback_option = {
    .name = "--check-rollback",
    .value_name = "N",
    .help = "after each tick go back N, run them again, and compare",
    .type = OPTION_WHOLE,
    .min = 1,
    .max = MAX_ROLLBACK,
};

// The caller destroys the recorder, ends the check and frees the log.
static exit_status simulate(simulation *run, live_run *live, tread_recorder **recorder,
                            rollback_check *check, journey_log **log)
{
    tread_output *recording = NULL, *page = NULL;
    PASS(open_output(&run->outputs, &run->source, option_text(run->arguments, &record_option),
                     &recording));
    PASS(open_output(&run->outputs, &run->source, option_text(run->arguments, &report_option),
                     &page));
    PASS(begin_trace(run));
    PASS(page != NULL ? begin_journeys(run->world, log) : STATUS_DONE);
    PASS(begin_recording(recording, run->world, recorder));
    uint64_t depth = (uint64_t)option_number(run->arguments, &rollback_option, 0);
    PASS(depth > 0 ? begin_rollback_check(check, run, depth) : STATUS_DONE);
    PASS(start_live(live));
    while (run->done < run->ticks && !is_asked_to_finish()) {
        PASS(before_live_tick(live));
        PASS(step_simulation(run, NULL));
        PASS(depth > 0 ? step_rollback_check(check, run) : STATUS_DONE);
        extend_journeys(*log, run->world);
        PASS(after_live_tick(live, run));
    }
    PASS(page != NULL ? write_run_page(page, run->source.path, *log) : STATUS_DONE);
    return write_recording(recording, *recorder);
}

static exit_status run_file(const cli_arguments *arguments)
{
    if (option_text(arguments, &listen_option) != NULL &&
        option_text(arguments, &rollback_option) != NULL) {
        return complain(STATUS_BAD_INPUT,
                        "--dis-listen and --check-rollback cannot be combined, as the check's "
                        "second world hears nothing; --record the run, and check the recording");
    }
    simulation run;
    live_run live = {0};
    tread_recorder *recorder = NULL;
    rollback_check check = {0};
    journey_log *log = NULL;
    exit_status status = begin_simulation(arguments, &run);
    if (status == STATUS_DONE && run.ticks == 0 &&
        option_text(arguments, &duration_option) == NULL) {
        complain(status, "warning: %s lasts no ticks; give --duration to run it", run.source.path);
    }
    if (status == STATUS_DONE) {
        status = open_live(&live, &run);
    }
    if (status == STATUS_DONE) {
        status = simulate(&run, &live, &recorder, &check, &log);
    }
    free(log);
    end_rollback_check(&check);
    tread_recorder_destroy(recorder);
    return end_simulation(&run, status, end_live(&live));
}

const cli_command run_command = {
    .name = "run",
    .usage = "SCENARIO",
    .help = "simulate a .yaml or .tread file",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {&trace_option, &tracks_option, &every_option, &record_option, &report_option,
                &duration_option, &threads_option, &lanes_option, &rollback_option,
                &real_time_option, &send_option, &listen_option, &share_option, &json_option},
    .run = run_file,
};
