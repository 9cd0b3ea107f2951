// Gathering a chart's points.
#include "chart.h"

#include <math.h>

void label_chart(chart *plot, const char *x_label, const char *y_label)
{
    plot->x_label = x_label;
    plot->y_label = y_label;
}

chart_line *add_line(chart *plot, const char *name, line_style style)
{
    chart_line *line = &plot->lines[plot->line_count++];
    *line = (chart_line){.name = name, .style = style};
    return line;
}

uint64_t line_stride(const chart_line *line)
{
    return (uint64_t)1 << line->thinnings;
}

void add_point(chart_line *line, double x, double y)
{
    if (!isfinite(x) || !isfinite(y)) {
        return;
    }
    line->last = (chart_point){x, y};
    if (line->offered++ % line_stride(line) != 0) {
        return;
    }
    if (line->count == MAX_POINTS) {
        line->count /= 2;
        line->thinnings++;
        for (size_t i = 1; i < line->count; i++) {
            line->points[i] = line->points[2 * i];
        }
    }
    line->points[line->count++] = line->last;
}

void add_segment(chart *plot, const char *name, chart_point from, chart_point to)
{
    chart_line *line = add_line(plot, name, LINE_DASHED);
    add_point(line, from.x, from.y);
    add_point(line, to.x, to.y);
}
