// The names of entities. A crowd of humans called "stem.0", "stem.1" and so on shares one row.
#ifndef TR_NAMES_H
#define TR_NAMES_H

#include "world/world.h"

// Proxies come and go in no order, so each would take a run of its own. Nor may a human share that
// takes a slot which is used again: runs are sorted by id, and its own would move all later ones.
static inline bool may_share_name(tread_kind kind, const tread_entity_def *def, bool has_new_slot)
{
    return kind == TREAD_KIND_HUMAN && !def->proxy && has_new_slot;
}

// Counts the rows that new entities' names may take. `previous` is the name of the one made just
// before in the same call, or NULL.
void tr_count_name(census *needed, bool may_share, const char *name, const char *previous);
// How many of the next `most` ids take a slot that is used again. They come first.
uint32_t tr_count_free_slots(const tread_world *world, uint32_t most);

void tr_name_add(tread_world *world, tread_id id, bool may_share, const char *name);
// Before its id is retired.
void tr_name_remove(tread_world *world, tread_id id);

// Writes TREAD_NAME_SIZE bytes: zeros for an entity with no name.
void tr_name_get(const tread_world *world, tread_id id, char *name);

#endif
