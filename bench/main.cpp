// Runs Tread and its peers in turn on the same scenes.
#include "report.h"

#include <getopt.h>
#include <strings.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

constexpr const char *USAGE =
    "usage: tread-bench [--case NAME]... [--only ENGINE]... [--rounds N] [--json FILE]\n";

struct options {
    std::vector<std::string> cases, engines;
    uint32_t rounds = 5;
    std::string json;
    bool help = false;
};

static std::vector<engine> all_engines()
{
    return {
        tread_entry(),  yardstick_entry(),
#ifdef WITH_JOLT
        jolt_entry(),
#else
        {"Jolt", "", nullptr, nullptr, nullptr},
#endif
#ifdef WITH_BULLET
        bullet_entry(),
#else
        {"Bullet", "", nullptr, nullptr, nullptr},
#endif
#ifdef WITH_EMBREE
        embree_entry(),
#else
        {"Embree", "", nullptr, nullptr, nullptr},
#endif
    };
}

static uint32_t parse_rounds(const char *text)
{
    char *end = nullptr;
    long rounds = std::strtol(text, &end, 10);
    if (*end != 0 || rounds < 1 || rounds > 1000) {
        throw std::invalid_argument(std::string("--rounds is ") + text +
                                    ", but must be from 1 to 1000");
    }
    return static_cast<uint32_t>(rounds);
}

static options parse(int count, char **arguments)
{
    static const std::array<option, 6> KNOWN = {{{"case", required_argument, nullptr, 'c'},
                                                 {"only", required_argument, nullptr, 'o'},
                                                 {"rounds", required_argument, nullptr, 'r'},
                                                 {"json", required_argument, nullptr, 'j'},
                                                 {"help", no_argument, nullptr, 'h'},
                                                 {}}};
    options chosen;
    for (;;) {
        switch (getopt_long(count, arguments, "", KNOWN.data(), nullptr)) {
        case 'c':
            chosen.cases.emplace_back(optarg);
            break;
        case 'o':
            chosen.engines.emplace_back(optarg);
            break;
        case 'r':
            chosen.rounds = parse_rounds(optarg);
            break;
        case 'j':
            chosen.json = optarg;
            break;
        case 'h':
            chosen.help = true;
            break;
        case -1:
            if (optind < count) {
                throw std::invalid_argument(std::string("unexpected ") + arguments[optind]);
            }
            return chosen;
        default:
            throw std::invalid_argument("bad option");
        }
    }
}

template <typename item> static std::string names_of(const std::vector<item> &items)
{
    std::string names;
    for (const item &each : items) {
        names += (names.empty() ? "" : ", ") + each.name;
    }
    return names;
}

// The items that are named, or all if none is.
template <typename item>
static std::vector<item> pick(const std::vector<item> &all, const std::vector<std::string> &names)
{
    std::vector<item> picked;
    for (const std::string &name : names) {
        auto found = std::find_if(all.begin(), all.end(), [&](const item &each) {
            return strcasecmp(each.name.c_str(), name.c_str()) == 0;
        });
        if (found == all.end()) {
            throw std::invalid_argument("\"" + name + "\" is none of " + names_of(all));
        }
        picked.push_back(*found);
    }
    return names.empty() ? all : picked;
}

// Returns whether its checks passed.
static bool run_once(const runner &run, const engine &with, result &into)
{
    try {
        measurement measured = run(with);
        into.seconds.push_back(measured.seconds);
        into.evidence = measured.evidence;
        std::cerr << duration_text(measured.seconds) << "; " << measured.evidence << "\n";
        return true;
    } catch (const std::runtime_error &error) {
        into.failure = error.what();
        std::cerr << "FAILED: " << into.failure << "\n";
        return false;
    }
}

// Engines take turns within each round, so that a busy spell on the machine touches them all.
static bool run_case(const bench_case &what, report &results)
{
    case_results &row = results.cases.emplace_back(case_results{what, {}});
    runner run = what.prepare();
    bool passed = true;
    for (uint32_t round = 1; round <= results.rounds; round++) {
        for (const engine &with : results.engines) {
            if (std::count(what.engines.begin(), what.engines.end(), with.name) == 0) {
                continue;
            }
            result &into = row.by_engine[with.name];
            if (!with.version.empty() && into.failure.empty()) {
                std::cerr << what.name << " " << round << "/" << results.rounds << " " << with.name
                          << ": ";
                passed = run_once(run, with, into) && passed;
            }
        }
    }
    return passed;
}

static int run_all(const options &chosen)
{
    if (chosen.help) {
        std::cout << USAGE << "cases: " << names_of(all_cases())
                  << "\nengines: " << names_of(all_engines()) << "\n";
        return 0;
    }
    report results = {pick(all_engines(), chosen.engines), {}, chosen.rounds};
    bool passed = true;
    for (const bench_case &what : pick(all_cases(), chosen.cases)) {
        passed = run_case(what, results) && passed;
    }
    print_markdown(results);
    if (!chosen.json.empty()) {
        write_json(results, chosen.json);
    }
    return passed ? 0 : 1;
}

int main(int count, char **arguments)
{
    try {
        return run_all(parse(count, arguments));
    } catch (const std::invalid_argument &error) {
        std::cerr << "tread-bench: " << error.what() << "\n" << USAGE;
        return 2;
    } catch (const std::exception &error) {
        std::cerr << "tread-bench: " << error.what() << "\n";
        return 1;
    }
}
