#ifndef TR_FILE_READ_H
#define TR_FILE_READ_H

#include <tread/base.h>

// Fails as tread_io_read does unless the path names a regular file of at most `limit` bytes.
tread_status tr_io_check_file(const char *path, size_t limit, tread_error *error);

#endif
