// What is sent, and when.
#include "players.h"

#include <string.h>

static tread_id add_crate(player *who, const char *name)
{
    return spawn_prop(who->world, "crate", named(name, entity_at(0, 0, 0)));
}

static void add_crates(player *who, int count)
{
    tread_prop_tuning crate = prop_preset("crate");
    tread_id tuning = add_prop_tuning(who->world, &crate);
    for (int i = 0; i < count; i++) {
        int row = i / 300, column = i % 300;
        spawn(who->world, tuning, entity_at(4.0 * row, 0, 4.0 * column));
    }
}

// Without a step. Returns how many datagrams there are.
static size_t publish_at(player *who, double time, const tread_datagram **datagrams)
{
    const tread_datagram *unused = NULL;
    size_t count = 0;
    assert_ok(tread_dis_publish(who->dis, time, datagrams ? datagrams : &unused, &count, &error));
    return count;
}

TEST(a_pdu_has_its_fields_where_the_standard_puts_them)
{
    tread_dis_settings settings = dis_defaults(300);
    settings.exercise = 4;
    settings.site = 17;
    player sender = join_at(0, 0, settings);
    tread_entity_def def = named("Rover", entity_at(0, 25, 0));
    def.rotation = turned(90, 0, 0);
    def.velocity = (tread_vec3){3, 2, -1};
    tread_vehicle_tuning tank = vehicle_preset("tank");
    spawn_vehicle(sender.world, &tank, def);
    const tread_datagram *sent = NULL;
    assert_int_equal(publish_at(&sender, 3600 + 900, &sent), 1);
    const uint8_t *pdu = sent->data;

    assert_int_equal(sent->size, 144);
    assert_memory_equal(pdu, "\7\4\1\1", 4);
    assert_int_equal(whole_at(pdu, 4, 4), 1U << 30); // a quarter of an hour, relative
    assert_int_equal(whole_at(pdu, 8, 2), 144);
    assert_memory_equal(pdu + 12, ((uint8_t[]){0, 17, 1, 44, 0, 1, 1, 0}), 8);
    assert_memory_equal(pdu + 20, "\1\1\0\0\1\0\0\0", 8);
    const double velocity[] = {2, 3, 1}, place[] = {EQUATOR + 25, 0, 0}, angles[] = {90, 0, -90};
    for (size_t i = 0; i < 3; i++) {
        assert_near(float_at(pdu, 36 + 4 * i), velocity[i], 1e-4);
        assert_near(double_at(pdu, 48 + 8 * i), place[i], 1e-6);
        assert_near(IN_DEGREES(float_at(pdu, 72 + 4 * i)), angles[i], 1e-3);
    }
    assert_memory_equal(pdu + 128, "\1Rover\0\0\0\0\0\0", 12);
    leave(&sender);
}

TEST(a_pdu_is_due_past_one_metre_or_three_degrees)
{
    player sender = join(1);
    tread_id crate = add_crate(&sender, "crate");
    publish_at(&sender, 0, NULL);
    publish_at(&sender, 0.01, NULL);
    const struct {
        double east, heading;
        size_t sent;
    } moves[] = {{0.99, 0, 0}, {1.01, 0, 1}, {2, 2.9, 0}, {2, 3.1, 1}, {2, 3.1, 0}};
    for (size_t i = 0; i < sizeof moves / sizeof moves[0]; i++) {
        tread_pose pose = {{moves[i].east, 0, 0}, turned(moves[i].heading, 0, 0)};
        assert_ok(tread_entity_set_pose(sender.world, crate, pose, &error));
        assert_int_equal(publish_at(&sender, 0.1 * (double)(i + 1), NULL), moves[i].sent);
    }
    leave(&sender);
}

TEST(steady_motion_sends_heartbeats_alone)
{
    player sender = join(1);
    tread_id runner = spawn_character(sender.world, "standard", entity_at(0, 0, 0));
    tread_character_input input;
    tread_character_input_init(&input, sizeof input);
    input.forward = 1;
    assert_ok(tread_character_set_input(sender.world, runner, &input, &error));
    play_seconds(&sender, NULL, 6);
    uint64_t before = counts_of(&sender).sent;
    play_seconds(&sender, NULL, 20);
    assert_int_equal(counts_of(&sender).sent - before, 4);

    input.crouch = true;
    assert_ok(tread_character_set_input(sender.world, runner, &input, &error));
    play_tick(&sender, NULL);
    assert_int_equal(sender.pdu_count, 1);
    assert_int_equal(whole_at(sender.pdus, 84, 4) >> 16 & 15, 12);
    leave(&sender);
}

TEST(heartbeats_are_five_seconds_apart_and_spread_evenly)
{
    enum {
        COUNT = 3000
    };
    static int last_tick[COUNT + 1];
    player sender = join(1);
    add_crates(&sender, COUNT);
    for (int tick = 0; tick < 11 * TICK_RATE; tick++) {
        const tread_datagram *sent = NULL;
        size_t count = publish_at(&sender, (double)tick / TICK_RATE, &sent);
        // 3,000 in 300 ticks. The first PDUs take two ticks at 100,000 a second.
        assert_between(count, tick < 2 ? 1300 : 7, tick < 2 ? 1667 : 13);
        for (size_t i = 0; i < count; i++) {
            int *last = &last_tick[whole_at(sent[i].data, 16, 2)];
            assert_between(tick - *last, *last < 2 ? 0 : 300, 300);
            *last = tick;
        }
    }
    for (int number = 1; number <= COUNT; number++) {
        assert_true(last_tick[number] >= 6 * TICK_RATE);
    }
    leave(&sender);
}

TEST(a_hundred_thousand_entities_have_distinct_ids_and_arrive_in_bundles)
{
    tread_dis_settings settings = dis_defaults(1);
    settings.bundle = 10;
    settings.burst_rate = 100000000;
    player sender = join_at(0, 0, settings), listener = join(3);
    add_crates(&sender, 100000);
    const tread_datagram *sent = NULL;
    assert_int_equal(publish_at(&sender, 0, &sent), 10000);
    static bool seen[3][1 << 16];
    for (size_t i = 0; i < 100000; i++) {
        const uint8_t *pdu = (const uint8_t *)sent[i / 10].data + i % 10 * PDU_BYTES;
        uint32_t application = whole_at(pdu, 14, 2), number = whole_at(pdu, 16, 2);
        assert_in_range(application, 1, 2);
        assert_in_range(number, 1, 65533);
        assert_false(seen[application][number]);
        seen[application][number] = true;
    }
    for (size_t i = 0; i < 10000; i++) {
        hear(&listener, sent[i].data, sent[i].size);
        hear(&sender, sent[i].data, sent[i].size);
    }
    assert_int_equal(counts_of(&listener).received, 100000);
    assert_int_equal(counts_of(&sender).ignored[TREAD_DIS_OWN], 100000);
    leave(&sender);
    leave(&listener);
}

TEST(a_listener_stays_within_the_thresholds)
{
    player sender = join_at(47, 8, dis_defaults(1)), listener = join_at(47, 8, dis_defaults(2));
    tread_vehicle_tuning buggy = vehicle_preset("buggy");
    tread_id car = spawn_vehicle(sender.world, &buggy, named("car", entity_at(0, 0, 0)));
    double furthest = 0, most_turned = 0;
    const int ticks = 30 * TICK_RATE;
    for (int tick = 0; tick < ticks; tick++) {
        drive(sender.world, car, .throttle = tick % 600 < 400 ? 1.0f : -1.0f,
              .steer = tick < 300 ? 0 : 0.4f * sinf((float)tick / 70));
        play_tick(&sender, &listener);
        assert_ok(tread_dis_update_proxies(listener.dis, listener.now, &error));
        tread_entity_state real = state_of(sender.world, car);
        tread_entity_state shown = state_of(listener.world, called(&listener, "car"));
        assert_true(shown.proxy && shown.kind == TREAD_KIND_VEHICLE);
        furthest = fmax(furthest, distance(real.position, shown.position));
        most_turned = fmax(most_turned, IN_DEGREES(angle_between(real.rotation, shown.rotation)));
    }
    // A proxy may stray a further 1 cm and 0.1° before it is put right.
    assert_between(furthest, 0.9, 1.01);
    assert_between(most_turned, 2.5, 3.1);
    assert_true(counts_of(&sender).sent < (uint64_t)ticks / 10);
    assert_int_equal(counts_of(&listener).sent, 0);
    leave(&sender);
    leave(&listener);
}

TEST(what_is_removed_switched_off_or_handed_over_is_withdrawn_at_once)
{
    player sender = join(1), listener = join(2);
    tread_id removed = add_crate(&sender, "removed"), off = add_crate(&sender, "off"),
             given = add_crate(&sender, "given");
    add_crate(&sender, "kept");
    play_seconds(&sender, &listener, 0.1);
    assert_int_equal(counts_of(&listener).added, 4);
    assert_ok(tread_entity_remove(sender.world, removed, &error));
    assert_ok(tread_entity_set_enabled(sender.world, off, false, &error));
    assert_ok(tread_entity_set_proxy(sender.world, given, true, 0, &error));
    play_seconds(&sender, &listener, 2.0 / TICK_RATE);
    assert_int_equal(counts_of(&listener).deactivated, 3);
    assert_true(called(&listener, "kept") != 0 && called(&listener, "off") == 0);

    assert_ok(tread_entity_set_enabled(sender.world, off, true, &error));
    play_seconds(&sender, &listener, 2.0 / TICK_RATE);
    assert_true(called(&listener, "off") != 0);
    tread_id added = add_crate(&sender, "added"); // in the slot of the removed one
    play_seconds(&sender, &listener, 2.0 / TICK_RATE);
    assert_true(called(&listener, "added") != 0);
    assert_ok(tread_entity_remove(sender.world, added, &error));
    play_tick(&sender, &listener);

    const tread_datagram *sent = NULL;
    size_t count = 0;
    assert_ok(tread_dis_withdraw(sender.dis, sender.now, &sent, &count, &error));
    assert_int_equal(count, 2);
    assert_true(whole_at(sent[0].data, 84, 4) & whole_at(sent[1].data, 84, 4) & DEACTIVATED);
    assert_ok(tread_dis_withdraw(sender.dis, sender.now, &sent, &count, &error));
    assert_int_equal(count, 0);
    leave(&sender);
    leave(&listener);
}

TEST(markings_keep_the_number_that_a_name_ends_in)
{
    const char *const cases[][2] = {{"eleven_long", "eleven_long"},
                                    {"far too long a name", "far too lon"},
                                    {"pedestrians.12345", "pedes.12345"},
                                    {"Zoë", "Zo?"}};
    player sender = join(1);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        tread_dis_identity identity;
        assert_ok(
            tread_dis_get_identity(sender.dis, add_crate(&sender, cases[i][0]), &identity, &error));
        assert_string_equal(identity.marking, cases[i][1]);
    }
    leave(&sender);
}

TEST(bad_settings_and_identities_are_refused)
{
    player sender = join(1);
    tread_dis *dis = NULL;
    tread_dis_settings settings = dis_defaults(0);
    assert_fails(tread_dis_create(sender.world, &settings, &dis, &error), TREAD_INVALID,
                 "application");
    tread_world *nowhere = new_world(NULL);
    assert_fails(tread_dis_create(nowhere, NULL, &dis, &error), TREAD_NOT_FOUND, "origin");
    tread_world_destroy(nowhere);
    tread_id crate = add_crate(&sender, "crate");
    assert_fails(
        tread_dis_set_identity(sender.dis, crate, &(tread_dis_identity){.force = 256}, &error),
        TREAD_INVALID, "force is 256");
    assert_fails(
        tread_dis_set_identity(sender.dis, crate, &(tread_dis_identity){.marking = "\n"}, &error),
        TREAD_INVALID, "printable");
    leave(&sender);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pdu_has_its_fields_where_the_standard_puts_them),
        cmocka_unit_test(a_pdu_is_due_past_one_metre_or_three_degrees),
        cmocka_unit_test(steady_motion_sends_heartbeats_alone),
        cmocka_unit_test(heartbeats_are_five_seconds_apart_and_spread_evenly),
        cmocka_unit_test(a_hundred_thousand_entities_have_distinct_ids_and_arrive_in_bundles),
        cmocka_unit_test(a_listener_stays_within_the_thresholds),
        cmocka_unit_test(what_is_removed_switched_off_or_handed_over_is_withdrawn_at_once),
        cmocka_unit_test(markings_keep_the_number_that_a_name_ends_in),
        cmocka_unit_test(bad_settings_and_identities_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
