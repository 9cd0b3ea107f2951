// Combat's parts of a tick.
#include "combat/combat.h"

void tr_combat_prepare(tread_world *world)
{
    tr_seats_drive(world);
    const table *rows = &world->tables[TABLE_HEALTH];
    for (uint32_t i = 0; i < rows->count; i++) {
        const health *row = table_row(rows, i);
        if (row->is_wreck) {
            tr_go_limp(world, row->id);
        }
    }
}

bool tr_combat_has_controls(const tread_world *world, tread_id id)
{
    return is_wreck(world, id) || tread_seat_driver(world, id) != 0;
}

static void deal_pending(tread_world *world, uint64_t *keys)
{
    table *damages = &world->tables[TABLE_DAMAGES];
    for (uint32_t i = 0; i < damages->count; i++) {
        const pending_damage *row = table_row(damages, i);
        if (health_of(world, row->target) != NULL) {
            bulk own = tr_bulk_of(world, row->target);
            tr_harm(world, (blow){.target = row->target,
                                  .attacker = row->damage.attacker,
                                  .source = TREAD_SOURCE_GAME,
                                  .amount = row->damage.amount,
                                  .part = row->damage.part,
                                  .point = bulk_point(&own, box_center(own.box)),
                                  .outward = v_negate(row->damage.direction)});
        }
    }
    const table *blasts = &world->tables[TABLE_BLASTS];
    for (uint32_t i = 0; i < blasts->count; i++) {
        tr_set_off(world, table_row(blasts, i), 0, keys);
    }
}

void tr_combat_resolve(tread_world *world, const tick_plan *plan)
{
    tr_seats_follow(world);
    tr_harm_by_impacts(world);
    deal_pending(world, plan->human_keys);
    const table *weapons = &world->tables[TABLE_WEAPONS];
    for (uint32_t i = 0; i < weapons->count; i++) {
        tr_work_weapon(world, table_row(weapons, i), plan->human_keys);
    }
    const table *rows = &world->tables[TABLE_HEALTH];
    for (uint32_t i = 0; i < rows->count; i++) {
        health *row = table_row(rows, i);
        row->is_wreck = row->left == 0;
    }
    world->tables[TABLE_DAMAGES].count = world->tables[TABLE_BLASTS].count = 0;
}

// Removal moves a table's last row, so both loops run backwards.
void tr_combat_forget(tread_world *world, tread_id id)
{
    const table *weapons = &world->tables[TABLE_WEAPONS];
    for (uint32_t i = weapons->count; i > 0; i--) {
        const weapon *gun = table_row(weapons, i - 1);
        if (gun->owner == id) {
            tr_id_retire(world, gun->id);
        }
    }
    const table *seats = &world->tables[TABLE_SEATS];
    for (uint32_t i = seats->count; i > 0; i--) {
        const seating *row = table_row(seats, i - 1);
        if (row->carrier == id || row->id == id) {
            tr_unseat(world, row, collider_at(world, id_slot(row->id))->position);
        }
    }
}
