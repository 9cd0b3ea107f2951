#include "base/memory.h"
#include "save/image.h"

void tread_world_get_stats(const tread_world *world, tread_world_stats *stats, size_t size)
{
    if (world == NULL) {
        return;
    }
    const table *bodies = &world->tables[TABLE_BODIES];
    tread_world_stats whole = {.lanes = world->lanes,
                               .threads = world->threads,
                               .substeps = substep_count(world_settings(world)),
                               .entities = world->tables[TABLE_COLLIDERS].count +
                                           world->tables[TABLE_HUMANS].count,
                               .contacts = world->tables[TABLE_CONTACTS].count,
                               .dropped_contacts = world->dropped_contacts,
                               .dropped_events = world->events.dropped};
    for (uint32_t i = 0; i < bodies->count; i++) {
        const body *row = table_row(bodies, i);
        whole.awake_bodies += !row->asleep && collider_at(world, id_slot(row->id))->enabled;
    }
    image state = tr_image_of(world);
    whole.state_bytes = tr_image_size(&state);
    tr_copy_out(stats, size, &whole, sizeof whole);
}
