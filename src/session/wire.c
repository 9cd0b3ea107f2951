#include "session/wire.h"

#include <string.h>

static const struct {
    const char *name, *text;
} REASONS[] = {
    {"none", "for no reason"},
    {"left", "the player left"},
    {"lost", "it was lost"},
    {"silent", "nothing was heard for too long"},
    {"too_slow", "the client fell too far behind"},
    {"shut_down", "the server shut down"},
    {"kicked", "the server turned the player out"},
    {"replaced", "the player came back on another connection"},
    {"full", "the match is full"},
    {"wrong_token", "the join token is wrong"},
    {"wrong_game", "the server runs another game, or another version of it"},
    {"wrong_version", "the server runs another version of the simulation or the protocol"},
    {"wrong_level", "the server has another level"},
    {"bad_name", "a name must be UTF-8 with no control characters"},
    {"malformed", "messages were malformed"},
    {"too_large", "messages were too large"},
    {"too_many", "there were too many messages"},
    {"wrong_player", "input was sent for another player"},
    {"no_memory", "memory ran out"},
};

const char *tread_reason_name(tread_reason reason)
{
    return (uint32_t)reason < COUNT_OF(REASONS) ? REASONS[reason].name : NULL;
}

const char *tr_reason_text(tread_reason reason)
{
    return REASONS[(uint32_t)reason < COUNT_OF(REASONS) ? reason : TREAD_REASON_LOST].text;
}

void tr_put_byte(writer *to, uint32_t byte)
{
    tr_put_bytes(to, &(unsigned char){(unsigned char)byte}, 1);
}

uint32_t tr_take_byte(reader *from)
{
    unsigned char byte;
    tr_take_into(from, &byte, 1);
    return byte;
}

uint64_t tr_take_tick(reader *from)
{
    uint64_t tick = tr_take_number(from);
    if (tick > LAST_TICK) {
        tr_give_up(from);
        return 0;
    }
    return tick;
}

void tr_put_receipt(writer *to, receipt of)
{
    tr_put_number(to, of.next);
    tr_put_number(to, of.more);
}

receipt tr_take_receipt(reader *from)
{
    uint64_t next = tr_take_tick(from);
    return (receipt){next, tr_take_number(from)};
}

// The queue holds the start of a tread_message, as far as its length reaches.
#define ENVELOPE_SIZE offsetof(tread_message, bytes)

// What a caller never takes must not grow for ever.
enum {
    LONGEST_QUEUE = 16 << 20
};

writer *tr_message_begin(outbox *box, message_type type)
{
    if (box->taken == box->queue.size) {
        box->taken = box->queue.size = 0;
    }
    box->start = box->queue.size;
    tr_put_space(&box->queue, ENVELOPE_SIZE);
    tr_put_byte(&box->queue, type);
    return &box->queue;
}

size_t tr_message_room(const outbox *box)
{
    return box->queue.failed ? 0
                             : box->start + ENVELOPE_SIZE + TREAD_MESSAGE_SIZE - box->queue.size;
}

uint32_t tr_message_end(outbox *box, uint64_t connection, tread_reason close)
{
    size_t length = box->queue.size - box->start - ENVELOPE_SIZE;
    if (box->queue.failed || length > TREAD_MESSAGE_SIZE || box->start > LONGEST_QUEUE) {
        box->queue.failed = false;
        box->queue.size = box->start;
        return 0;
    }
    tread_message envelope;
    envelope.connection = connection;
    envelope.length = (uint32_t)length;
    envelope.close = close;
    memcpy(box->queue.bytes + box->start, &envelope, ENVELOPE_SIZE);
    return envelope.length;
}

bool tr_message_take(outbox *box, tread_message *message)
{
    if (message == NULL || box->taken == box->queue.size) {
        return false;
    }
    const unsigned char *next = box->queue.bytes + box->taken;
    memcpy(message, next, ENVELOPE_SIZE);
    memcpy(message->bytes, next + ENVELOPE_SIZE, message->length);
    box->taken += ENVELOPE_SIZE + message->length;
    return true;
}

double tr_stopwatch_read(stopwatch *watch, double time)
{
    // Thirty thousand years, in which a double still tells milliseconds apart.
    const double longest = 1e12;
    if (time > -longest && time < longest) {
        watch->origin = watch->is_running ? watch->origin : time;
        watch->is_running = true;
        watch->now = maxd(watch->now, time - watch->origin);
    }
    return watch->now;
}
