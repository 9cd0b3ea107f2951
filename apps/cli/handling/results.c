// The results as a table and as JSON.
#include "results.h"

#include <math.h>

static void format_number(char *text, size_t size, double value, int decimals)
{
    // Adding 0 turns -0 into 0.
    double scale = pow(10, decimals);
    snprintf(text, size, "%.*f", decimals, round(value * scale) / scale + 0.0);
}

figure_cells format_figure(const figure *value)
{
    figure_cells cells = {0};
    format_number(cells.measured, sizeof cells.measured, value->measured, value->decimals);
    if (!isfinite(value->textbook)) {
        return cells;
    }
    format_number(cells.textbook, sizeof cells.textbook, value->textbook, value->decimals);
    // A share of a value near zero says nothing, and a share of a share misleads.
    if (value->unit[0] != '%' && fabs(value->textbook) >= 20 * pow(10, -value->decimals)) {
        double percent = round(1000 * (value->measured / value->textbook - 1)) / 10 + 0.0;
        snprintf(cells.difference, sizeof cells.difference, "%+.1f%%", percent);
    }
    return cells;
}

void print_handling_table(const outcome *outcomes)
{
    static const char ROW[] = "  %-21s%9s%10s%12s%s%s\n";
    printf(ROW, "", "measured", "textbook", "difference", "", "");
    for (size_t i = 0; i < MANOEUVRE_COUNT; i++) {
        const outcome *result = &outcomes[i];
        printf("%s%s: %s\n", MANOEUVRES[i].name, result->figure_count > 0 ? "" : " not done",
               result->note);
        for (size_t n = 0; n < result->figure_count; n++) {
            const figure *value = &result->figures[n];
            figure_cells cells = format_figure(value);
            printf(ROW, value->name, cells.measured, cells.textbook, cells.difference,
                   value->unit[0] != '\0' ? "  " : "", value->unit);
        }
    }
}

static json_t *number_or_null(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *outcome_json(const outcome *result)
{
    json_t *figures = json_object();
    int failed = 0;
    for (size_t i = 0; i < result->figure_count; i++) {
        const figure *value = &result->figures[i];
        failed |= json_object_set_new(
            figures, value->key,
            json_pack("{so so ss}", "measured", number_or_null(value->measured), "textbook",
                      number_or_null(value->textbook), "unit", value->unit));
    }
    if (failed) {
        json_decref(figures);
        return NULL;
    }
    return json_pack("{sb ss so so}", "done", result->figure_count > 0, "note", result->note,
                     "speed_kmh", number_or_null(result->speed > 0 ? result->speed * KMH : NAN),
                     "results", figures);
}

json_t *handling_json(const outcome *outcomes)
{
    json_t *all = json_object();
    for (size_t i = 0; i < MANOEUVRE_COUNT; i++) {
        if (json_object_set_new(all, MANOEUVRES[i].key, outcome_json(&outcomes[i])) != 0) {
            json_decref(all);
            return NULL;
        }
    }
    return all;
}
