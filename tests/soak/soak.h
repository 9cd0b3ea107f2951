// Characters under random input, judged on every tick by Embree and by geometry in doubles.
#ifndef SOAK_H
#define SOAK_H

#include "io/mesh/peer.h"

// Runs so many character-ticks on a level, at three tick rates, and closes it. Prints each fault
// and a summary, and asserts that there was none. Returns a bit for each mode that was seen.
uint32_t soak(level *pair, long ticks);

// As they are now, and riding nothing.
void copy_features(const tread_world *from, tread_world *to);
// Adds features of every type at random.
void scatter_features(const level *pair);

// What TREAD_SOAK_TICKS says, or else `usual`.
long soak_length(long usual);

#endif
