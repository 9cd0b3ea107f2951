// Splits by the surface area heuristic over a few bins.
#include "geometry/bvh.h"

enum {
    BINS = 16,
    // From this depth on, ranges are halved, which bounds the depth whatever the geometry.
    HALVING_DEPTH = 12
};

typedef struct range {
    uint32_t first, count;
    box3 box;
} range;

typedef struct binning {
    uint32_t axis;
    float start, scale;
} binning;

typedef struct split {
    binning bins;
    uint32_t first_right_bin;
    float cost;
} split;

void tr_node_clear(bvh_node *node)
{
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
        node_set_box(node, lane, BOX_EMPTY);
        node->children[lane] = NONE;
    }
}

static range make_range(const bvh_item *items, uint32_t first, uint32_t count)
{
    range result = {first, count, BOX_EMPTY};
    for (uint32_t i = first; i < first + count; i++) {
        result.box = box_union(result.box, items[i].box);
    }
    return result;
}

static uint32_t bin_of(const bvh_item *item, binning bins)
{
    float center = (v_axis(item->box.min, bins.axis) + v_axis(item->box.max, bins.axis)) * 0.5f;
    return (uint32_t)(int32_t)clampf((center - bins.start) * bins.scale, 0, BINS - 1);
}

// A leaf costs the same to test whether it is full or not.
static float side_cost(box3 box, uint32_t count)
{
    uint32_t leaves = (count + LANE_COUNT - 1) / LANE_COUNT;
    return box_area(box) * (float)leaves;
}

static void try_axis(const bvh_item *items, range whole, binning bins, split *best)
{
    box3 boxes[BINS];
    uint32_t counts[BINS] = {0};
    for (uint32_t bin = 0; bin < BINS; bin++) {
        boxes[bin] = BOX_EMPTY;
    }
    for (uint32_t i = whole.first; i < whole.first + whole.count; i++) {
        uint32_t bin = bin_of(&items[i], bins);
        boxes[bin] = box_union(boxes[bin], items[i].box);
        counts[bin]++;
    }
    float right_costs[BINS];
    box3 side = BOX_EMPTY;
    uint32_t count = 0;
    for (uint32_t bin = BINS - 1; bin > 0; bin--) {
        side = box_union(side, boxes[bin]);
        count += counts[bin];
        right_costs[bin] = side_cost(side, count);
    }
    side = BOX_EMPTY;
    count = 0;
    for (uint32_t bin = 1; bin < BINS; bin++) {
        side = box_union(side, boxes[bin - 1]);
        count += counts[bin - 1];
        float cost = side_cost(side, count) + right_costs[bin];
        if (count > 0 && count < whole.count && cost < best->cost) {
            *best = (split){bins, bin, cost};
        }
    }
}

static split best_split(const bvh_build *build, range whole)
{
    box3 centers = BOX_EMPTY;
    for (uint32_t i = whole.first; i < whole.first + whole.count; i++) {
        centers = box_include(centers, box_center(build->items[i].box));
    }
    vec3 spread = v_sub(centers.max, centers.min);
    float widest = maxf(spread.x, maxf(spread.y, spread.z));
    split best = {.cost = FLT_MAX};
    for (uint32_t axis = 0; axis < 3; axis++) {
        float width = v_axis(spread, axis);
        if (width > 1e-20f && (build->thorough || width == widest)) {
            try_axis(build->items, whole,
                     (binning){axis, v_axis(centers.min, axis), (float)BINS / width}, &best);
        }
    }
    return best;
}

// Reorders a range, and returns the number of items on the left.
static uint32_t partition(bvh_build *build, range whole, uint32_t depth)
{
    split best = depth < HALVING_DEPTH ? best_split(build, whole) : (split){.cost = FLT_MAX};
    if (best.cost == FLT_MAX) {
        return whole.count / 2;
    }
    bvh_item *items = build->items + whole.first;
    uint32_t left = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        if (bin_of(&items[i], best.bins) < best.first_right_bin) {
            bvh_item item = items[i];
            items[i] = items[left];
            items[left++] = item;
        }
    }
    return left;
}

// The child most worth splitting, or NONE if all fit in leaves.
static uint32_t largest_child(const range *children, uint32_t count, uint32_t depth)
{
    uint32_t best = NONE;
    float largest = -1;
    for (uint32_t i = 0; i < count; i++) {
        float size = depth < HALVING_DEPTH ? box_area(children[i].box) : (float)children[i].count;
        if (children[i].count > LANE_COUNT && size > largest) {
            largest = size;
            best = i;
        }
    }
    return best;
}

static uint32_t build_node(bvh_build *build, range whole, uint32_t depth)
{
    range children[LANE_COUNT] = {whole};
    uint32_t count = 1;
    for (; count < LANE_COUNT; count++) {
        uint32_t chosen = largest_child(children, count, depth);
        if (chosen == NONE) {
            break;
        }
        range parent = children[chosen];
        uint32_t left = partition(build, parent, depth);
        for (uint32_t i = count; i > chosen + 1; i--) {
            children[i] = children[i - 1];
        }
        children[chosen] = make_range(build->items, parent.first, left);
        children[chosen + 1] = make_range(build->items, parent.first + left, parent.count - left);
    }

    uint32_t index = build->node_count++;
    bvh_node *node = &build->nodes[index];
    tr_node_clear(node);
    for (uint32_t lane = 0; lane < count; lane++) {
        node_set_box(node, lane, children[lane].box);
        if (children[lane].count > LANE_COUNT) {
            node->children[lane] = build_node(build, children[lane], depth + 1);
        } else {
            build->leaf_starts[build->leaf_count] = children[lane].first;
            node->children[lane] = BVH_LEAF | build->leaf_count++;
        }
    }
    return index;
}

void tr_bvh_build(bvh_build *build)
{
    build->node_count = build->leaf_count = 0;
    if (build->item_count > 0) {
        build_node(build, make_range(build->items, 0, build->item_count), 0);
    }
    build->leaf_starts[build->leaf_count] = build->item_count;
}
