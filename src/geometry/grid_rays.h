// Eight short rays at a time, each against a heightfield and in that one's frame.
#ifndef TR_GRID_RAYS_H
#define TR_GRID_RAYS_H

#include "geometry/heightfield.h"

// The places near which rays start. Many casts can share them.
typedef struct grid_origins {
    uint32_t used; // one bit for each lane; the others' floats must be numbers
    const tread_piece *pieces[LANE_COUNT];
    dvec3 places[LANE_COUNT];
    uint32_t columns[LANE_COUNT], rows[LANE_COUNT]; // of the cell
    lane_floats east, south;                        // of its north-west corner, in cells
    lane_floats cells_per_x, cells_per_z;
} grid_origins;

ALWAYS_INLINE void clear_grid_origins(grid_origins *origins)
{
    origins->used = 0;
    for (uint32_t i = 0; i < LANE_COUNT; i++) {
        origins->east[i] = origins->south[i] = 0;
        origins->cells_per_x[i] = origins->cells_per_z[i] = 1;
    }
}

ALWAYS_INLINE void set_grid_origin(grid_origins *origins, uint32_t lane, const tread_piece *piece,
                                   dvec3 place)
{
    const heightfield *field = &piece->field;
    double x = grid_column(field, place.x), z = grid_row(field, place.z);
    uint32_t column = grid_cell(x, field->columns), row = grid_cell(z, field->rows);
    origins->used |= 1u << lane;
    origins->pieces[lane] = piece;
    origins->places[lane] = place;
    origins->columns[lane] = column;
    origins->rows[lane] = row;
    origins->east[lane] = (float)(x - column);
    origins->south[lane] = (float)(z - row);
    origins->cells_per_x[lane] = (float)field->cells_per_x;
    origins->cells_per_z[lane] = (float)field->cells_per_z;
}

typedef struct grid_rays {
    vec3_block starts;     // from the origins
    vec3_block directions; // of unit length
    lane_floats lengths;
} grid_rays;

typedef struct grid_hits {
    lane_floats distances; // -1 for a miss
    vec3_block normals;
    uint32_t triangles[LANE_COUNT];
} grid_hits;

typedef void grid_cast_kernel(const grid_origins *origins, const grid_rays *rays, grid_hits *hits);
DECLARE_KERNEL(grid_cast_kernel, tr_grid_cast);

#endif
