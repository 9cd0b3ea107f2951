// Fetching the server's state: to join, to skip ahead, or to recover from a desync.
#include "base/error.h"
#include "base/memory.h"
#include "session/client.h"
#include "session/pack.h"
#include "world/world.h"

#include <string.h>

enum {
    MOST_FAILED_LOADS = 3 // in a row, before the client gives up
};

void tr_download_stop(tread_client *client)
{
    tr_release(client->snapshot.packed);
    client->snapshot = (download){0};
}

void tr_download_start(tread_client *client, uint64_t desync_tick)
{
    if (client->info.state == TREAD_CLIENT_CLOSED) {
        return;
    }
    tr_download_stop(client);
    client->snapshot.request = ++client->requests;
    client->snapshot.desync_tick = desync_tick;
    if (desync_tick == 0) {
        client->info.state = TREAD_CLIENT_LOADING;
    }
}

bool tr_download_hear(tread_client *client, reader *from)
{
    download *snapshot = &client->snapshot;
    uint32_t request = tr_take_count(from, UINT32_MAX);
    uint32_t size = tr_take_count(from, UINT32_MAX);
    uint64_t index = tr_take_count(from, UINT32_MAX), start = index * CHUNK_SIZE;
    if (from->failed || request == 0 || start >= size ||
        bytes_left(from) != minu(size - (uint32_t)start, CHUNK_SIZE)) {
        return false;
    }
    if (request != snapshot->request) {
        return true;
    }
    if (size > client->def.max_snapshot_bytes) {
        tr_client_close(client, TREAD_REASON_TOO_LARGE, "the snapshot exceeds max_snapshot_bytes");
        return false;
    }
    if (snapshot->packed == NULL) {
        snapshot->packed = tr_allocate(&client->allocator, size);
        snapshot->size = size;
    }
    receipt *received = &snapshot->received;
    if (snapshot->packed == NULL) {
        tr_client_close(client, TREAD_REASON_NO_MEMORY, NULL);
    } else if (size != snapshot->size) {
        tr_download_start(client, snapshot->desync_tick);
        return false;
    } else if (index >= received->next && index - received->next < RECEIPT_REACH) {
        memcpy(snapshot->packed + start, from->next, bytes_left(from));
        received->more |= (uint64_t)1 << (index - received->next);
        for (; received->more & 1; received->more >>= 1) {
            received->next++;
        }
    }
    return true;
}

static tread_status create_spare_world(const tread_client *client, tread_world **world,
                                       tread_error *error)
{
    tread_host host;
    tread_host_init(&host, sizeof host);
    host.allocator = &client->allocator;
    return tread_world_create(NULL, &host, world, error);
}

// Into a spare world, as the game's hooks must never meet a state of another shape.
static tread_status unpack(const tread_client *client, tread_world *theirs, input_set *inputs,
                           tread_error *error)
{
    const terms *match = &client->match;
    reader from = {client->snapshot.packed, client->snapshot.packed + client->snapshot.size, false};
    tr_take_into(&from, inputs, match->player_count * input_size(match));
    uint32_t size = tr_take_count(&from, client->def.max_snapshot_bytes);
    unsigned char *bytes = tr_allocate(&client->allocator, size);
    if (bytes == NULL) {
        return tr_fail_memory(error);
    }
    tr_unpack(&from, bytes, size);
    tread_status status =
        is_read_whole(&from)
            ? tread_world_restore_bytes(theirs, bytes, size,
                                        (tread_piece *const *)(void *)client->pieces.bytes,
                                        client->pieces.size / sizeof(tread_piece *), error)
            : tr_fail(error, TREAD_BAD_DATA,
                      "the snapshot is damaged, or exceeds max_snapshot_bytes");
    tr_release(bytes);
    TRY(status);
    const tread_settings *settings = world_settings(theirs);
    if (settings->tick_rate != match->tick_rate || settings->player_count != match->player_count ||
        settings->player_input_bytes != match->input_bytes ||
        settings->game_bytes != match->game_bytes || tread_world_tick(theirs) >= LAST_TICK / 2) {
        return tr_fail(error, TREAD_BAD_DATA, "the snapshot is of another game");
    }
    return TREAD_OK;
}

static void report_desync(tread_client *client, const tread_world *theirs)
{
    client->desync_tick = client->snapshot.desync_tick;
    client->difference = (tread_difference){0};
    tread_world *ours = NULL;
    if (tread_world_tick(theirs) == client->desync_tick &&
        create_spare_world(client, &ours, NULL) == TREAD_OK &&
        tread_world_restore(ours, client->suspect, NULL) == TREAD_OK) {
        tread_world_compare(ours, theirs, &client->difference);
    }
    tread_world_destroy(ours);
}

static tread_status adopt(tread_client *client, const tread_world *theirs, const input_set *inputs,
                          tread_error *error)
{
    bool is_recovery = client->snapshot.desync_tick != 0;
    if (is_recovery) {
        report_desync(client, theirs);
    }
    TRY(tread_snapshot_take(client->base, theirs, error));
    TRY(tread_world_restore(client->world, client->base, error));
    uint64_t tick = tread_world_tick(theirs);
    client->base_tick = client->settled = client->known = client->server_tick = tick;
    client->base_inputs = client->inputs = *inputs;
    client->is_correcting = true;
    tr_events_doubt(&client->events);
    if (!is_recovery) {
        memset(client->frames->ticks, 0, sizeof client->frames->ticks);
        memset(client->own, 0, sizeof client->own);
        client->pace.is_running = false;
        client->pace.position = 0;
        client->sampled = client->sampled_sent = 0;
    }
    if (!is_recovery || tick > client->info.confirmed_tick) {
        client->info.confirmed_tick = tick;
    }
    if (!is_recovery || tick > client->shown) {
        client->shown = tick;
    }
    tr_find_known(client);
    client->info.state = TREAD_CLIENT_PLAYING;
    client->stats.snapshots++;
    return TREAD_OK;
}

static tread_status load(tread_client *client, tread_world **theirs, tread_error *error)
{
    input_set inputs = {0};
    TRY(create_spare_world(client, theirs, error));
    TRY(unpack(client, *theirs, &inputs, error));
    return adopt(client, *theirs, &inputs, error);
}

void tr_download_finish(tread_client *client)
{
    const download *snapshot = &client->snapshot;
    if (snapshot->packed == NULL || snapshot->received.next * CHUNK_SIZE < snapshot->size) {
        return;
    }
    tread_world *theirs = NULL;
    tread_error cause;
    tread_status status = load(client, &theirs, &cause);
    tread_world_destroy(theirs);
    if (status == TREAD_OK) {
        client->failed_loads = 0;
        tr_download_stop(client);
    } else if (status == TREAD_NO_MEMORY) {
        tr_client_close(client, TREAD_REASON_NO_MEMORY, NULL);
    } else if (++client->failed_loads < MOST_FAILED_LOADS) {
        tr_download_start(client, snapshot->desync_tick);
    } else {
        tr_client_close(client,
                        status == TREAD_NOT_FOUND       ? TREAD_REASON_WRONG_LEVEL
                        : status == TREAD_WRONG_VERSION ? TREAD_REASON_WRONG_VERSION
                                                        : TREAD_REASON_MALFORMED,
                        cause.message);
    }
}
