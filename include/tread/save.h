// Saved files (.tread): a level and a state, and for a replay all that happened next.
//
// A file carries its own field tables, so later releases match fields by name and default the new
// ones. These calls work on memory; the library opens no files.
#ifndef TREAD_SAVE_H
#define TREAD_SAVE_H

#include <tread/snapshot.h>

TREAD_API tread_status tread_world_save(const tread_world *world, tread_buffer *file,
                                        tread_error *error);

// Records a world from its present state on: every change made through the API, from hooks too,
// every change to the game bytes, and a hash after each tick. A restore drops the ticks that it
// takes back. A world has at most one recorder, and either may be destroyed first.
typedef struct tread_recorder tread_recorder;

// A keyframe, which is a whole state, is stored every `keyframe_interval` ticks (0: never) and at
// the end, if that is the end of a tick. Keyframes are for seeking, and for naming the field at
// which a replay went astray.
TREAD_API tread_status tread_recorder_create(tread_world *world, uint32_t keyframe_interval,
                                             tread_recorder **recorder, tread_error *error);
TREAD_API void tread_recorder_destroy(tread_recorder *recorder);

// Records a tick without running it, to write a script of inputs ahead of time. From the first such
// call on, the recording has no hashes and no keyframes, and the world must not be stepped.
TREAD_API tread_status tread_recorder_skip_tick(tread_recorder *recorder, tread_error *error);

// The bytes recorded so far. A file has its level and a last keyframe as well.
TREAD_API size_t tread_recorder_size(const tread_recorder *recorder);

// Writes the recording so far, which goes on. Fails if memory ran out at any time while recording.
TREAD_API tread_status tread_recorder_save(tread_recorder *recorder, tread_buffer *file,
                                           tread_error *error);

// An opened file. It does not change, so many worlds may play it at once.
typedef struct tread_file tread_file;

// Checks the whole file and cooks its pieces. The bytes are not needed afterwards.
TREAD_API tread_status tread_file_open(const void *bytes, size_t size,
                                       const tread_allocator *allocator, tread_file **file,
                                       tread_error *error);
TREAD_API void tread_file_close(tread_file *file);

typedef struct tread_file_info {
    uint32_t file_version, simulation_version;
    uint64_t first_tick, last_tick; // equal when the file holds a state alone
    uint64_t commands;
    uint64_t hashes; // ticks that have one
    uint32_t keyframes;
    uint32_t pieces;
    tread_bool checkable; // false when it comes from another simulation version
} tread_file_info;

TREAD_API void tread_file_get_info(const tread_file *file, tread_file_info *info, size_t size);

// Puts any world, a fresh one too, at a tick from `first_tick` to `last_tick`, before that tick's
// commands. It restores the keyframe before it and runs on from there, without hooks. If
// that fails part of the way, the world is left whole, at the tick that it reached.
TREAD_API tread_status tread_file_seek(const tread_file *file, tread_world *world, uint64_t tick,
                                       tread_error *error);

typedef enum tread_check {
    TREAD_CHECK_NONE = 0, // no hash was recorded for this tick, or the file is not checkable
    TREAD_CHECK_SAME = 1,
    TREAD_CHECK_DIFFERENT = 2,
    TREAD_CHECK_MAX = 0x7fffffff
} tread_check;

// Runs the world's next tick with the commands recorded for it, in place of hooks, and checks the
// hash. From `last_tick` on it only steps. A file that is not checkable snaps to each keyframe that
// it reaches. `check` may be NULL. If a recorded command is refused, those before it stay applied.
TREAD_API tread_status tread_file_step(const tread_file *file, tread_world *world,
                                       tread_check *check, tread_error *error);

// Whether the file has a keyframe for a tick. To name the field behind a wrong hash, play on to the
// next one, seek a second world there and call tread_world_compare.
TREAD_API bool tread_file_has_keyframe(const tread_file *file, uint64_t tick);

#endif
