// A jointed figure for drawing a character: it stands, walks, runs, crouches and jumps, with its
// feet planted on the ground. It reads a world and never changes it.
#ifndef TREAD_FIGURE_H
#define TREAD_FIGURE_H

#include <tread/view.h>

// Plain data that starts as zeros, and whose size never changes. Given a track of a new entity, it
// starts afresh.
typedef struct tread_figure {
    uint64_t memory[128]; // the library's own
} tread_figure;

// Call it after each tread_tracks_advance, with the track of a character.
TREAD_API tread_status tread_figure_advance(tread_figure *figure, const tread_world *world,
                                            const tread_track *track, tread_error *error);

// Later releases may add bones.
typedef enum tread_bone_index {
    TREAD_BONE_HIPS = 0,      // from the left hip to the right
    TREAD_BONE_SPINE = 1,     // from between the hips to between the shoulders
    TREAD_BONE_SHOULDERS = 2, // from the left shoulder to the right
    TREAD_BONE_HEAD = 3,      // from the jaw to the brow
    // A limb's bones run outward from the body.
    TREAD_BONE_LEFT_UPPER_ARM = 4,
    TREAD_BONE_LEFT_FOREARM = 5,
    TREAD_BONE_LEFT_THIGH = 6,
    TREAD_BONE_LEFT_SHIN = 7,
    TREAD_BONE_LEFT_FOOT = 8, // from the heel to the toe
    TREAD_BONE_RIGHT_UPPER_ARM = 9,
    TREAD_BONE_RIGHT_FOREARM = 10,
    TREAD_BONE_RIGHT_THIGH = 11,
    TREAD_BONE_RIGHT_SHIN = 12,
    TREAD_BONE_RIGHT_FOOT = 13,
    TREAD_BONE_INDEX_MAX = 0x7fffffff
} tread_bone_index;

#define TREAD_BONE_COUNT 14

// A capsule between two joints, in the world's frame.
typedef struct tread_bone {
    tread_position start, end;
    tread_quat rotation;  // its own +Y runs from the start to the end, and its -Z is its front
    float length, radius; // m; both hold still unless the character's tuning changes
    uint32_t reserved[2];
} tread_bone;

typedef struct tread_limb_target {
    tread_position position; // of a hand or an ankle, in the world
    float weight;            // from 0, where the gait puts it, to 1
    uint32_t reserved;
} tread_limb_target;

// Holds on a ladder, a ledge or a weapon. A limb that cannot reach its target points at it.
typedef struct tread_figure_targets {
    uint32_t size;
    uint32_t reserved;
    tread_limb_target left_hand, right_hand, left_foot, right_foot;
} tread_figure_targets;

TREAD_API void tread_figure_targets_init(tread_figure_targets *targets, size_t size);
TREAD_API const tread_table *tread_figure_targets_table(void);

// Where a character's hands and feet are on what it holds, at the end of the last tick. The weights
// follow its blend, and are 0 for a limb that is free.
TREAD_API tread_status tread_character_get_targets(const tread_world *world, tread_id id,
                                                   tread_figure_targets *targets, size_t size,
                                                   tread_error *error);

// Writes the first `count` bones, up to TREAD_BONE_COUNT, for a frame. The figure must have been
// advanced with this track. `targets` may be NULL.
TREAD_API tread_status tread_figure_get_bones(const tread_figure *figure, const tread_track *track,
                                              float share, const tread_figure_targets *targets,
                                              tread_bone *bones, size_t count, tread_error *error);

// Both from the limb's root.
typedef struct tread_limb {
    tread_vec3 joint, end;
} tread_limb;

// Bends a limb of two bones, `upper` and `lower` long (m), so that its end comes as near as it can
// to `target`, which is from its root. The joint sticks out in the direction `bend`.
TREAD_API tread_limb tread_limb_reach(float upper, float lower, tread_vec3 target, tread_vec3 bend);

#endif
