// The command line.
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "trials/trials.h"

constexpr const char *USAGE =
    "usage: tread-bench [--case NAME]... [--only ENGINE]... [--rounds N] [--ticks N]\n"
    "                   [--json FILE] [--chart FILE] [--docs PAGE]\n";

struct options {
    std::vector<std::string> cases, engines; // empty for all
    uint32_t rounds = 3;
    uint32_t ticks = WHOLE_RUN;
    std::string json, chart, docs; // paths, or empty
    bool help = false;
};

// Throws std::invalid_argument.
options parse_options(int count, char **arguments);

#endif
