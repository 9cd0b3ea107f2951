// How a character climbs, hangs, swings, balances and grinds. These are parts of its tuning, and
// docs/traversal.md has the controls.
//
// Their sizes never change. Later fields will take `reserved` words, where 0 will mean what happens
// today. Speeds are in m/s.
#ifndef TREAD_TRAVERSAL_H
#define TREAD_TRAVERSAL_H

#include <tread/base.h>

// What all the modes share.
typedef struct tread_traversal_tuning {
    tread_bool enabled;
    float blend_time; // s
    float ease_speed;
    float turn_speed;  // rad/s
    float reach;       // m
    float regrab_time; // s
    float jump_out, jump_up;
    tread_bool sticky_grab;
    uint32_t reserved[3];
} tread_traversal_tuning;

typedef struct tread_ladder_tuning {
    tread_bool enabled;
    float speed;
    tread_bool by_view;
    uint32_t reserved[3];
} tread_ladder_tuning;

typedef struct tread_pole_tuning {
    tread_bool enabled;
    float speed, slide_speed, circle_speed;
    uint32_t reserved[2];
} tread_pole_tuning;

// For walls, and for monkey bars.
typedef struct tread_climb_tuning {
    tread_bool enabled;
    float speed;
    uint32_t reserved[4];
} tread_climb_tuning;

typedef struct tread_ledge_tuning {
    tread_bool enabled;
    float speed, catch_speed;
    tread_bool automatic, on_leaving;
    uint32_t reserved[3];
} tread_ledge_tuning;

typedef struct tread_mantle_tuning {
    tread_bool enabled;
    float speed;
    float height; // m
    uint32_t reserved[3];
} tread_mantle_tuning;

typedef struct tread_rope_tuning {
    tread_bool enabled;
    float speed;
    float pump;    // m/s²
    float damping; // 1/s
    uint32_t reserved[2];
} tread_rope_tuning;

typedef struct tread_tightrope_tuning {
    tread_bool enabled;
    float speed;
    tread_bool balance;
    float wobble; // 1/s
    uint32_t reserved[2];
} tread_tightrope_tuning;

typedef struct tread_rail_tuning {
    tread_bool enabled;
    float friction;
    float push;      // m/s²
    float hop_reach; // m
    uint32_t reserved[2];
} tread_rail_tuning;

#endif
