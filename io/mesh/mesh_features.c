// Puts the features that a file has into a world.
#include "error.h"
#include "feature_frame.h"
#include "mesh/mesh.h"

#include <stdlib.h>

static const soup_feature *feature_at(const tread_mesh *mesh, size_t index)
{
    return (const soup_feature *)mesh->read.features.items + index;
}

// `points` is a copy of the file's, which this changes.
static tread_status add_each(const tread_mesh *mesh, tread_world *world, tread_id parent,
                             const tread_pose *pose, tread_position *points, tread_id *ids,
                             tread_error *error)
{
    for (size_t i = 0; i < mesh->read.features.count; i++) {
        const soup_feature *feature = feature_at(mesh, i);
        tread_feature_def def = feature->def;
        def.parent = parent;
        if (parent == 0) {
            tr_feature_out_of_frame(*pose, &def.heading, points, feature->point_count);
        }
        tread_status status =
            tread_feature_add(world, &def, points, feature->point_count, &ids[i], error);
        if (status != TREAD_OK) {
            while (i > 0) {
                tread_feature_remove(world, ids[--i], NULL);
            }
            tr_io_fail_within(error, status, "%s: ", feature->source.text);
            return tr_mesh_blame(mesh, status, error);
        }
        points += feature->point_count;
    }
    return TREAD_OK;
}

tread_status tread_mesh_add_features(const tread_mesh *mesh, tread_world *world, tread_id placement,
                                     bool ride, tread_error *error)
{
    if (mesh == NULL) {
        return tr_io_fail(error, TREAD_INVALID, "mesh must not be NULL");
    }
    tread_pose pose;
    TRY(tread_entities_get_poses(world, &placement, 1, &pose, error));
    const growing_array *all = &mesh->read.feature_points;
    growing_array points = {0}, ids = {0};
    tread_status status =
        tr_array_append(&points, all->items, all->count, sizeof(tread_position), error);
    if (status == TREAD_OK) {
        status = tr_array_append(&ids, NULL, mesh->read.features.count, sizeof(tread_id), error);
    }
    if (status == TREAD_OK) {
        status = add_each(mesh, world, ride ? placement : 0, &pose, points.items, ids.items, error);
    }
    free(points.items);
    free(ids.items);
    return status;
}
