// What the server sends to a client that has joined: frames, and the chunks of a snapshot.
//
// Sending every frame until its receipt came would cost a round trip's worth of copies. Instead a
// frame is sent once, again in the next messages as far as `bandwidth` allows, and once more
// whenever its receipt is overdue.
#include "base/memory.h"
#include "session/pack.h"
#include "session/server.h"

enum {
    MOST_COPIES = 4,
    PACKET_HEADERS = 28, // of IPv4 and UDP, which count toward `bandwidth`
    FRAME_HEADER = 4     // at most: its place and its size
};

// s between snapshots for one client, each of which costs the server time.
static const double TRANSFER_GAP = 0.5;

void tr_end_transfer(peer *client)
{
    tr_release(client->snapshot.packed.bytes);
    client->snapshot = (transfer){.allowed_at = client->snapshot.allowed_at};
}

// NULL when out of memory.
static const checkpoint *find_checkpoint(tread_server *server, uint64_t tick)
{
    for (uint32_t i = 0; i < server->checkpoint_count && tick != 0; i++) {
        if (server->checkpoints[i].tick == tick) {
            return &server->checkpoints[i];
        }
    }
    checkpoint *present = &server->checkpoints[server->checkpoint_count];
    present->inputs = server->inputs;
    return tread_snapshot_take(present->state, server->world, NULL) == TREAD_OK ? present : NULL;
}

// The client goes on asking, so a request that cannot be met now is met later.
void tr_start_transfer(tread_server *server, peer *client, uint32_t request, uint64_t tick)
{
    transfer *snapshot = &client->snapshot;
    tr_end_transfer(client);
    if (server->time.now < snapshot->allowed_at) {
        return;
    }
    snapshot->allowed_at = server->time.now + TRANSFER_GAP;
    const checkpoint *source = find_checkpoint(server, tick);
    if (source == NULL) {
        return;
    }
    size_t size;
    const void *bytes = tread_snapshot_bytes(source->state, &size);
    writer *to = &snapshot->packed;
    to->allocator = server->allocator;
    tr_put_bytes(to, &source->inputs, server->match.player_count * input_size(&server->match));
    tr_put_number(to, size);
    tr_pack(to, bytes, size);
    if (to->failed) {
        return;
    }
    snapshot->request = request;
    TALLY(server, client, snapshots, 1);
    if (tick != 0) {
        TALLY(server, client, desyncs, 1);
        tr_notify(server, client, TREAD_NOTICE_DESYNC, TREAD_REASON_NONE)->tick = tick;
    }
}

static bool is_overdue(const tread_server *server, const peer *client, double sent_at)
{
    // Beyond the round trip, a receipt waits for the client's next message, and jitter delays it.
    double patience = mind((double)client->stats.round_trip, 2) * 1.125 + 0.05;
    return server->time.now - sent_at > patience;
}

static uint32_t send_chunks(tread_server *server, peer *client, uint32_t most)
{
    transfer *snapshot = &client->snapshot;
    uint64_t total = snapshot->packed.size, first = snapshot->received.next;
    uint32_t count = 0;
    for (uint64_t i = first; i < first + RECEIPT_REACH && i * CHUNK_SIZE < total && count < most;
         i++) {
        double *sent_at = &snapshot->sent_at[i % RECEIPT_REACH];
        if (receipt_has(snapshot->received, i) ||
            (i < snapshot->unsent && !is_overdue(server, client, *sent_at))) {
            continue;
        }
        uint64_t left = total - i * CHUNK_SIZE;
        writer *to = tr_message_begin(&server->out, MESSAGE_CHUNK);
        tr_put_number(to, snapshot->request);
        tr_put_number(to, total);
        tr_put_number(to, i);
        tr_put_bytes(to, snapshot->packed.bytes + i * CHUNK_SIZE,
                     left < CHUNK_SIZE ? left : CHUNK_SIZE);
        tr_send_to(server, client);
        *sent_at = server->time.now;
        snapshot->unsent = i < snapshot->unsent ? snapshot->unsent : i + 1;
        count++;
    }
    return count;
}

static void begin_ticks(tread_server *server, const peer *client)
{
    double now = server->time.now;
    double share = 1 - (server->tick_at - now) * server->match.tick_rate;
    writer *to = tr_message_begin(&server->out, MESSAGE_TICKS);
    tr_put_number(to, tread_world_tick(server->world));
    tr_put_byte(to, (uint32_t)clampd(share * 256, 0, 255));
    tr_put_number(to, client->stamp);
    tr_put_number(to, (uint64_t)mind((now - client->stamp_at) * 1000, UINT32_MAX));
    tr_put_number(to, client->stats.late_inputs);
}

// The message's length so far, as the network counts it.
static double cost_so_far(const tread_server *server)
{
    return (double)(PACKET_HEADERS + TREAD_MESSAGE_SIZE - tr_message_room(&server->out));
}

static size_t frame_cost(const tread_server *server, uint64_t tick)
{
    return FRAME_HEADER + (size_t)server->frames->sizes[tick % HISTORY];
}

static void put_frame(tread_server *server, peer *client, uint64_t tick, uint32_t copies)
{
    reader stored = history_read(server->frames, tick);
    tr_put_number(&server->out.queue, tread_world_tick(server->world) - tick);
    tr_put_number(&server->out.queue, bytes_left(&stored));
    tr_put_bytes(&server->out.queue, stored.next, bytes_left(&stored));
    client->copies[tick % HISTORY] = (uint8_t)copies;
    client->sent_at[tick % HISTORY] = server->time.now;
}

// Adds those that are new or overdue. Returns false if the message filled up first.
static bool put_needed_frames(tread_server *server, peer *client)
{
    for (uint64_t tick = client->received.next; tick <= tread_world_tick(server->world); tick++) {
        bool is_lost = tick - client->received.next < RECEIPT_REACH &&
                       is_overdue(server, client, client->sent_at[tick % HISTORY]);
        if (!receipt_has(client->received, tick) && (tick >= client->unsent || is_lost)) {
            if (frame_cost(server, tick) > tr_message_room(&server->out)) {
                return false;
            }
            put_frame(server, client, tick, 1);
            client->unsent = tick < client->unsent ? client->unsent : tick + 1;
        }
    }
    return true;
}

// Those that have had the fewest copies come first.
static void put_spare_frames(tread_server *server, peer *client)
{
    for (uint32_t copies = 1; copies < MOST_COPIES; copies++) {
        for (uint64_t tick = client->received.next; tick < client->unsent; tick++) {
            if (client->copies[tick % HISTORY] == copies && !receipt_has(client->received, tick) &&
                client->sent_at[tick % HISTORY] < server->time.now) {
                size_t cost = frame_cost(server, tick);
                if (cost > tr_message_room(&server->out) ||
                    cost_so_far(server) + (double)cost > client->credit) {
                    return;
                }
                put_frame(server, client, tick, copies + 1);
            }
        }
    }
}

void tr_send_news(tread_server *server, peer *client)
{
    if (!client->is_ready) {
        return;
    }
    const tread_server_def *def = &server->def;
    uint32_t most = maxu(1, def->transfer_rate / def->send_rate / TREAD_MESSAGE_SIZE);
    if (client->snapshot.request != 0) {
        most -= send_chunks(server, client, most);
    }
    // A client that needs frames which are gone sees the tick, and asks for a snapshot.
    bool wants_frames = client->has_world && history_has(server->frames, client->received.next);
    if (!wants_frames) {
        client->unsent = 0;
    }
    // Neither savings nor debts last longer than a few messages.
    double income = (double)def->bandwidth / def->send_rate;
    client->credit = clampd(client->credit + income, -4 * income, 4 * income);
    bool is_done = false;
    for (uint32_t count = 0; !is_done && count < maxu(most, 1); count++) {
        begin_ticks(server, client);
        is_done = !wants_frames || put_needed_frames(server, client);
        if (is_done && wants_frames) {
            put_spare_frames(server, client);
        }
        client->credit -= PACKET_HEADERS + tr_send_to(server, client);
    }
}
