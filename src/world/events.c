#include "world/world.h"

const char *tread_event_name(tread_event_type type)
{
    static const char *const names[] = {
        "hit",      "landed",      "entered", "left",    "pushed",       "righted",
        "returned", "out_of_fuel", "jumped",  "stepped", "mode_changed", "blocked",
        "stuck",    "footfall",    "reached", "arrived", "stalled"};
    return (uint32_t)type < COUNT_OF(names) ? names[type] : NULL;
}

const tread_event *tread_world_events(const tread_world *world, size_t *count)
{
    if (count != NULL) {
        *count = world != NULL ? world->events.count : 0;
    }
    return world != NULL ? world->events.events : NULL;
}

void tr_events_clear(tread_world *world)
{
    world->events.count = world->events.dropped = world->dropped_contacts = 0;
}

void tr_events_begin(tread_world *world)
{
    event_queue *queue = &world->events;
    if (queue->other_is_next) {
        *queue = (event_queue){.events = queue->other, .other = queue->events};
    }
    tr_events_clear(world);
}

void tr_raise(tread_world *world, tread_event event)
{
    event_queue *queue = &world->events;
    if (queue->count <
        event_limit(world->tables[TABLE_BODIES].count, world->tables[TABLE_HUMANS].count)) {
        event.tick = world_globals(world)->tick;
        queue->events[queue->count++] = event;
    } else {
        queue->dropped++;
    }
}
