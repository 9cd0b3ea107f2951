// The rows of the tables that every world has. All of this is state: it holds no pointers, and is
// laid out the same on every platform. Each struct has a field table in rows.c.
#ifndef TR_ROWS_H
#define TR_ROWS_H

#include "geometry/manifold.h"

#include <tread/feature.h>

// Hz. A longer tick suits humans alone.
enum {
    SLOWEST_BODY_RATE = 10
};

typedef struct globals {
    uint64_t tick;
    uint64_t random;
    tread_settings settings;
    uint32_t first_free_slot;
    uint32_t reserved;
} globals;

// An id is a kind, a generation and the index of a slot.
typedef struct slot {
    uint32_t kind; // TREAD_KIND_NONE while free
    uint32_t generation;
    uint32_t next_free;
} slot;

enum {
    SLOT_BITS = 24,
    MAX_SLOTS = 1 << SLOT_BITS
};

ALWAYS_INLINE uint32_t id_slot(tread_id id)
{
    return (uint32_t)id % MAX_SLOTS;
}

ALWAYS_INLINE uint32_t id_kind(tread_id id)
{
    return (uint32_t)(id >> 2 * SLOT_BITS);
}

ALWAYS_INLINE tread_id make_id(const slot *entry, uint32_t index)
{
    return (uint64_t)entry->kind << 2 * SLOT_BITS | (uint64_t)entry->generation << SLOT_BITS |
           index;
}

// Every entity has one.
typedef struct collider {
    tread_id id;
    dvec3 position;
    quat rotation;
    vec3 velocity; // of a body's centre of mass; of a placement's origin
    vec3 spin;
    uint32_t layer, mask;
    uint32_t material;
    tread_bool enabled;
    uint64_t user;
    uint32_t teleports;
    uint32_t reserved;
} collider;

typedef struct name_row {
    tread_id id;
    char name[TREAD_NAME_SIZE];
} name_row;

typedef struct placement {
    tread_id id;
    uint64_t piece; // its hash
} placement;

// Having such a row makes a placement a trigger, or one that may move.
typedef struct mark {
    tread_id id;
} mark;

typedef struct path_row {
    tread_id id;
    uint32_t target; // the point that it is heading for
    tread_bool returning;
    // s left at the last point; negative once it has ended. A float would lose a little with each
    // tick of a long pause.
    double wait;
    tread_path path;
} path_row;

enum {
    ROPE_LINKS = 12
};

#define LONGEST_FEATURE 10000 // m

typedef struct rope_link {
    vec3 place, velocity;
} rope_link;

typedef struct feature {
    tread_id id;
    tread_feature_def def;
    tread_id holder;
    uint32_t first_point, point_count;
    float load_along;
    // In the world's axes. A rope's are the lower ends of its links, and a tightrope's one is its
    // sag.
    uint32_t link_count;
    rope_link links[ROPE_LINKS];
} feature;

typedef struct feature_point {
    dvec3 point;
    float along;
    uint32_t owner; // the slot of its feature
} feature_point;

typedef struct body {
    tread_id id;
    tread_id tuning;
    float rest_time; // s
    float proxy_mass;
    tread_bool proxy;
    tread_bool asleep;
    tread_bool grounded;
    tread_bool second_shape;
} body;

typedef struct contact_point {
    vec3 anchor; // in the first body's frame
    float impulse;
} contact_point;

// What a contact needed last tick, from which the solver starts. Sorted by the first body's slot.
typedef struct contact {
    tread_id first, second;
    uint32_t parts; // the first's times TREAD_MAX_PARTS, plus the second's
    vec3 normal;
    vec3 friction;
    float twist;
    uint32_t reserved;
    uint32_t point_count;
    contact_point points[MANIFOLD_POINTS];
} contact;

// An entity inside a trigger. Sorted by the trigger's slot, then the entity's.
typedef struct overlap {
    tread_id trigger, entity;
} overlap;

// No impulse in the state is larger (N s), so that sums of them stay finite.
#define MAX_IMPULSE 1e15f

extern const tread_table tr_map_table;
extern const tread_table tr_settings_table, tr_material_table, tr_path_table, tr_pose_table;
extern const tread_table tr_globals_rows, tr_slot_rows, tr_word_rows, tr_collider_rows,
    tr_name_rows, tr_placement_rows, tr_mark_rows, tr_path_rows, tr_body_rows, tr_contact_rows,
    tr_overlap_rows, tr_feature_rows, tr_feature_point_rows;

// Fields that the definitions of entities share with their rows.
// clang-format off
#define POSE_FIELDS \
    POSITION_FIELD(position, "where its origin is"), \
    ROTATION_FIELD(rotation, "how it is turned")
#define MOTION_FIELDS \
    VECTOR_FIELD(velocity, "m/s", TREAD_MAX_SPEED, "how fast it moves"), \
    VECTOR_FIELD(spin, "rad/s", TREAD_MAX_SPIN, "how fast it turns about the world's axes")
#define LAYER_FIELDS(own_layer) \
    UINT_FIELD(layer, "", 0, TREAD_ALL_LAYERS, own_layer, "the collision layers that it is in"), \
    UINT_FIELD(mask, "", 0, TREAD_ALL_LAYERS, TREAD_ALL_LAYERS, "the layers that it collides with")
#define USER_FIELD UINT64_FIELD(user, 0, "the game's own value")
#define COLLIDER_FIELDS(own_layer) \
    POSE_FIELDS, MOTION_FIELDS, LAYER_FIELDS(own_layer), USER_FIELD, \
    UINT_FIELD(material, "", 0, TREAD_MAX_MATERIALS - 1, 0, "the index of its material")
#define ENABLED_FIELD BOOL_FIELD(enabled, true, "whether it moves, collides and shows in queries")
#define PROXY_FIELDS \
    BOOL_FIELD(proxy, false, "whether someone else owns it"), \
    FLOAT_FIELD(proxy_mass, "kg", 0, 1e9, 0, "what others feel of a proxy; 0 cannot be pushed")
// clang-format on

#endif
