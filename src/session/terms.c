// What a server and a client must have in common before they can play.
#include "base/error.h"
#include "base/hash.h"
#include "session/frame.h"
#include "step/engine.h"

#include <string.h>

enum {
    MAX_TICK_RATE = 240
};

static tread_status copy_text(char *to, size_t capacity, const char *text, const char *field,
                              tread_error *error)
{
    size_t length = text != NULL ? strlen(text) : 0;
    if (length >= capacity) {
        return tr_fail_field(error, field, "is too long: it must be at most %u bytes",
                             (unsigned)capacity - 1);
    }
    memcpy(to, text != NULL ? text : "", length + 1);
    return TREAD_OK;
}

// Of the pieces, in any order, and the settings that a game's hooks rely on. Where the pieces stand
// is state, which comes from the server.
static uint64_t level_hash(const tread_world *world, const terms *match)
{
    uint32_t sizes[] = {match->tick_rate, match->player_count, match->input_bytes,
                        match->game_bytes};
    uint64_t hash = tr_hash(0, sizes, sizeof sizes);
    for (uint32_t i = 0; i < world->tables[TABLE_PLACEMENTS].count; i++) {
        hash += tr_mix(world_pieces(world)[i]->hash);
    }
    return hash;
}

tread_status tr_terms_make(const tread_world *world, const char *game, uint32_t game_version,
                           const char *token, terms *made, tread_error *error)
{
    TRY(tr_check_idle(world, error));
    const tread_settings *settings = world_settings(world);
    *made = (terms){.tick_rate = settings->tick_rate,
                    .player_count = settings->player_count,
                    .input_bytes = settings->player_input_bytes,
                    .game_bytes = settings->game_bytes,
                    .input_words = (settings->player_input_bytes + 1) / 2,
                    .game_version = game_version};
    if (made->player_count < 1 || made->player_count > MAX_PLAYERS || made->input_bytes < 1 ||
        made->input_bytes > MAX_INPUT_BYTES ||
        made->player_count * made->input_bytes > MAX_TOTAL_INPUT_BYTES ||
        made->tick_rate > MAX_TICK_RATE) {
        return tr_fail(error, TREAD_LIMIT,
                       "the world has a player_count of %u, player_input_bytes of %u and a "
                       "tick_rate of %u, but a session needs 1 to %d players with 1 to %d bytes "
                       "each, at most %d in all, and at most %d Hz",
                       (unsigned)made->player_count, (unsigned)made->input_bytes,
                       (unsigned)made->tick_rate, MAX_PLAYERS, MAX_INPUT_BYTES,
                       MAX_TOTAL_INPUT_BYTES, MAX_TICK_RATE);
    }
    made->level_hash = level_hash(world, made);
    TRY(copy_text(made->game, sizeof made->game, game, "game", error));
    return copy_text(made->token, sizeof made->token, token, "token", error);
}
