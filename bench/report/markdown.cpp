#include "engines/node.h"
#include "report/report.h"

#include <set>
#include <sstream>

static std::string table_row(const std::vector<std::string> &cells)
{
    std::string row = "|";
    for (const std::string &cell : cells) {
        row += " " + cell + " |";
    }
    return row + "\n";
}

static std::string figure_text(const trial *one, quantity of)
{
    if (one == nullptr) {
        return "";
    }
    if (std::optional<double> figure = figure_of(one, of)) {
        return is_time(of) ? duration_text(*figure) : bytes_text(*figure);
    }
    return one->failure.empty() ? "skipped" : "failed";
}

static std::string target_text(const comparison &row)
{
    if (row.target == 0) {
        return "";
    }
    std::ostringstream text;
    text << (row.as == sense::SPEED ? "≥ " : "≤ ") << row.target
         << (row.other != nullptr ? "x" : " B");
    return text.str();
}

static std::string comparison_table(const benchmark &all)
{
    std::string rows;
    for (const comparison &row : all.comparisons) {
        if (row.figure.empty()) {
            continue;
        }
        std::optional<bool> met = is_met(row);
        rows += table_row({row.name, row.figure, figure_text(row.subject, row.of), other_name(row),
                           figure_text(row.other, row.of), ratio_text(row), target_text(row),
                           met ? (*met ? "yes" : "**no**") : ""});
    }
    if (rows.empty()) {
        return "";
    }
    return "| Case | Figure | Tread | Against | Its figure | Ratio | Target | Met |\n"
           "|---|---|--:|---|--:|--:|--:|---|\n" +
           rows + "\n";
}

static std::string trial_row(const trial &one)
{
    if (!one.failure.empty()) {
        return table_row({trial_title(one), "failed", "", "", ""});
    }
    const measurement &any = one.rounds.front();
    auto each = [&](double bytes) { return bytes > 0 ? bytes_text(bytes / any.items) : ""; };
    tick_times ticks = ticks_of(one);
    return table_row({trial_title(one), duration_text(ticks.median), duration_text(ticks.worst),
                      each(any.size.state_bytes), each(any.size.world_bytes)});
}

static std::string trial_table(const benchmark &all)
{
    std::string rows;
    for (const trial &one : all.trials) {
        // A load is one step, and has no entities.
        bool has_ticks = one.has_figures() && one.rounds.front().ticks.size() > 1;
        if (one.is_tread() && (has_ticks || !one.failure.empty())) {
            rows += trial_row(one);
        }
    }
    if (rows.empty()) {
        return "";
    }
    return "| Tread's run | Median tick | Worst tick | State of an entity | Memory of an entity |\n"
           "|---|--:|--:|--:|--:|\n" +
           rows + "\n";
}

static std::string engines_that_ran(const benchmark &all)
{
    std::string engines;
    std::set<std::string> named;
    bool has_browser = false;
    for (const trial &one : all.trials) {
        std::string name = one.with.name + " " + one.with.version;
        if (one.has_figures() && named.insert(name).second) {
            engines += (engines.empty() ? " With " : ", ") + name;
            has_browser = has_browser || one.with.is_in_browser;
        }
    }
    return engines + (has_browser ? " and Node " + node_version() : "") +
           (named.empty() ? "" : ".");
}

static std::string conditions(const benchmark &all, const options &chosen)
{
    std::string rounds =
        chosen.rounds == 1 ? "1 round" : "up to " + std::to_string(chosen.rounds) + " rounds";
    return "From " + rounds + " of " + std::to_string(chosen.ticks) + " ticks on " + processor() +
           ", built by " BENCH_COMPILER "." + engines_that_ran(all) + "\n";
}

std::string markdown_report(const benchmark &all, const options &chosen)
{
    return comparison_table(all) + trial_table(all) + conditions(all, chosen);
}
