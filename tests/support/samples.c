#include "support/samples.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static char sample_folder[PATH_MAX];

bool have_samples(void)
{
    const char *given = getenv("TREAD_TEST_DATA");
    if (given == NULL || given[0] == '\0') {
        return false;
    }
    // A folder that is named but missing is a failure, not a reason to skip.
    if (realpath(given, sample_folder) == NULL) {
        snprintf(sample_folder, sizeof sample_folder, "%s", given);
    }
    return true;
}

const char *sample_path(const char *name)
{
    static char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", sample_folder, name);
    return path;
}
