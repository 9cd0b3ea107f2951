// Humans, and their postures, from one world to another.
#include "players.h"

static tread_id add_human(player *who, const char *name, double x)
{
    tread_human_tuning adult;
    tread_id tuning = 0;
    assert_ok(tread_tuning_init(TREAD_KIND_HUMAN, NULL, &adult, sizeof adult, &error));
    assert_ok(tread_tuning_add(who->world, TREAD_KIND_HUMAN, &adult, &tuning, &error));
    return spawn(who->world, tuning, named(name, entity_at(x, 0, 0)));
}

static void order(player *who, tread_id human, tread_human_input input)
{
    input.size = sizeof input;
    assert_ok(tread_human_set_input(who->world, human, &input, &error));
}

static tread_human_state human_called(const player *who, const char *name)
{
    tread_human_state human;
    assert_ok(tread_human_get(who->world, called(who, name), &human, sizeof human, &error));
    return human;
}

TEST(each_posture_is_sent_at_once_and_shown)
{
    const struct {
        float speed;
        tread_posture wished, shown;
        uint32_t code;
    } cases[] = {
        {0, TREAD_POSTURE_STANDING, TREAD_POSTURE_STANDING, 1},
        {1.4f, TREAD_POSTURE_STANDING, TREAD_POSTURE_WALKING, 2},
        {3, TREAD_POSTURE_STANDING, TREAD_POSTURE_RUNNING, 3},
        {0, TREAD_POSTURE_KNEELING, TREAD_POSTURE_KNEELING, 4},
        {0, TREAD_POSTURE_PRONE, TREAD_POSTURE_PRONE, 5},
        {0.3f, TREAD_POSTURE_PRONE, TREAD_POSTURE_CRAWLING, 6},
        {0, TREAD_POSTURE_SITTING, TREAD_POSTURE_SITTING, 10},
        {0, TREAD_POSTURE_CROUCHING, TREAD_POSTURE_CROUCHING, 12},
    };
    player sender = join(1), listener = join(2);
    tread_id human = add_human(&sender, "Ada", 0);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        order(&sender, human,
              (tread_human_input){.speed = cases[i].speed, .posture = cases[i].wished});
        play_tick(&sender, &listener);
        assert_int_equal(sender.pdu_count, 1);
        assert_int_equal(whole_at(sender.pdus, 84, 4), cases[i].code << 16);
        play_tick(&sender, &listener);
        assert_int_equal(human_called(&listener, "Ada").posture, cases[i].shown);
    }
    leave(&sender);
    leave(&listener);
}

TEST(a_human_that_dodges_and_turns_is_shown_within_the_thresholds)
{
    player sender = join_at(-60, 100, dis_defaults(1)),
           listener = join_at(-60, 100, dis_defaults(2));
    tread_id human = add_human(&sender, "Ada", 1500);
    double furthest = 0, most_turned = 0;
    for (int tick = 0; tick < 30 * TICK_RATE; tick++) {
        int leg = tick / 100;
        order(&sender, human,
              (tread_human_input){.speed = 3,
                                  .heading = tick < 900 ? 1 : (float)tick / 300,
                                  .move_heading = 2.0f * (float)leg,
                                  .use_move_heading = true});
        play_tick(&sender, &listener);
        assert_ok(tread_dis_update_proxies(listener.dis, listener.now, &error));
        tread_human_state real = human_called(&sender, "Ada"),
                          shown = human_called(&listener, "Ada");
        furthest = fmax(furthest, distance(real.position, shown.position));
        double turn = remainder(IN_DEGREES(real.heading - shown.heading), 360);
        most_turned = fmax(most_turned, fabs(turn));
    }
    assert_between(furthest, 0.9, 1.01);
    assert_between(most_turned, 2.7, 3.1);
    leave(&sender);
    leave(&listener);
}

TEST(a_human_that_is_switched_off_handed_over_or_removed_is_withdrawn_at_once)
{
    player sender = join(1);
    tread_id off = add_human(&sender, "off", 0), given = add_human(&sender, "given", 5),
             removed = add_human(&sender, "removed", 10);
    add_human(&sender, "kept", 15);
    play_seconds(&sender, NULL, 0.1);
    assert_ok(tread_entity_set_enabled(sender.world, off, false, &error));
    assert_ok(tread_entity_set_proxy(sender.world, given, true, 0, &error));
    assert_ok(tread_entity_remove(sender.world, removed, &error));
    play_tick(&sender, NULL);
    assert_int_equal(sender.pdu_count, 3);
    for (size_t i = 0; i < 3; i++) {
        assert_true(whole_at(sender.pdus + i * PDU_BYTES, 84, 4) & DEACTIVATED);
    }
    leave(&sender);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_posture_is_sent_at_once_and_shown),
        cmocka_unit_test(a_human_that_dodges_and_turns_is_shown_within_the_thresholds),
        cmocka_unit_test(a_human_that_is_switched_off_handed_over_or_removed_is_withdrawn_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
