// Places on a feature, and its shape for drawing.
#include "base/error.h"
#include "base/float_mode.h"
#include "world/feature.h"

bool tr_curve_of(const tread_world *world, tread_id id, curve *found)
{
    if (id_kind(id) != TREAD_KIND_FEATURE || !is_live(world, id)) {
        return false;
    }
    feature *row = feature_at(world, id_slot(id));
    const feature_point *points = table_row(&world->tables[TABLE_FEATURE_POINTS], row->first_point);
    *found = (curve){row, points, row->point_count, points[row->point_count - 1].along, NULL};
    if (row->def.parent == 0) {
        return true;
    }
    found->frame = find_entity(world, row->def.parent);
    return found->frame != NULL && found->frame->enabled;
}

static dvec3 in_world(const curve *line, dvec3 own)
{
    return line->frame != NULL
               ? d_add(line->frame->position, tr_rotate_far(line->frame->rotation, own))
               : own;
}

static curve_place on_segment(const curve *line, uint32_t index, float along)
{
    const feature_point *from = &line->points[index];
    vec3 tangent = d_direction(d_sub(from[1].point, from->point), VEC3_UP);
    return (curve_place){
        in_world(line, d_offset(from->point, v_scale(tangent, along - from->along))),
        curve_direction(line, tangent), along};
}

curve_place tr_curve_at(const curve *line, float along)
{
    uint32_t low = 0;
    for (uint32_t high = line->count - 1; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        *(line->points[middle].along <= along ? &low : &high) = middle;
    }
    return on_segment(line, low, along);
}

curve_place tr_curve_nearest(const curve *line, dvec3 place)
{
    dvec3 own = line->frame != NULL ? place_in(line->frame, place) : place;
    double least = DBL_MAX;
    uint32_t best = 0;
    float along = 0;
    for (uint32_t i = 0; i + 1 < line->count; i++) {
        const feature_point *from = &line->points[i];
        dvec3 span = d_sub(from[1].point, from->point);
        dvec3 offset = d_sub(own, from->point);
        double share = clampd(d_dot(offset, span) / maxd(d_dot(span, span), 1e-20), 0, 1);
        dvec3 miss = d_sub(offset, d_scale(span, share));
        if (d_dot(miss, miss) < least) {
            least = d_dot(miss, miss);
            best = i;
            along = from->along + (float)share * (from[1].along - from->along);
        }
    }
    return on_segment(line, best, along);
}

void tr_feature_update_bounds(tread_world *world, const feature *row)
{
    box3 box = BOX_EMPTY;
    curve line;
    if (tr_curve_of(world, row->id, &line)) {
        bool swings = row->def.type == TREAD_FEATURE_ROPE;
        box3 around = box_around(
            VEC3_ZERO,
            v_splat(swings ? line.length : row->def.width / 2 + row->def.radius + row->def.sag));
        for (uint32_t i = 0; i < (swings ? 1 : line.count); i++) {
            box = box_union(box, box_at(in_world(&line, line.points[i].point), around));
        }
    }
    tr_tree_set(&world->trees[TREE_FEATURES], id_slot(row->id), box);
}

// A tightrope is straight from each end to its load, which has a point of its own.
static dvec3 tightrope_point(const curve *line, uint32_t index)
{
    const feature *row = line->row;
    float load = clampf(row->load_along, 0.001f * line->length, 0.999f * line->length);
    float along =
        index < line->count && line->points[index].along < load ? line->points[index].along
        : index > 0 && line->points[index - 1].along >= load    ? line->points[index - 1].along
                                                                : load;
    float share = along <= load ? along / load : (line->length - along) / (line->length - load);
    return d_offset(tr_curve_at(line, along).point, v_scale(row->links[0].place, share));
}

static dvec3 drawn_point(const curve *line, uint32_t index)
{
    switch (line->row->def.type) {
    case TREAD_FEATURE_ROPE:
        return d_offset(in_world(line, line->points[0].point),
                        index > 0 ? line->row->links[index - 1].place : VEC3_ZERO);
    case TREAD_FEATURE_TIGHTROPE:
        return tightrope_point(line, index);
    default:
        return in_world(line, line->points[index].point);
    }
}

tread_status tread_feature_get_points(const tread_world *world, tread_id id, tread_position *points,
                                      size_t capacity, size_t *count, tread_error *error)
{
    TRY(tr_check_id(world, id, KIND_BIT(TREAD_KIND_FEATURE), error));
    REQUIRE_LIST(points, capacity, error);
    REQUIRE(count, error);
    curve line;
    *count = !tr_curve_of(world, id, &line) ? 0
             : line.row->def.type == TREAD_FEATURE_ROPE
                 ? ROPE_LINKS + 1
                 : line.count + (line.row->def.type == TREAD_FEATURE_TIGHTROPE);
    float_mode mode = tr_float_mode_enter();
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        points[i] = drawn_point(&line, i);
    }
    tr_float_mode_leave(mode);
    return TREAD_OK;
}
