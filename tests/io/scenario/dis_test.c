// The `dis` keys, and shares of a scenario.
#include "loading.h"

static const char EXERCISE[] =
    FLOOR "origin: {latitude: 47, longitude: 8}\n"
          "dis: {site: 12, application: 40}\n"
          "entities:\n"
          "- {name: boss, preset: tank, position: [50, 0], inputs: [{at: 0, throttle: 1}],\n"
          "   dis: {type: '1:1:225:1:1:3', force: Opposing, marking: T-1}}\n"
          "- {name: van, preset: truck, set: {mass: 7000}, position: [70, 0]}\n"
          "- {name: box, type: prop, count: 5, area: [[0, 0], [20, 20]],\n"
          "   dis: {type: [6, 1, 78], force: 3, marking: Supply}}\n";

static void assert_identity(tread_dis *dis, const tread_world *world, const char *name,
                            tread_dis_identity expected)
{
    tread_id id = 0;
    tread_dis_identity actual;
    assert_ok(tread_entity_find(world, name, &id, &error));
    assert_ok(tread_dis_get_identity(dis, id, &actual, &error));
    assert_memory_equal(&actual, &expected, sizeof actual);
}

TEST(each_share_has_its_own_entities_and_application)
{
    tread_scenario *scenario = scenario_of(EXERCISE);
    for (uint32_t share = 1; share <= 3; share++) {
        tread_world *world = start_of(scenario);
        tread_dis *dis = NULL;
        assert_ok(tread_scenario_keep_share(scenario, world, share, 3, &error));
        assert_ok(tread_scenario_create_dis(scenario, world, share, 3, &dis, &error));
        play_to(scenario, world, 2);
        assert_int_equal(tread_entities_list(world, TREAD_KIND_VEHICLE, NULL, 0), share < 3);
        assert_int_equal(tread_entities_list(world, TREAD_KIND_PROP, NULL, 0), share == 2 ? 1 : 2);
        const char *const names[] = {"boss", "van", "box.3"};
        const tread_dis_identity expected[] = {
            {12, 40, 1, 2, {1, 1, 225, 1, 1, 3, 0}, "T-1"},
            {12, 41, 1, 1, {1, 1, 0, 7, 0, 0, 0}, "van"},
            {12, 42, 2, 3, {6, 1, 78, 0, 0, 0, 0}, "Supply.3"},
        };
        assert_identity(dis, world, names[share - 1], expected[share - 1]);
        assert_fails(tread_scenario_keep_share(scenario, world, 4, 3, &error), TREAD_INVALID,
                     "share is 4");
        tread_dis_destroy(dis);
        tread_world_destroy(world);
    }
    tread_scenario_destroy(scenario);
}

TEST(bad_keys_are_named_with_their_place)
{
    const char *const cases[][2] = {
        {"dis: {exercise: 256}", "s.yaml:2:17: exercise"},
        {"dis: {sitte: 1}", "did you mean \"site\""},
        {"dis: {heartbeat: 20}", "must be longer than the heartbeat"},
        {"entities: [{type: prop, dis: {type: 1:x}}]", "s.yaml:2:37: a DIS type is"},
        {"entities: [{type: prop, dis: {type: '1:256'}}]", "a DIS type is"},
        {"entities: [{type: prop, dis: {type: '1:1:1:1:1:1:1:1'}}]", "a DIS type is"},
        {"entities: [{type: prop, dis: {force: frendly}}]", "did you mean \"friendly\""},
        {"entities: [{type: prop, dis: {marking: twelve_chars}}]", "11"},
        {"entities: [{type: prop, dis: {marking: Zoë}}]", "ASCII"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        tread_scenario *scenario = NULL;
        assert_int_not_equal(try_scenario(cases[i][0], &scenario), TREAD_OK);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(each_share_has_its_own_entities_and_application),
        IN_FOLDER(bad_keys_are_named_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
