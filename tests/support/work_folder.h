// Each test runs in a folder of its own, so that its files have short relative paths.
#ifndef WORK_FOLDER_H
#define WORK_FOLDER_H

#include "support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_work_folder, leave_work_folder)

static inline int enter_work_folder(void **state)
{
    char *path = strdup(TREAD_BUILD_DIR "/work-XXXXXX");
    *state = path;
    return path != NULL && mkdtemp(path) != NULL ? chdir(path) : -1;
}

static inline int remove_entry(const char *path, const struct stat *file, int type,
                               struct FTW *walk)
{
    (void)file;
    (void)type;
    (void)walk;
    return remove(path);
}

static inline int leave_work_folder(void **state)
{
    int failed = chdir(TREAD_BUILD_DIR) | nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

static inline void put_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        abort();
    }
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static inline void put_text(const char *path, const char *text)
{
    put_bytes(path, text, strlen(text));
}

// Ends in a zero. The caller frees it; `size` may be NULL.
static inline char *get_bytes(const char *path, size_t *size)
{
    struct stat facts = {0};
    assert_int_equal(stat(path, &facts), 0);
    char *bytes = calloc((size_t)facts.st_size + 1, 1);
    FILE *file = fopen(path, "rb");
    if (bytes == NULL || file == NULL) {
        abort();
    }
    assert_int_equal(fread(bytes, 1, (size_t)facts.st_size, file), facts.st_size);
    fclose(file);
    if (size != NULL) {
        *size = (size_t)facts.st_size;
    }
    return bytes;
}

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (strstr(text, part) == NULL) {                                                          \
            fail_msg("\"%s\" is missing from: %s", part, text);                                    \
        }                                                                                          \
    } while (0)

#endif
