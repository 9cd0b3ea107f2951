// The cases: which trials are set against each other, and with what targets.
#ifndef BENCH_CASES_H
#define BENCH_CASES_H

#include "trials/trials.h"

#include <deque>
#include <functional>

using work = std::function<measurement(const engine &with, uint32_t ticks)>;

// One scene on one engine, and what came of it. Cases share trials.
struct trial {
    std::string scene; // runs of the same scene that give a hash must give the same one
    engine with;
    work run;
    uint32_t threads = 1;

    std::vector<measurement> rounds;
    std::string failure;

    bool is_tread() const
    {
        return with.name == "Tread";
    }

    bool has_figures() const
    {
        return failure.empty() && !rounds.empty();
    }
};

enum class quantity {
    TICK_TIME,
    ITEM_TIME,
    MILLION_ITEMS_TIME,
    ITEM_STATE,
    WORLD_MEMORY,
    LEVEL_MEMORY,
};

// A speed is the other's figure over Tread's, and its target is a floor. A cost is Tread's over the
// other's, or Tread's alone if there is no other, and its target is a ceiling.
enum class sense {
    SPEED,
    COST
};

struct comparison {
    std::string name;   // of its case
    std::string figure; // what its figures are of; empty if the case only adds a trial
    quantity of;
    trial *subject;
    trial *other = nullptr;
    sense as = sense::SPEED;
    double target = 0;              // 0 for none
    const char *other_is = nullptr; // where its engine's name does not say
};

struct benchmark {
    std::deque<trial> trials; // in the order that they run
    std::vector<comparison> comparisons;
};

void add_all_cases(benchmark &to);

#endif
