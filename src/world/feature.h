// Features as rows and as curves. What characters do with them is in traversal/.
#ifndef TR_FEATURE_H
#define TR_FEATURE_H

#include "world/world.h"

ALWAYS_INLINE feature *feature_at(const tread_world *world, uint32_t slot_index)
{
    return table_get(&world->tables[TABLE_FEATURES], slot_index);
}

// A feature where it is now.
typedef struct curve {
    feature *row;
    const feature_point *points;
    uint32_t count;
    float length;
    const collider *frame; // NULL for the world's
} curve;

// False if there is no such feature, or it is out of use.
bool tr_curve_of(const tread_world *world, tread_id id, curve *found);

typedef struct curve_place {
    dvec3 point;
    vec3 tangent; // of unit length
    float along;  // m from its first point
} curve_place;

// Beyond its ends it goes straight on.
curve_place tr_curve_at(const curve *line, float along);
curve_place tr_curve_nearest(const curve *line, dvec3 place);

ALWAYS_INLINE vec3 curve_direction(const curve *line, vec3 own)
{
    return line->frame != NULL ? direction_out(line->frame, own) : own;
}

// How far a tightrope gives under a load at a place.
ALWAYS_INLINE float sag_under(const curve *line, float along)
{
    float share = clampf(along / line->length, 0, 1);
    return line->row->def.type == TREAD_FEATURE_TIGHTROPE
               ? 4 * line->row->def.sag * share * (1 - share)
               : 0;
}

// Brings its box in the tree of features up to date.
void tr_feature_update_bounds(tread_world *world, const feature *row);

#endif
