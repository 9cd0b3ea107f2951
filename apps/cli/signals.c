#include "signals.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t deferred;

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
            action = (struct sigaction){.sa_handler = defer, .sa_flags = (int)SA_RESETHAND};
            sigaction(numbers[i], &action, NULL);
        }
    }
}

bool is_interrupted(void)
{
    return deferred != 0;
}

void end_if_interrupted(void)
{
    if (deferred != 0) {
        raise(deferred);
    }
}
