// The HTML pages of tread handling and tread run.
#include "program.h"

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = strstr(text, part); at != NULL; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

// Runs the program, and gives r.html after the checks that every page must pass. Free it.
static char *page_from(const char *arguments)
{
    static const char *const forbidden[] = {"<script", "<img",    "<link", "href", "src=", "url(",
                                            "//",      "@import", "nan",   "inf",  ">-0<"};
    static const char *const pairs[][2] = {{"<svg", "</svg>"},
                                           {"<text", "</text>"},
                                           {"<section", "</section>"},
                                           {"<td", "</td>"},
                                           {"<html", "</html>"}};
    assert_int_equal(tread(arguments), 0);
    size_t size = 0;
    char *page = get_bytes("r.html", &size);
    assert_between(size, 1000, 600000);
    for (size_t i = 0; i < sizeof forbidden / sizeof forbidden[0]; i++) {
        if (strstr(page, forbidden[i]) != NULL) {
            fail_msg("the page has: %.60s", strstr(page, forbidden[i]));
        }
    }
    for (size_t i = 0; i < sizeof pairs / sizeof pairs[0]; i++) {
        assert_int_equal(count_of(page, pairs[i][0]), count_of(page, pairs[i][1]));
    }
    assert_contains(page, "prefers-color-scheme:dark");
    return page;
}

TEST(the_handling_page_has_the_table_and_a_plot_for_each_manoeuvre)
{
    char *page = page_from("handling sedan --report r.html");
    assert_contains(printed, "Lane change");
    assert_contains(page, "<h1>Handling of sedan</h1>");
    assert_int_equal(count_of(page, "<svg class=\"chart\""), 9);
    assert_int_equal(count_of(page, "<ul class=\"legend\""), 9);
    assert_contains(page, ">lateral acceleration (g)<");
    // The textbook yaw gain, 20 m/s over 2.5789 m.
    assert_contains(strstr(page, "yaw gain"), ">7.76</td><td>1/s<");
    free(page);

    put_text("v.yaml", "{preset: sedan, axles.steer_factor: 0}");
    page = page_from("handling v.yaml --report r.html");
    assert_int_equal(count_of(page, "<svg class=\"chart\""), 4);
    assert_int_equal(count_of(page, "Not done: no axle steers"), 5);
    free(page);
}

TEST(names_with_markup_stay_text)
{
    put_text("<img>&\"'.yaml", "preset: buggy\n");
    char *page = page_from("handling <img>&\"'.yaml --report r.html");
    assert_int_equal(count_of(page, "Handling of &#60;img&#62;&#38;&#34;&#39;.yaml<"), 2);
    free(page);

    put_text("<script>.yaml", "tread: 1\nduration: 1\n"
                              "entities: [{type: prop, name: '</svg><script>a&b %s é'}]\n");
    page = page_from("run <script>.yaml --report r.html");
    assert_int_equal(count_of(page, "&#60;/svg&#62;&#60;script&#62;a&#38;b %s é<"), 3);
    free(page);
}

// The pixel of the first tick with this label, on the axis "x" or "y".
static double tick_pixel(const char *chart, char axis, const char *label)
{
    char start[32], end[32];
    snprintf(start, sizeof start, "<text class=\"%c\"", axis);
    snprintf(end, sizeof end, ">%s<", label);
    for (const char *at = strstr(chart, start); at != NULL; at = strstr(at + 1, start)) {
        if (strncmp(strchr(at, '>'), end, strlen(end)) == 0) {
            return strtod(strstr(at, axis == 'x' ? " x=\"" : " y=\"") + 4, NULL);
        }
    }
    fail_msg("the %c axis has no tick at %s", axis, label);
    return 0;
}

TEST(a_track_is_drawn_from_above_at_equal_scales)
{
    put_text("s.yaml", "tread: 1\nduration: 10\ngravity: 0\n"
                       "entities: [{name: crate, type: prop, velocity: [8, 0, -6]}]\n");
    uint64_t hash = hash_from("run s.yaml");
    char *page = page_from("run s.yaml --report r.html --json");
    assert_int_equal(strtoull(printed_text("hash"), NULL, 16), hash);
    assert_contains(page, ">crate</td><td class=\"number\">100.0</td><td class=\"number\">10.0<");

    double east = tick_pixel(page, 'x', "0"), scale = (tick_pixel(page, 'x', "60") - east) / 60;
    assert_near((tick_pixel(page, 'y', "0") - tick_pixel(page, 'y', "60")) / 60, scale, 0.01);
    char *at = strstr(strstr(page, "<g class=\"solid"), "d=\"M") + 4;
    assert_near(strtod(at, &at), east, 0.1);
    double start = strtod(at, NULL);
    assert_near(strtod(strstr(at, "cx=\"") + 4, NULL), east + 80 * scale, 0.3);
    assert_near(strtod(strstr(at, "cy=\"") + 4, NULL), start - 60 * scale, 0.3);
    free(page);
}

TEST(a_crowd_or_a_long_run_stays_small_and_says_what_is_left_out)
{
    put_text("s.yaml", "tread: 1\nduration: 0.2\n"
                       "level: [{box: [900, 1, 900], position: [0, -0.5, 0]}]\n"
                       "entities:\n"
                       "- {name: a, type: vehicle, count: 1500, area: [[-400, -400], [0, 400]]}\n"
                       "- {name: hero, type: vehicle, preset: tank, position: [420, 0]}\n"
                       "- {name: b, type: vehicle, count: 1500, area: [[0, -400], [400, 400]]}\n");
    char *page = page_from("run s.yaml --report r.html");
    assert_contains(page, "follows 40 of them and leaves out 2961");
    assert_contains(page, ">hero</li>");
    assert_contains(page, "others</li>");
    free(page);

    // 36,001 ticks fit 512 points at one in 128.
    put_text("s.yaml", SCENARIO);
    page = page_from("run s.yaml --report r.html --duration 600");
    assert_contains(page, "one tick in 128");
    free(page);
}

TEST(a_run_without_entities_or_ticks_has_a_page)
{
    put_text("s.yaml", "tread: 1\n");
    char *page = page_from("run s.yaml --report r.html");
    assert_contains(page, "starting with 0 entities");
    free(page);

    put_text("s.yaml", SCENARIO);
    page = page_from("run s.yaml --report r.html --duration 0");
    assert_int_equal(count_of(page, "<svg class=\"chart\""), 2);
    free(page);
}

TEST(a_page_is_written_whole_or_not_at_all)
{
    put_text("s.yaml", SCENARIO);
    put_text("v.yaml", "preset: buggy\n");
    put_text("r.html", "old");
    const launch short_of_room = {.file_size = 2000};
    assert_int_equal(wait_for_tread(start_tread("run s.yaml --report r.html", short_of_room)), 1);
    assert_int_equal(wait_for_tread(start_tread("handling v.yaml --report r.html", short_of_room)),
                     1);
    assert_string_equal(printed, "");
    assert_refused("handling v.yaml --report v.yaml", 2, "would overwrite the input");
    assert_refused("run s.yaml --report r.html --trace r.html", 2, "the same file");
    assert_refused("handling v.yaml --report none/r.html", 1, "none/r.html");
    assert_file_is("r.html", "old");
    assert_file_is("v.yaml", "preset: buggy\n");
    assert_int_equal(files_in_folder(), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(the_handling_page_has_the_table_and_a_plot_for_each_manoeuvre),
        IN_FOLDER(names_with_markup_stay_text),
        IN_FOLDER(a_track_is_drawn_from_above_at_equal_scales),
        IN_FOLDER(a_crowd_or_a_long_run_stays_small_and_says_what_is_left_out),
        IN_FOLDER(a_run_without_entities_or_ticks_has_a_page),
        IN_FOLDER(a_page_is_written_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
