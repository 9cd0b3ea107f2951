// What the tests of traversal share.
#ifndef CLIMB_H
#define CLIMB_H

#include "support/trial.h"

// Of the `standard` character: how far its hands are above its feet when it hangs, and its axis
// from what it faces.
#define HANG (1.08 * 1.8)
#define APART 0.43

tread_feature_def feature_of(tread_feature_type type);
tread_id add_feature(tread_world *world, tread_feature_def def, const tread_position *points,
                     size_t count);
tread_id add_line(tread_world *world, tread_feature_def def, tread_position from,
                  tread_position to);

// NULL is the `standard` preset.
trial climber(tread_world *world, const tread_character_tuning *tuning, tread_entity_def def);

// Each of these also asserts that no tick on a hold moves it further than `speed` allows, or turns
// it faster than its turn speed.
void hold_on(trial *run, double seconds, double speed);
// Returns how long that took, which must be within `seconds`.
double until_mode(trial *run, tread_character_mode mode, double seconds);

#define assert_mode(run, name) assert_string_equal((run)->now.mode, name)
#define assert_at(run, x, y, z, tolerance)                                                         \
    assert_near(distance((run)->now.position, (tread_position){x, y, z}), 0, tolerance)

tread_figure_targets targets_of(const trial *run);
// In degrees, from -180 to 180.
double facing_of(const trial *run);

#endif
