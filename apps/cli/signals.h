// Signals must not end the program while an output is half written.
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include <stdbool.h>

// A closed pipe or a limit on file size then fails a write, which is reported like any other.
void ignore_write_signals(void);

// From now on Ctrl-C, SIGTERM and a hang-up only ask the program to stop. A second one ends it.
void defer_interrupts(void);
bool is_interrupted(void);
// Dies of the deferred signal, if there was one, so that a calling shell sees it and stops too.
void end_if_interrupted(void);

// Defers them as the ordinary way to end: from now on they are no interruption, and no failure.
void let_interrupts_finish(void);
bool is_asked_to_finish(void);

#endif
