// The results as a page: the table, then a plot for each manoeuvre.
#include "results.h"

static void write_figure(FILE *page, const figure *value)
{
    figure_cells cells = format_figure(value);
    write_element(page, "td class=\"result\"", value->name);
    write_element(page, "td class=\"number\"", cells.measured);
    write_element(page, "td class=\"number\"", cells.textbook);
    write_element(page, "td", value->unit);
    write_element(page, "td class=\"number\"", cells.difference);
}

static void write_rows(FILE *page, const manoeuvre *kind, const outcome *result)
{
    size_t rows = result->figure_count > 0 ? result->figure_count : 1;
    fprintf(page, "<tbody><tr><th rowspan=\"%zu\">%s</th>", rows, kind->name);
    if (result->figure_count > 0) {
        write_figure(page, &result->figures[0]);
    } else {
        fputs("<td colspan=\"5\">not done</td>", page);
    }
    fprintf(page, "<td class=\"note\" rowspan=\"%zu\">", rows);
    write_text(page, result->note);
    fputs("</td></tr>\n", page);
    for (size_t i = 1; i < rows; i++) {
        fputs("<tr>", page);
        write_figure(page, &result->figures[i]);
        fputs("</tr>\n", page);
    }
    fputs("</tbody>\n", page);
}

static void write_body(FILE *page, const void *content)
{
    const outcome *outcomes = content;
    fputs("<p>Measured on level pavement. Textbook values come from the tuning alone.</p>\n"
          "<div class=\"table\"><table>\n<thead><tr><th>Manoeuvre</th><th>Result</th>"
          "<th class=\"number\">Measured</th><th class=\"number\">Textbook</th><th>Unit</th>"
          "<th class=\"number\">Difference</th><th>Notes</th></tr></thead>\n",
          page);
    for (size_t i = 0; i < MANOEUVRE_COUNT; i++) {
        write_rows(page, &MANOEUVRES[i], &outcomes[i]);
    }
    fputs("</table></div>\n<div class=\"plots\">\n", page);
    for (size_t i = 0; i < MANOEUVRE_COUNT; i++) {
        fprintf(page, "<section><h2>%s</h2><p>", MANOEUVRES[i].name);
        if (outcomes[i].figure_count > 0) {
            write_text(page, MANOEUVRES[i].method);
        } else {
            fputs("Not done: ", page);
            write_text(page, outcomes[i].note);
        }
        fputs("</p>\n", page);
        write_chart(page, &outcomes[i].plot, MANOEUVRES[i].name);
        fputs("</section>\n", page);
    }
    fputs("</div>\n", page);
}

exit_status write_handling_page(tread_output *output, const char *name, const outcome *outcomes)
{
    return write_page(output, "Handling", name, write_body, outcomes);
}
