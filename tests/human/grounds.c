#include "grounds.h"

#include <stdlib.h>

tread_id place_field(tread_world *world, uint32_t cells, float cell, height_function *height,
                     double parameter, const uint8_t *materials, tread_placement_def def)
{
    uint32_t side = cells + 1;
    float *heights = test_malloc(sizeof *heights * side * side);
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            heights[row * side + column] =
                height((column - cells / 2.0) * cell, (row - cells / 2.0) * cell, parameter);
        }
    }
    tread_heightfield_def field = {
        sizeof field, side, side, cell, cell, .heights = heights, .materials = materials};
    tread_piece *piece = NULL;
    assert_ok(tread_piece_create_heightfield(&field, &piece, &error));
    test_free(heights);
    return place_piece(world, piece, def);
}

static float rising_north(double x, double z, double degrees)
{
    (void)x;
    return (float)(-z * tan(degrees * M_PI / 180));
}

tread_world *new_slope_world(double degrees, bool is_field, uint32_t material)
{
    tread_world *world = new_world(NULL);
    tread_placement_def def = placement_at(0, 0, 0);
    def.material = material;
    if (is_field) {
        place_field(world, 40, 2, rising_north, degrees, NULL, def);
    } else {
        place_slope(world, degrees, material);
    }
    return world;
}

tread_id place_across(tread_world *world, double near, double far, double bottom, double top)
{
    return place_box(world, (tread_vec3){40, (float)(top - bottom), (float)(far - near)},
                     placement_at(0, (bottom + top) / 2, -(near + far) / 2));
}

double ground_under(const tread_world *world, tread_position place)
{
    tread_filter filter = {sizeof filter, .mask = TREAD_LAYER_LEVEL};
    tread_ray down = {{place.x, place.y + 0.3, place.z}, {0, -1, 0}, 100};
    tread_hit hit;
    assert_ok(tread_cast_ray(world, &down, &filter, &hit, &error));
    assert_true(hit.entity != 0);
    return hit.point.y;
}

tread_event run_to_stall(tread_world *world, double seconds)
{
    tread_settings settings;
    tread_world_get_settings(world, &settings, sizeof settings);
    tread_event event = {0};
    for (long left = lround(seconds * settings.tick_rate); left > 0; left--) {
        run_ticks(world, 1);
        if (count_events(world, TREAD_EVENT_STALLED, &event) > 0) {
            break;
        }
    }
    return event;
}
