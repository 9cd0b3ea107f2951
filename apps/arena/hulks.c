// Rides that nobody is in: getting out of one and into another, and wrecks.
#include "match.h"

static const uint64_t EMPTY_TIME = SECONDS(30), WRECK_TIME = SECONDS(10);
static const float WRECK_DAMAGE = 120;
static const float WRECK_LIFT = 4; // m/s

// Taking the row that is due to go first, or a free one, bounds the number of entities.
void arena_leave_hulk(tread_world *world, match *game, fighter *who)
{
    hulk *row = game->hulks;
    for (hulk *each = game->hulks; each < game->hulks + ARENA_MAX_HULKS; each++) {
        row = each->until < row->until ? each : row;
    }
    arena_remove_unit(world, &row->mount);
    uint64_t now = tread_world_tick(world);
    *row = (hulk){.mount = who->mount, .since = now, .until = now + EMPTY_TIME, .ride = who->ride};
    who->mount = (unit){0};
}

// Whoever destroyed it gets what the blast kills.
static void blow_up(tread_world *world, hulk *row, tread_id attacker)
{
    row->wrecked = true;
    row->since = tread_world_tick(world);
    row->until = row->since + WRECK_TIME;

    tread_entity_state state = arena_state_of(world, row->mount.body);
    tread_blast blast;
    tread_blast_init(&blast, sizeof blast);
    blast.position = state.center_of_mass;
    blast.attacker = tread_entity_exists(world, attacker) ? attacker : 0;
    blast.radius = arena_ride_def(row->ride)->wreck_radius;
    blast.damage = WRECK_DAMAGE;
    tread_world_blast(world, &blast, NULL);
    // Off centre, so that it is thrown up with a twist.
    tread_position under = moved(state.center_of_mass, along((float)(row->since % 7)), 0.3f);
    tread_vec3 lift = {0, WRECK_LIFT * state.mass, 0};
    tread_entity_apply_impulse(world, row->mount.body, lift, &under, NULL);
}

void arena_tend_hulks(tread_world *world, match *game)
{
    for (hulk *row = game->hulks; row < game->hulks + ARENA_MAX_HULKS; row++) {
        if (row->mount.body == 0) {
            continue;
        }
        tread_health_state health = arena_health_of(world, row->mount.body);
        if (health.destroyed && !row->wrecked) {
            blow_up(world, row, health.attacker);
        } else if (tread_world_tick(world) >= row->until) {
            arena_remove_unit(world, &row->mount);
            *row = (hulk){0};
        }
    }
}

uint32_t arena_empty_ride_near(const tread_world *world, const match *game, tread_id character,
                               float range)
{
    tread_position here = arena_position_of(world, character);
    uint32_t nearest = ARENA_NOBODY;
    for (uint32_t i = 0; i < ARENA_MAX_HULKS; i++) {
        const hulk *row = &game->hulks[i];
        if (row->mount.body != 0 && !row->wrecked) {
            float distance = gap(here, arena_position_of(world, row->mount.body));
            nearest = distance < range ? i : nearest;
            range = distance < range ? distance : range;
        }
    }
    return nearest;
}

bool arena_take_seat(tread_world *world, tread_id character, tread_id carrier)
{
    tread_seat seat;
    tread_seat_init(&seat, sizeof seat);
    seat.reach = BOARDING_RANGE;
    return tread_seat_enter(world, character, carrier, &seat, NULL) == TREAD_OK;
}

static void get_out(tread_world *world, match *game, fighter *who)
{
    if (tread_seat_leave(world, who->person.body, NULL) == TREAD_OK) {
        arena_leave_hulk(world, game, who);
        who->ride = ARENA_ON_FOOT;
    }
}

static void get_in(tread_world *world, match *game, fighter *who)
{
    uint32_t row = arena_empty_ride_near(world, game, who->person.body, BOARDING_RANGE);
    if (row != ARENA_NOBODY &&
        arena_take_seat(world, who->person.body, game->hulks[row].mount.body)) {
        who->mount = game->hulks[row].mount;
        who->ride = game->hulks[row].ride;
        game->hulks[row] = (hulk){0};
    }
}

void arena_use(tread_world *world, match *game, fighter *who)
{
    // A weapon's input holds, so the one that is put down must let go of its trigger.
    tread_weapon_input rest;
    tread_weapon_input_init(&rest, sizeof rest);
    tread_weapon_state aim = arena_weapon_state(world, unit_of(who).weapon);
    rest.heading = heading_of(aim.direction);
    tread_weapon_set_input(world, unit_of(who).weapon, &rest, NULL);
    if (who->mount.body != 0) {
        get_out(world, game, who);
    } else {
        get_in(world, game, who);
    }
}
