// A path that is thinned as it grows.
#ifndef TR_TRACE_POLYLINE_H
#define TR_TRACE_POLYLINE_H

#include "text/array.h"

// Empty when zeroed. Its owner frees the corners.
typedef struct polyline {
    growing_array corners; // tread_position; the path goes on from the last of them to `end`
    tread_position end;
    tread_position direction; // of the stretch from the last corner; zero until it has one
    double reach;             // m: the furthest that this stretch has got
    double distance;          // m seen from above, before thinning
} polyline;

// No place that is added lies further than `tolerance` (m) from the result.
tread_status tr_polyline_extend(polyline *line, tread_position place, double tolerance,
                                tread_error *error);

#endif
