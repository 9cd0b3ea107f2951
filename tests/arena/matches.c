#include "matches.h"

tread_world *new_match(const tread_world *level, uint64_t seed, uint32_t bots)
{
    tread_world *world;
    assert_ok(arena_world_create(level, seed, NULL, &world, &error));
    for (uint32_t player = 0; player < bots; player++) {
        assert_ok(tread_world_set_player(world, player, TREAD_PLAYER_BOT, "bot", &error));
    }
    return world;
}

tread_world *new_slab(float side)
{
    tread_world *level = new_world(NULL);
    place_box(level, (tread_vec3){side, 2, side}, placement_at(0, -1, 0));
    return level;
}

arena_player_view player_of(const tread_world *world, uint32_t player)
{
    arena_player_view view;
    assert_true(arena_get_player(world, player, &view));
    return view;
}

void set_controls(tread_world *world, uint32_t player, arena_controls controls)
{
    arena_input input = arena_input_pack(&controls);
    assert_ok(tread_world_set_player_input(world, player, &input, sizeof input, &error));
}

uint32_t total_kills(const tread_world *world)
{
    uint32_t kills = 0;
    for (uint32_t player = 0; player < ARENA_MAX_PLAYERS; player++) {
        arena_player_view view;
        arena_get_player(world, player, &view);
        kills += view.kills;
    }
    return kills;
}

void harm(tread_world *world, tread_id body, float amount, tread_id attacker)
{
    tread_damage damage;
    tread_damage_init(&damage, sizeof damage);
    damage.amount = amount;
    damage.attacker = attacker;
    assert_ok(tread_entity_damage(world, body, &damage, &error));
}
