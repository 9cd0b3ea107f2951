// Predicting ticks, and running them again once the server has said what happened.
//
// There is one snapshot, the base. Frames that agree with the prediction are only ticked off. One
// that does not, or that has a hash to check, sends the world back to the base.
#include "base/error.h"
#include "session/client.h"

#include <string.h>

enum {
    // The base is renewed at this age in ticks, so that no rollback has far to go.
    OLDEST_BASE = 16,
    // Further behind the server than this, the frames would be gone before we had them all.
    FURTHEST_BEHIND = HISTORY * 3 / 4
};

void tr_find_known(tread_client *client)
{
    while (history_has(client->frames, client->known + 1)) {
        client->known++;
    }
}

// The others go on as they last did.
static input_set predict_inputs(const tread_client *client, uint64_t tick)
{
    input_set inputs = client->inputs;
    const one_input *own = &client->own[tick % INPUTS_KEPT];
    if (own->tick == tick && client->info.player != TREAD_NO_PLAYER) {
        memcpy(input_of(&inputs, &client->match, client->info.player), own->words,
               input_size(&client->match));
    }
    return inputs;
}

static void confirm(tread_client *client, uint64_t tick)
{
    tr_events_settle(&client->events, tick);
    client->info.confirmed_tick = tick;
    client->stats.confirmed_ticks++;
}

// Ticks off the predictions that came true. Returns whether the rest must be run again.
static bool check_predictions(tread_client *client)
{
    uint64_t present = tread_world_tick(client->world);
    input_set actual = client->inputs;
    bool must_run = false;
    for (uint64_t tick = client->settled + 1; tick <= client->known && tick <= present; tick++) {
        input_set predicted = predict_inputs(client, tick);
        frame_news news;
        tr_take_frame(history_read(client->frames, tick), &client->match, &news, &actual);
        if (news.change_count > 0 || memcmp(&predicted, &actual, sizeof actual) != 0) {
            client->stats.rollbacks++;
            return true;
        }
        must_run |= news.has_hash || tick - client->base_tick > OLDEST_BASE;
        if (!must_run) {
            client->inputs = actual;
            client->settled = tick;
            if (tick > client->info.confirmed_tick) {
                confirm(client, tick);
            }
        }
    }
    return must_run;
}

static tread_status check_hash(tread_client *client, uint64_t expected, tread_error *error)
{
    client->info.hashed_tick = client->settled;
    client->info.hash = tread_world_hash(client->world);
    client->stats.hashes_compared++;
    if (client->info.hash != expected) {
        // Play goes on, wrongly, while the server's state is on its way.
        client->stats.desyncs++;
        TRY(tread_snapshot_take(client->suspect, client->world, error));
        tr_download_start(client, client->settled);
    }
    return TREAD_OK;
}

static tread_status run_known(tread_client *client, tread_error *error)
{
    uint64_t tick = ++client->settled;
    frame_news news;
    tr_take_frame(history_read(client->frames, tick), &client->match, &news, &client->inputs);
    TRY(tr_run_frame(client->world, &client->match, &news, &client->inputs, error));
    if (tick > client->info.confirmed_tick) {
        tr_events_note(&client->events, client->world, true);
        confirm(client, tick);
        if (news.has_hash && client->snapshot.request == 0) {
            return check_hash(client, news.hash, error);
        }
    }
    return TREAD_OK;
}

static tread_status run_predicted(tread_client *client, uint64_t tick, tread_error *error)
{
    input_set inputs = predict_inputs(client, tick);
    TRY(tr_run_frame(client->world, &client->match, NULL, &inputs, error));
    if (tick > client->info.confirmed_tick) {
        tr_events_note(&client->events, client->world, false);
    }
    return TREAD_OK;
}

static void show(tread_client *client)
{
    uint64_t present = tread_world_tick(client->world);
    tread_hook *hook = NULL;
    if (present > client->shown) {
        client->shown = present;
        hook = client->advanced;
    } else if (present == client->shown && client->is_correcting) {
        client->is_correcting = false;
        hook = client->corrected;
    }
    if (hook != NULL) {
        hook(client->world, client->hook_context);
    }
}

static tread_status run_to(tread_client *client, uint64_t goal, tread_error *error)
{
    show(client);
    for (uint64_t tick = tread_world_tick(client->world) + 1; tick <= goal; tick++) {
        client->stats.repeated_ticks += tick <= client->shown;
        if (tick > client->known) {
            TRY(run_predicted(client, tick, error));
        } else {
            TRY(run_known(client, error));
            if (tick == client->known || tick == goal) {
                TRY(tread_snapshot_take(client->base, client->world, error));
                client->base_tick = tick;
                client->base_inputs = client->inputs;
            }
        }
        show(client);
    }
    return TREAD_OK;
}

static uint64_t earlier(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

tread_status tr_client_simulate(tread_client *client, tread_error *error)
{
    if (client->server_tick > client->settled + FURTHEST_BEHIND) {
        tr_download_start(client, 0);
        return TREAD_OK;
    }
    const tread_client_def *def = &client->def;
    uint64_t present = tread_world_tick(client->world);
    if (check_predictions(client)) {
        TRY(tread_world_restore(client->world, client->base, error));
        client->settled = client->base_tick;
        client->inputs = client->base_inputs;
        client->is_correcting = true;
        tr_events_doubt(&client->events);
    }
    // The present never goes back. After a snapshot it is far behind what has been shown.
    uint64_t due = (uint64_t)client->pace.position;
    uint64_t goal =
        earlier(due > client->shown ? due : client->shown,
                earlier(client->known + def->max_prediction,
                        earlier(client->shown, present + def->max_prediction) + def->max_catch_up));
    TRY(run_to(client, goal > present ? goal : present, error));

    present = tread_world_tick(client->world);
    client->stats.prediction = (uint32_t)(present - client->settled);
    client->info.share = present == due ? (float)(client->pace.position - (double)due) : 1;
    return TREAD_OK;
}
