// Deciding which PDUs are due, and writing them.
#include "dis/exercise.h"
#include "dis/vectors.h"

// A caller that paused for longer (s) gets no larger a burst for it.
static const double LONGEST_BURST = 0.1;
// Times that are nearer than this (s) differ by rounding alone.
static const double SAME_TIME = 1e-5;

typedef struct round_of_pdus {
    double now;
    float angle_sine; // of half the threshold
    bool withdraws;
} round_of_pdus;

// Each entity keeps a beat of its own, whatever else it sends, so a crowd that turns as one does
// not beat as one afterwards. Multiples of the golden ratio spread evenly, however many there are.
static double next_heartbeat(const tread_dis *dis, const local_entity *local, double now)
{
    double place = (double)(local - (const local_entity *)dis->locals.items);
    double period = (double)dis->settings.heartbeat, phase = fmod(place * 0.6180339887498949, 1);
    double beats = floor((now + SAME_TIME - dis->first_time) / period - phase) + 1;
    return dis->first_time + (beats + phase) * period - SAME_TIME;
}

// DIS wants the velocity of the point that it is told of, which is not the centre of mass.
static dis_motion motion_of(const tread_entity_state *state, double now)
{
    bool rotates = state->kind != TREAD_KIND_HUMAN && state->kind != TREAD_KIND_CHARACTER;
    tread_vec3 spin = rotates ? state->spin : (tread_vec3){0};
    tread_vec3 swing = cross(spin, between(state->center_of_mass, state->position));
    return (dis_motion){.time = now,
                        .pose = {state->position, state->rotation},
                        .velocity = plus(state->velocity, swing, 1),
                        .spin = spin,
                        .rotates = rotates};
}

static tread_status write_pdu(tread_dis *dis, local_entity *local, entity_pdu *pdu, double now,
                              tread_error *error)
{
    TRY(tr_array_append(&dis->outbox, NULL, 1, PDU_SIZE, error));
    pdu->version = (uint8_t)dis->settings.version;
    pdu->exercise = (uint8_t)dis->settings.exercise;
    pdu->stamp = tr_pdu_stamp(now);
    pdu->identity = local->identity;
    tr_pdu_write(pdu, (uint8_t *)dis->outbox.items + (dis->outbox.count - 1) * PDU_SIZE);
    local->was_sent = true;
    local->is_shown = (pdu->appearance & APPEARS_DEACTIVATED) == 0;
    dis->stats.sent++;
    return TREAD_OK;
}

// It stops where the others reckon it to be.
static tread_status deactivate(tread_dis *dis, local_entity *local, double now, tread_error *error)
{
    if (!local->is_shown) {
        return TREAD_OK;
    }
    entity_pdu pdu = {.appearance = local->appearance | APPEARS_DEACTIVATED};
    tr_motion_to_pdu(dis->globe, &(dis_motion){.pose = tr_motion_pose(&local->told, now)}, &pdu);
    return write_pdu(dis, local, &pdu, now, error);
}

static bool is_due(const tread_dis *dis, const local_entity *local, const round_of_pdus *round,
                   const tread_entity_state *state, uint32_t appearance)
{
    if (!local->is_shown || appearance != local->appearance || round->now >= local->heartbeat) {
        return true;
    }
    tread_pose reckoned = tr_motion_pose(&local->told, round->now);
    return are_apart(&reckoned, &(tread_pose){state->position, state->rotation},
                     dis->settings.position_threshold, round->angle_sine);
}

static tread_status attend(tread_dis *dis, local_entity *local, const round_of_pdus *round,
                           tread_error *error)
{
    tread_entity_state state;
    if (tread_entity_get(dis->world, local->id, &state, sizeof state, NULL) != TREAD_OK) {
        TRY(deactivate(dis, local, round->now, error));
        tr_dis_vacate(dis, local);
        return TREAD_OK;
    }
    if (round->withdraws || state.proxy || !state.enabled) {
        return deactivate(dis, local, round->now, error);
    }
    uint32_t appearance = tr_appearance_of(dis->world, local->id, &state, &local->identity.type);
    if (!is_due(dis, local, round, &state, appearance)) {
        return TREAD_OK;
    }
    entity_pdu pdu = {.appearance = appearance};
    dis_motion motion = motion_of(&state, round->now);
    if (!tr_motion_to_pdu(dis->globe, &motion, &pdu)) {
        return deactivate(dis, local, round->now, error);
    }
    TRY(write_pdu(dis, local, &pdu, round->now, error));
    local->told = motion;
    local->appearance = appearance;
    local->heartbeat = next_heartbeat(dis, local, round->now);
    return TREAD_OK;
}

// Receivers have buffers to fill. Even at this limit, each entity gets a turn in half a heartbeat.
static size_t allowance(const tread_dis *dis, double now)
{
    tread_settings settings;
    tread_world_get_settings(dis->world, &settings, sizeof settings);
    double passed = isnan(dis->last_time) ? 0 : fmin(now - dis->last_time, LONGEST_BURST);
    double heartbeats = (double)(dis->locals.count - dis->vacant) / (double)dis->settings.heartbeat;
    return (size_t)ceil(fmax(dis->settings.burst_rate, 2 * heartbeats) *
                            fmax(passed, 1.0 / settings.tick_rate) -
                        SAME_TIME);
}

static tread_status bundle(tread_dis *dis, tread_error *error)
{
    dis->datagrams.count = 0;
    for (size_t first = 0; first < dis->outbox.count; first += dis->settings.bundle) {
        size_t left = dis->outbox.count - first;
        tread_datagram datagram = {(const uint8_t *)dis->outbox.items + first * PDU_SIZE,
                                   (left < dis->settings.bundle ? left : dis->settings.bundle) *
                                       PDU_SIZE};
        TRY(tr_array_append(&dis->datagrams, &datagram, 1, sizeof datagram, error));
    }
    return TREAD_OK;
}

static tread_status run_round(tread_dis *dis, double now, bool withdraws,
                              const tread_datagram **datagrams, size_t *count, tread_error *error)
{
    TRY(tr_dis_check_call(dis, now, error));
    if (datagrams == NULL || count == NULL) {
        return tr_io_fail(error, TREAD_INVALID, "datagrams and count must not be NULL");
    }
    TRY(tr_dis_find_locals(dis, error));
    round_of_pdus round = {now, sinf(dis->settings.angle_threshold / 2), withdraws};
    size_t allowed = allowance(dis, now);
    dis->first_time = isnan(dis->first_time) ? now : dis->first_time;
    dis->last_time = now;
    dis->outbox.count = 0;
    // A round that is cut short leaves the rest to come first in the next.
    for (size_t seen = 0; seen < dis->locals.count && dis->outbox.count < allowed; seen++) {
        local_entity *local = (local_entity *)dis->locals.items + dis->next_local;
        TRY(local->id != 0 ? attend(dis, local, &round, error) : TREAD_OK);
        dis->next_local = dis->next_local + 1 < dis->locals.count ? dis->next_local + 1 : 0;
    }
    TRY(bundle(dis, error));
    *datagrams = dis->datagrams.items;
    *count = dis->datagrams.count;
    return TREAD_OK;
}

tread_status tread_dis_publish(tread_dis *dis, double now, const tread_datagram **datagrams,
                               size_t *count, tread_error *error)
{
    return run_round(dis, now, false, datagrams, count, error);
}

tread_status tread_dis_withdraw(tread_dis *dis, double now, const tread_datagram **datagrams,
                                size_t *count, tread_error *error)
{
    return run_round(dis, now, true, datagrams, count, error);
}
