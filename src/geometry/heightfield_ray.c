// Rays against a heightfield. The ray's height over the ground is linear between the lines of the
// grid, so the walk takes it at each line and stops where its sign changes. Each value is computed
// once and carried on, which leaves no crack to slip through.
#include "geometry/heightfield.h"

// The ray in columns, metres and rows.
typedef struct grid_ray {
    dvec3 origin, direction;
    double from, to;
} grid_ray;

// A place along the ray.
typedef struct sample {
    double distance;
    double east, south; // within the cell, from 0 to 1
    double clearance;   // above the ground
} sample;

typedef struct cell {
    uint32_t column, row;
    double north_west;
    double east_rise[2], south_rise[2]; // across the cell, on each triangle
} cell;

// So that a ray down the very rim, between two fields that meet, hits despite rounding (cells).
static const double RIM_SLACK = 1e-9;

ALWAYS_INLINE cell read_cell(const heightfield *field, uint32_t column, uint32_t row)
{
    const float *north = field->heights + (size_t)row * field->columns + column;
    const float *south = north + field->columns;
    double corners[4] = {(double)north[0], (double)north[1], (double)south[0], (double)south[1]};
    return (cell){column,
                  row,
                  corners[0],
                  {corners[1] - corners[0], corners[3] - corners[2]},
                  {corners[3] - corners[1], corners[2] - corners[0]}};
}

ALWAYS_INLINE sample take_sample(const grid_ray *ray, const cell *here, double distance)
{
    double east = ray->origin.x + ray->direction.x * distance - here->column;
    double south = ray->origin.z + ray->direction.z * distance - here->row;
    uint32_t second = south > east;
    double ground =
        here->north_west + here->east_rise[second] * east + here->south_rise[second] * south;
    return (sample){distance, east, south, ray->origin.y + ray->direction.y * distance - ground};
}

// Both samples lie over one triangle.
ALWAYS_INLINE bool find_crossing(const heightfield *field, const cell *here, sample from, sample to,
                                 piece_hit *hit)
{
    if (from.clearance * to.clearance > 0 || from.clearance == to.clearance) {
        return false;
    }
    double share = from.clearance / (from.clearance - to.clearance);
    uint32_t second = from.south + to.south > from.east + to.east;
    vec3 normal = {(float)(-here->east_rise[second] * field->cells_per_x), 1,
                   (float)(-here->south_rise[second] * field->cells_per_z)};
    float facing = from.clearance > to.clearance ? 1 : -1;
    *hit = (piece_hit){(float)(from.distance + share * (to.distance - from.distance)),
                       v_scale(normal, facing / v_length(normal)),
                       grid_triangle(field, here->column, here->row, second)};
    return true;
}

ALWAYS_INLINE bool cross_cell(const heightfield *field, const grid_ray *ray, const cell *here,
                              sample from, sample to, piece_hit *hit)
{
    double from_side = from.east - from.south;
    double to_side = to.east - to.south;
    if (from_side * to_side < 0) {
        double share = from_side / (from_side - to_side);
        sample diagonal =
            take_sample(ray, here, from.distance + share * (to.distance - from.distance));
        if (find_crossing(field, here, from, diagonal, hit)) {
            return true;
        }
        from = diagonal;
    }
    return find_crossing(field, here, from, to, hit);
}

ALWAYS_INLINE void clip_to_slab(grid_ray *ray, double origin, double direction, double low,
                                double high)
{
    double start = origin + direction * ray->from;
    double end = origin + direction * ray->to;
    if (mind(start, end) >= low && maxd(start, end) <= high) {
        return;
    }
    if (direction == 0) {
        ray->to = -1;
        return;
    }
    double first = (low - origin) / direction;
    double second = (high - origin) / direction;
    ray->from = maxd(mind(first, second), ray->from);
    ray->to = mind(maxd(first, second), ray->to);
}

// Where the ray leaves a cell along one axis, on its way to the last.
ALWAYS_INLINE double exit_distance(double origin, double direction, uint32_t index, uint32_t last)
{
    return index == last ? DBL_MAX : (index + (last > index) - origin) / direction;
}

bool tr_heightfield_cast_ray(const tread_piece *piece, const piece_ray *ray, piece_hit *hit)
{
    const heightfield *field = &piece->field;
    dvec3 along = widen(ray->direction);
    grid_ray path = {
        {grid_column(field, ray->origin.x), ray->origin.y, grid_row(field, ray->origin.z)},
        {along.x * field->cells_per_x, along.y, along.z * field->cells_per_z},
        0,
        (double)ray->length};
    clip_to_slab(&path, path.origin.x, path.direction.x, -RIM_SLACK,
                 field->columns - 1 + RIM_SLACK);
    clip_to_slab(&path, path.origin.z, path.direction.z, -RIM_SLACK, field->rows - 1 + RIM_SLACK);
    clip_to_slab(&path, path.origin.y, along.y, piece->bounds.min.y - 1, piece->bounds.max.y + 1);
    if (path.from > path.to) {
        return false;
    }

    uint32_t last_column = grid_cell(path.origin.x + path.direction.x * path.to, field->columns);
    uint32_t last_row = grid_cell(path.origin.z + path.direction.z * path.to, field->rows);
    cell here =
        read_cell(field, grid_cell(path.origin.x + path.direction.x * path.from, field->columns),
                  grid_cell(path.origin.z + path.direction.z * path.from, field->rows));
    sample entry = take_sample(&path, &here, path.from);
    for (;;) {
        double column_exit =
            exit_distance(path.origin.x, path.direction.x, here.column, last_column);
        double row_exit = exit_distance(path.origin.z, path.direction.z, here.row, last_row);
        sample exit =
            take_sample(&path, &here, clampd(mind(column_exit, row_exit), entry.distance, path.to));
        if (cross_cell(field, &path, &here, entry, exit, hit)) {
            return true;
        }
        if (here.column == last_column && here.row == last_row) {
            return false;
        }
        if (here.row == last_row || (here.column != last_column && column_exit < row_exit)) {
            here = read_cell(field, last_column > here.column ? here.column + 1 : here.column - 1,
                             here.row);
        } else {
            here = read_cell(field, here.column, last_row > here.row ? here.row + 1 : here.row - 1);
        }
        entry = take_sample(&path, &here, exit.distance);
        entry.clearance = exit.clearance;
    }
}
