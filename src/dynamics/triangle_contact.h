// A convex part against the triangles of a level, without catching on their seams.
#ifndef TR_TRIANGLE_CONTACT_H
#define TR_TRIANGLE_CONTACT_H

#include "dynamics/collide.h"

typedef struct level_triangle {
    const tread_piece *piece;
    uint32_t index;
    vec3 corners[3];
    vec3 normal; // of its front
} level_triangle;

typedef struct triangle_contact {
    touch touch;
    uint32_t obstacle; // the caller's own number for the placement
    vec3 corners[3];
    float clearance; // of the whole part from its plane
    bool is_cover;   // the part rests against its face, and is wholly in front of its plane
    bool is_hidden;
} triangle_contact;

// Fills in the manifold, and what tr_hide_covered needs.
bool tr_collide_triangle(const convex *part, const level_triangle *triangle, vec3 motion,
                         float margin, triangle_contact *result);

// Marks the contacts that another one's surface hides. This settles seams between pieces, which
// cooking cannot know of.
void tr_hide_covered(triangle_contact *contacts, uint32_t count);

#endif
