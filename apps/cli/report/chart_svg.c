// Drawing a chart. Its colours and strokes are in the page's style sheet.
#include "chart.h"
#include "page.h"

#include <math.h>

// In the picture's own pixels.
enum {
    WIDTH = 520,
    HEIGHT = 320,
    MAP_HEIGHT = 420,
    LEFT = 66,
    RIGHT = 26,
    TOP = 12,
    BOTTOM = 44,
    TICK_SPACING = 48
};

// A point nearer than this (pixels) to the one before it adds bytes and no detail.
static const double FINEST_STEP = 1.5;

typedef struct axis {
    double low, high, step;
    double start, end; // the pixels of `low` and `high`
} axis;

static double pixel(const axis *along, double value)
{
    return along->start +
           (value - along->low) / (along->high - along->low) * (along->end - along->start);
}

static double units_per_pixel(const axis *along)
{
    return (along->high - along->low) / fabs(along->end - along->start);
}

// The least of 1, 2 and 5 times a power of ten that reaches `least`.
static double round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    double leading = least / power;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

static void include(axis *along, double value)
{
    along->low = fmin(along->low, value);
    along->high = fmax(along->high, value);
}

// From tick to tick, with zero in sight. A value that barely passes a tick earns no further one.
static void fit_axis(axis *along)
{
    const double slack = 0.02;
    include(along, 0);
    along->high = along->high - along->low > 1e-6 ? along->high : along->low + 1;
    along->step = round_step(units_per_pixel(along) * TICK_SPACING * 0.75);
    along->low = floor(along->low / along->step + slack) * along->step;
    along->high = ceil(along->high / along->step - slack) * along->step;
}

static void fit_map_axis(axis *along, double scale)
{
    double middle = (along->low + along->high) / 2;
    double half = scale * fabs(along->end - along->start) / 2;
    along->low = middle - half;
    along->high = middle + half;
    along->step = round_step(scale * TICK_SPACING);
}

static bool fit_axes(const chart *plot, axis *x, axis *y)
{
    for (const chart_line *line = plot->lines; line < plot->lines + plot->line_count; line++) {
        for (size_t i = 0; line->count > 0 && i <= line->count; i++) {
            chart_point point = i < line->count ? line->points[i] : line->last;
            include(x, point.x);
            include(y, point.y);
        }
    }
    if (x->low > x->high) {
        return false;
    }
    if (plot->is_map) {
        const double finest_scale = 0.002, margin = 1.08;
        double scale = margin * fmax(fmax(units_per_pixel(x), units_per_pixel(y)), finest_scale);
        fit_map_axis(x, scale);
        fit_map_axis(y, scale);
    } else {
        fit_axis(x);
        fit_axis(y);
    }
    return true;
}

static void write_ticks(FILE *page, const axis *along, const axis *across, bool is_upright)
{
    int decimals = (int)fmax(0, ceil(-log10(along->step) - 1e-6));
    int64_t last = (int64_t)floor(along->high / along->step + 1e-6);
    for (int64_t i = (int64_t)ceil(along->low / along->step - 1e-6); i <= last; i++) {
        double value = (double)i * along->step;
        double at = pixel(along, value);
        fprintf(page, "<path class=\"%s\" d=\"M%.1f %.1f%c%.1f\"/>", i == 0 ? "zero" : "grid",
                is_upright ? across->start : at, is_upright ? at : across->start,
                is_upright ? 'H' : 'V', across->end);
        fprintf(page, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\">%.*f</text>\n",
                is_upright ? "y" : "x", is_upright ? across->start - 6 : at,
                is_upright ? at + 4 : across->start + 17, decimals, value);
    }
}

static void write_frame(FILE *page, const chart *plot, const axis *x, const axis *y)
{
    write_ticks(page, x, y, false);
    write_ticks(page, y, x, true);
    fprintf(page, "<path class=\"zero\" d=\"M%.0f %.0fV%.0fH%.0f\"/>\n", x->start, y->end, y->start,
            x->end);
    fprintf(page, "<text class=\"label\" x=\"%.0f\" y=\"%.0f\">", (x->start + x->end) / 2,
            y->start + BOTTOM - 6);
    write_text(page, plot->x_label);
    fprintf(page, "</text><text class=\"label\" transform=\"translate(13 %.0f) rotate(-90)\">",
            (y->start + y->end) / 2);
    write_text(page, plot->y_label);
    fputs("</text>\n", page);
}

static void write_class(FILE *page, const chart *plot, const chart_line *line)
{
    static const char *const STYLES[] = {"faint", "solid", "dashed", "dots"};
    int colour = 0;
    for (const chart_line *before = plot->lines; before < line; before++) {
        colour += before->style == LINE_SOLID;
    }
    fprintf(page, "class=\"%s c%d\"", STYLES[line->style], colour % CHART_COLOURS);
}

// A dot is a stroke of no length, with round ends.
static void write_line(FILE *page, const chart *plot, const chart_line *line, const axis *x,
                       const axis *y)
{
    fputs("<g ", page);
    write_class(page, plot, line);
    fputs("><path d=\"", page);
    chart_point drawn = {0};
    for (size_t i = 0; i <= line->count; i++) {
        chart_point point = i < line->count ? line->points[i] : line->last;
        chart_point at = {pixel(x, point.x), pixel(y, point.y)};
        if (i == 0 || i == line->count || hypot(at.x - drawn.x, at.y - drawn.y) >= FINEST_STEP) {
            bool is_dot = line->style == LINE_DOTS;
            fprintf(page, "%c%.1f %.1f%s", i == 0 || is_dot ? 'M' : ' ', at.x, at.y,
                    is_dot ? "h0" : "");
            drawn = at;
        }
    }
    fputs("\"/>", page);
    if (plot->is_map && line->style != LINE_DASHED) {
        fprintf(page, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2\"/>", drawn.x, drawn.y);
    }
    fputs("</g>\n", page);
}

static void write_legend(FILE *page, const chart *plot)
{
    bool has_faint = false;
    fputs("<ul class=\"legend\">", page);
    for (const chart_line *line = plot->lines; line < plot->lines + plot->line_count; line++) {
        if (line->count == 0 || (line->style == LINE_FAINT && has_faint)) {
            continue;
        }
        has_faint |= line->style == LINE_FAINT;
        fputs("<li><svg width=\"26\" height=\"10\"><path ", page);
        write_class(page, plot, line);
        fprintf(page, " d=\"%s\"/></svg>", line->style == LINE_DOTS ? "M13 5h0" : "M2 5h22");
        write_text(page, line->name);
        fputs("</li>", page);
    }
    fputs("</ul>\n", page);
}

void write_chart(FILE *page, const chart *plot, const char *title)
{
    int height = plot->is_map ? MAP_HEIGHT : HEIGHT;
    axis x = {.low = INFINITY, .high = -INFINITY, .start = LEFT, .end = WIDTH - RIGHT};
    axis y = {.low = INFINITY, .high = -INFINITY, .start = height - BOTTOM, .end = TOP};
    if (!fit_axes(plot, &x, &y)) {
        return;
    }
    fprintf(page, "<svg class=\"chart\" viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"", WIDTH,
            height);
    write_text(page, title);
    fputs("\">\n", page);
    write_frame(page, plot, &x, &y);
    // Styles lie on top of each other in their order; within one, the first lines are on top.
    for (line_style style = LINE_FAINT; style <= LINE_DOTS; style++) {
        for (size_t i = plot->line_count; i-- > 0;) {
            if (plot->lines[i].style == style && plot->lines[i].count > 0) {
                write_line(page, plot, &plot->lines[i], &x, &y);
            }
        }
    }
    fputs("</svg>\n", page);
    write_legend(page, plot);
}
