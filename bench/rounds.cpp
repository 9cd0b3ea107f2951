#include "rounds.h"

#include "report/report.h"

#include <strings.h>

#include <algorithm>
#include <iostream>
#include <map>

// s of timed work in a round.
constexpr double LONGEST_REPEATED = 20;

static std::string listed_once(const std::vector<std::string> &names)
{
    std::string text;
    for (auto name = names.begin(); name != names.end(); ++name) {
        if (std::find(names.begin(), name, *name) == name) {
            text += (text.empty() ? "" : ", ") + *name;
        }
    }
    return text;
}

static std::vector<std::string> cases_of(const benchmark &all)
{
    std::vector<std::string> names(all.comparisons.size());
    std::transform(all.comparisons.begin(), all.comparisons.end(), names.begin(),
                   [](const comparison &row) { return row.name; });
    return names;
}

static std::vector<std::string> engines_of(const benchmark &all)
{
    std::vector<std::string> names(all.trials.size());
    std::transform(all.trials.begin(), all.trials.end(), names.begin(),
                   [](const trial &one) { return one.with.name; });
    return names;
}

std::string case_names(const benchmark &all)
{
    return listed_once(cases_of(all));
}

std::string engine_names(const benchmark &all)
{
    return listed_once(engines_of(all));
}

// "threads" names "threads-cars" too.
static bool is_named_by(const std::string &name, const std::string &word)
{
    return strncasecmp((name + "-").c_str(), (word + "-").c_str(), word.size() + 1) == 0;
}

static bool is_chosen(const std::string &name, const std::vector<std::string> &words)
{
    auto names_it = [&](const std::string &word) { return is_named_by(name, word); };
    return words.empty() || std::any_of(words.begin(), words.end(), names_it);
}

static void check_words(const std::vector<std::string> &words,
                        const std::vector<std::string> &names)
{
    for (const std::string &word : words) {
        auto is_named = [&](const std::string &name) { return is_named_by(name, word); };
        if (std::none_of(names.begin(), names.end(), is_named)) {
            throw std::invalid_argument("\"" + word + "\" is none of " + listed_once(names));
        }
    }
}

static uint32_t rounds_for(const trial &one, const benchmark &all, const options &chosen)
{
    if (one.with.version.empty() || !is_chosen(one.with.name, chosen.engines)) {
        return 0;
    }
    bool is_slow = one.has_figures() &&
                   mean_tick(one.rounds[0]) * one.rounds[0].ticks.size() > LONGEST_REPEATED;
    uint32_t rounds = 0;
    for (const comparison &row : all.comparisons) {
        // A profile of Tread should not hold its yardstick too.
        bool is_other = row.other == &one && (chosen.engines.empty() || !one.is_tread());
        if (row.subject == &one || is_other) {
            // This keeps a run of every case to a few minutes.
            bool is_repeated = (row.target > 0 && !is_slow) || !chosen.cases.empty();
            rounds = std::max(rounds, is_repeated ? chosen.rounds : 1);
        }
    }
    return rounds;
}

static void run_once(trial &one, uint32_t ticks, std::map<std::string, uint64_t> &hashes)
{
    try {
        measurement measured = one.run(one.with, ticks);
        if (measured.size.hash != 0) {
            auto [first, is_new] = hashes.emplace(one.scene, measured.size.hash);
            expect(first->second == measured.size.hash, "the hash differs from the first run's");
            measured.evidence += is_new ? "" : ", the same hash as the first run";
        }
        one.rounds.push_back(measured);
        std::cerr << duration_text(mean_tick(measured)) << "; " << measured.evidence << "\n";
    } catch (const std::runtime_error &error) {
        one.failure = error.what();
        std::cerr << "FAILED: " << one.failure << "\n";
    }
}

// Trials take turns within each round, so that a busy spell on the machine touches them all.
bool run_rounds(benchmark &all, const options &chosen)
{
    check_words(chosen.cases, cases_of(all));
    check_words(chosen.engines, engines_of(all));
    auto is_left_out = [&](const comparison &row) { return !is_chosen(row.name, chosen.cases); };
    all.comparisons.erase(
        std::remove_if(all.comparisons.begin(), all.comparisons.end(), is_left_out),
        all.comparisons.end());

    std::map<std::string, uint64_t> hashes;
    for (uint32_t round = 1; round <= chosen.rounds; round++) {
        for (trial &one : all.trials) {
            if (round <= rounds_for(one, all, chosen) && one.failure.empty()) {
                std::cerr << round << "/" << chosen.rounds << " " << one.with.name << ", "
                          << trial_title(one) << ": ";
                run_once(one, chosen.ticks, hashes);
            }
        }
    }
    return std::all_of(all.trials.begin(), all.trials.end(),
                       [](const trial &one) { return one.failure.empty(); });
}
