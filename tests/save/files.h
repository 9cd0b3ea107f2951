// Opening, playing and altering saved files.
#ifndef FILES_H
#define FILES_H

#include "support/game.h"

// Frees the bytes.
tread_file *open_file(tread_buffer bytes);
tread_buffer bytes_of(tread_recorder *recorder);
tread_recorder *start_recording(tread_world *world, uint32_t keyframe_interval);
tread_file_info info_of(const tread_file *file);
// A fresh world at a tick of the file.
tread_world *world_at(const tread_file *file, uint64_t tick);
// Steps to the file's last tick, asserting what each check gives.
void play_to_end(const tread_file *file, tread_world *world, tread_check expected);

// The first place in the file that holds these bytes.
unsigned char *find_bytes(tread_buffer file, const void *wanted, size_t size);
void repair_checksum(tread_buffer file);

#endif
