// Blasts, which harm and push all that they can see.
#include "base/error.h"
#include "base/fields.h"
#include "combat/combat.h"
#include "world/crowd.h"

#define HOLDER tread_blast
static const tread_field BLAST_FIELDS[] = {
    UINT_FIELD(mask, "", 0, TREAD_ALL_LAYERS, TREAD_ALL_LAYERS,
               "the layers that it harms, and that are cover"),
    POSITION_FIELD(position, "its centre"),
    ID_FIELD(attacker, "who is to blame, or 0"),
    FLOAT_FIELD(radius, "m", 0.01, LARGEST_BLAST, 5, "at which it has died away"),
    FLOAT_FIELD(damage, "", 0, MOST_HEALTH, 100, "at its centre"),
    FLOAT_FIELD(impulse, "N s", 0, MOST_SHOVE, 4000, "at its centre"),
    FLOAT_FIELD(max_speed, "m/s", 0, TREAD_MAX_SPEED, 12, "the most that it gives anything"),
};
static const tread_table BLAST_TABLE = GROWABLE_TABLE("blast", BLAST_FIELDS);
#undef HOLDER

const table_def tr_blast_table = {"pending_blasts", &BLAST_TABLE, false, 0};

const tread_table *tread_blast_table(void)
{
    return &BLAST_TABLE;
}

void tread_blast_init(tread_blast *blast, size_t size)
{
    tread_table_init(&BLAST_TABLE, blast, size);
}

static tread_status queue_blast(tread_world *world, command *order, tread_error *error)
{
    census needed = tr_world_census(world);
    needed.rows[TABLE_BLASTS]++;
    TRY(tr_world_make_room(world, &needed, error));
    *(tread_blast *)tr_table_add(&world->tables[TABLE_BLASTS], 0) =
        *(const tread_blast *)order->data;
    return TREAD_OK;
}

const command_type tr_queue_blast = {"blast", 0, OWN_DATA, &BLAST_TABLE, queue_blast};

tread_status tread_world_blast(tread_world *world, const tread_blast *blast, tread_error *error)
{
    REQUIRE(blast, error);
    return tr_submit(world, &(command){.type = &tr_queue_blast, .data = blast}, error);
}

// The share of its eighths whose middles the blast can see.
static float exposure(const tread_world *world, const tread_blast *blast, tread_id id,
                      const bulk *own)
{
    vec3 quarter = v_scale(box_half(own->box), 0.5f);
    uint32_t seen = 0;
    for (uint32_t i = 0; i < 8; i++) {
        vec3 offset = {i & 1 ? quarter.x : -quarter.x, i & 2 ? quarter.y : -quarter.y,
                       i & 4 ? quarter.z : -quarter.z};
        dvec3 middle = bulk_point(own, v_add(box_center(own->box), offset));
        tread_id cover = tr_cover_between(world, blast->position, middle, blast->mask).entity;
        seen += cover == 0 || cover == id;
    }
    return (float)seen / 8;
}

static void reach(tread_world *world, const tread_blast *blast, tread_id from_weapon, tread_id id)
{
    bool is_body = (KIND_BIT(id_kind(id)) & ANY_BODY) != 0;
    if ((!is_body && health_of(world, id) == NULL) ||
        (tr_entity_collider(world, id).layer & blast->mask) == 0) {
        return;
    }
    bulk own = tr_bulk_of(world, id);
    dvec3 nearest = bulk_nearest(&own, blast->position);
    float strength = 1 - v_length(d_relative(nearest, blast->position)) / blast->radius;
    strength = strength > 0 ? strength * exposure(world, blast, id, &own) : 0;
    if (strength == 0) {
        return;
    }
    dvec3 middle = bulk_point(&own, box_center(own.box));
    vec3 away = v_normalize(d_relative(middle, blast->position), VEC3_UP);
    vec3 outward = v_normalize(d_relative(blast->position, nearest), v_negate(away));
    tr_harm(world, (blow){id, blast->attacker, from_weapon, TREAD_SOURCE_BLAST,
                          blast->damage * strength, TREAD_NO_PART, nearest, outward});
    if (is_body) {
        body_ref ref = body_at(world, id_slot(id));
        float most = is_kinematic(ref.body) ? FLT_MAX : blast->max_speed * felt_mass(&ref);
        // Pressure acts on a whole side, so the push lies between its nearest point and its middle.
        tr_shove(world, id, blast->attacker, d_scale(d_add(nearest, middle), 0.5),
                 v_scale(away, minf(blast->impulse, most) * strength));
    }
}

void tr_set_off(tread_world *world, const tread_blast *blast, tread_id from_weapon, uint64_t *keys)
{
    tr_raise(world, (tread_event){.type = TREAD_EVENT_BLAST,
                                  .other = blast->attacker,
                                  .point = blast->position,
                                  .weapon = from_weapon,
                                  .damage = blast->damage,
                                  .distance = blast->radius});
    box3 box = box_at(blast->position, box_around(VEC3_ZERO, v_splat(blast->radius)));
    for (uint32_t tree = TREE_LEVEL; tree <= TREE_BODIES; tree++) {
        tree_search search;
        search_begin(&search, &world->trees[tree], box);
        for (uint32_t found = search_next(&search); found != NONE; found = search_next(&search)) {
            reach(world, blast, from_weapon, collider_at(world, found)->id);
        }
    }
    uint32_t count = tr_crowd_list(world, box, keys, keys + human_table(world)->count);
    for (uint32_t i = 0; i < count; i++) {
        reach(world, blast, from_weapon, human_at(world, (uint32_t)keys[i])->id);
    }
}
