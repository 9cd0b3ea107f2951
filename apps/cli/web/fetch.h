// Fetches one file over HTTP, from the very address that is given: no proxy, and no redirection.
#ifndef CLI_WEB_FETCH_H
#define CLI_WEB_FETCH_H

#include <stddef.h>

typedef struct fetched_file {
    unsigned char *bytes; // the caller frees them, even after a failure
    size_t size;
} fetched_file;

// Returns NULL, or the cause of its failure. `path` may end in a query.
const char *fetch_file(const char *host, int port, const char *path, fetched_file *file);

#endif
