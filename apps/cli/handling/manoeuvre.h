// A manoeuvre drives the rig, and leaves figures, a note and a chart.
#ifndef CLI_MANOEUVRE_H
#define CLI_MANOEUVRE_H

#include "report/chart.h"
#include "rig.h"

enum {
    MAX_FIGURES = 3
};

typedef struct figure {
    const char *key, *name, *unit;
    int decimals;
    double measured, textbook; // the second is not finite where there is none
} figure;

typedef struct outcome {
    figure figures[MAX_FIGURES];
    size_t figure_count; // 0 if it could not be done
    char note[256];      // the conditions and what was seen, or why it could not be done
    double speed;        // m/s that it was done at or up to; 0 where that means nothing
    chart plot;
} outcome;

// What earlier manoeuvres found, for later ones.
typedef struct study {
    test_rig rig;
    double top_speed;        // m/s; 0 if it cannot drive
    const char *on_pavement; // whether it slides or tips first; NULL if that is not known
} study;

typedef void manoeuvre_run(study *vehicle, outcome *result);

typedef struct manoeuvre {
    const char *key, *name;
    const char *method; // one sentence
    manoeuvre_run *run;
} manoeuvre;

manoeuvre_run run_top_speed, run_acceleration, run_braking, run_steady_circle, run_step_steer,
    run_turning_circle, run_rollover, run_ride, run_lane_change;

enum {
    MANOEUVRE_COUNT = 9
};

// In the order in which they must run.
extern const manoeuvre MANOEUVRES[MANOEUVRE_COUNT];

void add_figure(outcome *result, figure value);
// Adds to the note.
void note(outcome *result, const char *format, ...) __attribute__((format(printf, 2, 3)));

// `wanted`, or a round speed below it that the vehicle reaches with ease.
double reachable_speed(const study *vehicle, double wanted);
// The same from 72 km/h, and well below the critical speed.
double cornering_speed(const study *vehicle, bool with_assist, outcome *result);
// Notes why not, if the vehicle cannot take a corner.
bool can_corner(const study *vehicle, const bicycle *model, outcome *result);
// Notes it, if the vehicle has spun or overturned.
bool has_lost_control(const test_rig *rig, outcome *result);

#endif
