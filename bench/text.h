// Numbers as text.
#ifndef BENCH_TEXT_H
#define BENCH_TEXT_H

#include <array>
#include <cstdio>
#include <string>

inline std::string decimal(double value, int places)
{
    std::array<char, 64> text;
    std::snprintf(text.data(), text.size(), "%.*f", places, value);
    return text.data();
}

inline std::string percent(double share)
{
    return decimal(100 * share, 2) + "%";
}

inline std::string three_figures(double value)
{
    return decimal(value, value < 1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0);
}

// Each unit is a thousand of the one before.
inline std::string in_units(double value, const std::array<const char *, 4> &units)
{
    size_t unit = 0;
    for (; value >= 1000 && unit + 1 < units.size(); unit++) {
        value /= 1000;
    }
    return three_figures(value) + " " + units[unit];
}

inline std::string duration_text(double seconds)
{
    return in_units(seconds * 1e9, {"ns", "µs", "ms", "s"});
}

inline std::string bytes_text(double bytes)
{
    return in_units(bytes, {"B", "kB", "MB", "GB"});
}

#endif
