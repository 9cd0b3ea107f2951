// Runs that keep to the clock, and their sockets. No assertion depends on the machine's speed.
#include "program.h"

#include <arpa/inet.h>
#include <signal.h>
#include <sys/socket.h>
#include <time.h>

static const char ON_THE_GLOBE[] = "tread: 1\n"
                                   "duration: 0.25\n"
                                   "origin: {latitude: 47, longitude: 8}\n"
                                   "dis: {heartbeat: 0.05, timeout: 1800}\n"
                                   "level: [{box: [400, 1, 400], position: [0, -0.5, 0]}]\n"
                                   "entities:\n"
                                   "- {name: first, preset: sedan}\n"
                                   "- {name: second, preset: crate, position: [9, 0]}\n";

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// At a free port of 127.0.0.1.
static int open_socket(struct sockaddr_in *address)
{
    *address = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof *address;
    int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0 || bind(descriptor, (struct sockaddr *)address, size) != 0 ||
        getsockname(descriptor, (struct sockaddr *)address, &size) != 0) {
        abort();
    }
    return descriptor;
}

TEST(real_time_takes_its_time_and_changes_nothing)
{
    put_text("s.yaml", ON_THE_GLOBE);
    uint64_t hash = hash_from("run s.yaml");
    double start = seconds_now();
    assert_int_equal(hash_from("run s.yaml --real-time"), hash);
    assert_true(seconds_now() - start >= 0.25);
}

TEST(a_share_is_sent_to_each_address_and_withdrawn_at_the_end)
{
    struct sockaddr_in addresses[2];
    const int sockets[] = {open_socket(&addresses[0]), open_socket(&addresses[1])};
    put_text("s.yaml", ON_THE_GLOBE);
    char line[256];
    snprintf(line, sizeof line,
             "run s.yaml --share 2/2 --dis-send 127.0.0.1:%d --dis-send 127.0.0.1:%d --json",
             ntohs(addresses[0].sin_port), ntohs(addresses[1].sin_port));
    assert_int_equal(tread(line), 0);
    assert_near(printed_number("entities"), 1, 0);
    for (size_t i = 0; i < 2; i++) {
        uint8_t pdu[200] = {0};
        int count = 0;
        for (; (pdu[85] & 0x80) == 0; count++) {
            assert_int_equal(recv(sockets[i], pdu, sizeof pdu, 0), 144);
            assert_memory_equal(pdu + 12, "\0\1\0\2\0\1", 6);
            assert_string_equal((const char *)pdu + 129, "second");
        }
        // The first, five heartbeats and the last. A late run lasts longer, and has more.
        assert_in_range(count, 6, 17);
        close(sockets[i]);
    }
}

// It hears its own PDUs back, under another site's number.
TEST(a_run_that_listens_ends_at_ctrl_c_with_a_recording_that_replays)
{
    struct sockaddr_in here;
    int descriptor = open_socket(&here), port = ntohs(here.sin_port);
    put_text("s.yaml", ON_THE_GLOBE);
    char line[256];
    snprintf(line, sizeof line,
             "run s.yaml --share 1/2 --duration 900 --record r.tread --json "
             "--dis-send 127.0.0.1:%d --dis-listen 127.0.0.2:%d",
             port, port);
    pid_t process = start_tread(line, (launch){0});
    struct sockaddr_in there = here;
    there.sin_addr.s_addr = htonl(INADDR_LOOPBACK + 1);
    uint8_t pdu[144];
    assert_int_equal(recv(descriptor, pdu, sizeof pdu, 0), 144);
    pdu[13] = 2;
    assert_int_equal(sendto(descriptor, pdu, 144, 0, (struct sockaddr *)&there, sizeof there), 144);
    // Of the heartbeats that follow those that are waiting, the third is from a later tick than
    // the one that read the PDU.
    while (recv(descriptor, pdu, sizeof pdu, MSG_DONTWAIT) > 0) {
    }
    for (int i = 0; i < 3; i++) {
        assert_int_equal(recv(descriptor, pdu, sizeof pdu, 0), 144);
    }
    kill(process, SIGINT);
    assert_int_equal(wait_for_tread(process), 0);
    close(descriptor);
    assert_near(printed_number("entities"), 2, 0);
    uint64_t hash = strtoull(printed_text("hash"), NULL, 16);
    assert_int_equal(hash_from("replay r.tread"), hash);
}

TEST(what_cannot_work_is_refused)
{
    put_text("s.yaml", ON_THE_GLOBE);
    put_text("nowhere.yaml", SCENARIO);
    assert_int_equal(tread("pack s.yaml -o s.tread"), 0);
    assert_refused("run s.yaml --share 3/2", 2, "K from 1 to N");
    assert_refused("run s.yaml --share half", 2, "K/N");
    assert_refused("run s.tread --share 1/2", 2, "needs a scenario");
    assert_refused("run s.yaml --dis-send 3000", 2, "HOST:PORT");
    assert_refused("run s.yaml --dis-listen 127.0.0.1:70000", 2, "up to 65535");
    assert_refused("run nowhere.yaml --dis-listen 127.0.0.1:0", 2, "give the scenario an origin");
    assert_refused("run s.tread --dis-listen 127.0.0.1:0", 2, "needs a scenario");
    assert_refused("run s.yaml --dis-listen 127.0.0.1:0 --check-rollback 2", 2, "combined");

    struct sockaddr_in taken;
    int descriptor = open_socket(&taken);
    char line[256];
    snprintf(line, sizeof line, "run s.yaml --dis-listen 127.0.0.1:%d", ntohs(taken.sin_port));
    assert_refused(line, 1, "already in use");
    close(descriptor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(real_time_takes_its_time_and_changes_nothing),
        IN_FOLDER(a_share_is_sent_to_each_address_and_withdrawn_at_the_end),
        IN_FOLDER(a_run_that_listens_ends_at_ctrl_c_with_a_recording_that_replays),
        IN_FOLDER(what_cannot_work_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
