// Bad messages, in both directions. TREAD_SOAK_SECONDS sets how many matches are damaged.
#include "session/match.h"

#include <stdlib.h>
#include <string.h>

enum {
    PLAYER_BYTE = 5 // of an input message, after its type and its pass
};

static tread_reason tell(match *game, const guest *as, const void *bytes, size_t size)
{
    return tread_server_receive(game->server, as->connection, bytes, size, game->now);
}

static void assert_match_goes_on(match *game, const guest *honest)
{
    play(game, 1);
    assert_in_step(game, honest);
    assert_int_equal(stats_of_guest(honest).desyncs, 0);
}

TEST(bad_messages_are_refused_and_counted_until_the_sender_is_closed)
{
    match *game = new_match(2, network_of(0.05, 0));
    guest *honest = admit(game, "honest"), *rogue = admit(game, "rogue");
    tread_message good = rogue->last_sent, bad = good;
    assert_int_equal(tell(game, rogue, good.bytes, good.length), TREAD_REASON_NONE);

    bad.bytes[PLAYER_BYTE] = (uint8_t)info_of(honest).player;
    assert_int_equal(tell(game, rogue, bad.bytes, bad.length), TREAD_REASON_WRONG_PLAYER);
    assert_int_equal(tell(game, rogue, honest->last_sent.bytes, honest->last_sent.length),
                     TREAD_REASON_MALFORMED);
    static const uint8_t large[TREAD_MESSAGE_SIZE + 1] = {INPUT};
    assert_int_equal(tell(game, rogue, large, sizeof large), TREAD_REASON_TOO_LARGE);
    assert_int_equal(tell(game, rogue, good.bytes, good.length - 1), TREAD_REASON_MALFORMED);
    assert_int_equal(tell(game, rogue, good.bytes, good.length + 1), TREAD_REASON_MALFORMED);
    assert_int_equal(tell(game, rogue, NULL, 0), TREAD_REASON_MALFORMED);
    assert_int_equal(tell(game, rogue, "\x63", 1), TREAD_REASON_MALFORMED);
    tread_session_stats stats;
    assert_true(
        tread_server_get_connection_stats(game->server, rogue->connection, &stats, sizeof stats));
    assert_int_equal(stats.messages_refused, 7);
    assert_int_equal(next_notice(game, TREAD_NOTICE_REFUSED).reason, TREAD_REASON_WRONG_PLAYER);
    assert_match_goes_on(game, rogue);

    assert_int_equal(tell(game, rogue, bad.bytes, bad.length), TREAD_REASON_WRONG_PLAYER);
    assert_match_goes_on(game, honest);
    assert_int_equal(info_of(rogue).reason, TREAD_REASON_WRONG_PLAYER);
    free_match(game);
}

TEST(a_flood_is_closed)
{
    match *game = new_match(2, network_of(0.05, 0));
    guest *honest = admit(game, "honest"), *rogue = admit(game, "rogue");
    uint32_t heard = 0;
    for (int i = 0; i < 2000; i++) {
        heard +=
            tell(game, rogue, rogue->last_sent.bytes, rogue->last_sent.length) == TREAD_REASON_NONE;
    }
    assert_in_range(heard, 240, 3 * 240);
    assert_match_goes_on(game, honest);
    assert_int_equal(info_of(rogue).reason, TREAD_REASON_TOO_MANY);
    free_match(game);
}

TEST(one_that_stops_reading_or_never_speaks_is_closed)
{
    tread_server_def def = server_def();
    def.timeout = 2;
    def.max_connections = 3;
    match *game = new_match_of(new_yard, 2, def, network_of(0.05, 0));
    guest *honest = admit(game, "honest"), *deaf = admit(game, "deaf");
    deaf->is_deaf = true;
    tread_server_connect(game->server, 100, game->now);
    tread_server_connect(game->server, 101, game->now);
    static const struct {
        uint64_t connection;
        tread_reason reason;
    } closed[] = {{101, TREAD_REASON_FULL}, {100, TREAD_REASON_SILENT}, {2, TREAD_REASON_TOO_SLOW}};
    uint64_t sent = deaf->wire_bytes;
    play(game, 2.5);
    assert_true(deaf->wire_bytes - sent < 20000);
    for (int i = 0; i < 3; i++) {
        tread_notice notice = next_notice(game, TREAD_NOTICE_CLOSED);
        assert_int_equal(notice.connection, closed[i].connection);
        assert_int_equal(notice.reason, closed[i].reason);
    }
    assert_match_goes_on(game, honest);

    honest->is_cut_off = true;
    play(game, 10.1);
    assert_int_equal(info_of(honest).reason, TREAD_REASON_SILENT);
    free_match(game);
}

TEST(an_address_that_never_answers_gets_no_place_and_less_than_it_sent)
{
    match *game = new_match(1, network_of(0.05, 0));
    guest *ghost = invite(game, client_def("ghost"));
    ghost->is_deaf = true;
    play(game, 3);
    assert_int_equal(tread_world_player(game->world, 0)->occupant, 0);
    assert_true(stats_of_server(game).bytes_sent < stats_of_server(game).bytes_received);
    free_match(game);
}

TEST(a_time_that_is_none_or_goes_back_stands_still)
{
    match *game = new_match(1, network_of(0.05, 0));
    guest *one = admit(game, "a");
    uint64_t tick = tread_world_tick(game->world), shown = tread_world_tick(one->world);
    const double times[] = {NAN, INFINITY, -INFINITY, 1e300, -5};
    for (int i = 0; i < 5; i++) {
        assert_ok(tread_server_update(game->server, times[i], &error));
        assert_ok(tread_client_update(one->client, times[i], &error));
    }
    assert_int_equal(tread_world_tick(game->world), tick);
    assert_int_equal(tread_world_tick(one->world), shown);
    assert_match_goes_on(game, one);
    free_match(game);
}

// Rules that hold up whatever the game bytes are, as a game's must.
static tread_world *new_wary_yard(uint32_t player_count, flaw *fault)
{
    tread_world *world = new_yard(player_count, fault);
    spawn(world, rules_of(world)->tuning, entity_at(0, 1, 0));
    tread_world_set_hooks(world, NULL, NULL, NULL);
    return world;
}

typedef struct vandal {
    chance dice;
    uint32_t one_in;
} vandal;

static void damage(match *game, tread_message *message)
{
    vandal *own = game->context;
    chance *dice = &own->dice;
    // The first guest's link is left alone.
    bool is_spared =
        game->arriving_on == game->guests[0].up || game->arriving_on == game->guests[0].down;
    if (is_spared || any_below(dice, own->one_in) != 0) {
        return;
    }
    // Headers steer the most, so they are hit the most.
    uint32_t reach = any_below(dice, 2) && message->length > 24 ? 24 : message->length;
    uint32_t at = any_below(dice, reach), left = message->length - at;
    switch (any_below(dice, 6)) {
    case 0:
        message->length = at;
        break;
    case 1:
        message->length += any_below(dice, TREAD_MESSAGE_SIZE - message->length + 1);
        break;
    case 2:
        memset(message->bytes + at, 0xff, 1 + any_below(dice, left < 9 ? left : 9));
        break;
    case 3:
        message->bytes[at] = (uint8_t)any_below(dice, 10);
        break;
    default:
        message->bytes[at] ^= (uint8_t)(1 << any_below(dice, 8));
    }
}

TEST(damaged_messages_harm_nobody_else_and_the_client_comes_back)
{
    const char *wanted = getenv("TREAD_SOAK_SECONDS");
    uint64_t seeds = wanted != NULL ? strtoull(wanted, NULL, 10) : 30;
    uint64_t refused_up = 0, refused_down = 0, desyncs = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        tread_server_def def = server_def();
        def.max_refusals = 1000;
        def.reconnect_time = 0;
        def.timeout = 3;
        match *game = new_match_of(new_wary_yard, MOST_PLAYERS, def, network_of(0.05, 0));
        guest *honest = admit(game, "honest");
        guest *victim = invite(game, client_def("victim"));
        game->context = &(vandal){{seed}, 3 + seed % 5 * 10};
        game->meddle = damage;
        for (int i = 0; i < 10; i++) {
            play(game, 0.5);
            if (info_of(victim).state == TREAD_CLIENT_CLOSED) {
                reconnect(game, victim);
            }
        }
        game->meddle = NULL;
        refused_up += stats_of_server(game).messages_refused;
        refused_down += stats_of_guest(victim).messages_refused;
        desyncs += stats_of_guest(victim).desyncs;
        reconnect(game, victim);
        assert_match_goes_on(game, honest);
        assert_in_step(game, victim);
        free_match(game);
    }
    assert_true(refused_up > seeds && refused_down > seeds && desyncs > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_messages_are_refused_and_counted_until_the_sender_is_closed),
        cmocka_unit_test(a_flood_is_closed),
        cmocka_unit_test(one_that_stops_reading_or_never_speaks_is_closed),
        cmocka_unit_test(an_address_that_never_answers_gets_no_place_and_less_than_it_sent),
        cmocka_unit_test(a_time_that_is_none_or_goes_back_stands_still),
        cmocka_unit_test(damaged_messages_harm_nobody_else_and_the_client_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
