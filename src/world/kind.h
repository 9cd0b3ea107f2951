// What the engine knows of a kind of body. A new kind is a folder that fills in one of these, and a
// row in step/engine.c.
#ifndef TR_KIND_H
#define TR_KIND_H

#include "world/table.h"

enum {
    BODY_KINDS_END = TREAD_KIND_WALKER + 1, // they start at TREAD_KIND_PROP
    KIND_COUNT = TREAD_KIND_WEAPON + 1
};

// What is worked out from a tuning. Each kind's own model starts with one. Its geometry is in the
// body's axes, about the centre of mass.
typedef struct body_model {
    vec3 center; // of mass, from the entity's origin
    float mass;
    mat3 inertia, inverse_inertia;
    float friction, bounce;
    float linear_damping, angular_damping;
    box3 solid_bounds;     // of the parts
    box3 reach_bounds;     // of those and all that it probes with
    float reach;           // to the furthest corner of that
    uint32_t second_shape; // bytes from here to the model of its other shape, if it has one
    // The first so many parts meet everything. The rest meet only lighter bodies.
    uint32_t firm_part_count;
    box3 firm_bounds;
    uint32_t part_count;
    convex parts[TREAD_MAX_PARTS];
} body_model;

// All the rows of one body. They move when a table grows or a row is removed.
typedef struct body_ref {
    collider *collider;
    body *body;
    const body_model *model;
    void *state; // the kind's own row, if it has a table
} body_ref;

typedef struct preset {
    const char *name;
    void (*fill)(void *tuning); // over the defaults
} preset;

// A tuning's row is its id, and then the kind's public struct.
#define TUNING_OFFSET sizeof(tread_id)

struct batch;
struct census;
struct member;
struct tick;
struct tick_plan;

typedef struct kind_def {
    const char *name;
    const preset *presets; // ending in one with no name
    const tread_table *tuning, *input;
    table_def tunings, states;
    uint32_t input_offset;                    // in a state row
    const char *grounded_mode;                // it is in "air" otherwise, or "asleep"
    const char *(*mode)(const body_ref *ref); // or else this names it

    // Works out the model of a tuning whose fields are in range, or says why they do not agree.
    tread_status (*cook)(const void *tuning, void *model, tread_error *error);

    // The rest is for kinds with a controller.

    // Brings a state into line with its model: a new body's, or one whose tuning has changed.
    void (*adapt)(const body_ref *ref, const void *tuning, bool is_new);
    // Whether a state from outside is safe to run with a tuning.
    bool (*fits)(const void *state, const void *tuning);
    // Hears that the game has teleported it, or changed its owner. May be NULL.
    void (*placed)(const body_ref *ref);

    // These run on worker threads, for up to LANE_COUNT bodies with one tuning.
    uint32_t batch_size; // bytes of working memory
    void (*prepare)(const struct batch *batch);
    // In each substep, all apply the forces that they know, and then all solve for the rest.
    void (*push)(const struct batch *batch); // may be NULL
    void (*solve)(const struct batch *batch);
    void (*finish)(const struct batch *batch);
    // This runs afterwards on the calling thread, for each body that `finish` gave news.
    void (*report)(const struct tick *now, const struct member *member);

    // A kind with these moves its bodies itself, after the solver has moved the rest.
    uint64_t (*stage_size)(const tread_world *world, const struct census *room); // working memory
    // Each is for all of them with a slot of NONE, or else for one. The first runs before anything
    // has moved, and may use the scratch from its start.
    void (*settle)(const struct tick *now, uint32_t only_slot);
    void (*move)(const struct tick *now, const struct tick_plan *plan, uint32_t only_slot);
    // Whether the solver has another body collide with it, as with a platform of that velocity.
    bool (*stops)(const body_ref *own, const body_ref *other, vec3 *velocity);
} kind_def;

#endif
