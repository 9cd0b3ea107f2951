#include "options.h"

#include <getopt.h>

#include <cstdlib>

static uint32_t parse_count(const std::string &name, const char *text, long least, long most)
{
    char *end = nullptr;
    long count = std::strtol(text, &end, 10);
    if (*end != 0 || count < least || count > most) {
        throw std::invalid_argument(name + " is " + text + ", but must be from " +
                                    std::to_string(least) + " to " + std::to_string(most));
    }
    return static_cast<uint32_t>(count);
}

options parse_options(int count, char **arguments)
{
    static const std::array<option, 9> KNOWN = {{{"case", required_argument, nullptr, 'c'},
                                                 {"only", required_argument, nullptr, 'o'},
                                                 {"rounds", required_argument, nullptr, 'r'},
                                                 {"ticks", required_argument, nullptr, 't'},
                                                 {"chart", required_argument, nullptr, 's'},
                                                 {"docs", required_argument, nullptr, 'd'},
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
            chosen.rounds = parse_count("--rounds", optarg, 1, 1000);
            break;
        case 't':
            chosen.ticks = parse_count("--ticks", optarg, TICK_RATE, WHOLE_RUN);
            break;
        case 's':
            chosen.chart = optarg;
            break;
        case 'd':
            chosen.docs = optarg;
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
