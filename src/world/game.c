// The room that a world keeps for the game: hooks, its own bytes, players' inputs, random numbers.
#include "base/error.h"
#include "base/fields.h"
#include "base/hash.h"
#include "world/command.h"

#include <string.h>

void tread_world_set_hooks(tread_world *world, tread_hook *before, tread_hook *after, void *context)
{
    if (world != NULL) {
        world->before = before;
        world->after = after;
        world->hook_context = context;
    }
}

void *tread_world_game_bytes(tread_world *world)
{
    return world != NULL ? world->tables[TABLE_GAME_BYTES].rows : NULL;
}

#define HOLDER index_data
static const tread_field INDEX_FIELDS[] = {
    UINT_FIELD(index, "", 0, UINT32_MAX, 0, "of the first byte, or of the player"),
};
static const tread_table INDEX_TABLE = FIELD_TABLE("index", INDEX_FIELDS);
#undef HOLDER

// Games write to their bytes directly. A recorder turns what it finds changed into these.
static tread_status write_game_bytes(tread_world *world, command *order, tread_error *error)
{
    const table *words = &world->tables[TABLE_GAME_BYTES];
    size_t size = (size_t)words->count * words->stride;
    uint32_t start = ((const index_data *)order->data)->index;
    if (order->byte_count == 0 || start > size || order->byte_count > size - start) {
        return tr_fail(error, TREAD_INVALID, "the bytes lie outside the game's block");
    }
    memcpy(words->rows + start, order->bytes, order->byte_count);
    return TREAD_OK;
}

const command_type tr_write_game_bytes = {"write_game_bytes", 0, OWN_DATA, &INDEX_TABLE,
                                          write_game_bytes};

static void *player_input(const tread_world *world, uint32_t player)
{
    const tread_settings *settings = world_settings(world);
    if (player >= settings->player_count || settings->player_input_bytes == 0) {
        return NULL;
    }
    return table_row(&world->tables[TABLE_PLAYER_INPUTS],
                     player * words_for(settings->player_input_bytes));
}

const void *tread_world_player_input(const tread_world *world, uint32_t player)
{
    return world != NULL ? player_input(world, player) : NULL;
}

static tread_status set_player_input(tread_world *world, command *order, tread_error *error)
{
    const tread_settings *settings = world_settings(world);
    uint32_t player = ((const index_data *)order->data)->index;
    void *input = player_input(world, player);
    if (input == NULL) {
        return tr_fail_field(error, "player",
                             "is %u, but the world has %u players, of %u bytes each",
                             (unsigned)player, (unsigned)settings->player_count,
                             (unsigned)settings->player_input_bytes);
    }
    if (order->byte_count > settings->player_input_bytes) {
        return tr_fail_field(error, "size", "is %llu, but must be at most %u bytes",
                             (unsigned long long)order->byte_count,
                             (unsigned)settings->player_input_bytes);
    }
    if (order->byte_count > 0) {
        memmove(input, order->bytes, order->byte_count);
    }
    memset((unsigned char *)input + order->byte_count, 0,
           settings->player_input_bytes - order->byte_count);
    return TREAD_OK;
}

const command_type tr_set_player_input = {"set_player_input", 0, OWN_DATA, &INDEX_TABLE,
                                          set_player_input};

tread_status tread_world_set_player_input(tread_world *world, uint32_t player, const void *bytes,
                                          size_t size, tread_error *error)
{
    REQUIRE_LIST(bytes, size, error);
    command order = {.type = &tr_set_player_input,
                     .data = &(index_data){player},
                     .bytes = bytes,
                     .byte_count = size};
    return tr_submit(world, &order, error);
}

static tread_status draw_random(tread_world *world, command *order, tread_error *error)
{
    (void)error;
    world_globals(world)->random += HASH_STEP;
    order->result = tr_mix(world_globals(world)->random) >> 32;
    return TREAD_OK;
}

const command_type tr_draw_random = {"draw_random", 0, OWN_DATA, NULL, draw_random};

uint32_t tread_world_random(tread_world *world)
{
    command order = {.type = &tr_draw_random};
    tr_submit(world, &order, NULL);
    return (uint32_t)order.result;
}
