// The client's clock. It runs just far enough ahead of the server's for inputs to arrive in time.
//
// The server says when, by its own clock, each time stamp arrived. That measures the way there
// directly, so no control loop has to hunt for it, and the two ways need not be equally long.
#include "session/client.h"

#include <math.h>

// The weight of each new measurement, of about 30 a second.
static const double SMOOTHING = 0.06;
// Ticks of lead beyond the jitter: one for the wait until the next frame, and one for a loss.
static const double MARGIN = 2;
// Ticks of lead: added by each report of late inputs, taken off in each second, and at the most.
static const double CAUTION_STEP = 0.25, CAUTION_DECAY = 0.05, MOST_CAUTION = 6;
// s of prediction that a player hardly notices being corrected. Input delay takes up the rest.
static const double EASY_PREDICTION = 0.1;
// s: a spectator stays this far behind the newest frame, so that it seldom has to predict.
static const double SPECTATOR_BUFFER = 0.1;
// The clock closes on its aim with this time constant (s), running at most this much fast or slow;
// from further off than so many seconds it jumps.
static const double SLEW_TIME = 0.5, MOST_SLEW = 0.05, JUMP_TIME = 0.2;

void tr_pace_measure(tread_client *client, uint32_t stamp, uint32_t held_ms, double server_time,
                     uint64_t late_inputs)
{
    pacer *pace = &client->pace;
    uint32_t age_ms = time_stamp(client) - stamp;
    if (age_ms > UINT16_MAX || held_ms > UINT16_MAX ||
        (pace->is_measured && stamp == pace->stamp)) {
        return;
    }
    double round_trip = maxd(0, ((double)age_ms - held_ms) / 1000);
    double offset = server_time - held_ms / 1000.0 - (client->time.now - age_ms / 1000.0);
    double surprise = offset - pace->offset;
    if (!pace->is_measured || fabs(surprise) > 2 * JUMP_TIME + 4 * pace->spread) {
        // The server has stalled, or the route has changed: what went before says nothing.
        pace->offset = offset;
        pace->round_trip = pace->is_measured ? pace->round_trip : round_trip;
    } else {
        pace->offset += SMOOTHING * surprise;
        pace->spread += SMOOTHING * (mind(fabs(surprise), JUMP_TIME) - pace->spread);
    }
    // A message that waited while we stalled says little about the network.
    round_trip = mind(round_trip, 2 * pace->round_trip + 0.05);
    pace->round_trip += SMOOTHING * (round_trip - pace->round_trip);
    pace->is_measured = true;
    pace->stamp = stamp;
    if (late_inputs > pace->late_inputs) {
        client->stats.late_inputs += late_inputs - pace->late_inputs;
        pace->late_inputs = late_inputs;
        pace->caution = mind(pace->caution + CAUTION_STEP, MOST_CAUTION);
    }
}

// Chooses the input delay too.
static double aim(tread_client *client)
{
    pacer *pace = &client->pace;
    double rate = client->match.tick_rate;
    double arrival = (client->time.now + pace->offset) * rate, jitter = 2 * pace->spread * rate;
    if (client->info.player == TREAD_NO_PLAYER) {
        return arrival - (pace->round_trip + SPECTATOR_BUFFER) * rate - jitter;
    }
    double lead = jitter + MARGIN + pace->caution;
    double wanted = clampd((pace->round_trip - EASY_PREDICTION) * rate + lead,
                           client->def.min_input_delay, client->def.max_input_delay);
    // A player feels each change, so it waits until it is a whole tick off.
    if (fabs(wanted - pace->delay) >= 1) {
        pace->delay = (uint32_t)(wanted + 0.5);
    }
    return arrival + lead - pace->delay;
}

static void sample_input(tread_client *client, bool starts)
{
    uint64_t last = (uint64_t)client->pace.position + client->pace.delay;
    uint64_t used = last > client->shown ? last : client->shown;
    if (starts || last > client->sampled + INPUTS_KEPT) {
        client->sampled = client->sampled_sent = last > 0 ? last - 1 : 0;
    } else if (client->sampled > used) {
        // The clock has gone back. Inputs that no tick has used make way for fresh ones.
        client->sampled = client->sampled_sent = used;
    }
    while (client->sampled < last) {
        client->input.tick = ++client->sampled;
        client->own[client->sampled % INPUTS_KEPT] = client->input;
    }
}

void tr_pace_advance(tread_client *client)
{
    pacer *pace = &client->pace;
    if (!pace->is_measured) {
        return;
    }
    double rate = client->match.tick_rate, passed = client->time.now - pace->position_at;
    pace->caution = maxd(0, pace->caution - CAUTION_DECAY * passed);
    double position = pace->position + passed * rate;
    double gap = aim(client) - position;
    bool starts = !pace->is_running;
    if (!starts && fabs(gap) < JUMP_TIME * rate) {
        double most = MOST_SLEW * passed * rate;
        gap = clampd(gap * mind(passed / SLEW_TIME, 1), -most, most);
    }
    pace->position = clampd(position + gap, 0, (double)(LAST_TICK - HISTORY));
    pace->position_at = client->time.now;
    pace->is_running = true;
    if (client->info.player != TREAD_NO_PLAYER) {
        sample_input(client, starts);
    }
}
