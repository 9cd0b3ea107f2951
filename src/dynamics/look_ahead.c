#include "dynamics/look_ahead.h"

#include "base/sort.h"
#include "world/prefetch.h"

// Bytes at the start of a state row: all of a walker's, or a vehicle's up to its fourth wheel.
static const uint32_t HOT_STATE = 512;

static look_ahead bodies_of(const tread_world *world, const tick_plan *plan, const group_plan *part)
{
    return (look_ahead){world, plan, part->first_island, part->first_island + part->island_count,
                        0,     0};
}

// NONE after the last.
static uint32_t next_slot(look_ahead *rest)
{
    if (rest->next_member == rest->end_member) {
        if (rest->next_island == rest->end_island) {
            return NONE;
        }
        island whole = rest->plan->islands[key_low(rest->plan->island_order[rest->next_island++])];
        rest->next_member = whole.first;
        rest->end_member = whole.first + whole.count;
    }
    return rest->plan->members[rest->next_member++].slot;
}

look_ahead tr_look_ahead(const tread_world *world, const tick_plan *plan, const group_plan *part)
{
    const look_ahead nothing = {0};
    if (!prefetch_pays(world)) {
        return nothing;
    }
    level_prefetch wanted;
    wanted.count = 0;
    look_ahead own = bodies_of(world, plan, part);
    for (uint32_t found = next_slot(&own); found != NONE; found = next_slot(&own)) {
        tr_prefetch_note(world, found, &wanted);
    }
    tr_prefetch_noted(world, &wanted);

    uint32_t next = (uint32_t)(part - plan->groups) + 1;
    return next < plan->group_count ? bodies_of(world, plan, &plan->groups[next]) : nothing;
}

void tr_fetch_next_body(look_ahead *next)
{
    uint32_t slot_index = next_slot(next);
    if (slot_index == NONE) {
        return;
    }
    const table *tables = next->world->tables;
    prefetch(collider_at(next->world, slot_index), sizeof(collider));
    prefetch(table_get(&tables[TABLE_BODIES], slot_index), sizeof(body));
    const box_tree *tree = &next->world->trees[TREE_BODIES];
    prefetch(&tree->leaves[tree->places[slot_index] / LANE_COUNT], offsetof(bvh_node, children));
    for (uint32_t kind = TREAD_KIND_PROP; kind < BODY_KINDS_END; kind++) {
        const void *state = table_find(&tables[TABLE_STATES + kind], slot_index);
        if (state != NULL) {
            prefetch(state, HOT_STATE);
        }
    }
}
