// Vehicles on open terrain, whose wheels are probed eight vehicles at a time.
#include "support/scene.h"

enum {
    CARS = 11
};

static tread_world *drive_on_hills(const char *preset, int layers, tread_id *cars)
{
    tread_world *world = new_world(NULL);
    for (int i = 0; i < layers; i++) {
        tread_placement_def def = placement_at(1000, -0.25 * i, -500);
        def.material = add_material(world, i == 0 ? "turf" : "clay", 0.8f);
        place_piece(world, new_primitive(TREAD_PRIMITIVE_HILLS, (tread_vec3){400, 3, 400}), def);
    }
    tread_vehicle_tuning tuning = vehicle_preset(preset);
    tuning.wheel_contact = TREAD_WHEEL_RAY;
    tread_id shared = add_vehicle_tuning(world, &tuning);
    for (int i = 0; i < CARS; i++) {
        cars[i] = spawn(world, shared, entity_at(850 + 30 * i, 3.2, -500));
        drive(world, cars[i], .throttle = 0.5f, .steer = 0.01f * (float)(i - 5));
    }
    run_seconds(world, 4);
    return world;
}

// A second terrain, buried under the first, makes each vehicle probe for itself.
TEST(ground_that_is_buried_changes_nothing)
{
    const char *const presets[] = {"sedan", "tank"};
    for (int p = 0; p < 2; p++) {
        tread_id cars[CARS];
        tread_id twins[CARS];
        tread_world *open = drive_on_hills(presets[p], 1, cars);
        tread_world *layered = drive_on_hills(presets[p], 2, twins);
        for (int i = 0; i < CARS; i++) {
            tread_position place = state_of(open, cars[i]).position;
            assert_true(place.z < -502);
            assert_near(distance(place, state_of(layered, twins[i]).position), 0, 0.002);
            assert_int_equal(wheel_of(open, cars[i], 3).material,
                             wheel_of(layered, twins[i], 3).material);
        }
        tread_world_destroy(open);
        tread_world_destroy(layered);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_that_is_buried_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
