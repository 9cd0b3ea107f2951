// One match, in which a good client plays on while others are refused. The tests run in order.
#include "processes.h"
#include "puppet.h"
#include "web.h"

#include <signal.h>
#include <sys/socket.h>

#define TOKEN "open-sesame"

enum {
    PLAYER_BYTE = 5 // in a message of input, after its type and its pass
};

static process server, good;
static int port;

static int start_match(void **state)
{
    if (enter_work_folder(state) != 0) {
        return -1;
    }
    put_text("outside.txt", "private");
    server = start_serving("--token " TOKEN " --bots 1 --record r.tread", &port);
    good = start("join 127.0.0.1:%d --token " TOKEN " --name Good --json", port);
    await_message(&good, "in the match");
    return 0;
}

static puppet join(transport way, const char *name)
{
    puppet doll = new_puppet(way, port, TOKEN, TOKEN, name);
    play_for(&doll, 1);
    assert_int_equal(doll.info.state, TREAD_CLIENT_PLAYING);
    return doll;
}

static void assert_ends(puppet *doll, tread_reason reason)
{
    assert_string_equal(tread_reason_name(await_end(doll)), tread_reason_name(reason));
    free_puppet(doll);
}

static int socket_status(const char *path, const char *headers)
{
    int socket = -1, status = ask_for_socket(port, path, headers, &socket);
    close(socket);
    return status;
}

TEST(a_wrong_token_gets_neither_the_level_nor_a_place)
{
    static const char *const paths[] = {
        "/match.tread",
        "/match.tread?token=",
        "/match.tread?token=open-sesam",
        "/match.tread?token=open-sesame1",
        "/match.tread?x=token=open-sesame",
        "/./match.tread",
        "//match%2etread",
    };
    for (size_t i = 0; i < sizeof paths / sizeof paths[0]; i++) {
        assert_int_equal(ask(port, paths[i], ""), 403);
    }
    assert_int_equal(ask(port, "/match.tread?x=1&token=" TOKEN, ""), 200);
    for (transport way = 0; way < TRANSPORT_COUNT; way++) {
        puppet doll = new_puppet(way, port, TOKEN, "open-barley", "Thief");
        play_for(&doll, 1);
        assert_ends(&doll, TREAD_REASON_WRONG_TOKEN);
    }
    process run = start("join 127.0.0.1:%d", port);
    assert_int_equal(finish(&run, 0), 2);
    assert_contains(complained, "the join token is wrong");
    assert_string_equal(printed, "");
}

TEST(a_foreign_origin_or_host_is_refused)
{
    static const char *const foreign[] = {
        "Origin: http://elsewhere.test\r\n",
        "Origin: null\r\n",
        "Host: localhost:1\r\nOrigin: http://localhost:2\r\n",
        "Host: localhost\r\nOrigin: http://localhost.elsewhere.test\r\n",
        "Host: rebound.test\r\nOrigin: http://rebound.test\r\n",
        "Host: 127.0.0.1.rebound.test\r\n",
    };
    for (size_t i = 0; i < sizeof foreign / sizeof foreign[0]; i++) {
        assert_int_equal(socket_status("/match", foreign[i]), 403);
        assert_int_equal(ask(port, "/match.tread?token=" TOKEN, foreign[i]), 403);
    }
    assert_int_equal(socket_status("/match", "Host: localhost:1\r\nOrigin: http://localhost:1\r\n"),
                     101);
    assert_int_equal(socket_status("/other", ""), 404);
}

TEST(nothing_outside_the_folder_is_served)
{
    assert_int_equal(ask(port, "/?join", ""), 200);
    assert_file_is("body", "the page");
    static const char *const paths[] = {"/../outside.txt", "/%2e%2e/outside.txt",
                                        "/..%2foutside.txt", "/..\\outside.txt", "/outside.txt"};
    for (size_t i = 0; i < sizeof paths / sizeof paths[0]; i++) {
        assert_in_range(ask(port, paths[i], ""), 403, 404);
    }
}

TEST(oversized_and_malformed_messages_are_refused)
{
    static const unsigned char junk[60000];
    for (transport way = 0; way < TRANSPORT_COUNT; way++) {
        puppet doll = new_puppet(way, port, TOKEN, TOKEN, "");
        send_raw(&doll, junk, TREAD_MESSAGE_SIZE + 1);
        assert_ends(&doll, TREAD_REASON_TOO_LARGE);

        doll = join(way, "Garbled");
        for (size_t size = 0; size < 20; size++) {
            send_raw(&doll, junk, size);
        }
        assert_ends(&doll, TREAD_REASON_MALFORMED);
    }
    puppet doll = new_puppet(OVER_WEBSOCKET, port, TOKEN, TOKEN, "");
    send_frame(doll.socket, FRAME_LAST | FRAME_TEXT, "hello", 5);
    assert_ends(&doll, TREAD_REASON_MALFORMED);

    // The parts of one message count together.
    doll = new_puppet(OVER_WEBSOCKET, port, TOKEN, TOKEN, "");
    send_frame(doll.socket, FRAME_BINARY, junk, 1000);
    send_frame(doll.socket, FRAME_MORE, junk, 1000);
    assert_ends(&doll, TREAD_REASON_TOO_LARGE);

    // ENet sends this in fragments, which the server does not even keep.
    doll = join(OVER_ENET, "Bulky");
    send_raw(&doll, junk, sizeof junk);
    play_for(&doll, 3);
    assert_false(has_said(&server, "\"Bulky\" had a message refused"));
    free_puppet(&doll);
}

TEST(a_flood_is_closed)
{
    for (transport way = 0; way < TRANSPORT_COUNT; way++) {
        puppet doll = join(way, way == OVER_ENET ? "Rain" : "Hail");
        const char *news =
            way == OVER_ENET ? "\"Rain\" is gone: too_many" : "\"Hail\" is gone: too_many";
        for (int count = 0; !has_said(&server, news); pause_for(news, &count)) {
            for (int i = 0; i < 100; i++) {
                send_raw(&doll, doll.last_sent.bytes, doll.last_sent.length);
            }
        }
        free_puppet(&doll);
    }
}

TEST(input_for_another_player_is_refused)
{
    assert_true(has_said(&server, "\"Good\" joined as player 1"));
    for (transport way = 0; way < TRANSPORT_COUNT; way++) {
        puppet doll = join(way, "Forger");
        assert_int_equal(doll.last_sent.bytes[PLAYER_BYTE], doll.info.player);
        doll.last_sent.bytes[PLAYER_BYTE] = 1;
        for (int i = 0; i < 20; i++) {
            send_raw(&doll, doll.last_sent.bytes, doll.last_sent.length);
        }
        assert_ends(&doll, TREAD_REASON_WRONG_PLAYER);
    }
}

TEST(connections_are_limited_and_silent_ones_keep_nobody_out)
{
    static const char tunnel[] = "CONNECT / HTTP/1.1\r\nHost: localhost\r\n\r\n";
    int sockets[120] = {connect_to(port)};
    assert_int_equal(send(sockets[0], tunnel, sizeof tunnel - 1, 0), sizeof tunnel - 1);
    for (int count = 0; take_frame(sockets[0], NULL, 0, &(size_t){0}) != FRAME_CLOSE;) {
        pause_for("the end of a tunnel", &count);
    }
    close(sockets[0]);

    for (int i = 0; i < 70; i++) {
        assert_int_equal(ask_for_socket(port, "/match", "", &sockets[i]), 101);
    }
    await_message(&server, "a stranger is gone: full");
    puppet doll = join(OVER_WEBSOCKET, "Late");
    free_puppet(&doll);
    for (int i = 0; i < 70; i++) {
        close(sockets[i]);
    }

    for (int i = 0; i < 120; i++) {
        sockets[i] = connect_to(port);
    }
    assert_int_equal(ask(port, "/", ""), 0);
    for (int i = 0; i < 120; i++) {
        close(sockets[i]);
    }
    for (int count = 0; ask(port, "/", "") != 200;) {
        pause_for("room for a request", &count);
    }
}

// These all take the session's ten seconds, so they wait together.
TEST(clients_that_stop_reading_or_fall_silent_are_closed_and_may_come_back)
{
    process sleeper = start("join 127.0.0.1:%d --token " TOKEN " --name Sleeper --json", port);
    await_message(&sleeper, "in the match");
    kill(sleeper.id, SIGSTOP);
    puppet mute = new_puppet(OVER_WEBSOCKET, port, TOKEN, TOKEN, "");
    puppet deaf[] = {join(OVER_WEBSOCKET, "Deaf web"), join(OVER_ENET, "Deaf udp")};
    for (int count = 0; !has_said(&server, "\"Deaf web\" is gone") ||
                        !has_said(&server, "\"Deaf udp\" is gone");) {
        for (int i = 0; i < 2; i++) {
            send_raw(&deaf[i], deaf[i].last_sent.bytes, deaf[i].last_sent.length);
        }
        for (int i = 0; i < 10; i++) {
            pause_for("the end of those that do not read", &count);
        }
    }
    assert_contains(complained, "\"Deaf web\" is gone: too_slow");
    assert_contains(complained, "\"Deaf udp\" is gone: too_slow");
    free_puppet(&deaf[0]);
    free_puppet(&deaf[1]);
    assert_ends(&mute, TREAD_REASON_SILENT);

    await_message(&server, "\"Sleeper\" is gone: silent");
    kill(sleeper.id, SIGCONT);
    await_message(&server, "\"Sleeper\" came back");
    await_message(&sleeper, "joining again\ntread: in the match");
    assert_int_equal(finish(&sleeper, SIGINT), 0);
    assert_near(printed_number("reconnections"), 1, 0);
}

TEST(the_good_client_never_noticed_and_ctrl_c_leaves_a_whole_recording)
{
    puppet browser = join(OVER_WEBSOCKET, "Browser");
    play_for(&browser, 3);
    assert_int_equal(browser.stats.desyncs, 0);
    assert_int_equal(finish(&server, SIGINT), 0);
    assert_near(printed_number("desyncs"), 0, 0);
    double ticks = printed_number("ticks");
    uint64_t hash = strtoull(printed_text("hash"), NULL, 16);
    assert_ends(&browser, TREAD_REASON_SHUT_DOWN);

    assert_int_equal(finish(&good, 0), 0);
    assert_contains(complained, "the server shut down");
    assert_near(printed_number("desyncs"), 0, 0);
    assert_near(printed_number("reconnections"), 0, 0);
    assert_true(printed_number("confirmed_ticks") > ticks / 2);
    assert_true(printed_number("hashes_compared") >= printed_number("confirmed_ticks") / 60);

    assert_int_equal(hash_from("replay r.tread"), hash);
    assert_near(printed_number("checked_ticks"), ticks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_token_gets_neither_the_level_nor_a_place),
        cmocka_unit_test(a_foreign_origin_or_host_is_refused),
        cmocka_unit_test(nothing_outside_the_folder_is_served),
        cmocka_unit_test(oversized_and_malformed_messages_are_refused),
        cmocka_unit_test(a_flood_is_closed),
        cmocka_unit_test(input_for_another_player_is_refused),
        cmocka_unit_test(connections_are_limited_and_silent_ones_keep_nobody_out),
        cmocka_unit_test(clients_that_stop_reading_or_fall_silent_are_closed_and_may_come_back),
        cmocka_unit_test(the_good_client_never_noticed_and_ctrl_c_leaves_a_whole_recording),
    };
    return cmocka_run_group_tests(tests, start_match, leave_nothing_running);
}
