// The level as a human meets it: cut by the upright plane of its way. What is left of each triangle
// is a line, so floors, steps, walls and drops are all found in two dimensions.
#ifndef TR_SECTION_H
#define TR_SECTION_H

#include "world/crowd.h"

// `along` is the distance ahead (m), and heights are above the human's feet.
typedef struct cut {
    float near, far; // along
    float near_height, far_height;
    float normal_x, normal_z; // of any length, and to either side
    uint32_t slot, material;
} cut;

enum {
    // Enough for several layers of centimetre triangles.
    MOST_CUTS = 2048
};

typedef struct section {
    uint32_t count; // beyond MOST_CUTS if it has overflowed
    cut cuts[MOST_CUTS];
} section;

// Takes what lies up to `length` ahead, and between two heights.
void tr_section_make(const tread_world *world, const human *row, vec3 way, float length, float low,
                     float high, section *into);

// The ground for one leg, or why there is none.
typedef struct footing {
    tread_stall stall;
    uint32_t slot;  // of the ground or of what stops it, or NONE
    vec3 normal;    // of a wall: level, and toward the human
    bool is_unsure; // it has no floor, and must look for one when the leg ends
    float rise;     // m from its feet to the ground
    float gradient, felt_gradient;
    float length; // m
    float soil;
} footing;

footing tr_find_footing_ahead(const tread_world *world, const human *row, vec3 way, float reach,
                              section *memory);

#endif
