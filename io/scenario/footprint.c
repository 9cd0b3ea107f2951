// The ground that an entity covers.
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
    if (kind == TREAD_KIND_CHARACTER || kind == TREAD_KIND_HUMAN) {
        double radius =
            (double)(kind == TREAD_KIND_HUMAN ? ((const tread_human_tuning *)tuning)->radius
                                              : ((const tread_character_tuning *)tuning)->radius);
        return (ground_area){{-radius, -radius}, {radius, radius}};
    }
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
