#include "human/section.h"

typedef struct slicer {
    const tread_world *world;
    section *into;
    float length;
    const collider *entity;
    const tread_piece *piece;
    vec3 ahead, right, up; // in the placement's axes
} slicer;

// Where an edge crosses the plane, as (along, height). Both triangles of an edge get the same.
static vec3 crossing(const slicer *knife, vec3 left, float left_side, vec3 right, float right_side)
{
    vec3 point = v_step(left, v_sub(right, left), left_side / (left_side - right_side));
    return (vec3){v_dot(point, knife->ahead), v_dot(point, knife->up), 0};
}

static void slice(void *context, const vec3 *corners, uint32_t triangle)
{
    const slicer *knife = context;
    float sides[3];
    for (uint32_t i = 0; i < 3; i++) {
        sides[i] = v_dot(corners[i], knife->right);
    }
    vec3 ends[2];
    uint32_t found = 0;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t next = (i + 1) % 3;
        if ((sides[i] > 0) != (sides[next] > 0)) {
            uint32_t left = sides[i] > 0 ? next : i, right = i + next - left;
            ends[found++] =
                crossing(knife, corners[left], sides[left], corners[right], sides[right]);
        }
    }
    if (found == 0 || maxf(ends[0].x, ends[1].x) < 0 ||
        minf(ends[0].x, ends[1].x) > knife->length) {
        return;
    }
    uint32_t index = knife->into->count++;
    if (index < MOST_CUTS) {
        vec3 near = ends[ends[1].x < ends[0].x], far = ends[ends[1].x >= ends[0].x];
        vec3 normal = direction_out(
            knife->entity, v_cross(v_sub(corners[1], corners[0]), v_sub(corners[2], corners[0])));
        knife->into->cuts[index] =
            (cut){near.x,
                  far.x,
                  near.y,
                  far.y,
                  normal.x,
                  normal.z,
                  id_slot(knife->entity->id),
                  material_at(knife->world, knife->entity, knife->piece, triangle)};
    }
}

static void slice_placement(slicer *knife, uint32_t slot_index, dvec3 origin, vec3 way, float low,
                            float high)
{
    // A way that runs along an edge must find the triangles on both sides.
    const float thickness = 0.001f;
    knife->entity = collider_at(knife->world, slot_index);
    knife->piece = piece_at(knife->world, slot_index);
    knife->ahead = direction_in(knife->entity, way);
    knife->right = direction_in(knife->entity, (vec3){-way.z, 0, way.x});
    knife->up = direction_in(knife->entity, VEC3_UP);
    vec3 bottom = v_scale(knife->up, low);
    box3 upright = box_include((box3){bottom, bottom}, v_scale(knife->up, high));
    gather search = {
        .origin = place_in(knife->entity, origin),
        .box = box_grow(box_sweep(upright, v_scale(knife->ahead, knife->length)), thickness),
        .visit = slice,
        .context = knife};
    piece_gather(knife->piece, knife->world->lanes, &search);
}

void tr_section_make(const tread_world *world, const human *row, vec3 way, float length, float low,
                     float high, section *into)
{
    human_extra extra = extra_of(world, row);
    collider own = {.layer = extra.layer, .mask = extra.mask};
    slicer knife = {.world = world, .into = into, .length = length};
    into->count = 0;
    box3 box = box_sweep((box3){{0, low, 0}, {0, high, 0}}, v_scale(way, length));
    tree_search search;
    search_begin(&search, &world->trees[TREE_LEVEL], box_at(row->origin, box));
    for (uint32_t found = search_next(&search); found != NONE; found = search_next(&search)) {
        if (layers_meet(&own, collider_at(world, found))) {
            slice_placement(&knife, found, row->origin, way, low, high);
        }
    }
}
