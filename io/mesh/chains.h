// Joins loose edges, in any order and either way round, into lines.
#ifndef TR_IO_MESH_CHAINS_H
#define TR_IO_MESH_CHAINS_H

#include "text/array.h"

// `ends` has two for each edge. Edges join where their ends are equal, and one that is repeated
// counts once. Appends each line's points to `points` and their number, a size_t, to `lengths`. A
// loop ends in its first point. Fails if three edges meet.
tread_status tr_chain_edges(const tread_position *ends, size_t edge_count, growing_array *points,
                            growing_array *lengths, tread_error *error);

#endif
