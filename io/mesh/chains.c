#include "mesh/chains.h"

#include "error.h"

#include <meshoptimizer.h>
#include <stdlib.h>

typedef struct joint {
    const tread_position *point;
    uint32_t neighbours[2];
    uint32_t neighbour_count;
    bool is_taken;
} joint;

static tread_status link_to(joint *from, uint32_t to, tread_error *error)
{
    for (uint32_t i = 0; i < from->neighbour_count; i++) {
        if (from->neighbours[i] == to) {
            return TREAD_OK;
        }
    }
    if (from->neighbour_count == 2) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "its edges branch at (%g, %g, %g); make each branch an object of its own",
                          from->point->x, from->point->y, from->point->z);
    }
    from->neighbours[from->neighbour_count++] = to;
    return TREAD_OK;
}

static joint *next_of(joint *joints, const joint *at)
{
    for (uint32_t i = 0; i < at->neighbour_count; i++) {
        if (!joints[at->neighbours[i]].is_taken) {
            return &joints[at->neighbours[i]];
        }
    }
    return NULL;
}

static tread_status follow(joint *joints, joint *first, growing_array *points,
                           growing_array *lengths, tread_error *error)
{
    size_t before = points->count;
    for (joint *at = first; at != NULL; at = next_of(joints, at)) {
        at->is_taken = true;
        TRY(tr_array_append(points, at->point, 1, sizeof *at->point, error));
    }
    if (first->neighbour_count == 2) {
        TRY(tr_array_append(points, first->point, 1, sizeof *first->point, error));
    }
    size_t length = points->count - before;
    return tr_array_append(lengths, &length, 1, sizeof length, error);
}

// `joint_of` and `joints` are room, for one of each for every end.
static tread_status chain(const tread_position *ends, size_t end_count, uint32_t *joint_of,
                          joint *joints, growing_array *points, growing_array *lengths,
                          tread_error *error)
{
    size_t joint_count =
        meshopt_generateVertexRemap(joint_of, NULL, end_count, ends, end_count, sizeof *ends);
    for (size_t i = 0; i < end_count; i++) {
        joints[joint_of[i]].point = &ends[i];
        if (joint_of[i] != joint_of[i ^ 1]) {
            TRY(link_to(&joints[joint_of[i]], joint_of[i ^ 1], error));
        }
    }
    // Open lines start at a joint with one neighbour. What is left after them is loops.
    for (uint32_t neighbours = 1; neighbours <= 2; neighbours++) {
        for (size_t i = 0; i < joint_count; i++) {
            if (!joints[i].is_taken && joints[i].neighbour_count == neighbours) {
                TRY(follow(joints, &joints[i], points, lengths, error));
            }
        }
    }
    return TREAD_OK;
}

tread_status tr_chain_edges(const tread_position *ends, size_t edge_count, growing_array *points,
                            growing_array *lengths, tread_error *error)
{
    uint32_t *joint_of = calloc(2 * edge_count, sizeof *joint_of);
    joint *joints = calloc(2 * edge_count, sizeof *joints);
    tread_status status = joint_of != NULL && joints != NULL ? chain(ends, 2 * edge_count, joint_of,
                                                                     joints, points, lengths, error)
                                                             : tr_io_fail_memory(error);
    free(joint_of);
    free(joints);
    return status;
}
