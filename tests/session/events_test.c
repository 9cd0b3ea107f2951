// An event is told once, however often its tick is run.
#include "session/match.h"

#include <stdlib.h>

enum {
    MOST_EVENTS = 4096
};

typedef struct diary {
    const guest *listener;
    tread_event confirmed[MOST_EVENTS], actual[MOST_EVENTS];
    size_t confirmed_count, actual_count;
    uint64_t actual_tick;
    uint32_t reports[MOST_EVENTS]; // by serial
    bool has_ended[MOST_EVENTS];
    uint64_t predicted_ticks[MOST_EVENTS];
    uint32_t predicted, cancelled, unforeseen, moved;
} diary;

static void note(diary *heard, const tread_client_event *told)
{
    assert_in_range(told->serial, 1, MOST_EVENTS - 1);
    assert_int_equal(told->first, heard->reports[told->serial]++ == 0);
    assert_false(heard->has_ended[told->serial]);
    heard->has_ended[told->serial] = told->verdict != TREAD_VERDICT_PREDICTED;
    if (told->verdict == TREAD_VERDICT_PREDICTED) {
        assert_true(told->first);
        heard->predicted++;
        heard->predicted_ticks[told->serial] = told->event.tick;
    } else if (told->verdict == TREAD_VERDICT_CANCELLED) {
        assert_false(told->first);
        heard->cancelled++;
    } else {
        heard->confirmed[heard->confirmed_count++] = told->event;
        heard->unforeseen += told->first;
        heard->moved += !told->first && heard->predicted_ticks[told->serial] != told->event.tick;
    }
}

// A guest is updated once for each of the server's ticks, so this sees the events of both.
static void listen(match *game, guest *one)
{
    diary *heard = game->context;
    if (one != heard->listener) {
        return;
    }
    size_t count;
    const tread_client_event *told = tread_client_events(one->client, &count);
    for (size_t i = 0; i < count; i++) {
        note(heard, &told[i]);
    }
    const tread_event *events = tread_world_events(game->world, &count);
    for (size_t i = 0; i < count && heard->actual_tick != tread_world_tick(game->world); i++) {
        heard->actual[heard->actual_count++] = events[i];
    }
    heard->actual_tick = tread_world_tick(game->world);
}

static diary *start_diary(match *game, const guest *listener)
{
    diary *heard = calloc(1, sizeof *heard);
    heard->listener = listener;
    game->context = heard;
    game->watch = listen;
    return heard;
}

// Whoever plays, a character is dropped so as to land in tick 50. It is put into a trigger in tick
// 52, and taken out in tick 55.
static void run_script(tread_world *world, void *context)
{
    (void)context;
    tread_id walker = rules_of(world)->cars[0];
    uint64_t tick = tread_world_tick(world) + 1;
    if (tick == 52 || tick == 55) {
        tread_pose pose = {{tick == 52 ? 10 : 20, state_of(world, walker).position.y, 0}, NO_TURN};
        assert_ok(tread_entity_set_pose(world, walker, pose, &error));
    }
}

static tread_world *new_stage(uint32_t player_count, flaw *fault)
{
    tread_world *world = new_yard(player_count, fault);
    tread_placement_def gate = placement_at(10, 0, 0);
    gate.trigger = true;
    place_box(world, (tread_vec3){2, 4, 2}, gate);
    tread_character_tuning tuning;
    assert_ok(tread_tuning_init(TREAD_KIND_CHARACTER, NULL, &tuning, sizeof tuning, &error));
    tread_id id;
    assert_ok(tread_tuning_add(world, TREAD_KIND_CHARACTER, &tuning, &id, &error));
    double fall = 49.5 / RATE;
    rules_of(world)->cars[0] = spawn(world, id, entity_at(0, GRAVITY * fall * fall / 2, 0));
    tread_world_set_hooks(world, run_script, NULL, NULL);
    return world;
}

TEST(three_events_are_confirmed_once_each_though_every_tick_rolls_back)
{
    tread_server_def def = server_def();
    def.send_rate = RATE;
    match *game = new_match_of(new_stage, 2, def, network_of(0.11, 0));
    tread_client_def own = client_def("listener");
    own.max_input_delay = 0;
    guest *listener = invite(game, own);
    invite(game, client_def("restless"));
    diary *heard = start_diary(game, listener);
    play(game, 40.0 / RATE);
    tread_session_stats before = stats_of_guest(listener);
    play(game, 30.0 / RATE);
    tread_session_stats after = stats_of_guest(listener);
    assert_int_equal(after.rollbacks - before.rollbacks, 30);
    assert_true(after.repeated_ticks - before.repeated_ticks >= 8ull * 30);

    // Loading the state again tells of nothing.
    reconnect(game, listener);
    play(game, 1);
    assert_int_equal(stats_of_guest(listener).snapshots, 2);

    static const tread_event_type types[] = {TREAD_EVENT_LANDED, TREAD_EVENT_ENTERED,
                                             TREAD_EVENT_LEFT};
    static const uint64_t ticks[] = {50, 52, 55};
    size_t found = 0;
    for (size_t i = 0; i < heard->confirmed_count; i++) {
        // Landing is a change of mode too.
        if (heard->confirmed[i].type != TREAD_EVENT_MODE_CHANGED) {
            assert_true(found < 3);
            assert_int_equal(heard->confirmed[i].type, types[found % 3]);
            assert_int_equal(heard->confirmed[i].tick, ticks[found++ % 3]);
        }
    }
    assert_int_equal(found, 3);
    assert_int_equal(heard->predicted, heard->confirmed_count);
    assert_int_equal(heard->cancelled, 0);
    free(heard);
    free_match(game);
}

// Narrow gates all over the yard, which a car just meets or just misses.
static tread_world *new_slalom(uint32_t player_count, flaw *fault)
{
    tread_world *world = new_yard(player_count, fault);
    for (int x = -48; x <= 48; x += 8) {
        for (int z = -48; z <= 48; z += 8) {
            tread_placement_def gate = placement_at(x, 0, z);
            gate.trigger = true;
            place_box(world, (tread_vec3){0.2f, 4, 0.2f}, gate);
        }
    }
    return world;
}

TEST(the_confirmed_events_are_the_servers_and_wrong_predictions_are_cancelled)
{
    match *game = new_match_of(new_slalom, 4, server_def(), bad_network());
    guest *listener = invite(game, client_def("listener"));
    diary *heard = start_diary(game, listener);
    while (info_of(listener).state != TREAD_CLIENT_PLAYING) {
        play(game, 0.1);
    }
    uint64_t start = info_of(listener).confirmed_tick;
    for (int i = 0; i < 3; i++) {
        invite(game, client_def("driver"));
    }
    play(game, 20);

    // Within a tick they may be confirmed in another order, so each is looked for.
    size_t expected = 0, confirmed = 0;
    for (const tread_event *actual = heard->actual; actual < heard->actual + heard->actual_count;
         actual++) {
        if (actual->tick > start && actual->tick <= info_of(listener).confirmed_tick) {
            size_t matches = 0;
            for (const tread_event *told = heard->confirmed;
                 told < heard->confirmed + heard->confirmed_count; told++) {
                matches += told->tick == actual->tick && told->type == actual->type &&
                           told->entity == actual->entity && told->other == actual->other &&
                           distance(told->point, actual->point) == 0;
            }
            assert_int_equal(matches, 1);
            expected++;
        }
    }
    for (size_t i = 0; i < heard->confirmed_count; i++) {
        confirmed += heard->confirmed[i].tick > start;
    }
    assert_int_equal(confirmed, expected);
    assert_true(heard->cancelled > 0 && heard->moved > 0);

    // When the connection ends, no prediction is left without a verdict.
    tread_client_disconnect(listener->client, TREAD_REASON_LOST);
    play(game, 0.1);
    assert_int_equal(heard->predicted + heard->unforeseen,
                     heard->confirmed_count + heard->cancelled);
    free(heard);
    free_match(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_events_are_confirmed_once_each_though_every_tick_rolls_back),
        cmocka_unit_test(the_confirmed_events_are_the_servers_and_wrong_predictions_are_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
