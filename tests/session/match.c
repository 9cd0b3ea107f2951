#include "session/match.h"

#include <stdlib.h>

tread_server_def server_def(void)
{
    tread_server_def def;
    tread_server_def_init(&def, sizeof def);
    def.game = "yard";
    def.token = "open sesame";
    def.entropy[0] = 1;
    return def;
}

tread_client_def client_def(const char *name)
{
    tread_client_def def;
    tread_client_def_init(&def, sizeof def);
    def.game = "yard";
    def.token = "open sesame";
    def.name = name;
    return def;
}

tread_link_def network_of(double round_trip, double loss)
{
    tread_link_def def;
    tread_link_def_init(&def, sizeof def);
    def.latency = (float)(round_trip / 2);
    def.loss = (float)loss;
    return def;
}

tread_link_def bad_network(void)
{
    tread_link_def def = network_of(0.2, 0.1);
    def.jitter = 0.02f;
    def.duplication = 0.05f;
    def.reordering = 0.05f;
    return def;
}

match *new_match_of(tread_world *(*build)(uint32_t, flaw *), uint32_t player_count,
                    tread_server_def def, tread_link_def network)
{
    match *game = calloc(1, sizeof *game);
    game->build = build;
    game->player_count = player_count;
    game->network = network;
    game->world = build(player_count, NULL);
    assert_ok(tread_server_create(game->world, &def, &game->server, &error));
    return game;
}

match *new_match(uint32_t player_count, tread_link_def network)
{
    return new_match_of(new_yard, player_count, server_def(), network);
}

void free_match(match *game)
{
    for (guest *one = game->guests; one < game->guests + game->guest_count; one++) {
        tread_client_destroy(one->client);
        tread_world_destroy(one->world);
        tread_link_destroy(one->up);
        tread_link_destroy(one->down);
    }
    tread_server_destroy(game->server);
    tread_world_destroy(game->world);
    free(game);
}

static void connect_guest(match *game, guest *one)
{
    tread_link_destroy(one->up);
    tread_link_destroy(one->down);
    one->connection = ++game->connections;
    one->is_cut_off = false;
    game->network.seed += 0x1234567;
    assert_ok(tread_link_create(&game->network, &one->up, &error));
    game->network.seed += 0x1234567;
    assert_ok(tread_link_create(&game->network, &one->down, &error));
}

guest *invite(match *game, tread_client_def def)
{
    assert_true(game->guest_count < MOST_GUESTS);
    guest *one = &game->guests[game->guest_count++];
    one->world = game->build(game->player_count, &one->fault);
    one->dice.state = game->guest_count;
    assert_ok(tread_client_create(one->world, &def, &one->client, &error));
    connect_guest(game, one);
    return one;
}

guest *admit(match *game, const char *name)
{
    guest *one = invite(game, client_def(name));
    for (int i = 0; i < 50 && stats_of_guest(one).hashes_compared == 0; i++) {
        play(game, 0.1);
    }
    assert_int_equal(info_of(one).state, TREAD_CLIENT_PLAYING);
    return one;
}

void reconnect(match *game, guest *one)
{
    connect_guest(game, one);
    tread_client_reconnect(one->client);
}

// The aim sweeps at up to half a turn a second, and trembles. The rest changes a few times a
// second.
static void move_hands(guest *one)
{
    controls *hands = &one->hands;
    chance *dice = &one->dice;
    if (any_below(dice, 20) == 0) {
        one->aim_speed[0] = any_between(dice, -546, 546);
        one->aim_speed[1] = any_between(dice, -100, 100);
    }
    hands->aim_heading += (uint16_t)(int)(one->aim_speed[0] + any_between(dice, -20, 20));
    hands->aim_pitch = (int16_t)(hands->aim_pitch + (int)one->aim_speed[1] + 1);
    if (any_below(dice, 15) == 0) {
        hands->throttle = (int8_t)any_between(dice, -60, 127);
        hands->steer = (int8_t)any_between(dice, -127, 127);
    }
    if (any_below(dice, 30) == 0) {
        hands->buttons = (uint16_t)any_below(dice, 8);
        hands->strafe = (int8_t)any_between(dice, -127, 127);
        hands->weapon = (uint16_t)any_below(dice, 3);
    }
    assert_ok(tread_client_set_input(one->client, hands, sizeof *hands, &error));
}

static bool arrives(match *game, tread_link *link, tread_message *message)
{
    bool has_arrived = tread_link_receive(link, game->now, message);
    if (has_arrived && game->meddle != NULL) {
        game->arriving_on = link;
        game->meddle(game, message);
    }
    return has_arrived;
}

static void run_guest(match *game, guest *one)
{
    // No two ends share a clock: each has its own origin, and runs up to 0.02% fast.
    double number = (double)(one - game->guests + 1);
    double now = game->now * (1 + 1e-5 * number) + 1000.3 * number;
    tread_message message;
    while (arrives(game, one->down, &message)) {
        tread_client_receive(one->client, message.bytes, message.length, now);
    }
    if (!one->is_still) {
        move_hands(one);
    }
    assert_ok(tread_client_update(one->client, now, &error));
    while (tread_client_next_message(one->client, &one->last_sent)) {
        if (!one->is_cut_off) {
            tread_link_send(one->up, &one->last_sent, game->now);
        }
    }
    if (game->watch != NULL) {
        game->watch(game, one);
    }
}

static void run_server(match *game)
{
    tread_message message;
    guest *end = game->guests + game->guest_count;
    for (guest *one = game->guests; one < end; one++) {
        while (arrives(game, one->up, &message)) {
            tread_server_receive(game->server, one->connection, message.bytes, message.length,
                                 game->now);
        }
    }
    assert_ok(tread_server_update(game->server, game->now, &error));
    while (tread_server_next_message(game->server, &message)) {
        assert_in_range(message.length, 1, TREAD_MESSAGE_SIZE);
        for (guest *one = game->guests; one < end; one++) {
            if (one->connection == message.connection) {
                one->wire_bytes += message.length + PACKET_HEADERS;
                if (message.bytes[0] == CHUNK) {
                    one->snapshot_bytes += message.length + PACKET_HEADERS;
                }
                if (!one->is_cut_off && !one->is_deaf) {
                    tread_link_send(one->down, &message, game->now);
                }
            }
        }
    }
}

// The server is served four times a tick, and each guest once, out of step with the others.
void play(match *game, double seconds)
{
    for (long i = lround(seconds * RATE * 4); i > 0; i--) {
        game->now = (double)++game->frames / (RATE * 4);
        run_server(game);
        for (uint64_t g = game->frames % 4; g < game->guest_count; g += 4) {
            if (!game->guests[g].is_frozen) {
                run_guest(game, &game->guests[g]);
            }
        }
    }
}

tread_client_info info_of(const guest *one)
{
    tread_client_info info;
    tread_client_get_info(one->client, &info, sizeof info);
    return info;
}

tread_session_stats stats_of_guest(const guest *one)
{
    tread_session_stats stats;
    tread_client_get_stats(one->client, &stats, sizeof stats);
    return stats;
}

tread_session_stats stats_of_server(const match *game)
{
    tread_session_stats stats;
    tread_server_get_stats(game->server, &stats, sizeof stats);
    return stats;
}

tread_notice next_notice(match *game, tread_notice_type type)
{
    tread_notice notice;
    do {
        assert_true(tread_server_next_notice(game->server, &notice));
    } while (notice.type != type);
    return notice;
}

void assert_in_step(const match *game, const guest *one)
{
    double tick = (double)tread_world_tick(game->world);
    assert_int_equal(info_of(one).state, TREAD_CLIENT_PLAYING);
    assert_between(info_of(one).hashed_tick, tick - 1.5 * RATE, tick);
    assert_near(tread_world_tick(one->world), tick, RATE / 2.0);
}
