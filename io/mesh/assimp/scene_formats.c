// FBX and Collada, which go to Assimp as they are.
#include "error.h"
#include "mesh/assimp/import.h"
#include "mesh/formats.h"

static tread_status read_as(const char *extension, source_file *file, soup *triangles,
                            tread_error *error)
{
    if (!tr_source_starts_with(file, "Kaydara FBX Binary")) {
        TRY(tr_source_as_text(file, error));
    }
    assimp_input input = {
        .path = file->path, .extension = extension, .bytes = file->bytes, .size = file->size};
    return tr_assimp_read(&input, triangles, error);
}

tread_status tr_read_fbx(source_file *file, soup *triangles, tread_error *error)
{
    return read_as("fbx", file, triangles, error);
}

tread_status tr_read_collada(source_file *file, soup *triangles, tread_error *error)
{
    return read_as("dae", file, triangles, error);
}
