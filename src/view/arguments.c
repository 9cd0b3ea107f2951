// Checks on what drawing is given.
#include "base/error.h"
#include "view/drawing.h"

tread_status tr_check_within(const char *name, float value, float low, float high,
                             tread_error *error)
{
    if (value >= low && value <= high) {
        return TREAD_OK;
    }
    return tr_fail_field(error, name, "is %g, but must be from %g to %g", (double)value,
                         (double)low, (double)high);
}

tread_status tr_check_track(const tread_world *world, const tread_track *track, uint32_t kinds,
                            tread_error *error)
{
    REQUIRE(track, error);
    if (track->entity == 0) {
        return tr_fail_field(error, "track", "follows nothing: call tread_tracks_advance first");
    }
    return world != NULL ? tr_check_id(world, track->entity, kinds, error) : TREAD_OK;
}
