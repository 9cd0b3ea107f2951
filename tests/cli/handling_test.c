// tread handling. Expected values are published figures, or formulas worked out here.
#include "program.h"

#include <math.h>

static const double G = 9.81, KMH = 3.6, DEGREES = 180 / M_PI;

static const char *const MANOEUVRES[] = {"top_speed",     "acceleration", "braking",
                                         "steady_circle", "step_steer",   "turning_circle",
                                         "rollover",      "ride",         "lane_change"};

#define assert_within_5_percent(value, expected) assert_near(value, expected, 0.05 * fabs(expected))

// What the last study printed.
static json_t *results;

static void study_file(const char *path)
{
    char line[256];
    snprintf(line, sizeof line, "handling %s --json", path);
    assert_int_equal(tread(line), 0);
    assert_string_equal(complained, "");
    json_decref(results);
    results = json_loads(printed, 0, NULL);
    assert_int_equal(json_object_size(results), 9);
}

static void study(const char *tuning)
{
    put_text("v.yaml", tuning);
    study_file("v.yaml");
}

static json_t *field(const char *manoeuvre, const char *key)
{
    return json_object_get(json_object_get(results, manoeuvre), key);
}

static double column(const char *manoeuvre, const char *figure, const char *name)
{
    json_t *value = json_object_get(json_object_get(field(manoeuvre, "results"), figure), name);
    if (!json_is_number(value)) {
        fail_msg("%s has no %s %s in: %s", manoeuvre, name, figure, printed);
    }
    return json_number_value(value);
}

static double measured(const char *manoeuvre, const char *figure)
{
    return column(manoeuvre, figure, "measured");
}

static const char *note(const char *manoeuvre)
{
    return json_string_value(field(manoeuvre, "note"));
}

// Both the simulation and the program's own theory.
#define assert_both(manoeuvre, figure, expected)                                                   \
    do {                                                                                           \
        assert_within_5_percent(measured(manoeuvre, figure), expected);                            \
        assert_within_5_percent(column(manoeuvre, figure, "textbook"), expected);                  \
    } while (0)

static void assert_not_done(const char *manoeuvre, const char *reason)
{
    assert_true(json_is_false(field(manoeuvre, "done")));
    assert_int_equal(json_object_size(field(manoeuvre, "results")), 0);
    assert_contains(note(manoeuvre), reason);
}

static void assert_agrees_with_theory(void)
{
    static const char *const figures[][2] = {
        {"top_speed", "speed"},         {"acceleration", "time"}, {"braking", "distance"},
        {"step_steer", "yaw_gain"},     {"ride", "frequency"},    {"ride", "damping_ratio"},
        {"turning_circle", "diameter"},
    };
    for (size_t i = 0; i < sizeof MANOEUVRES / sizeof MANOEUVRES[0]; i++) {
        assert_true(json_is_true(field(MANOEUVRES[i], "done")));
    }
    for (size_t i = 0; i < sizeof figures / sizeof figures[0]; i++) {
        assert_both(figures[i][0], figures[i][1], column(figures[i][0], figures[i][1], "textbook"));
    }
    // A neutral vehicle's gradient is 0, so that needs a floor. Times are good to a tick.
    double understeer = column("steady_circle", "understeer_gradient", "textbook");
    assert_near(measured("steady_circle", "understeer_gradient"), understeer,
                fmax(0.05 * fabs(understeer), 0.02));
    assert_near(measured("step_steer", "response_time"),
                column("step_steer", "response_time", "textbook"), 1 / 60.0);
    // Body roll moves the centre of mass outward, so a sprung vehicle tips before a rigid one.
    double rigid = column("rollover", "limit", "textbook");
    assert_between(measured("rollover", "limit"), 0.75 * rigid, rigid);
}

TEST(the_presets_agree_with_theory)
{
    static const char *const presets[] = {"buggy", "tank", "sedan", "truck"};
    for (size_t i = 0; i < sizeof presets / sizeof presets[0]; i++) {
        study_file(presets[i]);
        assert_agrees_with_theory();
    }
}

TEST(the_sedan_meets_its_published_figures)
{
    const double wheelbase = 1.1562 + 1.4227, spring = 2 * (24445 + 19629), mass = 1093.3;
    study_file("sedan");
    assert_both("top_speed", "speed", 50.8 * KMH);
    assert_near(json_number_value(field("step_steer", "speed_kmh")), 20 * KMH, 1e-6);
    assert_both("step_steer", "yaw_gain", 0.155 / 0.02);
    assert_both("steady_circle", "grip_limit", 1.049);
    assert_both("turning_circle", "diameter", 2 * hypot(wheelbase, wheelbase / tan(1.066) + 1.387));
    assert_both("ride", "frequency", sqrt(spring / mass) / (2 * M_PI));
    assert_both("ride", "damping_ratio", (1786 + 1649) / sqrt(spring * mass));
    assert_near(column("rollover", "limit", "textbook"), 1.377 / (2 * 0.575), 0.002);
    assert_contains(note("rollover"), "slides before it tips");
    assert_contains(note("braking"), "4 wheels lock");

    // When neutral, yaw lags by one time constant, I v / (Cf a² + Cr b²), and never overshoots.
    double lag = 1792 * 20 / (21.92 * (5917 * 1.1562 * 1.1562 + 4808 * 1.4227 * 1.4227));
    assert_near(measured("step_steer", "response_time"), lag * log(10), 1 / 60.0);
    assert_between(measured("step_steer", "overshoot"), 0, 0.5);
}

TEST(stops_are_as_short_as_grip_or_brakes_allow)
{
    const double speed = 100 / KMH;
    study("{preset: sedan, abs: yes, drag_area: 0}");
    assert_both("braking", "distance", 33.5);

    study("{preset: sedan, drag_area: 0, axles.brake_torque: 300, "
          "axles.tyre.rolling_resistance: 0}");
    double deceleration = 4 * 300 / 0.344 / (1093.3 + 4 * 1.7 / (0.344 * 0.344));
    assert_both("braking", "distance", speed * speed / (2 * deceleration));

    study("{preset: truck, abs: yes, drag_area: 0, axles.brake_torque: 20000}");
    assert_both("braking", "deceleration", pow(60 / KMH, 2) / (2 * 17.7 * G));
    assert_both("top_speed", "speed", 2000 * M_PI / 30 / 4 * 0.629 * KMH);
    assert_both("turning_circle", "diameter", 2 * hypot(6.3, 6.3 / tan(39 / DEGREES) + 2.07));
    assert_contains(note("rollover"), "tips before it slides");
}

TEST(a_steady_pull_gives_a_steady_acceleration)
{
    study("{preset: sedan, drag_area: 0, axles.tyre.rolling_resistance: 0, "
          "engine: {torque_curve: [{rpm: 1000, torque: 200}], inertia: 0}, "
          "gearbox: {ratios: [1], final_drive: 4, efficiency: 1}}");
    double acceleration = 200 * 4 / 0.344 / (1093.3 + 4 * 1.7 / (0.344 * 0.344));
    assert_both("acceleration", "time", 100 / KMH / acceleration);
}

TEST(the_softer_axle_decides_between_understeer_and_oversteer)
{
    study("{preset: sedan, axles.0.tyre: {stiffness_sideways: 14, grip_sideways: 0.8}}");
    double gradient = 1 / 14.0 - 1 / 21.92;
    assert_both("steady_circle", "understeer_gradient", gradient * DEGREES);
    assert_both("step_steer", "yaw_gain", 20 / (2.5789 + gradient * 20 * 20 / G));
    assert_both("steady_circle", "grip_limit", 0.8);
    assert_contains(note("steady_circle"), "runs wide");

    study("{preset: sedan, axles.1.tyre: {stiffness_sideways: 8, grip_sideways: 0.8}}");
    assert_both("steady_circle", "understeer_gradient", (1 / 21.92 - 1 / 8.0) * DEGREES);
    assert_both("steady_circle", "grip_limit", 0.8);
    assert_contains(note("steady_circle"), "spins");
    // The critical speed is the root of g L / -K.
    assert_contains(note("step_steer"), "unstable above 64.3 km/h");
    assert_both("top_speed", "speed", 50.8 * KMH);
}

TEST(a_stiff_vehicle_tips_like_a_rigid_one)
{
    study("{preset: sedan, center_of_mass.y: 0.9, axles.anti_roll: 0, axles.spring: 300000, "
          "axles.bump_damping: 8000, axles.rebound_damping: 8000}");
    assert_both("rollover", "limit", 1.377 / (2 * 0.9));
    assert_contains(note("rollover"), "tips before it slides");
}

// Between the lanes the sedan must shift about 3 m in about 30 m: by two arcs at most.
TEST(the_lane_change_follows_grip)
{
    study_file("sedan");
    double dry = measured("lane_change", "speed");
    double two_arcs = 30 * sqrt(1.049 * G / (4 * 3)) * KMH;
    assert_between(dry, 0.8 * two_arcs, 1.3 * two_arcs);
    study("{preset: sedan, axles.tyre.grip_sideways: 0.262}");
    assert_near(measured("lane_change", "speed"), dry / 2, 0.15 * dry / 2);
}

TEST(sixteen_wheels_work_from_a_file_alone)
{
    study("type: vehicle\n"
          "mass: 40000\n"
          "center_of_mass: [0, 1.3, 0]\n"
          "parts: [{type: box, extent: [2.8, 1.5, 13], offset: [0, 1.5, 0]}]\n"
          "axles:\n"
          "- {offset: 5.25, steer_factor: 1}\n"
          "- {offset: 3.75, steer_factor: 0.7}\n"
          "- {offset: 2.25, steer_factor: 0.4}\n"
          "- {offset: 0.75, steer_factor: 0.15}\n"
          "- {offset: -0.75, steer_factor: -0.15}\n"
          "- {offset: -2.25, steer_factor: -0.4}\n"
          "- {offset: -3.75, steer_factor: -0.7}\n"
          "- {offset: -5.25, steer_factor: -1}\n"
          "axles[*]: {track: 2.6, wheel_radius: 0.6, wheel_inertia: 25, ride_frequency: 1.4,\n"
          "  damping_ratio: 0.4, anti_roll: 80000, drive_share: 1, brake_torque: 6000,\n"
          "  lock_deg: 30, tyre: {grip_sideways: 0.7, stiffness_sideways: 10}}\n"
          "steering: {drive_assist: no, ackermann: 1}\n"
          "engine: {torque_curve: [{rpm: 1000, torque: 2500}], max_rpm: 2400, idle_rpm: 600}\n"
          "gearbox: {automatic: no, ratios: [6, 4, 2.6, 1.6, 1], final_drive: 6}\n");
    assert_agrees_with_theory();
    assert_both("top_speed", "speed", 2400 * M_PI / 30 / 6 * 0.6 * KMH);
    assert_both("turning_circle", "diameter", 2 * hypot(5.25, 5.25 / tan(30 / DEGREES) + 2.6));
    assert_both("steady_circle", "grip_limit", 0.7);
    assert_both("ride", "frequency", 1.4);
}

// Gives every such key in the text another value, padded to the old one's place.
static void edit(char *text, const char *from, const char *to)
{
    assert_contains(text, from);
    for (char *at = strstr(text, from); at != NULL; at = strstr(at + 1, from)) {
        memset(at, ' ', strcspn(at, "#\n"));
        for (size_t i = 0; to[i] != '\0'; i++) {
            at[i] = to[i];
        }
    }
}

TEST(an_edit_to_a_described_tuning_shows_in_the_results)
{
    static char tuning[sizeof printed];
    assert_int_equal(tread("describe vehicle tank"), 0);
    memcpy(tuning, printed, sizeof tuning);
    study_file("tank");
    json_t *preset = json_incref(results);
    study(tuning);
    assert_true(json_equal(results, preset));
    json_decref(preset);

    double circle = measured("turning_circle", "diameter"), speed = measured("top_speed", "speed");
    edit(tuning, "steer_factor: -", "steer_factor: 0");
    edit(tuning, "ride_frequency: ", "ride_frequency: 2");
    study(tuning);
    assert_between(measured("turning_circle", "diameter"), 1.1 * circle, 2 * circle);
    assert_both("ride", "frequency", 2.0);
    assert_near(measured("top_speed", "speed"), speed, 0.01 * speed);
}

TEST(a_manoeuvre_that_cannot_be_done_says_why)
{
    static const char *const cases[][3] = {
        {"axles.drive_share: 0", "top_speed", "no axle is driven"},
        {"axles.drive_share: 0", "acceleration", "no axle is driven"},
        {"axles.brake_torque: 0", "braking", "no axle has brakes"},
        {"axles.tyre.grip_forward: 0", "top_speed", "does not move off"},
        {"axles.tyre.grip_sideways: 0", "steady_circle", "no sideways grip"},
        {"axles.steer_factor: 1, axles.lock_deg: 30", "turning_circle", "steer alike"},
        {"center_of_mass.x: 0.75", "ride", "falls over at rest"},
        {"inertia.y: 1e7", "step_steer", "does not settle"},
        {"center_of_mass.y: 0", "rollover", "too low"},
        {"center_of_mass.y: 2, abs: yes", "braking", "overturns"},
        {"steering: {drive_assist: yes, assist_speed: 1}, axles.lock_at_speed_deg: 0", "step_steer",
         "leaves no lock"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char tuning[256];
        snprintf(tuning, sizeof tuning, "{preset: sedan, %s}", cases[i][0]);
        study(tuning);
        assert_not_done(cases[i][1], cases[i][2]);
    }
}

TEST(the_table_has_results_textbook_values_and_reasons)
{
    put_text("v.yaml", "{preset: sedan, axles.steer_factor: 0, axles.drive_share: 0}");
    assert_int_equal(tread("handling v.yaml"), 0);
    assert_contains(printed, "measured  textbook  difference");
    assert_contains(printed, "Top speed not done: no axle is driven\n");
    assert_contains(printed, "Lane change not done: no axle steers\n");
    assert_contains(printed, "Braking: from 100 km/h");
    assert_contains(strstr(printed, "natural frequency"), " 1.43 ");
}

TEST(bad_input_exits_with_2_and_names_its_line)
{
    put_text("typo.yaml", "preset: tank\nmas: 9000\n");
    put_text("range.yaml", "preset: tank\n\nmass: -1\n");
    put_text("sags.yaml", "preset: sedan\nmass: 90000\n");
    put_text("crate.yaml", "type: prop\n");
    assert_refused("handling typo.yaml --report r.html", 2, "typo.yaml:2:1: unknown key \"mas\"");
    assert_refused("handling range.yaml --json", 2, "range.yaml:3:");
    assert_refused("handling sags.yaml", 2, "bump stop");
    assert_refused("handling crate.yaml", 2, "crate.yaml:1:");
    assert_refused("handling sedna", 2, "did you mean \"sedan\"?");
    assert_refused("handling none.yaml", 2, "none.yaml");
    assert_refused("handling", 2, "PRESET_OR_FILE");
    assert_int_equal(files_in_folder(), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(the_presets_agree_with_theory),
        IN_FOLDER(the_sedan_meets_its_published_figures),
        IN_FOLDER(stops_are_as_short_as_grip_or_brakes_allow),
        IN_FOLDER(a_steady_pull_gives_a_steady_acceleration),
        IN_FOLDER(the_softer_axle_decides_between_understeer_and_oversteer),
        IN_FOLDER(a_stiff_vehicle_tips_like_a_rigid_one),
        IN_FOLDER(the_lane_change_follows_grip),
        IN_FOLDER(sixteen_wheels_work_from_a_file_alone),
        IN_FOLDER(an_edit_to_a_described_tuning_shows_in_the_results),
        IN_FOLDER(a_manoeuvre_that_cannot_be_done_says_why),
        IN_FOLDER(the_table_has_results_textbook_values_and_reasons),
        IN_FOLDER(bad_input_exits_with_2_and_names_its_line),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    json_decref(results);
    return failed;
}
