// Suspension probes: what lies under a wheel or a leg. A probe looks once in a tick, down its
// body's own Y, and the substeps then work against the plane that it found.
#ifndef TR_PROBE_H
#define TR_PROBE_H

#include "dynamics/group.h"

// A surface that faces a probe less squarely than this cosine is a wall, and is left to the body.
#define STEEPEST_FOOTING 0.25f

// Ground that works a probe faster than this (m/s) may be a bump, and is looked at again.
#define BUMP_SPEED 1.0f

// A wheel's radius falls by this much for each metre from its middle, so that its shoulders touch
// only on a camber of over 14°, or on the sides of a rut.
#define WHEEL_CROWN 0.25f

// In the body's axes, about its centre of mass.
typedef struct probe {
    vec3 origin;
    float length;
    vec3 axle;           // of a wheel; at right angles to Y
    float radius, width; // of a wheel, whose hub then starts at the origin; a ray has radius 0
} probe;

// In the world's axes, about the body's centre of mass.
typedef struct footing {
    tread_id ground; // 0 if nothing was found
    uint32_t lane;   // of the ground, if it can be pushed; else NONE
    uint32_t material;
    float distance; // that the ray, or the hub, went
    vec3 stop;      // where it then was
    vec3 point;     // of contact
    vec3 normal;
    vec3 velocity;     // of the ground there, half way through the tick
    vec3 acceleration; // of a point on ground that turns
    bool is_bump;      // it is being crossed at speed, and its slope is about to end
} footing;

// Each probe looks where it will be half way through the tick, which quarters the error of taking a
// curved road as flat.
void tr_probe(const group *bodies, const mover *moving, const probe *probes, uint32_t count,
              footing *footings);

// For ground that can be pushed. Its give is at least the speed that a unit impulse gives the
// point.
float tr_footing_give(const group *bodies, const mover *moving, const footing *found);
vec3 tr_footing_velocity(const group *bodies, const mover *moving, const footing *found,
                         bool settled);
void tr_footing_push(const group *bodies, const mover *moving, const footing *found, vec3 impulse);

// A wheel in the axes of some triangles, whose corners are relative to its hub.
typedef struct wheel_cast {
    vec3 axle, up, back;
    float radius, width;
    float distance; // the furthest to go; then the nearest found
    vec3 normal;    // in the wheel's own axes
    uint32_t triangle;
} wheel_cast;

// Lowers the wheel onto the first `count` triangles, and keeps the first that it meets.
typedef void wheel_cast_kernel(const triangle_block *block, uint32_t count, wheel_cast *cast);
DECLARE_KERNEL(wheel_cast_kernel, tr_cast_wheel);

#endif
