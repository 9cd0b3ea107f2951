// The order of a tick.
#include "base/error.h"
#include "base/float_mode.h"
#include "combat/combat.h"
#include "dynamics/dynamics.h"
#include "human/human.h"
#include "pilot/pilot.h"
#include "step/engine.h"
#include "traversal/traversal.h"

static void simulate(tread_world *world)
{
    float_mode mode = tr_float_mode_enter();
    tick now = tr_tick(world, false);
    tick_plan plan;

    tr_events_begin(world);
    tr_combat_prepare(world);
    tr_platforms_aim(world);
    world_globals(world)->tick++; // a human's place follows from this
    tr_pilots_steer(&now, NONE);
    tr_settle_the_rest(&now, NONE);
    tr_plan_world(&now, &plan);
    tr_move_bodies(&now, &plan);
    tr_platforms_advance(world, plan.travel);
    tr_report_contacts(&now, &plan);
    tr_features_follow(world);
    tr_move_the_rest(&now, &plan, NONE);
    tr_features_swing(&now);
    tr_humans_move(world, &plan);
    tr_humans_report_strikes(world, &plan);
    tr_triggers_update(world, plan.travel, plan.spare_overlaps, plan.human_keys);
    tr_report_news(&now, &plan);
    tr_combat_resolve(world, &plan);

    tr_float_mode_leave(mode);
}

static void step(tread_world *world, tread_hook *before, tread_hook *after)
{
    world->stepping = true;
    tr_events_clear(world);
    if (before != NULL) {
        before(world, world->hook_context);
    }
    if (world->journal != NULL) {
        world->journal->tick_starts(world->journal);
    }
    simulate(world);
    if (after != NULL) {
        after(world, world->hook_context);
    }
    if (world->journal != NULL) {
        world->journal->tick_ends(world->journal);
    }
    world->stepping = false;
}

tread_status tr_check_idle(const tread_world *world, tread_error *error)
{
    REQUIRE(world, error);
    return world->stepping ? tr_fail(error, TREAD_BUSY, "this call is not allowed from a hook")
                           : TREAD_OK;
}

tread_status tread_world_step(tread_world *world, tread_error *error)
{
    TRY(tr_check_idle(world, error));
    step(world, world->before, world->after);
    return TREAD_OK;
}

void tr_step_unhooked(tread_world *world)
{
    step(world, NULL, NULL);
}

static tread_status step_alone(tread_world *world, command *order, tread_error *error)
{
    if (((const body *)table_get(&world->tables[TABLE_BODIES], id_slot(order->target)))->proxy) {
        return tr_fail(error, TREAD_WRONG_KIND, "id %llu is a proxy: only its owner can step it",
                       (unsigned long long)order->target);
    }
    tick now = tr_tick(world, true);
    tick_plan plan;
    event_queue events = world->events;
    world->events.count = UINT32_MAX; // a full queue takes no events
    tr_pilots_steer(&now, id_slot(order->target));
    tr_settle_the_rest(&now, id_slot(order->target));
    tr_plan_alone(&now, &plan, id_slot(order->target));
    tr_move_bodies(&now, &plan);
    tr_features_follow(world);
    tr_move_the_rest(&now, &plan, id_slot(order->target));
    tr_report_news(&now, &plan);
    world->events = events;
    return TREAD_OK;
}

const command_type tr_step_alone = {"step_alone", ANY_BODY, OWN_DATA, NULL, step_alone};

tread_status tread_entity_step(tread_world *world, tread_id id, tread_error *error)
{
    return tr_submit(world, &(command){.type = &tr_step_alone, .target = id}, error);
}
