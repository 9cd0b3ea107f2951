// The results, as a Markdown table and as JSON.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "cases.h"

#include <map>

// One engine in one case. With neither times nor a failure, it was skipped.
struct result {
    std::vector<double> seconds; // of each round
    std::string evidence;
    std::string failure;
};

struct case_results {
    bench_case what;
    std::map<std::string, result> by_engine;
};

struct report {
    std::vector<engine> engines;
    std::vector<case_results> cases;
    uint32_t rounds;
};

void print_markdown(const report &results);
void write_json(const report &results, const std::string &path);

// Such as "8.81 µs".
std::string duration_text(double seconds);

#endif
