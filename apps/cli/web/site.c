#include "web/site.h"

#include <tread/io/file.h>

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const size_t LARGEST_FILE = (size_t)1 << 30;

exit_status add_site_file(site *files, const char *name, const void *bytes, size_t size)
{
    size_t name_size = strlen(name) + 1;
    site_file *file = malloc(sizeof *file + size + name_size);
    if (file == NULL) {
        return complain(STATUS_FAILED, "there is no memory for %s", name);
    }
    *file = (site_file){.next = files->files, .name = (char *)file->bytes + size, .size = size};
    memcpy(file->bytes, bytes, size);
    memcpy(file->name, name, name_size);
    files->files = file;
    return STATUS_DONE;
}

exit_status add_site_file_from(site *files, const char *name, const char *path)
{
    tread_error error;
    void *bytes = NULL;
    size_t size = 0;
    PASS(check_input(tread_io_read(path, LARGEST_FILE, &bytes, &size, &error), NULL, &error));
    exit_status status = add_site_file(files, name, bytes, size);
    tread_io_free(bytes);
    return status;
}

// A file's name is what follows the first `root_length` bytes of its path.
static exit_status add_tree(site *files, const char *folder, size_t root_length)
{
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return complain(STATUS_BAD_INPUT, "%s: %s", folder, strerror(errno));
    }
    exit_status status = STATUS_DONE;
    for (const struct dirent *entry = readdir(listing); entry != NULL && status == STATUS_DONE;
         entry = readdir(listing)) {
        char path[PATH_MAX];
        struct stat facts;
        int length = snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        if (entry->d_name[0] == '.' || length >= PATH_MAX || lstat(path, &facts) != 0) {
            continue;
        }
        if (S_ISDIR(facts.st_mode)) {
            status = add_tree(files, path, root_length);
        } else if (S_ISREG(facts.st_mode)) {
            status = add_site_file_from(files, path + root_length, path);
        }
    }
    closedir(listing);
    return status;
}

exit_status add_site_folder(site *files, const char *folder)
{
    return add_tree(files, folder, strlen(folder));
}

void free_site(site *files)
{
    while (files->files != NULL) {
        site_file *next = files->files->next;
        free(files->files);
        files->files = next;
    }
}

const site_file *find_site_file(const site *files, const char *name)
{
    const char *wanted = strcmp(name, "/") == 0 ? "/index.html" : name;
    const site_file *file = files->files;
    while (file != NULL && strcmp(file->name, wanted) != 0) {
        file = file->next;
    }
    return file;
}

const char *media_type(const site_file *file)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript"},
        {".css", "text/css"},
        {".json", "application/json"},
        {".wasm", "application/wasm"},
        {".svg", "image/svg+xml"},
    };
    const char *dot = strrchr(file->name, '.');
    for (size_t i = 0; dot != NULL && i < sizeof types / sizeof types[0]; i++) {
        if (strcmp(dot, types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}
