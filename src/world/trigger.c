// Who is inside each trigger. The new list is made in order, and read against the old one as it
// goes, so the differences are the events.
#include "base/sort.h"
#include "geometry/distance.h"
#include "world/crowd.h"

typedef struct trigger_pass {
    tread_world *world;
    const overlap *old, *old_end;
    overlap *now;
    uint32_t count, limit;
    uint64_t *keys;
} trigger_pass;

typedef enum presence {
    ABSENT,
    PASSED_THROUGH,
    INSIDE
} presence;

static uint64_t overlap_key(overlap pair)
{
    return sort_key(id_slot(pair.trigger), id_slot(pair.entity));
}

static void announce(tread_world *world, tread_event_type type, overlap pair)
{
    tread_event event = {.type = type, .entity = pair.entity, .other = pair.trigger};
    if (is_live(world, pair.entity)) {
        event.point = tr_entity_collider(world, pair.entity).position;
    }
    tr_raise(world, event);
}

// Every old pair before this one has left. Returns whether this one is old itself.
static bool catch_up(trigger_pass *pass, overlap pair)
{
    for (; pass->old < pass->old_end && overlap_key(*pass->old) <= overlap_key(pair); pass->old++) {
        if (pass->old->trigger == pair.trigger && pass->old->entity == pair.entity) {
            pass->old++;
            return true;
        }
        announce(pass->world, TREAD_EVENT_LEFT, *pass->old);
    }
    return false;
}

// `travel` is the body's in this tick, relative to the trigger.
static presence find_presence(const collider *trigger, const tread_piece *piece,
                              const body_ref *ref, vec3 travel)
{
    cloud volume = {piece->mesh.vertices, piece->mesh.vertex_count, 0};
    mat3 axes = m_from_quat(q_multiply(q_conjugate(trigger->rotation), ref->collider->rotation));
    vec3 center = d_relative(place_in(trigger, center_of_mass(ref)), piece->mesh.origin);
    vec3 back = v_negate(direction_in(trigger, travel));
    presence found = ABSENT;
    for (uint32_t i = 0; i < ref->model->part_count && found != INSIDE; i++) {
        convex part;
        tr_convex_transform(&ref->model->parts[i], &axes, center, &part);
        sweep_hit hit;
        if (tr_sweep(convex_cloud(&part), v_normalize(back, VEC3_UP), v_length(back), volume,
                     &hit)) {
            found = hit.distance == 0 ? INSIDE : PASSED_THROUGH;
        }
    }
    return found;
}

static void note_presence(trigger_pass *pass, overlap pair, presence found)
{
    if (found == INSIDE && pass->count == pass->limit) {
        pass->world->dropped_contacts++;
        return;
    }
    if (!catch_up(pass, pair)) {
        announce(pass->world, TREAD_EVENT_ENTERED, pair);
    }
    if (found == INSIDE) {
        pass->now[pass->count++] = pair;
    } else {
        announce(pass->world, TREAD_EVENT_LEFT, pair);
    }
}

// The sweep has the body turned as it is now, so where the tick began it could touch a trigger that
// the body had just left. It stops short of there by as much as the body has swung.
static vec3 travel_to_sweep(const body_ref *ref, vec3 travel, float seconds)
{
    const float least_gap = 0.001f;
    float swing = minf(v_length(ref->collider->spin) * seconds, 1) * ref->model->reach + least_gap;
    float length = v_length(travel);
    return length > swing ? v_scale(travel, 1 - swing / length) : VEC3_ZERO;
}

// A human is wider than its stride in a tick at all but the slowest rates, so it is not swept.
static void note_human(trigger_pass *pass, const collider *trigger, uint32_t slot_index)
{
    const human *row = human_at(pass->world, slot_index);
    collider entity = tr_human_collider(pass->world, row);
    human_volume own = tr_human_volume(pass->world, row, entity.rotation);
    own.ends[0] = direction_in(trigger, own.ends[0]);
    own.ends[1] = direction_in(trigger, own.ends[1]);
    const mesh *volume = &piece_at(pass->world, id_slot(trigger->id))->mesh;
    closest near = tr_closest(volume_cloud(&own),
                              d_relative(place_in(trigger, entity.position), volume->origin),
                              (cloud){volume->vertices, volume->vertex_count, 0});
    if (layers_meet(trigger, &entity) && (near.cores_touch || near.gap <= 0)) {
        note_presence(pass, (overlap){trigger->id, row->id}, INSIDE);
    }
}

static void update_trigger(trigger_pass *pass, uint32_t trigger_slot, const vec3 *travel,
                           float longest)
{
    const tread_world *world = pass->world;
    const collider *trigger = collider_at(world, trigger_slot);
    vec3 own_travel = v_scale(trigger->velocity, tick_seconds(world));
    box3 box = tree_box(&world->trees[TREE_TRIGGERS], trigger_slot);
    tree_search search;
    search_begin(&search, &world->trees[TREE_BODIES],
                 box_grow(box, longest + v_length(own_travel)));
    const uint64_t *humans = pass->keys;
    const uint64_t *humans_end =
        humans + tr_crowd_list(world, box, pass->keys, pass->keys + human_table(world)->count);
    for (;;) {
        uint32_t found = search_next(&search);
        for (; humans < humans_end && *humans < found; humans++) {
            note_human(pass, trigger, (uint32_t)*humans);
        }
        if (found == NONE) {
            return;
        }
        body_ref ref = body_at(world, found);
        if (layers_meet(trigger, ref.collider)) {
            vec3 relative =
                v_sub(travel[table_index(&world->tables[TABLE_BODIES], found)], own_travel);
            presence here = find_presence(trigger, piece_at(world, trigger_slot), &ref,
                                          travel_to_sweep(&ref, relative, tick_seconds(world)));
            if (here != ABSENT) {
                note_presence(pass, (overlap){trigger->id, ref.body->id}, here);
            }
        }
    }
}

void tr_triggers_update(tread_world *world, const vec3 *travel, overlap *spare, uint64_t *keys)
{
    table *overlaps = &world->tables[TABLE_OVERLAPS];
    uint32_t triggers = world->tables[TABLE_TRIGGERS].count;
    if (triggers == 0 && overlaps->count == 0) {
        return;
    }
    trigger_pass pass = {.world = world,
                         .old = table_row(overlaps, 0),
                         .old_end = table_row(overlaps, overlaps->count),
                         .now = spare,
                         .limit = overlap_limit(world->tables[TABLE_BODIES].count,
                                                human_table(world)->count, triggers),
                         .keys = keys};
    float longest = 0;
    for (uint32_t i = 0; i < world->tables[TABLE_BODIES].count; i++) {
        longest = maxf(v_length_squared(travel[i]), longest);
    }
    tree_search search;
    search_begin(&search, &world->trees[TREE_TRIGGERS], box_around(VEC3_ZERO, v_splat(1e30f)));
    for (uint32_t found = search_next(&search); found != NONE; found = search_next(&search)) {
        update_trigger(&pass, found, travel, sqrtf(longest));
    }
    for (; pass.old < pass.old_end; pass.old++) {
        announce(world, TREAD_EVENT_LEFT, *pass.old);
    }
    tr_table_assign(overlaps, pass.now, pass.count);
}
