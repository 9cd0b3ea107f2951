#ifndef TR_IO_MESH_SOURCE_H
#define TR_IO_MESH_SOURCE_H

#include <tread/base.h>

// Of any one file, in bytes.
#define MAX_MESH_FILE_SIZE 2000000000u

// The contents of a mesh file. A zero follows the bytes.
typedef struct source_file {
    const char *path;
    char *bytes;
    size_t size;
} source_file;

// Fills `bytes`, which the caller frees after a failure too.
tread_status tr_source_read(source_file *file, tread_error *error);
bool tr_source_starts_with(const source_file *file, const char *text);
// For a file that has turned out not to be binary: replaces its bytes with UTF-8 and line feeds.
tread_status tr_source_as_text(source_file *file, tread_error *error);

#endif
