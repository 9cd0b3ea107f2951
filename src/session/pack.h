// Makes a snapshot smaller for its journey. State is mostly zeros and rows that resemble each
// other, so plain LZ77 does well, and the core needs no library for it.
#ifndef TR_PACK_H
#define TR_PACK_H

#include "save/stream.h"

void tr_pack(writer *to, const unsigned char *bytes, size_t size);
// Fails the reader unless it gives exactly `size` bytes.
void tr_unpack(reader *from, unsigned char *bytes, size_t size);

#endif
