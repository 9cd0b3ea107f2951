#ifndef TR_IO_MESH_ASSIMP_IMPORT_H
#define TR_IO_MESH_ASSIMP_IMPORT_H

#include "mesh/soup.h"

typedef struct assimp_input {
    const char *path;
    const char *extension; // chooses Assimp's reader
    const char *bytes;
    size_t size;
} assimp_input;

// Reads in this process, which a damaged file can crash or hang. Its messages lack the path.
tread_status tr_assimp_read_unguarded(const assimp_input *input, soup *triangles,
                                      tread_error *error);

// Reads in a child process with limits on time and memory. `triangles` must hold none yet.
tread_status tr_assimp_read(const assimp_input *input, soup *triangles, tread_error *error);

#endif
