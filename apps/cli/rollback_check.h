// A second world that rolls back after every tick, and must keep up with one that never does.
#ifndef CLI_ROLLBACK_CHECK_H
#define CLI_ROLLBACK_CHECK_H

#include "simulation.h"

enum {
    MAX_ROLLBACK = 1000
};

typedef struct rollback_check {
    uint64_t depth; // ticks to go back
    tread_world *world;
    tread_snapshot *history[MAX_ROLLBACK + 1]; // a ring, by ticks done
} rollback_check;

// Call these with a zeroed check before the first step, after each step, and at the end.
exit_status begin_rollback_check(rollback_check *check, const simulation *run, uint64_t depth);
exit_status step_rollback_check(rollback_check *check, const simulation *run);
void end_rollback_check(rollback_check *check);

#endif
