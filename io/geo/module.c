// Finding and loading the module.
#include "geo/module.h"

#include "error.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char FILE_NAME[] = "libtread-gdal.so";

// A bare name is left to the system's search.
static void find_module(char path[PATH_MAX])
{
    const char *stated = getenv("TREAD_GDAL_MODULE");
    if (stated != NULL && stated[0] != '\0') {
        snprintf(path, PATH_MAX, "%s", stated);
        return;
    }
    char program[PATH_MAX] = "";
    const char *slash =
        readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? strrchr(program, '/') : NULL;
    if (slash == NULL ||
        snprintf(path, PATH_MAX, "%.*s/%s", (int)(slash - program), program, FILE_NAME) >=
            PATH_MAX ||
        access(path, F_OK) != 0) {
        snprintf(path, PATH_MAX, "%s", FILE_NAME);
    }
}

tread_status tr_gdal_load(const gdal_module **module, tread_error *error)
{
    char path[PATH_MAX];
    find_module(path);
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    void *symbol = library != NULL ? dlsym(library, "tread_gdal_module") : NULL;
    if (symbol == NULL) {
        tr_io_fail(error, TREAD_NOT_FOUND,
                   "this needs GDAL, which could not be loaded (%s). Install GDAL, and keep %s "
                   "beside the program or give its path in TREAD_GDAL_MODULE",
                   dlerror(), FILE_NAME);
        return TREAD_NOT_FOUND;
    }
    const gdal_module *(*entry)(void) = NULL;
    memcpy((void *)&entry, (const void *)&symbol, sizeof entry);
    *module = entry();
    return (*module)->version == GDAL_MODULE_VERSION
               ? TREAD_OK
               : tr_io_fail(error, TREAD_WRONG_VERSION, "%s is from another release of Tread",
                            path);
}
