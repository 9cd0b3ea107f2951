// Where some of a world's entities go, for the report of a run. Its size depends neither on the
// length of the run nor on the number of entities.
#ifndef CLI_JOURNEYS_H
#define CLI_JOURNEYS_H

#include "chart.h"
#include "page.h"

#include <tread/entity.h>

typedef struct journey {
    tread_id id;
    char name[TREAD_NAME_SIZE];
    bool is_extra;              // a further sample of a crowd
    double distance, top_speed; // m and m/s, from every tick
    chart_line track, speeds;
} journey;

typedef struct journey_log {
    size_t entities; // at the start, followed or not
    uint32_t tick_rate;
    uint64_t first_tick, last_tick;
    size_t count;
    journey journeys[MAX_LINES];
    chart tracks, speeds;
} journey_log;

// Picks the entities to follow, and notes where they start. The caller frees `*log`.
exit_status begin_journeys(const tread_world *world, journey_log **log);
// After each tick. A NULL log does nothing.
void extend_journeys(journey_log *log, const tread_world *world);
// Ends the log.
exit_status write_run_page(tread_output *output, const char *path, journey_log *log);

#endif
