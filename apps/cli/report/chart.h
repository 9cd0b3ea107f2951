// Line charts, drawn as inline SVG. A line takes any number of points and stays the same size.
#ifndef CLI_CHART_H
#define CLI_CHART_H

#include <tread/base.h>

#include <stdio.h>

enum {
    MAX_LINES = 40,
    MAX_POINTS = 512,
    CHART_COLOURS = 8
};

typedef enum line_style {
    LINE_FAINT,  // background; all share the first one's entry in the legend
    LINE_SOLID,  // each in the next colour
    LINE_DASHED, // what theory expects
    LINE_DOTS
} line_style;

typedef struct chart_point {
    double x, y;
} chart_point;

// Empty when zeroed.
typedef struct chart_line {
    const char *name; // not copied
    line_style style;
    chart_point points[MAX_POINTS];
    size_t count;
    uint64_t offered;   // points, kept or not
    unsigned thinnings; // each halves the share that is kept
    chart_point last;
} chart_line;

typedef struct chart {
    const char *x_label, *y_label; // with their units
    bool is_map;                   // both axes have one scale, and a dot ends each line
    chart_line lines[MAX_LINES];
    size_t line_count;
} chart;

void label_chart(chart *plot, const char *x_label, const char *y_label);
// The caller keeps within MAX_LINES.
chart_line *add_line(chart *plot, const char *name, line_style style);
// Keeps evenly spaced points, and the last. One that is not finite is passed over.
void add_point(chart_line *line, double x, double y);
void add_segment(chart *plot, const char *name, chart_point from, chart_point to);
// How many points a line is offered for each that it keeps.
uint64_t line_stride(const chart_line *line);

// Writes the chart and its legend; nothing if it has no point.
void write_chart(FILE *page, const chart *plot, const char *title);

#endif
