// Making a world for a match, and knowing one.
#include "match.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

tread_status arena_fail(tread_error *error, tread_status status, const char *message)
{
    if (error != NULL) {
        *error = (tread_error){.status = status};
        snprintf(error->message, sizeof error->message, "%s", message);
    }
    return status;
}

tread_status arena_list(const tread_world *world, tread_kind kind, tread_id **ids, size_t *count,
                        tread_error *error)
{
    *count = tread_entities_list(world, kind, NULL, 0);
    *ids = calloc(*count + 1, sizeof **ids);
    if (*ids == NULL) {
        arena_fail(error, TREAD_NO_MEMORY, "out of memory");
        return TREAD_NO_MEMORY;
    }
    tread_entities_list(world, kind, *ids, *count);
    return TREAD_OK;
}

const match *arena_match(const tread_world *world)
{
    tread_settings settings;
    tread_world_get_settings(world, &settings, sizeof settings);
    if (settings.game_bytes != sizeof(match) || settings.player_count != ARENA_MAX_PLAYERS ||
        settings.player_input_bytes != sizeof(arena_input)) {
        return NULL;
    }
    // Tread cannot check the game's bytes in a file or from a peer. So the one count among them is
    // checked here, and each index where it is used.
    const match *game = tread_world_game_bytes((tread_world *)world);
    bool is_ours = memcmp(game->name, ARENA_NAME, sizeof ARENA_NAME) == 0 &&
                   game->version == ARENA_VERSION && game->place_count >= 1 &&
                   game->place_count <= MAX_PLACES;
    return is_ours ? game : NULL;
}

bool arena_world_is_arena(const tread_world *world)
{
    return arena_match(world) != NULL;
}

void arena_world_hook(tread_world *world)
{
    tread_world_set_hooks(world, arena_before_tick, arena_after_tick, NULL);
}

static tread_status set_up(tread_world *world, const tread_world *level, tread_error *error)
{
    match *game = tread_world_game_bytes(world);
    memcpy(game->name, ARENA_NAME, sizeof ARENA_NAME);
    game->version = ARENA_VERSION;
    TRY(level != NULL ? arena_copy_level(world, level, error) : arena_build_level(world, error));
    TRY(arena_find_places(world, game, error));
    TRY(arena_add_tunings(world, game, error));
    arena_world_hook(world);
    return TREAD_OK;
}

tread_status arena_world_create(const tread_world *level, uint64_t seed, const tread_host *host,
                                tread_world **world, tread_error *error)
{
    tread_settings settings;
    tread_settings_init(&settings, sizeof settings);
    settings.tick_rate = ARENA_TICK_RATE;
    settings.seed = seed;
    settings.game_bytes = sizeof(match);
    settings.player_count = ARENA_MAX_PLAYERS;
    settings.player_input_bytes = sizeof(arena_input);
    TRY(tread_world_create(&settings, host, world, error));
    tread_status status = set_up(*world, level, error);
    if (status != TREAD_OK) {
        tread_world_destroy(*world);
        *world = NULL;
    }
    return status;
}

tread_status arena_world_create_from_file(const tread_file *level, uint64_t seed,
                                          const tread_host *host, tread_world **world,
                                          tread_error *error)
{
    tread_file_info info = {0};
    tread_file_get_info(level, &info, sizeof info);
    tread_world *source;
    TRY(tread_world_create(NULL, NULL, &source, error));
    tread_status status = tread_file_seek(level, source, info.first_tick, error);
    if (status == TREAD_OK) {
        status = arena_world_create(source, seed, host, world, error);
    }
    tread_world_destroy(source);
    return status;
}
