#include "report.h"

#include <jansson.h>

#include <algorithm>
#include <fstream>
#include <iostream>

static bool has_time(const result &run)
{
    return run.failure.empty() && !run.seconds.empty();
}

static double median(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// A peer's time over Tread's, or 0 where there is nothing to compare.
static double ratio(const case_results &row, const std::string &name)
{
    auto tread = row.by_engine.find("Tread");
    if (name == "Tread" || tread == row.by_engine.end() || !has_time(tread->second)) {
        return 0;
    }
    return median(row.by_engine.at(name).seconds) / median(tread->second.seconds);
}

static std::string processor()
{
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.rfind("model name", 0) == 0) {
            return line.substr(line.find(':') + 2);
        }
    }
    return "an unnamed processor";
}

std::string duration_text(double seconds)
{
    double value = seconds * 1e9;
    const char *unit = " ns";
    for (const char *larger : {" µs", " ms"}) {
        if (value >= 1000) {
            value /= 1000;
            unit = larger;
        }
    }
    return decimal(value, value < 10 ? 2 : value < 100 ? 1 : 0) + unit;
}

static std::string cell(const case_results &row, const std::string &name)
{
    auto found = row.by_engine.find(name);
    if (found == row.by_engine.end()) {
        return "";
    }
    const result &run = found->second;
    if (!has_time(run)) {
        return run.failure.empty() ? "skipped" : "failed";
    }
    double times = ratio(row, name);
    return duration_text(median(run.seconds)) + (times > 0 ? " (" + decimal(times, 2) + "x)" : "");
}

void print_markdown(const report &results)
{
    std::string rule = "|---|---|";
    std::cout << "| Case | Time of |";
    for (const engine &column : results.engines) {
        std::cout << " " << column.name << (column.version.empty() ? "" : " ") << column.version
                  << " |";
        rule += "--:|";
    }
    std::cout << "\n" << rule << "\n";
    for (const case_results &row : results.cases) {
        std::cout << "| " << row.what.name << " | " << row.what.item << " |";
        for (const engine &column : results.engines) {
            std::cout << " " << cell(row, column.name) << " |";
        }
        std::cout << "\n";
    }
    std::cout << "\nMedians of " << results.rounds << (results.rounds == 1 ? " round" : " rounds")
              << " on one thread of " << processor()
              << ". In brackets, the peer's time over Tread's.\n";
}

static json_t *result_json(const case_results &row, const std::string &name)
{
    const result &run = row.by_engine.at(name);
    if (!run.failure.empty()) {
        return json_pack("{ss ss}", "status", "failed", "failure", run.failure.c_str());
    }
    if (run.seconds.empty()) {
        return json_pack("{ss}", "status", "skipped");
    }
    json_t *rounds = json_array();
    for (double seconds : run.seconds) {
        json_array_append_new(rounds, json_real(seconds));
    }
    double times = ratio(row, name);
    return json_pack("{ss sf so so* ss}", "status", "ok", "median_seconds", median(run.seconds),
                     "round_seconds", rounds, "ratio", times > 0 ? json_real(times) : nullptr,
                     "checks", run.evidence.c_str());
}

void write_json(const report &results, const std::string &path)
{
    json_t *versions = json_object();
    for (const engine &column : results.engines) {
        json_object_set_new(versions, column.name.c_str(),
                            column.version.empty() ? json_null()
                                                   : json_string(column.version.c_str()));
    }
    json_t *cases = json_array();
    for (const case_results &row : results.cases) {
        json_t *engines = json_object();
        for (const auto &entry : row.by_engine) {
            json_object_set_new(engines, entry.first.c_str(), result_json(row, entry.first));
        }
        json_array_append_new(cases,
                              json_pack("{ss ss so}", "name", row.what.name.c_str(), "time_of",
                                        row.what.item.c_str(), "engines", engines));
    }
    json_t *whole =
        json_pack("{ss si so so}", "processor", processor().c_str(), "rounds",
                  static_cast<int>(results.rounds), "versions", versions, "cases", cases);
    std::string partial = path + ".partial";
    int status = json_dump_file(whole, partial.c_str(), JSON_INDENT(2) | JSON_REAL_PRECISION(5));
    json_decref(whole);
    if (status != 0 || std::rename(partial.c_str(), path.c_str()) != 0) {
        std::remove(partial.c_str());
        throw std::runtime_error("cannot write " + path);
    }
}
