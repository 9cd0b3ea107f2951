// A run that keeps to the clock, and takes part in a DIS exercise if it is given addresses.
#ifndef CLI_LIVE_H
#define CLI_LIVE_H

#include "simulation.h"

#include <tread/io/dis.h>

extern const cli_option real_time_option, send_option, listen_option;

typedef struct destination {
    tread_udp *udp;
    uint64_t unsent;     // datagrams
    tread_error failure; // the last
} destination;

// Idle when zeroed. Times are in seconds since 1970, but steady whatever is done to the date.
typedef struct live_run {
    bool is_paced;
    double clock_offset, tick_seconds;
    double start;
    uint64_t ticks;
    double given_up; // time that will not be caught up on
    double most_behind;
    uint64_t late_ticks;

    tread_dis *dis;
    tread_udp *listener;
    destination destinations[MAX_REPEATS];
    size_t destination_count;
} live_run;

// Opens the sockets, before anything is written. End it whether or not this succeeds.
exit_status open_live(live_run *live, simulation *run);
// Starts the clock, and publishes the first state.
exit_status start_live(live_run *live);
// Round each step. The second returns when the tick's time has come.
exit_status before_live_tick(live_run *live);
exit_status after_live_tick(live_run *live, const simulation *run);
// Withdraws the entities and closes the sockets. Returns keys for the run's result, or NULL.
json_t *end_live(live_run *live);

#endif
