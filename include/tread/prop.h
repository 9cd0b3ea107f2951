// Props: rigid bodies with no controller, such as crates and barrels.
#ifndef TREAD_PROP_H
#define TREAD_PROP_H

#include <tread/entity.h>
#include <tread/shape.h>

// Presets: "crate", "ball", "barrel". The mass is spread evenly through the parts.
typedef struct tread_prop_tuning {
    uint32_t size;
    float mass;            // kg
    float friction;        // two bodies rub with the geometric mean of theirs, times material grip
    float bounce;          // the share of its speed that an impact gives back
    float linear_damping;  // 1/s
    float angular_damping; // 1/s
    uint32_t part_count;
    tread_shape parts[TREAD_MAX_PARTS];
} tread_prop_tuning;

#endif
