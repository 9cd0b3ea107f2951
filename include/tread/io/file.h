// Reading files, and writing them whole or not at all. Part of libtread-io.
#ifndef TREAD_IO_FILE_H
#define TREAD_IO_FILE_H

#include <tread/base.h>

// Reads a regular file of at most `limit` bytes. A zero follows them, uncounted. Free the result
// with tread_io_free. A file that is missing or too large is bad input: TREAD_NOT_FOUND or
// TREAD_LIMIT.
TREAD_API tread_status tread_io_read(const char *path, size_t limit, void **bytes, size_t *size,
                                     tread_error *error);
TREAD_API void tread_io_free(void *bytes);

// A file being written. Nothing shows at its path until it is committed, and an older file there
// stays as it was until then. A path that names a device or a pipe is written to directly.
typedef struct tread_output tread_output;

TREAD_API tread_status tread_output_open(const char *path, tread_output **output,
                                         tread_error *error);
TREAD_API tread_status tread_output_write(tread_output *output, const void *bytes, size_t size,
                                          tread_error *error);
// Hands what has been written to the system, so that a pipe's reader gets it now.
TREAD_API tread_status tread_output_pass_on(tread_output *output, tread_error *error);
// Pushes all bytes to the disk. Flush every output of a run before committing any, so that a full
// disk spoils none.
TREAD_API tread_status tread_output_flush(tread_output *output, tread_error *error);
// Both end the output and free it, whether or not they succeed. Discarding NULL does nothing.
TREAD_API tread_status tread_output_commit(tread_output *output, tread_error *error);
TREAD_API void tread_output_discard(tread_output *output);

#endif
