// Finding a body's rows in the table of contacts.
#ifndef TR_CONTACTS_H
#define TR_CONTACTS_H

#include "world/world.h"

typedef struct contact_range {
    uint32_t first, count;
} contact_range;

// The rows whose first body has this slot, or the place where they would go.
ALWAYS_INLINE contact_range contacts_of(const tread_world *world, uint32_t slot_index)
{
    const table *contacts = &world->tables[TABLE_CONTACTS];
    uint32_t low = 0;
    uint32_t high = contacts->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        bool is_before = id_slot(table_owner(contacts, middle)) < slot_index;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    while (high < contacts->count && id_slot(table_owner(contacts, high)) == slot_index) {
        high++;
    }
    return (contact_range){low, high - low};
}

#endif
