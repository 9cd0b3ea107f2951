// The two presets that follow published parameter sets.
#include "support/vehicles.h"

typedef struct figure {
    const char *path;
    double value;
} figure;

static void check_figures(const char *preset, const figure *figures)
{
    static const figure no_aids[] = {{"abs", 0},
                                     {"traction_control", 0},
                                     {"steering.drive_assist", 0},
                                     {"steering.curve", 1},
                                     {"air_control", 0},
                                     {NULL, 0}};
    tread_vehicle_tuning tuning = vehicle_preset(preset);
    const figure *lists[] = {figures, no_aids};
    for (int i = 0; i < 2; i++) {
        for (const figure *each = lists[i]; each->path != NULL; each++) {
            double value = NAN;
            assert_ok(tread_table_get(tread_kind_tuning_table(TREAD_KIND_VEHICLE), &tuning,
                                      each->path, &value, &error));
            check_between(value - each->value, -1e-6 * fabs(each->value), 1e-6 * fabs(each->value),
                          each->path, __FILE__, __LINE__);
        }
    }
}

TEST(the_sedan_is_the_commonroad_bmw)
{
    static const figure figures[] = {{"mass", 1093.3},
                                     {"center_of_mass.y", 0.575},
                                     {"inertia.z", 207},
                                     {"inertia.x", 1566},
                                     {"inertia.y", 1792},
                                     {"axles[0].offset", 1.1562},
                                     {"axles[1].offset", -1.4227},
                                     {"axles[0].track", 1.387},
                                     {"axles[1].track", 1.364},
                                     {"axles[0].spring", 24445},
                                     {"axles[1].spring", 19629},
                                     {"axles[0].bump_damping", 1786},
                                     {"axles[1].rebound_damping", 1649},
                                     {"axles[0].wheel_radius", 0.344},
                                     {"axles[1].wheel_inertia", 1.7},
                                     {"axles[0].tyre.grip_sideways", 1.049},
                                     {"axles[1].tyre.grip_forward", 1.174},
                                     {"axles[1].tyre.stiffness_sideways", 21.92},
                                     {"axles[0].drive_share", 0},
                                     {"axles[0].lock", 1.066},
                                     {NULL, 0}};
    check_figures("sedan", figures);
    tread_vehicle_tuning sedan = vehicle_preset("sedan");
    assert_near(sedan.axles[0].brake_torque /
                    (sedan.axles[0].brake_torque + sedan.axles[1].brake_torque),
                0.66, 1e-6);
}

TEST(the_truck_is_the_chrono_man)
{
    static const figure figures[] = {{"mass", 15570},
                                     {"center_of_mass.y", 1.14},
                                     {"inertia.z", 5238},
                                     {"inertia.x", 43361},
                                     {"inertia.y", 44746},
                                     {"axles[0].offset", 2.66},
                                     {"axles[1].offset", 2.66 - 1.93},
                                     {"axles[2].offset", 2.66 - 5.6},
                                     {"axles[3].offset", 2.66 - 7},
                                     {"axles[3].track", 2.07},
                                     {"axles[1].spring", 175000},
                                     {"axles[2].spring", 274000},
                                     {"axles[0].bump_damping", 25000},
                                     {"axles[0].wheel_radius", 0.629},
                                     {"axles[1].wheel_width", 0.386},
                                     {"axles[2].wheel_inertia", 31.7},
                                     {"axles[0].tyre.grip_forward", 0.8},
                                     {"axles[3].tyre.grip_sideways", 0.8},
                                     {"axles[0].tyre.rolling_resistance", 0.015},
                                     {"axles[0].drive_share", 1},
                                     {"axles[3].drive_share", 1},
                                     {"axles[2].brake_torque", 10000},
                                     {"engine.torque_curve[1].rpm", 1200},
                                     {"engine.torque_curve[1].torque", 1250},
                                     {"engine.torque_curve[2].rpm", 1400},
                                     {"engine.torque_curve[2].torque", 1250},
                                     {"engine.torque_curve[3].rpm", 2000},
                                     {"engine.torque_curve[3].torque", 900},
                                     {"gearbox.ratios[0]", 13},
                                     {"gearbox.ratios[8]", 1},
                                     {"gearbox.final_drive", 4},
                                     {NULL, 0}};
    check_figures("truck", figures);
    assert_int_equal(vehicle_preset("truck").gearbox.gear_count, 9);
}

// A tyre's force over its load, against its slip angle, read from a wheel that is dragged askew.
TEST(the_sedans_tyre_has_its_cornering_stiffness_and_its_peak)
{
    tread_vehicle_tuning tuning = vehicle_preset("sedan");
    tuning.inertia = (tread_vec3){1e11f, 1e11f, 1e11f};
    double peak = 0;
    for (int step = 1; step <= 40; step++) {
        tread_world *world = new_test_track(240);
        tread_entity_def def = entity_at(0, 0, 0);
        def.velocity =
            tread_rotate(tread_quat_from_angles((tread_angles){0.005f * (float)step, 0, 0}),
                         (tread_vec3){0, 0, -100});
        tread_id car = spawn_vehicle(world, &tuning, def);
        run_ticks(world, 12);
        tread_wheel_state wheel = wheel_of(world, car, 0);
        peak = fmax(peak, -wheel.force.x / wheel.load);
        if (step == 1) {
            assert_near(-wheel.force.x / wheel.load / wheel.slip_angle, 21.92, 0.01 * 21.92);
        }
        tread_world_destroy(world);
    }
    assert_near(peak, 1.049, 0.01 * 1.049);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sedan_is_the_commonroad_bmw),
        cmocka_unit_test(the_truck_is_the_chrono_man),
        cmocka_unit_test(the_sedans_tyre_has_its_cornering_stiffness_and_its_peak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
