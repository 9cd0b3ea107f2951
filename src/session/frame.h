// A frame is all that a world needs to run one tick of a match: changes to the roster, and every
// player's input. Now and then it has the hash of the result too.
#ifndef TR_FRAME_H
#define TR_FRAME_H

#include "session/wire.h"

// With these the largest frame fits in a message.
enum {
    MAX_PLAYERS = 64,
    MAX_INPUT_BYTES = 64,
    MAX_TOTAL_INPUT_BYTES = 768,
    CHANGES_PER_FRAME = 4
};

// What both ends must agree on.
typedef struct terms {
    uint32_t tick_rate, player_count, input_bytes, game_bytes;
    uint32_t input_words; // 16 bits each
    uint32_t game_version;
    uint64_t level_hash;
    char game[TREAD_NAME_SIZE], token[TREAD_TOKEN_SIZE]; // padded with zeros
} terms;

// Fails if a session cannot run this world.
tread_status tr_terms_make(const tread_world *world, const char *game, uint32_t game_version,
                           const char *token, terms *made, tread_error *error);

// Each player's `input_words`, one after another.
typedef struct input_set {
    uint16_t words[(MAX_TOTAL_INPUT_BYTES + MAX_PLAYERS) / 2];
} input_set;

typedef struct one_input {
    uint64_t tick;
    uint16_t words[MAX_INPUT_BYTES / 2];
} one_input;

ALWAYS_INLINE uint16_t *input_of(input_set *inputs, const terms *match, uint32_t player)
{
    return inputs->words + (size_t)player * match->input_words;
}

ALWAYS_INLINE size_t input_size(const terms *match)
{
    return match->input_words * sizeof(uint16_t);
}

// Writes `count` inputs of `words` each, as changes from `before`.
void tr_put_inputs(writer *to, const uint16_t *before, const uint16_t *after, uint32_t count,
                   uint32_t words);
// Makes the changes.
void tr_take_inputs(reader *from, uint16_t *inputs, uint32_t count, uint32_t words);

typedef struct roster_change {
    uint32_t player;
    tread_player_status status;
    bool is_new;
    char name[TREAD_PLAYER_NAME_SIZE];
} roster_change;

typedef struct frame_news {
    uint32_t change_count;
    roster_change changes[CHANGES_PER_FRAME];
    bool has_hash;
    uint64_t hash;
} frame_news;

void tr_put_frame(writer *to, const terms *match, const frame_news *news, const input_set *before,
                  const input_set *after);
// Brings `inputs` from the tick before to this one. Whether it is sound does not depend on them.
bool tr_take_frame(reader from, const terms *match, frame_news *news, input_set *inputs);

// `news` is NULL for a tick that is predicted.
tread_status tr_run_frame(tread_world *world, const terms *match, const frame_news *news,
                          input_set *inputs, tread_error *error);

// The frames of the last HISTORY ticks, as they are sent.
typedef struct history {
    uint64_t ticks[HISTORY];
    uint16_t sizes[HISTORY];
    uint32_t stride;
    unsigned char bytes[];
} history;

// NULL when out of memory.
history *tr_history_create(const tread_allocator *allocator, const terms *match);
// Fails if it is larger than any frame can be.
bool tr_history_store(history *frames, uint64_t tick, const void *bytes, size_t size);

// No frame leads to tick 0.
ALWAYS_INLINE bool history_has(const history *frames, uint64_t tick)
{
    return tick > 0 && frames->ticks[tick % HISTORY] == tick;
}

ALWAYS_INLINE reader history_read(const history *frames, uint64_t tick)
{
    const unsigned char *bytes = frames->bytes + tick % HISTORY * frames->stride;
    return (reader){bytes, bytes + frames->sizes[tick % HISTORY], false};
}

#endif
