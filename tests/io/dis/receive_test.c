// What becomes of the PDUs that arrive.
#include "players.h"
#include "support/chance.h"

#include <stdlib.h>
#include <string.h>

static tread_entity_state shown(const player *who, const char *name)
{
    return state_of(who->world, called(who, name));
}

// In a block of its exact size, so that a sanitizer sees any read past its end.
static void hear_copy(player *who, const uint8_t *bytes, size_t size)
{
    uint8_t *copy = malloc(size > 0 ? size : 1);
    if (copy == NULL) {
        abort();
    }
    hear(who, memcpy(copy, bytes, size), size);
    free(copy);
}

static void assert_ignored(player *who, const uint8_t *bytes, size_t size, tread_dis_cause cause)
{
    tread_dis_stats expected = counts_of(who);
    expected.ignored[cause]++;
    hear_copy(who, bytes, size);
    assert_ok(tread_dis_update_proxies(who->dis, who->now, &error));
    tread_dis_stats actual = counts_of(who);
    assert_memory_equal(&actual, &expected, sizeof actual);
}

TEST(a_remote_entity_becomes_a_proxy_and_is_dropped_after_twelve_seconds)
{
    player listener = join(1);
    uint8_t pdu[PDU_BYTES];
    make_pdu(pdu, 5, "Alpha   ");
    hear(&listener, pdu, sizeof pdu);
    play_seconds(&listener, NULL, 11.9);
    tread_entity_state tank = shown(&listener, "Alpha");
    assert_true(tank.proxy && tank.kind == TREAD_KIND_VEHICLE);
    assert_near(distance(tank.position, (tread_position){0, 10, 0}), 0, 1e-6);
    assert_near(angle_between(tank.rotation, turned(90, 0, 0)), 0, 1e-5);
    tread_dis_identity who;
    assert_ok(tread_dis_get_identity(listener.dis, called(&listener, "Alpha"), &who, &error));
    assert_true(who.site == 9 && who.number == 5 && who.type.country == 225);

    play_seconds(&listener, NULL, 0.2);
    assert_int_equal(called(&listener, "Alpha"), 0);
    assert_int_equal(counts_of(&listener).timed_out, 1);
    assert_int_equal(counts_of(&listener).sent, 0);
    leave(&listener);
}

// It goes east at 10 m/s, gains 2 m/s² and turns right at 0.5 rad/s, as far as its algorithm heeds
// those. The expected place is the sum of many small steps.
static void check_algorithm(uint8_t algorithm, bool moves, bool accelerates, bool rotates)
{
    const double speed = 10, gain = 2, spin = 0.5, seconds = 3, steps = 10000;
    bool in_body = algorithm >= 6;
    uint8_t pdu[PDU_BYTES];
    make_pdu(pdu, 1, "mover");
    pdu[88] = algorithm;
    set_floats(pdu, 36, in_body ? (float)speed : 0, in_body ? 0 : (float)speed, 0);
    set_floats(pdu, 104, in_body ? (float)gain : 0, (float)(in_body ? speed * spin : gain), 0);
    set_floats(pdu, 116, 0, 0, (float)spin);
    player listener = join(1);
    hear(&listener, pdu, sizeof pdu);
    play_seconds(&listener, NULL, seconds);

    tread_position expected = {0, 10, 0};
    for (int i = 0; moves && i < (int)steps; i++) {
        double time = (i + 0.5) * seconds / steps, turn = in_body ? spin * time : 0;
        double step = (speed + (accelerates ? gain * time : 0)) * seconds / steps;
        expected.x += step * cos(turn);
        expected.z += step * sin(turn);
    }
    tread_entity_state mover = shown(&listener, "mover");
    double heading = 90 + (rotates ? IN_DEGREES(spin * seconds) : 0);
    assert_near(distance(mover.position, expected), 0, 0.02);
    assert_near(IN_DEGREES(angle_between(mover.rotation, turned(heading, 0, 0))), 0, 0.1);
    leave(&listener);
}

TEST(all_nine_algorithms_are_reckoned)
{
    check_algorithm(1, false, false, false);
    for (uint8_t first = 2; first <= 6; first += 4) {
        check_algorithm(first, true, false, false);
        check_algorithm(first + 1, true, false, true);
        check_algorithm(first + 2, true, true, true);
        check_algorithm(first + 3, true, true, false);
    }
    check_algorithm(200, false, false, false);
}

TEST(a_proxy_follows_the_clock_when_the_world_falls_behind_it)
{
    player listener = join(1);
    uint8_t pdu[PDU_BYTES];
    make_pdu(pdu, 1, "mover");
    pdu[88] = 2;
    set_floats(pdu, 36, 0, 10, 0);
    double start = listener.now;
    hear(&listener, pdu, sizeof pdu);
    for (int tick = 0; tick < 100; tick++) {
        listener.now += tick % 7 == 0 ? 0.1 : 0;
        play_tick(&listener, NULL);
        assert_near(shown(&listener, "mover").position.x, 10 * (listener.now - start), 0.01);
    }
    leave(&listener);
}

TEST(bundles_and_variable_records_are_read_in_both_versions)
{
    player listener = join(1);
    uint8_t bytes[3 * PDU_BYTES + 32 + 16] = {0}, *other = bytes + PDU_BYTES + 32;
    make_pdu(bytes, 1, "turret");
    bytes[0] = 6;
    bytes[19] = 2;
    set_whole(bytes, 8, 2, PDU_BYTES + 32);
    // A PDU of another type and of 12 bytes, padded to 16.
    set_whole(other, 0, 4, 0x07010202);
    set_whole(other, 8, 2, 12);
    make_pdu(other + 16, 2, "turret");
    make_pdu(other + 16 + PDU_BYTES, 3, "");
    hear_copy(&listener, bytes, sizeof bytes);
    play_tick(&listener, NULL);
    assert_true(called(&listener, "turret") != 0);
    assert_true(called(&listener, "turret (DIS 9:9:2)") != 0);
    assert_true(called(&listener, "vehicle (DIS 9:9:3)") != 0);
    assert_int_equal(counts_of(&listener).ignored[TREAD_DIS_UNKNOWN], 1);
    leave(&listener);
}

TEST(short_malformed_and_unknown_pdus_are_counted_and_ignored)
{
    const struct {
        size_t offset, size;
        uint64_t value;
        tread_dis_cause cause;
    } faults[] = {
        {0, 1, 5, TREAD_DIS_UNKNOWN},
        {0, 1, 8, TREAD_DIS_UNKNOWN},
        {2, 1, 2, TREAD_DIS_UNKNOWN},
        {1, 1, 2, TREAD_DIS_OTHER_EXERCISE},
        {8, 2, 145, TREAD_DIS_SHORT},
        {8, 2, 4, TREAD_DIS_MALFORMED},
        {8, 2, 100, TREAD_DIS_MALFORMED},
        {19, 1, 1, TREAD_DIS_MALFORMED},                  // a record that is not there
        {48, 8, 0, TREAD_DIS_MALFORMED},                  // the Earth's centre
        {56, 8, 0x7ff8000000000000, TREAD_DIS_MALFORMED}, // NaN
        {36, 4, 0x7f800000, TREAD_DIS_MALFORMED},         // infinity
        {76, 4, 0x7fc00000, TREAD_DIS_MALFORMED},
        {120, 4, 0x7f7fffff, TREAD_DIS_MALFORMED},
    };
    player listener = join(1);
    uint64_t hash = tread_world_hash(listener.world);
    uint8_t pdu[PDU_BYTES];
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        make_pdu(pdu, 1, "bad");
        set_whole(pdu, faults[i].offset, faults[i].size, faults[i].value);
        assert_ignored(&listener, pdu, sizeof pdu, faults[i].cause);
    }
    make_pdu(pdu, 1, "cut");
    for (size_t size = 0; size < sizeof pdu; size++) {
        assert_ignored(&listener, pdu, size, TREAD_DIS_SHORT);
    }
    // A transverse Mercator map has no room for 90° east on the equator.
    set_double(pdu, 48, 0);
    set_double(pdu, 56, EQUATOR);
    assert_ignored(&listener, pdu, sizeof pdu, TREAD_DIS_OFF_MAP);
    assert_int_equal(tread_world_hash(listener.world), hash);
    leave(&listener);
}

TEST(an_overtaken_pdu_is_ignored_but_a_restarted_clock_is_followed)
{
    player listener = join(1);
    uint8_t early[PDU_BYTES], late[PDU_BYTES];
    make_pdu(early, 1, "tank");
    make_pdu(late, 1, "tank");
    set_whole(early, 4, 4, 0xfffffff0);
    set_whole(late, 4, 4, 0x10); // after the hour
    hear(&listener, late, sizeof late);
    play_tick(&listener, NULL);
    assert_ignored(&listener, early, sizeof early, TREAD_DIS_STALE);
    set_whole(late, 84, 4, DEACTIVATED);
    hear(&listener, late, sizeof late);
    play_tick(&listener, NULL);
    assert_ignored(&listener, early, sizeof early, TREAD_DIS_STALE);
    assert_int_equal(called(&listener, "tank"), 0);

    set_whole(late, 84, 4, 0);
    set_whole(late, 4, 4, 0x20);
    hear(&listener, late, sizeof late);
    play_seconds(&listener, NULL, 3);
    hear(&listener, early, sizeof early);
    assert_int_equal(counts_of(&listener).received, 4);
    leave(&listener);
}

TEST(remotes_are_limited_and_those_that_time_out_make_room)
{
    tread_dis_settings settings = dis_defaults(1);
    settings.max_remotes = 200;
    player listener = join_at(0, 0, settings);
    uint8_t pdu[PDU_BYTES];
    for (uint16_t round = 0; round < 4; round++) {
        // Half are new each time, and half are heard for the second and last time.
        for (int number = 100 * round + 1; number <= 100 * round + 200; number++) {
            make_pdu(pdu, (uint16_t)number, "");
            hear(&listener, pdu, sizeof pdu);
        }
        assert_ok(tread_dis_update_proxies(listener.dis, listener.now, &error));
        assert_int_equal(tread_entities_list(listener.world, TREAD_KIND_VEHICLE, NULL, 0), 200);
        make_pdu(pdu, 9999, "");
        assert_ignored(&listener, pdu, sizeof pdu, TREAD_DIS_OVER_LIMIT);
        listener.now += 7;
        for (int number = 100 * round + 101; number <= 100 * round + 200; number++) {
            make_pdu(pdu, (uint16_t)number, "");
            hear(&listener, pdu, sizeof pdu);
        }
        listener.now += 7;
        assert_ok(tread_dis_update_proxies(listener.dis, listener.now, &error));
        assert_int_equal(counts_of(&listener).timed_out, 100 * (round + 1));
    }
    assert_int_equal(counts_of(&listener).added, 500);
    leave(&listener);
}

TEST(no_damage_to_a_pdu_makes_a_call_fail)
{
    chance dice = {1};
    tread_dis_settings settings = dis_defaults(1);
    settings.heartbeat = 0.1f;
    settings.timeout = 0.5f;
    player listener = join_at(0, 0, settings);
    spawn_prop(listener.world, "crate", entity_at(0, 0, 0));
    for (int i = 0; i < 60000; i++) {
        uint8_t bytes[2 * PDU_BYTES];
        for (uint8_t *pdu = bytes; pdu < bytes + sizeof bytes; pdu += PDU_BYTES) {
            make_pdu(pdu, (uint16_t)any_below(&dice, 20), "tank");
            pdu[20] = (uint8_t)any_below(&dice, 4);
            pdu[88] = (uint8_t)any_below(&dice, 10);
            set_double(pdu, 56, (double)any_between(&dice, -1000, 1000));
        }
        for (uint32_t left = any_below(&dice, 12); left > 0; left--) {
            bytes[any_below(&dice, sizeof bytes)] = (uint8_t)any_below(&dice, 256);
        }
        hear_copy(&listener, bytes, i % 8 == 0 ? any_below(&dice, sizeof bytes) : sizeof bytes);
        if (i % 50 == 0) {
            play_tick(&listener, NULL);
        }
    }
    tread_dis_stats counts = counts_of(&listener);
    assert_true(counts.added > 1000 && counts.ignored[TREAD_DIS_MALFORMED] > 1000);
    leave(&listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_remote_entity_becomes_a_proxy_and_is_dropped_after_twelve_seconds),
        cmocka_unit_test(all_nine_algorithms_are_reckoned),
        cmocka_unit_test(a_proxy_follows_the_clock_when_the_world_falls_behind_it),
        cmocka_unit_test(bundles_and_variable_records_are_read_in_both_versions),
        cmocka_unit_test(short_malformed_and_unknown_pdus_are_counted_and_ignored),
        cmocka_unit_test(an_overtaken_pdu_is_ignored_but_a_restarted_clock_is_followed),
        cmocka_unit_test(remotes_are_limited_and_those_that_time_out_make_room),
        cmocka_unit_test(no_damage_to_a_pdu_makes_a_call_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
