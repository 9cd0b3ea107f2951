// The cases: what is timed, and the checks that the time was spent on real work.
#ifndef BENCH_CASES_H
#define BENCH_CASES_H

#include "engine.h"

#include <array>
#include <chrono>
#include <cstdio>
#include <functional>

struct measurement {
    double seconds;       // for one of the case's items
    std::string evidence; // what the checks saw
};

// Builds a fresh world, and times it. Throws if a check fails.
using runner = std::function<measurement(const engine &)>;

struct bench_case {
    std::string name;
    std::string item;                 // what one figure is the time of
    std::vector<std::string> engines; // those that can run it
    runner (*prepare)();              // makes the scene, once for all engines and rounds
};

std::vector<bench_case> all_cases();

runner dis_publishing();
runner dis_receiving();

template <typename work> double seconds_of(const work &run)
{
    auto start = std::chrono::steady_clock::now();
    run();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline void expect(bool holds, const std::string &otherwise)
{
    if (!holds) {
        throw std::runtime_error(otherwise);
    }
}

inline std::string decimal(double value, int places)
{
    std::array<char, 64> text;
    std::snprintf(text.data(), text.size(), "%.*f", places, value);
    return text.data();
}

#endif
