// The report of a run: tracks from above, and speeds against time.
#include "journeys.h"

#include <inttypes.h>
#include <stdlib.h>

// Props last, the first of a crowd before the rest, and long journeys before short.
static int by_interest(const void *first, const void *second)
{
    const journey *a = first, *b = second;
    int props =
        (tread_id_kind(a->id) == TREAD_KIND_PROP) - (tread_id_kind(b->id) == TREAD_KIND_PROP);
    if (props != 0) {
        return props;
    }
    if (a->is_extra != b->is_extra) {
        return a->is_extra ? 1 : -1;
    }
    if (a->distance != b->distance) {
        return a->distance > b->distance ? -1 : 1;
    }
    return a->id < b->id ? -1 : a->id > b->id;
}

static void draw(chart *plot, const chart_line *line, const char *name)
{
    bool has_colour = plot->line_count < CHART_COLOURS;
    chart_line *copy = &plot->lines[plot->line_count++];
    *copy = *line;
    copy->name = has_colour ? name : "others";
    copy->style = has_colour ? LINE_SOLID : LINE_FAINT;
}

static void write_summary(FILE *page, const journey_log *log)
{
    uint64_t ticks = log->last_tick - log->first_tick;
    fprintf(page, "<p>%g s in %" PRIu64 " ticks, starting with %zu %s.",
            (double)ticks / log->tick_rate, ticks, log->entities,
            log->entities == 1 ? "entity" : "entities");
    if (log->count < log->entities) {
        fprintf(page, " The page follows %zu of them and leaves out %zu.", log->count,
                log->entities - log->count);
    }
    if (log->count > CHART_COLOURS) {
        fprintf(page, " The first %d in the table have colours.", CHART_COLOURS);
    }
    uint64_t stride = 1;
    for (size_t i = 0; i < log->count; i++) {
        uint64_t own = line_stride(&log->journeys[i].track);
        stride = own > stride ? own : stride;
    }
    if (stride > 1) {
        fprintf(page, " The plots keep one tick in %" PRIu64 "; the table counts every tick.",
                stride);
    }
    fputs(" Platforms, and entities that appear later, are not shown. "
          "<code>--trace</code> gives every entity at every tick.</p>\n",
          page);
}

static void write_plot(FILE *page, const chart *plot, const char *title, const char *caption)
{
    fprintf(page, "<section><h2>%s</h2><p>%s</p>\n", title, caption);
    write_chart(page, plot, title);
    fputs("</section>\n", page);
}

static void write_body(FILE *page, const void *content)
{
    const journey_log *log = content;
    write_summary(page, log);
    if (log->count == 0) {
        return;
    }
    fputs("<div class=\"plots\">\n", page);
    write_plot(page, &log->tracks, "Tracks",
               "From above, at equal scales. A dot marks where each ends.");
    write_plot(page, &log->speeds, "Speeds", "Of each centre of mass, climbing and falling too.");
    fputs("</div>\n<div class=\"table\"><table>\n<thead><tr><th>Entity</th>"
          "<th class=\"number\">Distance (m)</th><th class=\"number\">Top speed (m/s)</th>"
          "<th class=\"number\">Last speed (m/s)</th></tr></thead>\n<tbody>\n",
          page);
    for (const journey *trip = log->journeys; trip < log->journeys + log->count; trip++) {
        fputs("<tr>", page);
        write_element(page, "td class=\"name\"", trip->name);
        fprintf(page,
                "<td class=\"number\">%.1f</td><td class=\"number\">%.1f</td>"
                "<td class=\"number\">%.1f</td></tr>\n",
                trip->distance, trip->top_speed, trip->speeds.last.y);
    }
    fputs("</tbody></table></div>\n", page);
}

exit_status write_run_page(tread_output *output, const char *path, journey_log *log)
{
    qsort(log->journeys, log->count, sizeof log->journeys[0], by_interest);
    label_chart(&log->tracks, "east (m)", "north (m)");
    log->tracks.is_map = true;
    label_chart(&log->speeds, "time (s)", "speed (m/s)");
    for (const journey *trip = log->journeys; trip < log->journeys + log->count; trip++) {
        draw(&log->tracks, &trip->track, trip->name);
        draw(&log->speeds, &trip->speeds, trip->name);
    }
    return write_page(output, "Run", path, write_body, log);
}
