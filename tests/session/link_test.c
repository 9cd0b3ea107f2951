// The simulated link, and the largest messages that it may have to carry.
#include "session/match.h"

#include <string.h>

TEST(a_link_loses_doubles_and_delays_as_it_is_told)
{
    enum {
        COUNT = 20000
    };
    tread_link_def def = bad_network();
    tread_link *link;
    assert_ok(tread_link_create(&def, &link, &error));
    static uint8_t arrivals[COUNT];
    double delays = 0, count = 0;
    uint64_t newest = 0, overtaken = 0;
    for (uint64_t ms = 0; ms < COUNT + 200; ms++) {
        tread_message message = {.connection = ms, .length = 1};
        if (ms < COUNT) {
            tread_link_send(link, &message, (double)ms / 1000);
        }
        while (tread_link_receive(link, (double)ms / 1000, &message)) {
            assert_in_range(ms - message.connection, 80, 171);
            arrivals[message.connection]++;
            delays += (double)(ms - message.connection);
            count++;
            overtaken += message.connection < newest;
            newest = message.connection;
        }
    }
    double shares[3] = {0};
    for (int i = 0; i < COUNT; i++) {
        shares[arrivals[i]] += 1.0 / COUNT;
    }
    // Four standard deviations of a binomial.
    assert_near(shares[0], 0.1, 4 * sqrt(0.1 * 0.9 / COUNT));
    assert_near(shares[2], 0.045, 4 * sqrt(0.045 * 0.955 / COUNT));
    // One in twenty is held for 25 ms on average, and each waits half a millisecond to be read.
    assert_near(delays / count, 100 + 25 / 20.0 + 0.5, 0.5);
    assert_true(overtaken > 0);
    tread_link_destroy(link);

    def.loss = 1.5f;
    assert_fails(tread_link_create(&def, &link, &error), TREAD_INVALID, "loss");
}

// The most input that a session takes, in the shape that is largest when it is sent.
static tread_world *new_hall(uint32_t player_count, flaw *fault)
{
    (void)fault;
    tread_settings settings = default_settings();
    settings.player_count = player_count;
    settings.player_input_bytes = 768 / player_count;
    return new_floor_world(&settings);
}

static void thrash(match *game, guest *one)
{
    uint8_t bytes[64];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)any_below(&one->dice, 256);
    }
    assert_ok(tread_client_set_input(one->client, bytes, 768 / game->player_count, &error));
}

TEST(the_largest_inputs_get_through_though_every_bit_changes)
{
    match *game = new_match_of(new_hall, 12, server_def(), bad_network());
    game->watch = thrash;
    for (int i = 0; i < 12; i++) {
        invite(game, client_def("0123456789012345678901234567890"))->is_still = true;
    }
    play(game, 6);
    for (int i = 0; i < 12; i++) {
        assert_in_step(game, &game->guests[i]);
        assert_int_equal(stats_of_guest(&game->guests[i]).desyncs, 0);
    }
    assert_int_equal(stats_of_server(game).messages_refused, 0);
    free_match(game);
}

// Half a megabyte that cannot be packed, and a piece that is placed only once the match is on.
static void place_late(tread_world *world, void *context)
{
    (void)context;
    if (tread_world_tick(world) == 0) {
        place_box(world, (tread_vec3){1, 2, 3}, placement_at(0, 0, 0));
        uint32_t *words = tread_world_game_bytes(world);
        for (int i = 0; i < 1 << 17; i++) {
            words[i] = tread_world_random(world);
        }
    }
}

static tread_world *new_heavy_world(uint32_t player_count, flaw *fault)
{
    (void)fault;
    tread_settings settings = default_settings();
    settings.player_count = player_count;
    settings.player_input_bytes = sizeof(controls) + 1;
    settings.game_bytes = 1 << 19;
    tread_world *world = new_floor_world(&settings);
    tread_world_set_hooks(world, place_late, NULL, NULL);
    return world;
}

TEST(a_large_state_arrives_if_the_client_has_room_and_its_pieces)
{
    match *game = new_match_of(new_heavy_world, 3, server_def(), bad_network());
    tread_client_def def = client_def("a");
    guest *ready = invite(game, def), *lacking = invite(game, def);
    def.max_snapshot_bytes = 100000;
    guest *small = invite(game, def);
    tread_piece *piece = new_primitive(TREAD_PRIMITIVE_BOX, (tread_vec3){1, 2, 3});
    assert_ok(tread_client_add_piece(ready->client, piece, &error));
    tread_piece_release(piece);
    play(game, 25);
    assert_in_step(game, ready);
    assert_int_equal(stats_of_guest(ready).snapshots, 1);
    assert_int_equal(stats_of_guest(ready).desyncs, 0);
    assert_int_equal(info_of(lacking).reason, TREAD_REASON_WRONG_LEVEL);
    assert_non_null(strstr(info_of(small).message, "max_snapshot_bytes"));
    free_match(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_loses_doubles_and_delays_as_it_is_told),
        cmocka_unit_test(the_largest_inputs_get_through_though_every_bit_changes),
        cmocka_unit_test(a_large_state_arrives_if_the_client_has_room_and_its_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
