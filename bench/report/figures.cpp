#include "report/report.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <numeric>

static double median(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

template <typename reading> static double median_round(const trial &one, const reading &read)
{
    std::vector<double> values(one.rounds.size());
    std::transform(one.rounds.begin(), one.rounds.end(), values.begin(), read);
    return median(values);
}

double mean_tick(const measurement &round)
{
    return std::accumulate(round.ticks.begin(), round.ticks.end(), 0.0) / round.ticks.size();
}

std::optional<double> figure_of(const trial *one, quantity of)
{
    if (one == nullptr || !one->has_figures()) {
        return {};
    }
    const measurement &any = one->rounds.front();
    switch (of) {
    case quantity::TICK_TIME:
        return median_round(*one, mean_tick);
    case quantity::ITEM_TIME:
        return median_round(*one, mean_tick) / any.items;
    case quantity::MILLION_ITEMS_TIME:
        return median_round(*one, mean_tick) / any.items * 1e6;
    case quantity::ITEM_STATE:
        return any.size.state_bytes / any.items;
    case quantity::WORLD_MEMORY:
        return any.size.world_bytes;
    case quantity::LEVEL_MEMORY:
        return any.size.level_bytes;
    }
    return {};
}

bool is_time(quantity of)
{
    return of == quantity::TICK_TIME || of == quantity::ITEM_TIME ||
           of == quantity::MILLION_ITEMS_TIME;
}

tick_times ticks_of(const trial &one)
{
    std::vector<double> ticks(one.rounds.front().ticks.size());
    for (size_t i = 0; i < ticks.size(); i++) {
        ticks[i] = median_round(one, [i](const measurement &round) { return round.ticks[i]; });
    }
    return {median(ticks), *std::max_element(ticks.begin(), ticks.end())};
}

std::optional<double> ratio_of(const comparison &row)
{
    std::optional<double> own = figure_of(row.subject, row.of);
    std::optional<double> other = figure_of(row.other, row.of);
    if (!own || !other) {
        return {};
    }
    return row.as == sense::SPEED ? *other / *own : *own / *other;
}

std::optional<bool> is_met(const comparison &row)
{
    std::optional<double> value =
        row.other != nullptr ? ratio_of(row) : figure_of(row.subject, row.of);
    if (!value || row.target == 0) {
        return {};
    }
    return row.as == sense::SPEED ? *value >= row.target : *value <= row.target;
}

std::string trial_title(const trial &one)
{
    return one.scene + (one.threads > 1 ? " on " + std::to_string(one.threads) + " threads" : "");
}

std::string other_name(const comparison &row)
{
    if (row.other == nullptr) {
        return "";
    }
    return row.other_is != nullptr ? row.other_is : row.other->with.name;
}

std::string ratio_text(const comparison &row)
{
    std::optional<double> ratio = ratio_of(row);
    if (!ratio) {
        return "";
    }
    if (row.as == sense::SPEED) {
        return three_figures(*ratio) + "x as fast";
    }
    return (*ratio < 0.1 ? three_figures(100 * *ratio) + "% of" : three_figures(*ratio) + "x") +
           " the cost";
}

static std::string processor_name()
{
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.rfind("model name", 0) == 0) {
            return line.substr(line.find(':') + 2);
        }
    }
    return "an unnamed processor";
}

std::string processor()
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return processor_name() + " (" + std::to_string(cores) + " logical core" +
           (cores == 1 ? ")" : "s)");
}
