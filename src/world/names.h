// The names of entities. A crowd of humans called "stem.0", "stem.1" and so on shares one row.
#ifndef TR_NAMES_H
#define TR_NAMES_H

#include "world/world.h"

// Counts the rows that new entities' names may take. `previous` is the name of the one made just
// before in the same call, or NULL.
void tr_count_name(census *needed, tread_kind kind, const char *name, const char *previous);
// Counts what may split the runs of so many new humans: the slots that are used again.
void tr_count_name_breaks(const tread_world *world, census *needed, uint32_t count);

void tr_name_add(tread_world *world, tread_id id, const char *name);
// Before its id is retired.
void tr_name_remove(tread_world *world, tread_id id);

// Writes TREAD_NAME_SIZE bytes: zeros for an entity with no name.
void tr_name_get(const tread_world *world, tread_id id, char *name);

#endif
