// Runs of the program that go on beside a test, and beside each other.
#ifndef PROCESSES_H
#define PROCESSES_H

#include "cli/program.h"

typedef struct process {
    pid_t id;
    char output[32], messages[32]; // paths
} process;

// Each pause lasts 5 ms. It fails the test once `*count` of them come to two minutes.
void pause_for(const char *what, int *count);

process start(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Adds --port 0, --json and a small sandbox, and waits until its first line is in `printed`.
process start_serving(const char *arguments, int *port);
bool has_said(const process *run, const char *text);
void await_message(const process *run, const char *text);
// Sends the signal, unless it is 0, and returns the exit status. `printed` gets the last line.
int finish(process *run, int signal_number);
// A teardown that first ends the runs which a failure has left.
int leave_nothing_running(void **state);

#define WITH_PROCESSES(test)                                                                       \
    cmocka_unit_test_setup_teardown(test, enter_work_folder, leave_nothing_running)

#endif
