#include "report/report.h"

#include <filesystem>
#include <fstream>
#include <sstream>

constexpr const char *OPENING = "<!-- tread-bench writes from here -->";
constexpr const char *CLOSING = "<!-- to here -->";

void write_file(const std::string &path, const std::string &text)
{
    std::string partial = path + ".partial";
    std::ofstream file(partial);
    file << text;
    file.close();
    if (!file || std::rename(partial.c_str(), path.c_str()) != 0) {
        std::remove(partial.c_str());
        throw std::runtime_error("cannot write " + path);
    }
}

// The text before a page's figures, and after them.
static std::pair<std::string, std::string> cut_page(const std::string &path)
{
    std::ifstream file(path);
    expect(file.is_open(), "cannot read " + path);
    std::ostringstream whole;
    whole << file.rdbuf();
    std::string text = whole.str();
    size_t from = text.find(OPENING), to = text.find(CLOSING, from);
    expect(to != std::string::npos, path + " needs the line " + OPENING + ", and then " + CLOSING);
    return {text.substr(0, from) + OPENING, text.substr(to)};
}

void check_page(const std::string &path)
{
    cut_page(path);
}

void write_into_page(const std::string &path, const std::string &tables, const std::string &chart)
{
    auto [before, after] = cut_page(path);
    std::filesystem::path image = std::filesystem::path(path).replace_extension(".svg");
    write_file(image.string(), chart);
    write_file(path, before + "\n\n![Each ratio against its target](" + image.filename().string() +
                         ")\n\n" + tables + "\n" + after);
}
