// Seeded hills: a few waves that run in random directions, the shorter ones lower.
#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "geometry/piece.h"

enum {
    WAVE_COUNT = 7
};

// Each wave has this share of the length and of the height of the one before.
static const float SHORTENING = 0.8f;
static const float LOWERING = 0.65f;

typedef struct wave {
    float per_x, per_z; // rad/m
    float phase;
    float height;
} wave;

static float random_angle(uint64_t *state)
{
    *state += HASH_STEP;
    return (float)(tr_mix(*state) >> 40) * (2 * PI / 0x1p24f);
}

// The heights add up to half the extent, so the ground stays within it.
static void make_waves(const tread_primitive_def *def, wave *waves)
{
    // The golden angle keeps any two waves from running nearly the same way.
    const float spread = 2.39996f;
    uint64_t state = def->seed;
    float heading = random_angle(&state);
    float rate = 2 * PI / def->wavelength;
    float height = 1;
    float total = 0;
    for (uint32_t i = 0; i < WAVE_COUNT; i++) {
        waves[i] = (wave){rate * tread_sin(heading), rate * tread_cos(heading),
                          random_angle(&state), height};
        total += height;
        heading += spread;
        rate /= SHORTENING;
        height *= LOWERING;
    }
    for (uint32_t i = 0; i < WAVE_COUNT; i++) {
        waves[i].height *= def->extent.y / 2 / total;
    }
}

static uint32_t cells_along(const tread_primitive_def *def, float side)
{
    float longer = maxf(def->extent.x, def->extent.z);
    return maxu((uint32_t)((float)def->segments * side / longer + 0.5f), 1);
}

tread_status tr_hills_create(const tread_primitive_def *def, tread_piece **piece,
                             tread_error *error)
{
    if (!(def->wavelength >= 0.01f && (double)def->wavelength <= TREAD_MAX_COORDINATE)) {
        return tr_fail_field(error, "wavelength", "is %g, but must be from 0.01 to %g m",
                             (double)def->wavelength, TREAD_MAX_COORDINATE);
    }
    tread_heightfield_def grid;
    tread_heightfield_def_init(&grid, sizeof grid);
    grid.columns = cells_along(def, def->extent.x) + 1;
    grid.rows = cells_along(def, def->extent.z) + 1;
    grid.cell_x = def->extent.x / (float)(grid.columns - 1);
    grid.cell_z = def->extent.z / (float)(grid.rows - 1);
    grid.allocator = def->allocator;
    tread_allocator allocator = tr_allocator(def->allocator);
    float *heights = tr_allocate_zeroed(&allocator, sizeof(float) * grid.columns * grid.rows);
    if (heights == NULL) {
        return tr_fail_memory(error);
    }
    wave waves[WAVE_COUNT];
    make_waves(def, waves);
    for (uint32_t i = 0; i < grid.columns * grid.rows; i++) {
        uint32_t row = i / grid.columns;
        float x = (float)(i % grid.columns) * grid.cell_x;
        float z = (float)row * grid.cell_z;
        for (const wave *each = waves; each < waves + WAVE_COUNT; each++) {
            heights[i] += each->height * tread_sin(each->per_x * x + each->per_z * z + each->phase);
        }
    }
    grid.heights = heights;
    tread_status status = tread_piece_create_heightfield(&grid, piece, error);
    tr_release(heights);
    return status;
}
