// One search of a large piece waits for memory at every level of its hierarchy. Here many go down
// together, a level at a time, and only ask for what the real searches will read.
#include "geometry/bvh_walk.h"
#include "geometry/heightfield.h"

enum {
    // Whatever does not fit is left to wait its turn in the real search.
    MOST_NODES = 32 * MOST_AREAS,
    MOST_ROWS = 8
};

typedef struct waiting_node {
    uint32_t area, node;
} waiting_node;

ALWAYS_INLINE void prefetch_rows(const piece_area *area)
{
    const heightfield *field = &area->piece->field;
    dvec3 low = d_offset(area->center, v_negate(area->half));
    uint32_t column = grid_cell(grid_column(field, low.x), field->columns);
    uint32_t first = grid_cell(grid_row(field, low.z), field->rows);
    uint32_t last = grid_cell(grid_row(field, area->center.z + (double)area->half.z), field->rows);
    for (uint32_t row = first; row <= minu(last + 1, first + MOST_ROWS); row++) {
        const float *heights = field->heights + (size_t)row * field->columns + column;
        prefetch(heights, 1);
        prefetch(heights + LANE_COUNT - 1, 1);
    }
}

void KERNEL(tr_prefetch_areas)(const piece_area *areas, uint32_t count)
{
    box3 boxes[MOST_AREAS];
    waiting_node queue[MOST_NODES];
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (areas[i].piece->is_heightfield) {
            prefetch_rows(&areas[i]);
        } else {
            boxes[i] =
                box_around(d_relative(areas[i].center, areas[i].piece->mesh.origin), areas[i].half);
            queue[end++] = (waiting_node){i, 0};
        }
    }
    for (uint32_t next = 0; next < end && end + LANE_COUNT <= MOST_NODES; next++) {
        uint32_t area = queue[next].area;
        const mesh *shape = &areas[area].piece->mesh;
        const bvh_node *node = &shape->nodes[queue[next].node];
        for (uint32_t hits = node_overlaps(node, boxes[area]); hits != 0; hits &= hits - 1) {
            uint32_t child = node->children[lowest_bit(hits)];
            fetch_child(shape->nodes, shape->blocks, sizeof *shape->blocks, child);
            queue[end] = (waiting_node){area, child};
            end += (child & BVH_LEAF) == 0;
        }
    }
}
