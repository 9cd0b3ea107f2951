// The ground that an entity covers, and standing it there.
#include "scenario/scatter.h"

#include <math.h>
#include <string.h>

static void cover_box(ground_area *footprint, tread_quat rotation, const tread_shape *part,
                      tread_vec3 center, tread_vec3 extent)
{
    tread_quat turn =
        tread_quat_from_angles((tread_angles){part->heading, part->pitch, part->roll});
    for (int corner = 0; corner < 8; corner++) {
        tread_vec3 point = {center.x + extent.x * ((corner & 1) != 0 ? 0.5f : -0.5f),
                            center.y + extent.y * ((corner & 2) != 0 ? 0.5f : -0.5f),
                            center.z + extent.z * ((corner & 4) != 0 ? 0.5f : -0.5f)};
        point = tread_rotate(turn, point);
        point =
            tread_rotate(rotation, (tread_vec3){point.x + part->offset.x, point.y + part->offset.y,
                                                point.z + part->offset.z});
        const double place[2] = {(double)point.x, (double)point.z};
        for (int axis = 0; axis < 2; axis++) {
            footprint->min[axis] = fmin(footprint->min[axis], place[axis]);
            footprint->max[axis] = fmax(footprint->max[axis], place[axis]);
        }
    }
}

static void cover_part(ground_area *footprint, tread_quat rotation, const tread_shape *part)
{
    if (part->type == TREAD_SHAPE_HULL) {
        for (uint32_t i = 0; i < part->point_count; i++) {
            cover_box(footprint, rotation, part, part->points[i], (tread_vec3){0});
        }
        return;
    }
    float width = 2 * part->radius;
    tread_vec3 round = {width, part->type == TREAD_SHAPE_CAPSULE ? part->height : width, width};
    cover_box(footprint, rotation, part, (tread_vec3){0},
              part->type == TREAD_SHAPE_BOX ? part->extent : round);
}

static void cover_axle(ground_area *footprint, tread_quat rotation, const tread_axle *axle)
{
    float diameter = 2 * axle->wheel_radius;
    cover_box(footprint, rotation, &(tread_shape){0},
              (tread_vec3){0, axle->wheel_radius, -axle->offset},
              (tread_vec3){axle->track + axle->wheel_width, diameter, diameter});
}

ground_area tr_footprint_of(tread_kind kind, const void *tuning, tread_quat rotation)
{
    ground_area footprint = {0};
    const tread_table *table = tread_kind_tuning_table(kind);
    for (uint32_t i = 0; i < table->field_count; i++) {
        const tread_field *field = tread_table_field(table, i);
        for (uint32_t j = 0; j < tread_field_count(field, tuning); j++) {
            if (strcmp(field->name, "parts") == 0) {
                cover_part(&footprint, rotation, tread_field_element(field, tuning, j));
            } else if (strcmp(field->name, "axles") == 0) {
                cover_axle(&footprint, rotation, tread_field_element(field, tuning, j));
            }
        }
    }
    return footprint;
}

// With f the level forward direction and r the right one, the normal is
// r sin(roll) + (Y cos(pitch) - f sin(pitch)) cos(roll).
static tread_quat lean(float heading, tread_vec3 normal)
{
    float sine = tread_sin(heading), cosine = tread_cos(heading);
    float forward = normal.x * sine - normal.z * cosine;
    float right = normal.x * cosine + normal.z * sine;
    float upright = sqrtf(forward * forward + normal.y * normal.y);
    return tread_quat_from_angles(
        (tread_angles){heading, tread_atan2(-forward, normal.y), tread_atan2(right, upright)});
}

tread_status tr_stand_on_level(const scenario_loader *loader, const tread_angles *angles,
                               tread_entity_def *def, tread_error *error)
{
    const double margin = 2;        // m: more than floats lose in the level's bounds
    const float steepest_up = 0.5f; // the cosine of 60°: nothing stands on more
    tread_ray ray = {
        .origin = {def->position.x, fmin(loader->level_top + margin, TREAD_MAX_COORDINATE),
                   def->position.z},
        .direction = {0, -1, 0},
        .length = (float)(loader->level_top - loader->level_bottom + 2 * margin),
    };
    tread_filter filter;
    tread_filter_init(&filter, sizeof filter);
    filter.mask = def->mask;
    tread_hit hit = {0};
    if (ray.length > 0) {
        TRY(tread_cast_ray(loader->world, &ray, &filter, &hit, error));
    }
    if (hit.entity == 0) {
        return tr_io_fail(error, TREAD_NOT_FOUND,
                          "the level has no surface at x = %.9g, z = %.9g to stand on",
                          def->position.x, def->position.z);
    }
    def->position.y = hit.point.y;
    if (angles != NULL && hit.normal.y > steepest_up) {
        def->rotation = lean(angles->heading, hit.normal);
    }
    return TREAD_OK;
}
