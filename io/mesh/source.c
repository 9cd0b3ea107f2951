#include "mesh/source.h"

#include "error.h"
#include "text/decode.h"

#include <tread/io/file.h>

#include <stdlib.h>
#include <string.h>

tread_status tr_source_read(source_file *file, tread_error *error)
{
    void *bytes = NULL;
    TRY(tread_io_read(file->path, MAX_MESH_FILE_SIZE, &bytes, &file->size, error));
    file->bytes = bytes;
    if (file->size == 0) {
        return tr_io_fail(error, TREAD_BAD_DATA, "%s: the file is empty", file->path);
    }
    if (tr_source_starts_with(file, "version https://git-lfs.")) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "%s: this is a Git LFS pointer, not the mesh; run `git lfs pull`",
                          file->path);
    }
    return TREAD_OK;
}

bool tr_source_starts_with(const source_file *file, const char *text)
{
    return strncmp(file->bytes, text, strlen(text)) == 0;
}

tread_status tr_source_as_text(source_file *file, tread_error *error)
{
    free(file->bytes);
    file->bytes = NULL;
    decoded_text decoded = {0};
    TRY(tr_text_read(file->path, MAX_MESH_FILE_SIZE, &decoded, error));
    file->bytes = decoded.text;
    file->size = decoded.size;
    return TREAD_OK;
}
