#ifndef TR_IO_FILE_TEXT_H
#define TR_IO_FILE_TEXT_H

#include <tread/base.h>

// The contents of a file, as tread_io_read gives them: a zero follows the bytes.
typedef struct source_file {
    const char *path;
    char *bytes;
    size_t size;
} source_file;

// Takes away a byte-order mark, and turns UTF-16 of either byte order into UTF-8. Anything else
// stays as it is. The bytes may move.
tread_status tr_text_to_utf8(source_file *file, tread_error *error);

#endif
