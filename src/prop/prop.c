// Props: the kind of body that has no controller.
#include "prop/prop.h"

#include "base/error.h"
#include "base/fields.h"
#include "dynamics/dynamics.h"

#include <tread/prop.h>

#define HOLDER tread_prop_tuning
static const tread_field TUNING_FIELDS[] = {
    FLOAT_FIELD(mass, "kg", 0.001, 1e8, 20, "spread evenly through the parts"),
    FLOAT_FIELD(friction, "", 0, 10, 0.6, "two bodies rub with the geometric mean of theirs"),
    FLOAT_FIELD(bounce, "", 0, 1, 0, "the share of its speed that an impact gives back"),
    FLOAT_FIELD(linear_damping, "1/s", 0, 100, 0, "how fast its velocity dies away"),
    FLOAT_FIELD(angular_damping, "1/s", 0, 100, 0, "how fast its spin dies away"),
    STRUCT_LIST_FIELD(parts, part_count, 1, tr_shape_table, "its convex shapes"),
};
static const tread_table TUNING_TABLE = GROWABLE_TABLE("prop_tuning", TUNING_FIELDS);
#undef HOLDER

typedef struct tuning_row {
    tread_id id;
    tread_prop_tuning tuning;
} tuning_row;

#define HOLDER tuning_row
static const tread_field ROW_FIELDS[] = {
    ID_FIELD(id, "the tuning"),
    STRUCT_FIELD(tuning, TUNING_TABLE, "its values"),
};
static const tread_table TUNING_ROWS = FIELD_TABLE("prop_tuning_row", ROW_FIELDS);
#undef HOLDER

static void crate(void *data)
{
    tread_prop_tuning *tuning = data;
    tuning->parts[0].offset.y = 0.5f;
}

// Damping stands in for rolling resistance in the two that roll, so that they come to rest.
static void ball(void *data)
{
    tread_prop_tuning *tuning = data;
    tuning->mass = 5;
    tuning->bounce = 0.6f;
    tuning->angular_damping = 0.8f;
    tuning->parts[0] = tread_shape_sphere(0.5f);
    tuning->parts[0].offset.y = 0.5f;
}

// A 200-litre drum, with twelve sides.
static void barrel(void *data)
{
    tread_prop_tuning *tuning = data;
    tuning->mass = 60;
    tuning->angular_damping = 0.3f;
    tread_shape *drum = &tuning->parts[0];
    drum->type = TREAD_SHAPE_HULL;
    drum->point_count = TREAD_MAX_HULL_POINTS;
    for (uint32_t i = 0; i < drum->point_count; i++) {
        uint32_t side = i / 2;
        float angle = (float)side * 30 * DEGREES;
        drum->points[i] = (vec3){0.29f * tread_sin(angle) + 0.0f, (float)(i % 2) * 0.88f,
                                 0.29f * tread_cos(angle) + 0.0f};
    }
}

static const preset PRESETS[] = {
    {"crate", crate}, {"ball", ball}, {"barrel", barrel}, {NULL, NULL}};

static tread_status cook(const void *data, void *result, tread_error *error)
{
    const tread_prop_tuning *tuning = data;
    body_model *model = result;
    TRY(tr_cook_body(tuning->parts, tuning->part_count, tuning->mass, NULL, model, error));
    model->friction = tuning->friction;
    model->bounce = tuning->bounce;
    model->linear_damping = tuning->linear_damping;
    model->angular_damping = tuning->angular_damping;
    return TREAD_OK;
}

const kind_def tr_prop_kind = {
    .name = "prop",
    .presets = PRESETS,
    .tuning = &TUNING_TABLE,
    .tunings = {"prop_tuning", &TUNING_ROWS, true, sizeof(body_model)},
    .grounded_mode = "ground",
    .cook = cook,
};
