// The outcomes of all manoeuvres, in the order of MANOEUVRES: as a table, as JSON and as a page.
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "manoeuvre.h"
#include "report/page.h"

// A figure as it is shown. A cell with nothing to show is empty.
typedef struct figure_cells {
    char measured[32], textbook[32], difference[32];
} figure_cells;

figure_cells format_figure(const figure *value);

void print_handling_table(const outcome *outcomes);
// NULL when out of memory.
json_t *handling_json(const outcome *outcomes);
exit_status write_handling_page(tread_output *output, const char *name, const outcome *outcomes);

#endif
