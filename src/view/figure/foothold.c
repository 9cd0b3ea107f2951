// The ground under a figure.
#include "view/figure/figure.h"

#include <tread/query.h>

// A foot finds no rest on what is steeper than 60°.
static const float STEEPEST = 0.5f;

foothold tr_find_foothold(const stride *now, dvec3 place, float reach)
{
    tread_filter filter = {
        .size = sizeof filter, .mask = now->entity->mask, .ignore = now->entity->id};
    tread_ray ray = {{place.x, now->origin.y + (double)reach, place.z}, {0, -1, 0}, 2 * reach};
    tread_hit hit = {0};
    tread_cast_ray(now->world, &ray, &filter, &hit, NULL);
    if (hit.entity == 0 || hit.normal.y < STEEPEST || id_kind(hit.entity) == TREAD_KIND_CHARACTER) {
        return (foothold){0, now->origin.y, VEC3_UP};
    }
    return (foothold){hit.entity, hit.point.y, hit.normal};
}
