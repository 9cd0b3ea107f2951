// A bar for each ratio that has a target, on a logarithmic scale, with a mark at the target.
#include "report/report.h"

#include <algorithm>
#include <sstream>

// px. The labels have room for DejaVu Sans, the widest font that is likely to stand in.
constexpr int WIDTH = 880, MARGIN = 16, ROW = 22, NOTE_LEFT = 152, PLOT_LEFT = 448,
              PLOT_WIDTH = 360;
constexpr const char *MET = "#2a7ab9", *MISSED = "#e0761f", *INK = "#1f2328", *FAINT = "#656d76";

struct chart {
    std::ostringstream svg;
    int y = MARGIN;
    double low = 0.5, high = 20; // the ratios at the ends of the scale

    double x_of(double ratio) const
    {
        return PLOT_LEFT + PLOT_WIDTH * std::log(ratio / low) / std::log(high / low);
    }

    void text(double x, const std::string &words, const char *colour, const char *more = "")
    {
        svg << "<text x='" << decimal(x, 1) << "' y='" << y + 15 << "' fill='" << colour << "'"
            << more << ">" << words << "</text>\n";
    }

    void block(double x, int top, double width, int height, const char *colour)
    {
        svg << "<rect x='" << decimal(x, 1) << "' y='" << y + top << "' width='"
            << decimal(width, 1) << "' height='" << height << "' fill='" << colour << "'/>\n";
    }

    void legend()
    {
        block(PLOT_LEFT, 5, 24, 12, MET);
        text(PLOT_LEFT + 30, "met", INK);
        block(PLOT_LEFT + 80, 5, 24, 12, MISSED);
        text(PLOT_LEFT + 110, "missed", INK);
        block(PLOT_LEFT + 180, 2, 2, 18, INK);
        text(PLOT_LEFT + 189, "target", INK);
        y += ROW;
    }

    void scale(int rows)
    {
        for (int power = 0; std::pow(10, power) <= high; power++) {
            for (double step : {1, 2, 5}) {
                double ratio = step * std::pow(10, power);
                if (ratio <= high) {
                    text(x_of(ratio), decimal(ratio, 0), FAINT, " text-anchor='middle'");
                    block(x_of(ratio) - 0.5, ROW, 1, rows * ROW, "#d8dee4");
                }
            }
        }
    }

    void bar(const comparison &row, double ratio)
    {
        const char *colour = is_met(row).value_or(false) ? MET : MISSED;
        text(MARGIN, row.name, INK);
        text(NOTE_LEFT, row.figure + ", against " + other_name(row), FAINT, " font-size='11'");
        block(std::min(x_of(1), x_of(ratio)), 5, std::abs(x_of(ratio) - x_of(1)), 12, colour);
        block(x_of(row.target) - 1, 2, 2, 18, INK);
        text(WIDTH - MARGIN, three_figures(ratio) + "x", colour,
             " text-anchor='end' font-weight='bold'");
        y += ROW;
    }

    void panel(const benchmark &all, sense as, const char *title)
    {
        std::vector<std::pair<const comparison *, double>> bars;
        for (const comparison &row : all.comparisons) {
            std::optional<double> ratio = ratio_of(row);
            if (row.as == as && row.target > 0 && ratio) {
                bars.emplace_back(&row, *ratio);
            }
        }
        if (bars.empty()) {
            return;
        }
        low = high = 1;
        for (const auto &[row, ratio] : bars) {
            low = std::min(low, ratio);
            high = std::max({high, 1.1 * ratio, 1.1 * row->target});
        }
        y += ROW / 2;
        text(MARGIN, title, INK, " font-weight='bold'");
        scale(static_cast<int>(bars.size()));
        y += ROW;
        for (const auto &[row, ratio] : bars) {
            bar(*row, ratio);
        }
    }
};

std::string svg_chart(const benchmark &all)
{
    chart drawn;
    drawn.legend();
    drawn.panel(all, sense::SPEED, "Times as fast: a bar must reach its mark");
    drawn.panel(all, sense::COST, "Times the cost: a bar must stop short of its mark");
    std::ostringstream whole;
    whole << "<svg xmlns='http://www.w3.org/2000/svg' width='" << WIDTH << "' height='"
          << drawn.y + MARGIN << "' viewBox='0 0 " << WIDTH << " " << drawn.y + MARGIN
          << "' font-family='Helvetica, Arial, sans-serif' font-size='13'>\n"
          << "<rect width='100%' height='100%' fill='#fff'/>\n"
          << drawn.svg.str() << "</svg>\n";
    return whole.str();
}
