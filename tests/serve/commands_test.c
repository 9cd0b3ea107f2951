// `tread serve` and `tread join`, as they are meant to be used.
#include "match/admission.h"
#include "processes.h"
#include "web.h"

#include <signal.h>

TEST(a_client_keeps_step_over_a_bad_link)
{
    int port = 0;
    process server = start_serving("--bots 2", &port);
    char url[64];
    snprintf(url, sizeof url, "http://127.0.0.1:%d/?join", port);
    assert_string_equal(printed_text("url"), url);
    process rival = start("join 127.0.0.1:%d --name Rival", port);
    await_message(&rival, "in the match");
    process player = start("join localhost:%d --latency 200 --loss 0.1 --duration 2 --json", port);
    process watcher = start("join 127.0.0.1:%d --spectate --duration 1 --name Eye --json", port);
    assert_int_equal(finish(&watcher, 0), 0);
    assert_true(printed_number("hashes_compared") >= 1);
    assert_null(strstr(printed, "Eye"));

    assert_int_equal(finish(&player, 0), 0);
    assert_true(printed_number("confirmed_ticks") >= 120);
    assert_true(printed_number("hashes_compared") >= 2);
    assert_true(printed_number("rollbacks") >= 1);
    assert_true(printed_number("round_trip_ms") >= 195);
    assert_near(printed_number("desyncs"), 0, 0);
    await_message(&server, "\"Guest\" is gone: left");
    assert_int_equal(finish(&server, SIGTERM), 0);
    assert_near(printed_number("joins"), 3, 0);
    assert_int_equal(finish(&rival, 0), 0);
}

// Of another size than SCENARIO's.
static const char OTHER_LEVEL[] = "tread: 1\nlevel: [{box: [90, 1, 90], position: [0, -0.5, 0]}]\n";

TEST(the_printed_command_joins_a_match_on_any_level)
{
    put_text("other.yaml", OTHER_LEVEL);
    int port = 0;
    process server = start_serving("other.yaml --bots 1 --token a.b-c_d", &port);
    // The level comes from the server itself. As a proxy, it would refuse the tunnel.
    char proxy[32];
    snprintf(proxy, sizeof proxy, "127.0.0.1:%d", port);
    setenv("http_proxy", proxy, 1);
    process run = start("%s --duration 0.6 --json", printed_text("command") + strlen("tread "));
    unsetenv("http_proxy");
    assert_int_equal(finish(&run, 0), 0);
    assert_true(printed_number("hashes_compared") >= 1);
    assert_near(printed_number("desyncs"), 0, 0);
    assert_int_equal(finish(&server, SIGINT), 0);
    assert_near(printed_number("joins"), 1, 0);
}

TEST(another_level_is_turned_away_with_the_reason_and_names_stay_text)
{
    put_text("s.yaml", SCENARIO);
    int port = 0;
    process server = start_serving("s.yaml --bots 0", &port);
    put_text("other.yaml", OTHER_LEVEL);
    process run = start("join 127.0.0.1:%d --level other.yaml", port);
    assert_int_equal(finish(&run, 0), 2);
    assert_contains(complained, "the server has another level; leave out --level");
    run = start("join 127.0.0.1:%d --level s.yaml --name \033[2J", port);
    assert_int_equal(finish(&run, 0), 2);
    assert_contains(complained, "control characters");
    assert_null(strchr(complained, '\033'));

    assert_int_equal(ask(port, "/match.tread", ""), 200);
    assert_int_equal(rename("body", "match.tread"), 0);
    process first = start("join 127.0.0.1:%d --level match.tread --duration 0.1", port);
    run = start("join 127.0.0.1:%d --level s.yaml --duration 0.1 --name %%n\"<b>ö --json", port);
    assert_int_equal(finish(&first, 0), 0);
    assert_int_equal(finish(&run, 0), 0);
    assert_near(printed_number("desyncs"), 0, 0);
    assert_contains(printed, "\"name\": \"%n\\\"<b>ö\"");
    assert_int_equal(finish(&server, SIGINT), 0);
    assert_contains(complained, "\"%n\\\"<b>ö\" joined");
}

TEST(a_match_lasts_its_duration_to_the_tick)
{
    int port = 0;
    process server = start_serving("--bots 16 --duration 0.25 --record r.tread", &port);
    assert_int_equal(finish(&server, 0), 0);
    assert_near(printed_number("ticks"), 15, 0);
    assert_contains(printed, "Bot 16");
    uint64_t hash = strtoull(printed_text("hash"), NULL, 16);
    assert_int_equal(hash_from("replay r.tread"), hash);
}

TEST(a_recording_that_reaches_its_limit_is_written_whole_and_the_match_goes_on)
{
    int port = 0;
    process server = start_serving("--bots 16 --record r.tread --record-limit 0.1", &port);
    await_message(&server, "is written, and the rest of the match is not recorded");
    const char *words = "at tick ", *said = strstr(complained, words);
    assert_non_null(said);
    double last_tick = strtod(said + strlen(words), NULL);
    process player = start("join 127.0.0.1:%d --duration 0.2", port);
    assert_int_equal(finish(&player, 0), 0);
    assert_int_equal(finish(&server, SIGKILL), 128 + SIGKILL);

    hash_from("replay r.tread");
    assert_true(last_tick > 1);
    assert_near(printed_number("checked_ticks"), last_tick, 0);
}

TEST(a_recording_that_cannot_be_written_fails_the_command_but_not_the_match)
{
    int port = 0;
    process server = start_serving("--bots 1 --record /dev/full --record-limit 0", &port);
    await_message(&server, "No space left");
    process player = start("join 127.0.0.1:%d --duration 0.2", port);
    assert_int_equal(finish(&player, 0), 0);
    assert_int_equal(finish(&server, SIGINT), 1);
}

static admission plan_for(char *address)
{
    static const cli_command command = {.name = "serve", .options = {&address_option}};
    cli_arguments arguments;
    admission plan;
    assert_int_equal(parse_arguments(&command, (char *[]){"--listen", address, NULL}, &arguments),
                     0);
    assert_int_equal(plan_admission(&arguments, &plan), 0);
    return plan;
}

// A plan opens no socket.
TEST(every_address_but_loopback_gets_a_token)
{
    assert_string_equal(plan_for("127.0.0.1").token, "");
    assert_string_equal(plan_for("127.255.0.9").token, "");
    char *const others[] = {"0.0.0.0", "192.0.2.127", "126.255.255.255", "128.0.0.1"};
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
        assert_int_equal(strlen(plan_for(others[i]).token), 32);
        assert_string_not_equal(plan_for(others[i]).token, plan_for(others[i]).token);
    }
}

TEST(a_made_up_token_is_printed_and_required)
{
    int port = 0;
    process server = start_serving("--host game.test --bots 0", &port);
    char token[64], text[256];
    snprintf(token, sizeof token, "%s", printed_text("token"));
    snprintf(text, sizeof text, "http://game.test:%d/?join#token=%s", port, token);
    assert_string_equal(printed_text("url"), text);
    snprintf(text, sizeof text, "tread join game.test:%d --token=%s", port, token);
    assert_string_equal(printed_text("command"), text);

    snprintf(text, sizeof text, "/match.tread?token=%s", token);
    assert_int_equal(ask(port, text, "Host: Game.test\r\nOrigin: https://game.test\r\n"), 200);
    assert_int_equal(ask(port, "/match.tread", "Host: game.test\r\n"), 403);
    process run = start("join 127.0.0.1:%d", port);
    assert_int_equal(finish(&run, 0), 2);
    run = start("join 127.0.0.1:%d --token=%s --duration 0", port, token);
    assert_int_equal(finish(&run, 0), 0);

    snprintf(text, sizeof text, "serve --sandbox site --port %d --record r.tread", port);
    assert_refused(text, 1, "already in use");
    assert_int_not_equal(access("r.tread", F_OK), 0);
    assert_int_equal(finish(&server, SIGINT), 0);
}

TEST(what_cannot_work_is_refused)
{
    put_text("s.yaml", SCENARIO);
    put_text("void.yaml", "tread: 1\n");
    assert_refused("serve --bots 17", 2, "from 0 to 16");
    assert_refused("serve --record-limit 5", 2, "needs --record");
    assert_refused("serve --token a&b", 2, "letters, digits");
    assert_refused("serve --listen ::1", 2, "IPv4");
    assert_refused("serve --sandbox nowhere", 2, "has not been built");
    assert_refused("serve void.yaml", 2, "void.yaml: ");
    assert_refused("serve s.yaml --record s.yaml", 2, "would overwrite");
    assert_refused("join 127.0.0.1", 2, "HOST:PORT");
    assert_refused("join 127.0.0.1:0", 2, "port 0");
    assert_refused("join [::1]:0", 2, "IPv4");
    assert_refused("join 127.0.0.1:0 --loss 10", 2, "from 0 to 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_PROCESSES(a_client_keeps_step_over_a_bad_link),
        WITH_PROCESSES(the_printed_command_joins_a_match_on_any_level),
        WITH_PROCESSES(another_level_is_turned_away_with_the_reason_and_names_stay_text),
        WITH_PROCESSES(a_match_lasts_its_duration_to_the_tick),
        WITH_PROCESSES(a_recording_that_reaches_its_limit_is_written_whole_and_the_match_goes_on),
        WITH_PROCESSES(a_recording_that_cannot_be_written_fails_the_command_but_not_the_match),
        cmocka_unit_test(every_address_but_loopback_gets_a_token),
        WITH_PROCESSES(a_made_up_token_is_printed_and_required),
        IN_FOLDER(what_cannot_work_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
