// The results: figures drawn from trials, and those as Markdown, JSON and a chart.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "cases.h"
#include "options.h"

#include <optional>

double mean_tick(const measurement &round);

// Empty for a trial that is missing, did not run or failed.
std::optional<double> figure_of(const trial *one, quantity of);
bool is_time(quantity of);

// A tick does the same work in every round, so its time is its median over them. That keeps the
// machine's own pauses out of the worst.
struct tick_times {
    double median, worst; // s
};

tick_times ticks_of(const trial &one);

std::optional<double> ratio_of(const comparison &row);
// Empty where there is no target, or no figure to hold against it.
std::optional<bool> is_met(const comparison &row);

std::string trial_title(const trial &one);
std::string other_name(const comparison &row);
std::string ratio_text(const comparison &row); // such as "8.54x as fast"
std::string processor();

std::string markdown_report(const benchmark &all, const options &chosen);
std::string json_report(const benchmark &all, const options &chosen);
std::string svg_chart(const benchmark &all);

// A file is replaced whole or not at all.
void write_file(const std::string &path, const std::string &text);
// Throws unless a Markdown page has the two comments that its figures lie between.
void check_page(const std::string &path);
// The chart goes beside the page, under the same name.
void write_into_page(const std::string &path, const std::string &tables, const std::string &chart);

#endif
