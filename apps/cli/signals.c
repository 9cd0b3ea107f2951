#include "signals.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t deferred;
static bool finishes;

static void defer(int number)
{
    deferred = number;
}

void ignore_write_signals(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void defer_interrupts(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        // One that the caller ignores, as nohup does, stays ignored.
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            // A write that is under way has to go on if the output is to be kept.
            int flags = (int)SA_RESETHAND | (finishes ? SA_RESTART : 0);
            action = (struct sigaction){.sa_handler = defer, .sa_flags = flags};
            sigaction(numbers[i], &action, NULL);
        }
    }
}

bool is_interrupted(void)
{
    return deferred != 0 && !finishes;
}

void end_if_interrupted(void)
{
    if (is_interrupted()) {
        raise(deferred);
    }
}

void let_interrupts_finish(void)
{
    finishes = true;
    defer_interrupts();
}

bool is_asked_to_finish(void)
{
    return deferred != 0 && finishes;
}
