#include "json.h"
#include "report/report.h"

#include <cstdlib>

static json_t *number_or_null(std::optional<double> value)
{
    return value ? json_real(*value) : json_null();
}

static json_t *if_positive(double value)
{
    return value > 0 ? json_real(value) : json_null();
}

static json_t *comparison_json(const comparison &row)
{
    std::optional<bool> met = is_met(row);
    return json_pack("{ss ss ss so ss? so so ss so so}", "case", row.name.c_str(), "figure",
                     row.figure.c_str(), "unit", is_time(row.of) ? "seconds" : "bytes", "tread",
                     number_or_null(figure_of(row.subject, row.of)), "against",
                     row.other != nullptr ? other_name(row).c_str() : nullptr, "its_figure",
                     number_or_null(figure_of(row.other, row.of)), "ratio",
                     number_or_null(ratio_of(row)), "sense",
                     row.as == sense::SPEED ? "speed" : "cost", "target", if_positive(row.target),
                     "met", met ? json_boolean(*met) : json_null());
}

static json_t *figures_json(const trial &one)
{
    if (!one.has_figures()) {
        return one.failure.empty()
                   ? json_pack("{ss}", "status", "skipped")
                   : json_pack("{ss ss}", "status", "failed", "failure", one.failure.c_str());
    }
    const measurement &last = one.rounds.back();
    tick_times ticks = ticks_of(one);
    return json_pack(
        "{ss sf so sf sf so so so ss}", "status", "ok", "items", last.items, "mean_tick_seconds",
        json_list(one.rounds, [](const measurement &round) { return json_real(mean_tick(round)); }),
        "median_tick_seconds", ticks.median, "worst_tick_seconds", ticks.worst, "state_bytes",
        if_positive(last.size.state_bytes), "world_bytes", if_positive(last.size.world_bytes),
        "level_bytes", if_positive(last.size.level_bytes), "checks", last.evidence.c_str());
}

static json_t *trial_json(const trial &one)
{
    json_t *whole =
        json_pack("{ss ss ss? si}", "scene", one.scene.c_str(), "engine", one.with.name.c_str(),
                  "version", one.with.version.empty() ? nullptr : one.with.version.c_str(),
                  "threads", static_cast<int>(one.threads));
    json_object_update_new(whole, figures_json(one));
    return whole;
}

std::string json_report(const benchmark &all, const options &chosen)
{
    json_t *comparisons = json_array();
    for (const comparison &row : all.comparisons) {
        if (!row.figure.empty()) {
            json_array_append_new(comparisons, comparison_json(row));
        }
    }
    json_owner whole(json_pack("{ss ss si si so so}", "processor", processor().c_str(), "compiler",
                               BENCH_COMPILER, "rounds", static_cast<int>(chosen.rounds), "ticks",
                               static_cast<int>(chosen.ticks), "comparisons", comparisons, "runs",
                               json_list(all.trials, trial_json)));
    std::unique_ptr<char, decltype(&std::free)> text = {
        json_dumps(whole.get(), JSON_INDENT(2) | JSON_REAL_PRECISION(7)), std::free};
    expect(text != nullptr, "the results cannot be written as JSON");
    return std::string(text.get()) + "\n";
}
