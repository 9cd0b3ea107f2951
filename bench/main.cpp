// Runs Tread and its peers in turn on the same scenes.
#include "report/report.h"
#include "rounds.h"

#include <iostream>

static int run_all(const options &chosen)
{
    benchmark all;
    add_all_cases(all);
    if (chosen.help) {
        std::cout << USAGE << "cases: " << case_names(all) << "\nengines: " << engine_names(all)
                  << "\n";
        return 0;
    }
    if (!chosen.docs.empty()) {
        check_page(chosen.docs);
    }
    bool passed = run_rounds(all, chosen);
    std::cout << markdown_report(all, chosen);
    if (!chosen.json.empty()) {
        write_file(chosen.json, json_report(all, chosen));
    }
    if (!chosen.chart.empty()) {
        write_file(chosen.chart, svg_chart(all));
    }
    if (!chosen.docs.empty()) {
        expect(passed, chosen.docs + " is left as it was, because a check failed");
        write_into_page(chosen.docs, markdown_report(all, chosen), svg_chart(all));
    }
    return passed ? 0 : 1;
}

int main(int count, char **arguments)
{
    try {
        return run_all(parse_options(count, arguments));
    } catch (const std::invalid_argument &error) {
        std::cerr << "tread-bench: " << error.what() << "\n" << USAGE;
        return 2;
    } catch (const std::exception &error) {
        std::cerr << "tread-bench: " << error.what() << "\n";
        return 1;
    }
}
