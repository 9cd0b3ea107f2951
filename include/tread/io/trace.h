// Traces: the poses of a world's entities as CSV, a row for each. Part of libtread-io.
//
// Of the level's placements, a trace has those that have a name, from when they first move.
#ifndef TREAD_IO_TRACE_H
#define TREAD_IO_TRACE_H

#include <tread/io/file.h>
#include <tread/world.h>

typedef struct tread_trace tread_trace;

// Writes the header row, with a latitude and a longitude if the world has a map. The output stays
// the caller's, to commit or discard.
TREAD_API tread_status tread_trace_create(const tread_world *world, tread_output *output,
                                          tread_trace **trace, tread_error *error);
TREAD_API void tread_trace_destroy(tread_trace *trace);

// Writes the rows of the world's present tick.
TREAD_API tread_status tread_trace_write(tread_trace *trace, const tread_world *world,
                                         tread_error *error);

#endif
