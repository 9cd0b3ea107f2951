// Finding a clear spot for a character that leaves its seat.
#include "character/character.h"
#include "combat/combat.h"

// m between the character and its carrier.
static const float GAP = 0.15f;
// It gets out onto ground up to so far (m) below its carrier, before it would jump.
static const float DEEPEST = 2;

typedef struct exit_search {
    const tread_world *world;
    tread_shape capsule;
    tread_filter filter;
    dvec3 middle; // of the carrier
} exit_search;

typedef enum spot {
    BLOCKED,
    IN_THE_AIR,
    ON_GROUND
} spot;

// Lowers the capsule from having its feet at a place, which it updates.
static spot try_spot(const exit_search *search, dvec3 *feet, float depth)
{
    tread_ray down = {d_offset(*feet, (vec3){0, search->capsule.height / 2, 0}), {0, -1, 0}, depth};
    tread_hit hit;
    if (tr_cover_between(search->world, search->middle, down.origin, search->filter.mask).entity !=
            0 ||
        tread_cast_shape(search->world, &search->capsule, QUAT_IDENTITY, &down, &search->filter,
                         &hit, NULL) != TREAD_OK ||
        (hit.entity != 0 && hit.distance == 0)) {
        return BLOCKED;
    }
    feet->y -= (double)hit.distance;
    // The very brink of a cliff is no ground.
    float radius = search->capsule.radius;
    down = (tread_ray){d_offset(*feet, (vec3){0, radius, 0}), {0, -1, 0}, 2 * radius};
    tread_cast_ray(search->world, &down, &search->filter, &hit, NULL);
    return hit.entity != 0 ? ON_GROUND : IN_THE_AIR;
}

bool tr_find_way_out(const tread_world *world, const seating *row, dvec3 *place)
{
    // In halves of the carrier's size: the seat's own side, the other, behind, ahead, the corners.
    static const float around[][2] = {{-1, 0}, {1, 0}, {0, 1},   {0, -1},
                                      {-1, 1}, {1, 1}, {-1, -1}, {1, -1}};
    // The ground beside a carrier on a slope may lie well above its own (m).
    static const float lifts[] = {0.3f, 1, 2};
    body_ref own = character_at(world, id_slot(row->id)),
             carrier = body_at(world, id_slot(row->carrier));
    const character_model *model = (const void *)own.model;
    exit_search search = {world,
                          tread_shape_capsule(model->radius, model->height),
                          {sizeof search.filter, .mask = own.collider->mask, .ignore = row->id},
                          center_of_mass(&carrier)};

    // All of the carrier, wheels too, in level axes that share its heading.
    quat level = tr_quat_from_heading(heading_of(carrier.collider->rotation));
    mat3 tilt = m_from_quat(q_multiply(q_conjugate(level), carrier.collider->rotation));
    box3 whole = box_include(carrier.model->solid_bounds, v_negate(carrier.model->center));
    whole.min.x = minf(whole.min.x, carrier.model->reach_bounds.min.x);
    whole.max.x = maxf(whole.max.x, carrier.model->reach_bounds.max.x);
    whole = box_transform(whole, &tilt, VEC3_ZERO);
    vec3 center = box_center(whole), half = v_add(box_half(whole), v_splat(model->radius + GAP));
    half.x = row->seat.offset.x > 0 ? -half.x : half.x;

    spot best = BLOCKED;
    for (uint32_t i = 0; i < COUNT_OF(around) * COUNT_OF(lifts) && best != ON_GROUND; i++) {
        const float *side = around[i / COUNT_OF(lifts)];
        float lift = lifts[i % COUNT_OF(lifts)];
        vec3 offset = {center.x + side[0] * half.x, whole.min.y + lift,
                       center.z + side[1] * half.z};
        dvec3 feet = d_offset(search.middle, q_rotate(level, offset));
        spot found = try_spot(&search, &feet, lift + DEEPEST);
        *place = found > best ? feet : *place;
        best = found > best ? found : best;
    }
    if (best == BLOCKED) {
        *place =
            d_offset(search.middle, q_rotate(level, (vec3){center.x, whole.max.y + GAP, center.z}));
        best = try_spot(&search, place, DEEPEST);
    }
    return best != BLOCKED;
}
