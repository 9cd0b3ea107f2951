// Choosing trials, and running them.
#ifndef BENCH_ROUNDS_H
#define BENCH_ROUNDS_H

#include "cases.h"
#include "options.h"

std::string case_names(const benchmark &all);
std::string engine_names(const benchmark &all);

// Drops the comparisons that were not chosen, and runs the trials of the rest. Returns whether
// every check passed.
bool run_rounds(benchmark &all, const options &chosen);

#endif
