// Where a life starts, and how it ends.
#include "match.h"

static const uint64_t PROTECTION = SECONDS(3);
// An enemy further off than this (m) is no worse than none.
static const float SAFE_DISTANCE = 50;

// The distance to the nearest enemy, where one that the level does not hide it from counts as half
// as far.
static float safety_of(const tread_world *world, const match *game, tread_position place)
{
    float safety = SAFE_DISTANCE;
    for (const fighter *enemy = game->fighters; enemy < game->fighters + ARENA_MAX_PLAYERS;
         enemy++) {
        unit armed = unit_of(enemy);
        if (armed.body == 0) {
            continue;
        }
        tread_position eye = arena_weapon_state(world, armed.weapon).pivot;
        float distance = gap(eye, place);
        if (distance / 2 < safety) {
            tread_id cover = arena_look(world, eye, raised(place, 1.5f), armed.body).entity;
            distance /= tread_id_kind(cover) == TREAD_KIND_PLACEMENT ? 1 : 2;
        }
        safety = distance < safety ? distance : safety;
    }
    return safety;
}

// The safest place that has room, or NULL. Chance decides among equals.
static const tread_position *choose_place(tread_world *world, const match *game)
{
    const tread_position *best = NULL;
    float best_safety = 0;
    uint32_t first = tread_world_random(world) % game->place_count;
    for (uint32_t i = 0; i < game->place_count && best_safety < SAFE_DISTANCE; i++) {
        const tread_position *place = &game->places[(first + i) % game->place_count];
        float safety = safety_of(world, game, *place);
        if (safety > best_safety && arena_has_room(world, *place)) {
            best = place;
            best_safety = safety;
        }
    }
    return best;
}

// Toward the middle of the level, or as near to that as has a clear run.
static float choose_heading(const tread_world *world, const match *game, tread_position place)
{
    static const float SWERVES[] = {0, 45, -45, 90, -90};
    float inward = heading_of(between(place, game->places[0]));
    tread_position eye = raised(place, 1.5f);
    for (uint32_t i = 0; i < COUNT_OF(SWERVES); i++) {
        float heading = inward + SWERVES[i] * DEGREES;
        if (arena_look(world, eye, moved(eye, along(heading), 25), 0).entity == 0) {
            return heading;
        }
    }
    return inward;
}

void arena_start_life(tread_world *world, match *game, fighter *who, uint32_t ride)
{
    const tread_position *place = choose_place(world, game);
    if (place == NULL) {
        arena_end_life(world, who, SECONDS(0.5));
        return;
    }
    // It drops a little, to clear uneven ground.
    tread_pose pose = {raised(*place, 0.5f), facing(choose_heading(world, game, *place))};
    who->person = arena_create_unit(world, game, ARENA_ON_FOOT, pose);
    who->ride = ride;
    who->protected_until = tread_world_tick(world) + PROTECTION;
    if (ride != ARENA_ON_FOOT) {
        who->mount = arena_create_unit(world, game, ride, pose);
        if (!arena_take_seat(world, who->person.body, who->mount.body)) {
            arena_end_life(world, who, SECONDS(0.5));
        }
    }
}

void arena_end_life(tread_world *world, fighter *who, uint64_t wait)
{
    arena_remove_unit(world, &who->person);
    arena_remove_unit(world, &who->mount);
    who->protected_until = 0;
    who->respawn_tick = tread_world_tick(world) + wait;
}

void arena_end_protection(tread_world *world, fighter *who)
{
    arena_give_health(world, who->person, ARENA_ON_FOOT);
    arena_give_health(world, who->mount, who->ride);
    who->protected_until = 0;
}
