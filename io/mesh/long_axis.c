#include "mesh/long_axis.h"

#include "error.h"
#include "feature_frame.h"

#include <math.h>

// The upward part of a direction. A ladder runs along no side that is flatter than the first, and
// what is walked or hung along runs along none that is steeper than the second.
static const double FLATTEST_LADDER = 0.2;
static const double STEEPEST_LINE = 0.9;
// A ladder whose face is tilted by more than this, about 3°, is climbed on its upper side.
static const double LEAN = 0.05;
// A model is bent if it is thicker than this (m), and than this share of its length.
static const double THICKEST = 0.5;
static const double THICKEST_SHARE = 0.1;
// Bars and tightropes lie in the top of their model, of this depth (m). Below that are posts.
static const double TOP_LAYER = 0.1;

static bool lies_level(tread_feature_type type)
{
    return type == TREAD_FEATURE_TIGHTROPE || type == TREAD_FEATURE_MONKEY_BARS ||
           type == TREAD_FEATURE_RAIL;
}

static double rise_of(const box_side *side)
{
    return fabs(side->direction[1]);
}

static int choose_length(const fitted_box *fitted, tread_feature_type type)
{
    int index = 0;
    while (index < 2 &&
           (type == TREAD_FEATURE_LADDER
                ? rise_of(&fitted->sides[index]) < FLATTEST_LADDER
                : lies_level(type) && rise_of(&fitted->sides[index]) > STEEPEST_LINE)) {
        index++;
    }
    return index;
}

static tread_status check_straight(const box_side *along, const box_side *across,
                                   tread_error *error)
{
    if (across->length > THICKEST && across->length > THICKEST_SHARE * along->length) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "its mesh is %.3g m long and %.3g m across, which is no straight line; "
                          "give it a curve, or empties for its points, as children",
                          along->length, across->length);
    }
    return TREAD_OK;
}

static float face_rungs(const box_side *depth, float heading)
{
    tread_vec3 normal = {(float)depth->direction[0], (float)depth->direction[1],
                         (float)depth->direction[2]};
    tread_vec3 wished = tr_heading_direction(heading);
    // Whoever is on the upper side looks down through the rungs.
    bool is_backward =
        rise_of(depth) > LEAN ? normal.y > 0 : normal.x * wished.x + normal.z * wished.z < 0;
    return tr_direction_heading(is_backward ? (tread_vec3){-normal.x, 0, -normal.z} : normal);
}

// Moves `lift` (m) along a side's direction, taken upward.
static void lay_ends(const fitted_box *fitted, const box_side *along, const box_side *up,
                     double lift, tread_position ends[2])
{
    for (int end = 0; end < 2; end++) {
        double point[3];
        for (int i = 0; i < 3; i++) {
            point[i] = fitted->centre[i] + (end - 0.5) * along->length * along->direction[i] +
                       copysign(lift, up->direction[1]) * up->direction[i];
        }
        ends[end] = (tread_position){point[0], point[1], point[2]};
    }
}

tread_status tr_feature_from_box(const fitted_box *fitted, tread_feature_def *def,
                                 tread_position ends[2], tread_error *error)
{
    int index = choose_length(fitted, def->type);
    const box_side *along = &fitted->sides[index];
    const box_side *wide = &fitted->sides[index == 0], *thin = &fitted->sides[index == 2 ? 1 : 2];
    if (lies_level(def->type)) {
        const box_side *up = rise_of(wide) > rise_of(thin) ? wide : thin;
        const box_side *across = up == wide ? thin : wide;
        double sunk = def->type == TREAD_FEATURE_RAIL ? 0 : fmin(up->length, TOP_LAYER) / 2;
        lay_ends(fitted, along, up, up->length / 2 - sunk, ends);
        if (def->type != TREAD_FEATURE_MONKEY_BARS) {
            return check_straight(along, across, error);
        }
        def->width = (float)across->length;
        return TREAD_OK;
    }
    lay_ends(fitted, along, thin, 0, ends);
    if (def->type == TREAD_FEATURE_LADDER) {
        def->width = (float)wide->length;
        def->heading = face_rungs(thin, def->heading);
        return check_straight(along, thin, error);
    }
    if (def->type == TREAD_FEATURE_POLE) {
        def->radius = (float)(thin->length / 2);
        // A trunk may be thick, as long as it is round.
        return check_straight(along, &(box_side){.length = wide->length - thin->length}, error);
    }
    return check_straight(along, wide, error);
}
