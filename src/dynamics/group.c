// Takes one group through a tick.
#include "base/sort.h"
#include "dynamics/collide.h"
#include "dynamics/contact_block.h"
#include "dynamics/look_ahead.h"

#include <string.h>

typedef struct workspace {
    uint64_t *keys, *spare_keys;
    motion_block *blocks;
    mover *movers;
    batch *batches;
    uint32_t batch_count;
    contact_block *contacts;
    carver rest; // for the batches
} workspace;

// Each tuning with a controller may leave one block part empty, as may all the other bodies.
static uint32_t most_blocks(const census *room, uint32_t bodies, uint32_t kinds,
                            const engine *parts)
{
    uint32_t blocks = bodies / LANE_COUNT + 1;
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++) {
        if ((kinds & KIND_BIT(kind)) != 0 && parts->kinds[kind]->solve != NULL) {
            blocks += room->rows[TABLE_TUNINGS + kind];
        }
    }
    return minu(blocks, bodies);
}

static workspace lay_out(const tread_world *world, const census *room, uint32_t bodies,
                         void *memory)
{
    uint32_t blocks = most_blocks(room, bodies, ANY_BODY, world->engine);
    carver from = {memory, 0};
    workspace space = {0};
    space.keys = CARVE(&from, bodies, uint64_t);
    space.spare_keys = CARVE(&from, bodies, uint64_t);
    space.blocks = CARVE(&from, blocks, motion_block);
    space.movers = CARVE(&from, (uint64_t)blocks * LANE_COUNT, mover);
    space.batches = CARVE(&from, blocks, batch);
    space.contacts = CARVE(&from, most_contact_blocks((uint64_t)bodies * room->contacts_per_body),
                           contact_block);
    space.rest = from;
    return space;
}

uint64_t tr_workspace_size(const tread_world *world, const census *room, uint32_t bodies)
{
    carver from = lay_out(world, room, bodies, NULL).rest;
    for (uint32_t kind = TREAD_KIND_PROP; kind < BODY_KINDS_END; kind++) {
        uint32_t own = minu(bodies, room->rows[TABLE_STATES + kind]);
        tr_carve(&from, most_blocks(room, own, KIND_BIT(kind), world->engine),
                 (uint64_t)world->engine->kinds[kind]->batch_size + CACHE_LINE);
    }
    return from.used;
}

static island island_of(const group *bodies, uint32_t index)
{
    return bodies->plan->islands[key_low(bodies->islands[index])];
}

// Spare lanes run through the kernels too, so they get harmless numbers.
static void fill_block(group *bodies, workspace *space, const uint64_t *keys, uint32_t count)
{
    const tread_world *world = bodies->tick->world;
    uint32_t first_lane = bodies->block_count * LANE_COUNT;
    motion_block *block = &bodies->blocks[bodies->block_count++];
    memset(block, 0, sizeof *block);
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
        mover *moving = &bodies->movers[first_lane + lane];
        moving->member = lane < count ? &bodies->plan->members[key_low(keys[lane])] : NULL;
        block->rotation_w[lane] = 1;
        if (moving->member != NULL) {
            moving->member->lane = first_lane + lane;
            tr_mover_load(bodies->tick, moving, block, lane);
        }
    }
    if (key_high(keys[0]) != 0) {
        mover *movers = &bodies->movers[first_lane];
        const kind_def *kind = kind_of(world, movers->ref.body->id);
        space->batches[space->batch_count++] = (batch){
            bodies, kind, block, movers, count, tr_carve(&space->rest, 1, kind->batch_size)};
    }
}

static void load_bodies(group *bodies, workspace *space)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < bodies->island_count; i++) {
        island whole = island_of(bodies, i);
        for (uint32_t index = whole.first; index < whole.first + whole.count; index++) {
            space->keys[count++] = sort_key(bodies->plan->members[index].batch_key, index);
        }
    }
    tr_sort(space->keys, space->spare_keys, count);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && end - start < LANE_COUNT &&
               key_high(space->keys[end]) == key_high(space->keys[start])) {
            end++;
        }
        fill_block(bodies, space, space->keys + start, end - start);
    }
}

static void solve_contacts(const group *bodies, contact_stage stage, float elapsed)
{
    if (bodies->contact_count > 0) {
        PICK_KERNEL(bodies->tick->world->lanes, tr_contacts_solve)(bodies, stage, elapsed);
    }
}

// Controllers solve after every push, so that a tyre sees every other force that it must hold.
static void substep(group *bodies, const workspace *space, uint32_t index, look_ahead *next)
{
    const tick *now = bodies->tick;
    tread_lanes lanes_set = now->world->lanes;
    float seconds = now->substep_seconds;
    bodies->is_last_substep = index + 1 == now->substeps;

    PICK_KERNEL(lanes_set, tr_accelerate)(bodies->blocks, bodies->block_count, now->gravity,
                                          seconds);
    solve_contacts(bodies, CONTACTS_WARM_START, 0);
    for (const batch *each = space->batches; each < space->batches + space->batch_count; each++) {
        if (each->kind->push != NULL) {
            tr_fetch_next_body(next);
            each->kind->push(each);
        }
    }
    for (const batch *each = space->batches; each < space->batches + space->batch_count; each++) {
        tr_fetch_next_body(next);
        each->kind->solve(each);
    }
    solve_contacts(bodies, CONTACTS_SOLVE, 0);
    PICK_KERNEL(lanes_set, tr_advance)(bodies->blocks, bodies->block_count, seconds);
    solve_contacts(bodies, CONTACTS_RELAX, (float)(index + 1) * seconds);
}

static void store_bodies(group *bodies, const workspace *space)
{
    solve_contacts(bodies, CONTACTS_BOUNCE, 0);
    tr_contacts_finish(bodies);
    for (const batch *each = space->batches; each < space->batches + space->batch_count; each++) {
        each->kind->finish(each);
    }
    for (uint32_t lane = 0; lane < bodies->block_count * LANE_COUNT; lane++) {
        if (bodies->movers[lane].member != NULL) {
            tr_mover_store(bodies, &bodies->movers[lane]);
        }
    }
    for (uint32_t i = 0; i < bodies->island_count; i++) {
        tr_island_rest(bodies, island_of(bodies, i));
    }
}

void tr_group_run(const tick *now, const tick_plan *plan, group_plan *part, void *memory)
{
    const tread_world *world = now->world;
    workspace space = lay_out(world, &world->room, part->body_count, memory);
    size_t first_record = (size_t)part->bodies_before * world_settings(world)->contacts_per_body;
    group bodies = {.tick = now,
                    .plan = plan,
                    .islands = plan->island_order + part->first_island,
                    .island_count = part->island_count,
                    .blocks = space.blocks,
                    .movers = space.movers,
                    .contact_blocks = space.contacts,
                    .records = plan->records + first_record};

    look_ahead next = tr_look_ahead(world, plan, part);
    load_bodies(&bodies, &space);
    for (uint32_t i = 0; i < bodies.island_count; i++) {
        tr_island_collide(&bodies, island_of(&bodies, i));
    }
    PICK_KERNEL(world->lanes, tr_contacts_prepare)(&bodies);
    for (const batch *each = space.batches; each < space.batches + space.batch_count; each++) {
        each->kind->prepare(each);
    }
    for (uint32_t i = 0; i < now->substeps; i++) {
        substep(&bodies, &space, i, &next);
    }
    store_bodies(&bodies, &space);

    part->contact_count = bodies.contact_count;
    part->dropped_contacts = bodies.dropped_contacts;
}
