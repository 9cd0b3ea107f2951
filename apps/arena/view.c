// What drawing needs to know of a match.
#include "match.h"

#include <string.h>

static float seconds_between(uint64_t earlier, uint64_t later)
{
    return later > earlier ? (float)(later - earlier) / ARENA_TICK_RATE : 0;
}

static void view_life(const tread_world *world, const match *game, const fighter *who,
                      arena_player_view *view)
{
    view->character = who->person.body;
    view->body = unit_of(who).body;
    view->weapon = unit_of(who).weapon;
    view->position = arena_position_of(world, view->body);
    view->health =
        who->protected_until != 0 ? view->max_health : arena_health_of(world, view->body).health;
    view->fuel = arena_fuel_of(world, view->body);
    view->protection = seconds_between(tread_world_tick(world), who->protected_until);
    if (who->mount.body == 0) {
        uint32_t row = arena_empty_ride_near(world, game, view->body, BOARDING_RANGE);
        view->within_reach = row != ARENA_NOBODY ? game->hulks[row].mount.body : 0;
    }
}

bool arena_get_player(const tread_world *world, uint32_t player, arena_player_view *view)
{
    *view = (arena_player_view){0};
    const match *game = arena_match(world);
    const tread_player *entry = tread_world_player(world, player);
    if (game == NULL || entry == NULL || entry->status == TREAD_PLAYER_EMPTY) {
        return false;
    }
    // The rules meet a newcomer in the next tick. Until then the row is its forerunner's.
    const fighter newcomer = {.killer = ARENA_NOBODY, .death_place = game->places[0]};
    const fighter *who = &game->fighters[player];
    who = who->occupant == entry->occupant ? who : &newcomer;

    memcpy(view->name, entry->name, sizeof entry->name);
    view->status = entry->status;
    view->ride = who->ride % ARENA_RIDE_COUNT;
    view->max_health = arena_ride_def(who->ride)->health;
    view->kills = who->kills;
    view->deaths = who->deaths;
    view->killer = who->killer < ARENA_MAX_PLAYERS ? who->killer : ARENA_NOBODY;
    view->death_tick = who->death_tick;
    if (who->person.body != 0) {
        view_life(world, game, who, view);
    } else {
        view->position = who->death_place;
        view->respawn_time = seconds_between(tread_world_tick(world), who->respawn_tick + 1);
    }
    return true;
}

uint32_t arena_player_of(const tread_world *world, tread_id entity)
{
    const match *game = arena_match(world);
    for (uint32_t player = 0; game != NULL && entity != 0 && player < ARENA_MAX_PLAYERS; player++) {
        const fighter *who = &game->fighters[player];
        if (who->person.body == entity || who->mount.body == entity) {
            return player;
        }
    }
    return ARENA_NOBODY;
}

uint32_t arena_get_pickups(const tread_world *world, arena_pickup_view views[ARENA_MAX_PICKUPS])
{
    const match *game = arena_match(world);
    uint32_t count = game != NULL ? pickup_count(game) : 0;
    for (uint32_t i = 0; i < count; i++) {
        views[i] = (arena_pickup_view){
            .position = game->places[i],
            .type = pickup_type(i),
            .return_time = seconds_between(tread_world_tick(world), game->pickup_returns[i])};
    }
    return count;
}

uint32_t arena_get_hulks(const tread_world *world, arena_hulk_view views[ARENA_MAX_HULKS])
{
    const match *game = arena_match(world);
    uint64_t now = tread_world_tick(world);
    uint32_t count = 0;
    for (uint32_t i = 0; game != NULL && i < ARENA_MAX_HULKS; i++) {
        const hulk *row = &game->hulks[i];
        if (row->mount.body != 0) {
            views[count++] = (arena_hulk_view){.body = row->mount.body,
                                               .weapon = row->mount.weapon,
                                               .ride = row->ride % ARENA_RIDE_COUNT,
                                               .wrecked = row->wrecked,
                                               .age = seconds_between(row->since, now),
                                               .time_left = seconds_between(now, row->until)};
        }
    }
    return count;
}
