// A bot's choices: whom to shoot, how well, and where to go.
#include "bot.h"

#include <string.h>

static const float SIGHT = 90; // m
// The share of the way to the target that its aim moves in a turn, and the share of the lag from
// this that it makes up for by leading. So what crosses its sight fast is hard to hit.
static const float AIM_GAIN = 0.35f, LEAD = 0.7f;
static const float AIM_ERROR = 2.5f * DEGREES;

// From -1 to 1, and most often near 0. In one expression, compilers could roll in either order.
static float waver(mind *own)
{
    float first = roll(own);
    return first - roll(own);
}

static tread_position middle_of(const bot *me, const fighter *who)
{
    return raised(arena_position_of(me->world, unit_of(who).body),
                  arena_ride_def(who->ride)->middle);
}

// The nearest enemy in sight. It favours the one that it has, and whoever is hurting it.
static void choose_target(const bot *me)
{
    mind *own = me->mind;
    tread_id attacker = arena_health_of(me->world, me->self.body).attacker;
    uint32_t best = ARENA_NOBODY;
    float nearest = SIGHT;
    for (uint32_t player = 0; player < ARENA_MAX_PLAYERS; player++) {
        const fighter *enemy = &me->game->fighters[player];
        tread_id body = unit_of(enemy).body;
        if (body == 0 || body == me->self.body || enemy->protected_until != 0) {
            continue;
        }
        tread_position middle = middle_of(me, enemy);
        float distance = gap(me->weapon.pivot, middle) * (player == own->target ? 0.6f : 1) *
                         (body == attacker ? 0.7f : 1);
        if (distance < nearest &&
            arena_look(me->world, me->weapon.pivot, middle, me->self.body).entity == body) {
            best = player;
            nearest = distance;
        }
    }
    if (best != own->target) {
        own->target = best;
        own->fire_turn = after(own, 0.3f, 0.7f);
    }
    own->heading_error = AIM_ERROR * waver(own);
    own->pitch_error = AIM_ERROR * waver(own) / 2;
}

static const fighter *target_of(const bot *me)
{
    uint32_t target = me->mind->target;
    bool lives = target < ARENA_MAX_PLAYERS && me->game->fighters[target].person.body != 0;
    return lives ? &me->game->fighters[target] : NULL;
}

// With no target it looks where it is going.
static void aim(const bot *me, const fighter *target, arena_controls *controls)
{
    mind *own = me->mind;
    float heading = own->course, pitch = 0;
    if (target != NULL) {
        const float lead = LEAD / (AIM_GAIN * (float)TURNS_PER_SECOND);
        tread_vec3 velocity = arena_state_of(me->world, unit_of(target).body).velocity;
        tread_position middle = middle_of(me, target);
        tread_vec3 way = between(moved(me->weapon.pivot, me->body.velocity, lead),
                                 moved(middle, velocity, lead));
        heading = heading_of(way) + own->heading_error;
        pitch = pitch_of(way) + own->pitch_error;

        float distance = gap(me->weapon.pivot, middle);
        float miss = gap(moved(me->weapon.pivot, me->weapon.direction, distance), middle);
        controls->fire = own->turn >= own->fire_turn && miss < 2.5f;
    }
    arena_controls last = arena_input_unpack(own->input);
    float gain = own->turn > 0 ? AIM_GAIN : 1;
    controls->heading = last.heading + gain * wrap(heading - last.heading);
    controls->pitch = last.pitch + gain * (pitch - last.pitch);
}

// The nearest that is there and of use, or NULL. Fuel comes first, as it takes fuel to get the
// rest. With no map it may find no way to one, so after a while it tries another.
static const tread_position *needed_pickup(const bot *me)
{
    mind *own = me->mind;
    bool is_thirsty = me->self.fuel < 0.4f;
    const bool needs[] = {[ARENA_REPAIR] = !is_thirsty && me->self.health < me->self.max_health / 2,
                          [ARENA_FUEL] = is_thirsty};
    uint32_t best = ARENA_NOBODY;
    float nearest = INFINITY;
    for (uint32_t i = 0; i < pickup_count(me->game); i++) {
        float distance = gap(me->self.position, me->game->places[i]);
        if (needs[pickup_type(i)] && i != own->shunned && distance < nearest &&
            tread_world_tick(me->world) >= me->game->pickup_returns[i]) {
            best = i;
            nearest = distance;
        }
    }
    if (best != own->pickup) {
        own->pickup = best;
        own->pickup_ends = after(own, 12, 16);
    } else if (own->turn >= own->pickup_ends) {
        own->shunned = best;
    }
    return best != ARENA_NOBODY ? &me->game->places[best] : NULL;
}

static tread_position roam(const bot *me)
{
    mind *own = me->mind;
    const match *game = me->game;
    if (own->turn >= own->errand_ends ||
        gap(me->self.position, game->places[own->errand % game->place_count]) < 10) {
        own->errand = (uint32_t)(roll(own) * (float)MAX_PLACES);
        own->errand_ends = after(own, 8, 16);
        own->side = roll(own) < 0.5f ? -1 : 1;
    }
    return game->places[own->errand % game->place_count];
}

// It closes to its fighting range, and circles there.
static tread_position circle(const bot *me, const fighter *target)
{
    tread_position middle = middle_of(me, target);
    float excess = gap(me->self.position, middle) / me->ride->fighting_range - 1;
    float swerve = 90 * DEGREES * (1 - clamp(1.5f * excess, -0.5f, 0.85f));
    float heading = heading_of(between(me->self.position, middle)) + me->mind->side * swerve;
    return moved(me->self.position, along(heading), 30);
}

// The empty ride that it would like, if it is on foot and not fresh from giving one up.
static tread_id wanted_ride(const bot *me)
{
    uint32_t row = me->self.ride == ARENA_ON_FOOT
                       ? arena_empty_ride_near(me->world, me->game, me->self.body, 40)
                       : ARENA_NOBODY;
    if (row == ARENA_NOBODY || me->mind->turn < me->mind->detour_ends) {
        return 0;
    }
    tread_id body = me->game->hulks[row].mount.body;
    return arena_fuel_of(me->world, body) > 0.1f ? body : 0;
}

static tread_position choose_goal(const bot *me, const fighter *target, tread_id ride)
{
    tread_position errand = roam(me);
    const tread_position *pickup = needed_pickup(me);
    return me->mind->turn < me->mind->detour_ends ? errand
           : ride != 0                            ? arena_position_of(me->world, ride)
           : pickup != NULL                       ? *pickup
           : target != NULL                       ? circle(me, target)
                                                  : errand;
}

// It gives up a ride that is dry or will not come free. Pressing on every other turn tries again.
static bool wants_to_use(const bot *me, tread_id ride)
{
    mind *own = me->mind;
    bool gives_up = me->self.ride != ARENA_ON_FOOT && (me->self.fuel == 0 || own->struggles >= 3);
    if (gives_up) {
        own->detour_ends = after(own, 8, 10);
    }
    return own->turn % 2 == 0 && (gives_up || (ride != 0 && me->self.within_reach == ride));
}

static arena_controls take_turn(bot *me)
{
    mind *own = me->mind;
    me->ride = arena_ride_def(me->self.ride);
    me->body = arena_state_of(me->world, me->self.body);
    me->weapon = arena_weapon_state(me->world, me->self.weapon);
    if (own->turn == 0) {
        own->course = heading_of(me->weapon.direction);
        own->ride = me->self.ride;
    }
    if (own->turn % 5 == 0) {
        choose_target(me);
    }
    const fighter *target = target_of(me);
    tread_id ride = wanted_ride(me);
    arena_controls controls = {.ride = own->ride, .use = wants_to_use(me, ride)};
    aim(me, target, &controls);
    arena_bot_steer(me, choose_goal(me, target, ride), &controls);
    own->turn++;
    return controls;
}

// Between lives it forgets all, and picks a ride.
static void start_afresh(const tread_world *world, uint32_t player, mind *own)
{
    tread_settings settings;
    tread_world_get_settings(world, &settings, sizeof settings);
    uint64_t seed = (settings.seed * 31 + tread_world_tick(world)) * 17 + player + 1;
    *own = (mind){.dice = (uint32_t)((seed * 0x9e3779b97f4a7c15u) >> 32) | 1,
                  .target = ARENA_NOBODY,
                  .pickup = ARENA_NOBODY,
                  .shunned = ARENA_NOBODY};
    own->ride = (uint32_t)(roll(own) * (float)ARENA_RIDE_COUNT);
}

arena_input arena_bot_think(const tread_world *world, uint32_t player, arena_bot *memory)
{
    mind own;
    memcpy(&own, memory, sizeof own);
    bot me = {.world = world, .game = arena_match(world), .mind = &own};
    // Players' turns are staggered, so that every tick costs the same.
    uint32_t beat = (uint32_t)((tread_world_tick(world) + player) / TICKS_PER_TURN);
    if (beat == own.beat || !arena_get_player(world, player, &me.self)) {
        return own.input;
    }
    if (own.dice == 0 || (me.self.body == 0 && own.turn > 0)) {
        start_afresh(world, player, &own);
    }
    arena_controls controls =
        me.self.body != 0 ? take_turn(&me) : (arena_controls){.ride = own.ride};
    own.beat = beat;
    own.input = arena_input_pack(&controls);
    memcpy(memory, &own, sizeof own);
    return own.input;
}
