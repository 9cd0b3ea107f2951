// Most short rays stay over one triangle, and need no walk: they meet its plane or nothing.
#include "base/lanes3.h"
#include "geometry/grid_rays.h"

// The triangles over which the rays start.
typedef struct ground_block {
    lane_floats columns, rows; // from the origin's cell
    uint32_t second, inside;   // one bit for each ray
    lane_floats height;        // of the origin over the north-west corner
    lane_floats east_rise, south_rise;
} ground_block;

ALWAYS_INLINE lanes whole_cells(lanes cells)
{
    const float furthest = 4096;
    return nearest_whole(offset(limit(cells, splat(furthest)), -0.5f));
}

// Finds the triangle under each ray's start, and whether the ray stays over it. `start` and
// `travel` are in cells, metres and cells. Returns the start within its own cell.
ALWAYS_INLINE lanes3 find_cells(lanes3 start, lanes3 travel, ground_block *ground)
{
    lanes columns = whole_cells(start.x), rows = whole_cells(start.z);
    lanes3 from = {sub(start.x, columns), start.y, sub(start.z, rows)};
    lanes3 to = add3(from, travel);
    mask in_cell = both(at_least(lesser(lesser(from.x, to.x), lesser(from.z, to.z)), zero()),
                        at_most(greater(greater(from.x, to.x), greater(from.z, to.z)), splat(1)));
    store(ground->columns, columns);
    store(ground->rows, rows);
    ground->second = mask_bits(above(from.z, from.x));
    ground->inside = mask_bits(in_cell) & ~(ground->second ^ mask_bits(above(to.z, to.x)));
    return from;
}

ALWAYS_INLINE void read_ground(const grid_origins *origins, ground_block *ground, grid_hits *hits)
{
    store(ground->height, zero());
    store(ground->east_rise, zero());
    store(ground->south_rise, zero());
    for (uint32_t bits = origins->used; bits != 0; bits &= bits - 1) {
        uint32_t i = lowest_bit(bits);
        const heightfield *field = &origins->pieces[i]->field;
        uint32_t column = origins->columns[i] + (uint32_t)(int32_t)ground->columns[i];
        uint32_t row = origins->rows[i] + (uint32_t)(int32_t)ground->rows[i];
        if (column >= field->columns - 1 || row >= field->rows - 1) {
            ground->inside &= ~(1u << i);
            continue;
        }
        uint32_t second = ground->second >> i & 1;
        const float *north = field->heights + (size_t)row * field->columns + column;
        float corner = north[1 + second * (field->columns - 1)];
        float rises[2] = {corner - north[0], north[field->columns + 1] - corner};
        ground->height[i] = (float)(origins->places[i].y - (double)north[0]);
        ground->east_rise[i] = rises[second];
        ground->south_rise[i] = rises[1 - second];
        hits->triangles[i] = grid_triangle(field, column, row, second);
    }
}

ALWAYS_INLINE void meet_planes(const ground_block *ground, lanes3 to_cells, lanes3 from,
                               lanes3 travel, lanes length, grid_hits *hits)
{
    lanes east_rise = load(ground->east_rise), south_rise = load(ground->south_rise);
    lanes clearance = sub(add(load(ground->height), from.y),
                          add_product(mul(east_rise, from.x), south_rise, from.z));
    lanes descent = sub(add_product(mul(east_rise, travel.x), south_rise, travel.z), travel.y);
    mask meets = both(at_most(mul(clearance, sub(clearance, descent)), zero()),
                      above(magnitude(descent), zero()));
    lanes3 normal = mul3((lanes3){negate(east_rise), splat(1), negate(south_rise)}, to_cells);
    store3(&hits->normals,
           scale3(normal, with_sign(reciprocal(root(dot3(normal, normal))), descent)));
    lanes share = divide(clearance, choose(meets, descent, splat(1)));
    store(hits->distances, choose(meets, mul(length, share), splat(-1)));
}

static void walk_ray(const grid_origins *origins, const grid_rays *rays, uint32_t lane,
                     grid_hits *hits)
{
    piece_ray ray = {d_offset(origins->places[lane], block_get(&rays->starts, lane)),
                     block_get(&rays->directions, lane), rays->lengths[lane]};
    piece_hit hit;
    hits->distances[lane] = -1;
    if (tr_heightfield_cast_ray(origins->pieces[lane], &ray, &hit)) {
        hits->distances[lane] = hit.distance;
        block_set(&hits->normals, lane, hit.normal);
        hits->triangles[lane] = hit.triangle;
    }
}

void KERNEL(tr_grid_cast)(const grid_origins *origins, const grid_rays *rays, grid_hits *hits)
{
    lanes3 to_cells = {load(origins->cells_per_x), splat(1), load(origins->cells_per_z)};
    lanes length = load(rays->lengths);
    lanes3 travel = scale3(mul3(load3(&rays->directions), to_cells), length);
    lanes3 start = add3(mul3(load3(&rays->starts), to_cells),
                        (lanes3){load(origins->east), zero(), load(origins->south)});
    ground_block ground;
    lanes3 from = find_cells(start, travel, &ground);
    read_ground(origins, &ground, hits);
    meet_planes(&ground, to_cells, from, travel, length, hits);
    for (uint32_t bits = origins->used & ~ground.inside; bits != 0; bits &= bits - 1) {
        walk_ray(origins, rays, lowest_bit(bits), hits);
    }
}

uint32_t KERNEL(tr_heightfield_cast_bundle)(const tread_piece *piece, const ray_bundle *rays,
                                            piece_hit *hits)
{
    grid_origins origins;
    clear_grid_origins(&origins);
    for (uint32_t i = 0; i < rays->count; i++) {
        set_grid_origin(&origins, i, piece, rays->origin);
    }
    grid_rays block;
    store3(&block.starts, load3(&rays->starts));
    store3(&block.directions, splat3(rays->direction));
    store(block.lengths, load(rays->lengths));
    grid_hits found;
    KERNEL(tr_grid_cast)(&origins, &block, &found);
    uint32_t struck = mask_bits(at_least(load(found.distances), zero())) & origins.used;
    for (uint32_t bits = struck; bits != 0; bits &= bits - 1) {
        uint32_t i = lowest_bit(bits);
        hits[i].distance = found.distances[i];
        hits[i].normal = block_get(&found.normals, i);
        hits[i].triangle = found.triangles[i];
    }
    return struck;
}
