// Humans stand in the racers' way, wander among the obstacles, ride the platform, and go round a
// route in the open.
#include "humans.h"

enum {
    BYSTANDERS,
    WANDERERS,
    RIDERS,
    HIKERS,
    PARTIES
};

void build_humans(tread_world *world, humans_memory *memory)
{
    static const float places[PARTIES][2] = {{0, 12}, {66, 4}, {-60, -30}, {20, -100}};
    tread_id tunings[2];
    for (uint32_t i = 0; i < 2; i++) {
        tread_human_tuning tuning;
        MUST(tread_tuning_init(TREAD_KIND_HUMAN, "adult", &tuning, sizeof tuning, &error));
        tuning.slope_model = i == 0 ? TREAD_SLOPE_LINEAR : TREAD_SLOPE_TOBLER;
        tuning.slide_along_walls = i;
        MUST(tread_tuning_add(world, TREAD_KIND_HUMAN, &tuning, &tunings[i], &error));
    }
    const tread_position corners[] = {at(20, 0, -102), at(23, 0, -101), at(20, 0, -100)};
    tread_route_def def = {sizeof def, "round", true};
    tread_journey journey = {sizeof journey, .speed = 2.5f};
    MUST(tread_route_add(world, &def, corners, COUNT_OF(corners), &journey.route, &error));
    for (uint32_t i = 0; i < HUMAN_COUNT; i++) {
        const float *place = places[i % PARTIES];
        journey.offset_x = 3 * tread_sin((float)i);
        journey.offset_z = 3 * tread_cos((float)i);
        memory->members[i] =
            spawn(world, tunings[i / PARTIES % 2],
                  at(place[0] + journey.offset_x, 6, place[1] + journey.offset_z), 0, 0);
        if (i % PARTIES == HIKERS) {
            MUST(tread_entity_set_journey(world, memory->members[i], &journey, &error));
        }
    }
}

void steer_humans(tread_world *world, const humans_memory *memory, float zero)
{
    uint64_t tick = tread_world_tick(world);
    for (uint32_t i = 0; i < HUMAN_COUNT; i++) {
        if ((tick + i) % 120 < 2) {
            tread_human_input input = {sizeof input, i % PARTIES == BYSTANDERS ? zero : 3,
                                       zero,         (float)(tick * i % 7),
                                       true,         (tread_posture)(i % 5)};
            MUST(tread_human_set_input(world, memory->members[i], &input, &error));
        }
    }
}

void watch_humans(const tread_world *world, humans_memory *memory)
{
    size_t count;
    const tread_event *events = tread_world_events(world, &count);
    for (const tread_event *event = events; event < events + count; event++) {
        bool is_own = tread_id_kind(event->entity) == TREAD_KIND_HUMAN;
        memory->points_reached += event->type == TREAD_EVENT_REACHED && is_own;
        memory->stalls += event->type == TREAD_EVENT_STALLED && is_own;
        memory->entries += event->type == TREAD_EVENT_ENTERED && is_own;
        memory->strikes +=
            event->type == TREAD_EVENT_HIT && tread_id_kind(event->other) == TREAD_KIND_HUMAN;
    }
}

void verify_humans(const humans_memory *memory)
{
    EXPECT(memory->points_reached > 10 && memory->stalls > 3);
    EXPECT(memory->strikes > 0 && memory->entries > 0);
}
