#include "file/read.h"

#include "error.h"

#include <tread/io/file.h>

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static tread_status fail_to_read(tread_error *error, const char *path, int cause)
{
    if (cause == ENOENT || cause == ENOTDIR || cause == ENAMETOOLONG) {
        return tr_io_fail(error, TREAD_NOT_FOUND, "%s: no such file", path);
    }
    return tr_io_fail(error, TREAD_IO_FAILED, "%s: cannot be read: %s", path, strerror(cause));
}

static tread_status check_file(const char *path, const struct stat *file, size_t limit,
                               tread_error *error)
{
    if (!S_ISREG(file->st_mode)) {
        return tr_io_fail(error, TREAD_INVALID, "%s: is %s, not a regular file", path,
                          S_ISDIR(file->st_mode) ? "a folder" : "a device, a pipe or a socket");
    }
    if (file->st_size < 0 || (uintmax_t)file->st_size > limit ||
        (uintmax_t)file->st_size > SIZE_MAX / 2) {
        return tr_io_fail(error, TREAD_LIMIT, "%s: has %ju bytes; the limit is %zu", path,
                          (uintmax_t)file->st_size, limit);
    }
    return TREAD_OK;
}

static tread_status read_all(int descriptor, const char *path, size_t limit, void **bytes,
                             size_t *size, tread_error *error)
{
    struct stat file;
    if (fstat(descriptor, &file) != 0) {
        return fail_to_read(error, path, errno);
    }
    TRY(check_file(path, &file, limit, error));
    size_t expected = (size_t)file.st_size;
    char *data = malloc(expected + 1);
    if (data == NULL) {
        return tr_io_fail(error, TREAD_NO_MEMORY, "%s: out of memory", path);
    }
    size_t done = 0;
    while (done < expected) {
        ssize_t count = read(descriptor, data + done, expected - done);
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0) {
            break;
        } else if (errno != EINTR) {
            int cause = errno;
            free(data);
            return fail_to_read(error, path, cause);
        }
    }
    data[done] = '\0';
    *bytes = data;
    *size = done;
    return TREAD_OK;
}

tread_status tr_io_check_file(const char *path, size_t limit, tread_error *error)
{
    struct stat file;
    return stat(path, &file) == 0 ? check_file(path, &file, limit, error)
                                  : fail_to_read(error, path, errno);
}

tread_status tread_io_read(const char *path, size_t limit, void **bytes, size_t *size,
                           tread_error *error)
{
    if (path == NULL || bytes == NULL || size == NULL) {
        return tr_io_fail(error, TREAD_INVALID, "path, bytes and size must not be NULL");
    }
    // Looked at first, because merely opening a device or a pipe can block or have effects.
    TRY(tr_io_check_file(path, limit, error));
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return fail_to_read(error, path, errno);
    }
    tread_status status = read_all(descriptor, path, limit, bytes, size, error);
    close(descriptor);
    return status;
}

void tread_io_free(void *bytes)
{
    free(bytes);
}
