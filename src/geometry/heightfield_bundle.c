// Bundles of short rays against a heightfield. Most such rays stay over one triangle, and need no
// walk: they meet its plane or nothing.
#include "geometry/heightfield.h"

// A place in the grid: a cell, and how far (in cells) beyond its north-west corner.
typedef struct grid_place {
    uint32_t column, row;
    float east, south;
} grid_place;

typedef enum outcome {
    MISSES,
    HITS,
    NEEDS_WALK
} outcome;

ALWAYS_INLINE int32_t whole_cells(float cells)
{
    // Truncation rounds down only what is positive.
    const float bias = 4096;
    return (int32_t)(clampf(cells, -bias, bias) + bias) - (int32_t)bias;
}

// `travel` is in cells, metres and cells.
ALWAYS_INLINE outcome cast_over_triangle(const heightfield *field, grid_place from, double height,
                                         vec3 travel, float length, piece_hit *hit)
{
    int32_t columns = whole_cells(from.east), rows = whole_cells(from.south);
    uint32_t column = from.column + (uint32_t)columns, row = from.row + (uint32_t)rows;
    float east = from.east - (float)columns, south = from.south - (float)rows;
    float end_east = east + travel.x, end_south = south + travel.z;
    bool second = south > east;
    if (column >= field->columns - 1 || row >= field->rows - 1 ||
        second != (end_south > end_east) ||
        minf(minf(east, end_east), minf(south, end_south)) < 0 ||
        maxf(maxf(east, end_east), maxf(south, end_south)) > 1) {
        return NEEDS_WALK;
    }
    const float *north = field->heights + (size_t)row * field->columns + column;
    float north_west = north[0], south_east = north[field->columns + 1];
    float corner = north[second ? field->columns : 1];
    float rises[2] = {corner - north_west, south_east - corner};
    float east_rise = rises[second], south_rise = rises[!second];

    float clearance =
        (float)(height - (double)north_west) - (east_rise * east + south_rise * south);
    float descent = east_rise * travel.x + south_rise * travel.z - travel.y;
    if (clearance * (clearance - descent) > 0 || descent == 0) {
        return MISSES;
    }
    vec3 normal = {-east_rise * (float)field->cells_per_x, 1,
                   -south_rise * (float)field->cells_per_z};
    hit->distance = length * (clearance / descent);
    hit->normal = v_scale(normal, copysignf(1, descent) / v_length(normal));
    hit->triangle = grid_triangle(field, column, row, second);
    return HITS;
}

uint32_t tr_heightfield_cast_bundle(const tread_piece *piece, const ray_bundle *rays,
                                    piece_hit *hits)
{
    const heightfield *field = &piece->field;
    double x = grid_column(field, rays->origin.x), z = grid_row(field, rays->origin.z);
    uint32_t column = grid_cell(x, field->columns), row = grid_cell(z, field->rows);
    float east = (float)(x - column), south = (float)(z - row);
    float per_x = (float)field->cells_per_x, per_z = (float)field->cells_per_z;
    vec3 direction = {rays->direction.x * per_x, rays->direction.y, rays->direction.z * per_z};
    uint32_t found = 0;
    for (uint32_t i = 0; i < rays->count; i++) {
        vec3 start = rays->starts[i];
        float length = rays->lengths[i];
        outcome result = cast_over_triangle(
            field, (grid_place){column, row, east + start.x * per_x, south + start.z * per_z},
            rays->origin.y + (double)start.y, v_scale(direction, length), length, &hits[i]);
        if (result == NEEDS_WALK) {
            piece_ray ray = {d_offset(rays->origin, start), rays->direction, length};
            result = tr_heightfield_cast_ray(piece, &ray, &hits[i]) ? HITS : MISSES;
        }
        found |= (uint32_t)(result == HITS) << i;
    }
    return found;
}
