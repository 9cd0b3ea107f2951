// The walkers that come ready made.
#include "walker/walker.h"

static void set_hull(tread_walker_tuning *tuning, vec3 extent, float floor_height)
{
    tuning->parts[0] = tread_shape_box(extent);
    tuning->parts[0].offset.y = floor_height + extent.y / 2;
}

// It carries a fifth of its own mass with no loss, and stops under four fifths.
static void set_mass(tread_walker_tuning *tuning, float mass)
{
    const float speeds[] = {1, 0.75f, 0.4f, 0};
    tuning->mass = mass;
    tuning->payload_point_count = COUNT_OF(speeds);
    for (uint32_t i = 0; i < COUNT_OF(speeds); i++) {
        tuning->payload_curve[i] = (tread_payload_point){mass * (float)(i + 1) / 5, speeds[i]};
    }
}

static void biped(void *data)
{
    tread_walker_tuning *tuning = data;
    set_mass(tuning, 50000);
    set_hull(tuning, (vec3){4, 2.4f, 4.8f}, 4.4f);
}

static void quad(void *data)
{
    tread_walker_tuning *tuning = data;
    set_mass(tuning, 80000);
    set_hull(tuning, (vec3){3.8f, 2.2f, 7.6f}, 3.6f);
    tuning->center_height = 3.4f;
    tuning->stance_width = 4.4f;
    tuning->stance_length = 5.4f;
    tuning->top_speed = 6;
    tuning->spot_turn_rate = 30 * DEGREES;
    tuning->walk_turn_rate = 20 * DEGREES;
    tuning->step_length = 3.2f;
    tuning->foot_length = 1.4f;
    tuning->foot_lift = 0.7f;
    tuning->sway = 0.07f;
    tuning->leg_pair_count = 2;
    for (uint32_t i = 0; i < 2; i++) {
        float ahead = i == 0 ? 1 : -1;
        tuning->leg_pairs[i] = (tread_leg_pair){.hip = {2.1f, 3.7f, -2.7f * ahead},
                                                .spread = 2.2f,
                                                .offset = 2.7f * ahead,
                                                .knee = {0.3f, 0, -ahead},
                                                .thigh = 2.1f,
                                                .shin = 2.4f};
    }
}

static void hexapod(void *data)
{
    tread_walker_tuning *tuning = data;
    set_mass(tuning, 30000);
    set_hull(tuning, (vec3){3.2f, 1.6f, 6}, 2);
    tuning->center_height = 2.4f;
    tuning->stance_width = 5;
    tuning->stance_length = 4.6f;
    tuning->top_speed = 5;
    tuning->steepest_slope = 40 * DEGREES;
    tuning->limp_factor = 0.7f;
    tuning->step_length = 2.2f;
    tuning->slowest_cadence = 1.4f;
    tuning->foot_length = 0.8f;
    tuning->foot_lift = 0.6f;
    tuning->ankle_height = 0.35f;
    tuning->sway = 0.03f;
    tuning->leg_pair_count = 3;
    for (uint32_t i = 0; i < 3; i++) {
        float ahead = 1 - (float)i;
        tuning->leg_pairs[i] = (tread_leg_pair){.hip = {1.7f, 2.4f, -2.2f * ahead},
                                                .spread = i == 1 ? 4.2f : 3.7f,
                                                .offset = 3.4f * ahead,
                                                .knee = {0.3f, 1, 0},
                                                .thigh = 1.9f,
                                                .shin = 3};
    }
}

const preset tr_walker_presets[] = {
    {"biped", biped}, {"quad", quad}, {"hexapod", hexapod}, {NULL, NULL}};
