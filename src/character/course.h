// The way on from one place on the ground: where a level move goes among what the capsule touches.
#ifndef TR_COURSE_H
#define TR_COURSE_H

#include "character/actor.h"

typedef struct course {
    // The caller sorts the contacts, with one bit for each. The rest are walls and roofs.
    const contact_set *touching;
    uint32_t floors, steps;

    allowed move; // level; it binds on `walls`
    float height; // of the floor at the end of that move
    uint32_t wall_count;
    plane walls[MOST_PLANES]; // seen from above
    const capsule_contact *wall_contacts[MOST_PLANES];
} course;

void tr_plot_course(const actor *self, course *ahead, vec3 wanted);

#endif
