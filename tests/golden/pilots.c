// Each has its own copy of a short route with a corner. The first vehicle and the first character
// meet a post, and the route of the last drifts.
#include "pilots.h"

void build_pilots(tread_world *world, pilots_memory *memory)
{
    static const tread_kind kinds[] = {TREAD_KIND_VEHICLE, TREAD_KIND_WALKER, TREAD_KIND_CHARACTER};
    const tread_position corners[] = {at(-108, 0, -62), at(-108, 0, -68), at(-103, 0, -71)};
    tread_journey journey = {sizeof journey, .speed = 6};
    MUST(tread_route_add(world, NULL, corners, COUNT_OF(corners), &journey.route, &error));
    uint32_t count = 0;
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        for (uint32_t j = 0; tread_kind_preset(kinds[i], j) != NULL && count < PILOT_COUNT; j++) {
            static uint64_t values[1024];
            tread_id tuning;
            MUST(tread_tuning_init(kinds[i], tread_kind_preset(kinds[i], j), values,
                                   tread_kind_tuning_table(kinds[i])->size, &error));
            MUST(tread_tuning_add(world, kinds[i], values, &tuning, &error));
            journey.offset_x = 12 * (float)j;
            journey.offset_z = -20 * (float)i;
            float x = journey.offset_x - 108, z = journey.offset_z - 60;
            memory->members[count] = spawn(world, tuning, above_ground(world, x, 0.3f, z), 0, 0);
            MUST(tread_entity_set_journey(world, memory->members[count++], &journey, &error));
            if (j == 0 && kinds[i] != TREAD_KIND_WALKER) {
                tread_placement_def post = placement_at(above_ground(world, x, 1, z - 3.5f));
                place_primitive(world, TREAD_PRIMITIVE_BOX, (tread_vec3){2, 4, 1}, &post);
            }
        }
    }
}

void steer_pilots(tread_world *world, const pilots_memory *memory)
{
    tread_id chaser = memory->members[PILOT_COUNT - 1];
    tread_journey journey;
    MUST(tread_entity_get_journey(world, chaser, &journey, sizeof journey, &error));
    if (tread_world_tick(world) % 5 == 0) {
        journey.offset_x += 0.2f;
        MUST(tread_entity_set_journey(world, chaser, &journey, &error));
    }
}

void watch_pilots(const tread_world *world, pilots_memory *memory)
{
    size_t count;
    const tread_event *events = tread_world_events(world, &count);
    for (const tread_event *event = events; event < events + count; event++) {
        bool is_own = tread_id_kind(event->entity) != TREAD_KIND_HUMAN;
        memory->points_reached += event->type == TREAD_EVENT_REACHED && is_own;
        memory->arrivals += event->type == TREAD_EVENT_ARRIVED && is_own;
        memory->stalls += event->type == TREAD_EVENT_STALLED && is_own;
    }
}

void verify_pilots(const pilots_memory *memory)
{
    EXPECT(memory->points_reached > PILOT_COUNT && memory->arrivals >= 3 && memory->stalls >= 2);
}
