// Cooking the parts of a body.
#include "base/error.h"
#include "dynamics/dynamics.h"

void tr_extend_reach(body_model *model, box3 bounds)
{
    model->reach_bounds = box_union(model->reach_bounds, bounds);
    model->reach = v_length(v_max(v_abs(model->reach_bounds.min), v_abs(model->reach_bounds.max)));
}

void tr_set_firm_parts(body_model *model, uint32_t count)
{
    model->firm_part_count = count;
    model->firm_bounds = BOX_EMPTY;
    for (const convex *part = model->parts; part < model->parts + count; part++) {
        model->firm_bounds = box_union(model->firm_bounds, tr_cloud_bounds(convex_cloud(part)));
    }
}

tread_status tr_cook_body(const tread_shape *parts, uint32_t count, float mass, const vec3 *center,
                          body_model *model, tread_error *error)
{
    solid whole = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (tr_convex_from_shape(&parts[i], &model->parts[i], error) != TREAD_OK) {
            return tr_fail_within(error, "parts", i);
        }
        solid part = tr_convex_solid(&model->parts[i]);
        whole = i == 0 ? part : tr_solid_join(&whole, &part);
    }
    model->part_count = count;
    model->second_shape = 0;
    model->mass = mass;
    model->center = center != NULL ? *center : whole.centroid;
    model->inertia = m_scale(&whole.inertia, mass / whole.volume);
    model->inverse_inertia = tr_matrix_inverse(&model->inertia);
    model->friction = model->bounce = model->linear_damping = model->angular_damping = 0;

    mat3 unturned = m_diagonal(v_splat(1));
    model->solid_bounds = model->reach_bounds = BOX_EMPTY;
    for (convex *part = model->parts; part < model->parts + count; part++) {
        tr_convex_transform(part, &unturned, v_negate(model->center), part);
        model->solid_bounds = box_union(model->solid_bounds, tr_cloud_bounds(convex_cloud(part)));
    }
    tr_set_firm_parts(model, count);
    tr_extend_reach(model, model->solid_bounds);
    return TREAD_OK;
}
