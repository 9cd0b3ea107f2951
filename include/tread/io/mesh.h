// Reads the triangles of a glTF, GLB, OBJ, FBX, STL, PLY or Collada file. Part of libtread-io.
#ifndef TREAD_IO_MESH_H
#define TREAD_IO_MESH_H

#include <tread/piece.h>

// The triangles of a file's default scene, with every transform applied and instances expanded.
typedef struct tread_mesh tread_mesh;

// `scale` multiplies the coordinates. An error's message starts with the path, then the line where
// the format has lines, and names the object at fault.
TREAD_API tread_status tread_mesh_load(const char *path, tread_position scale, tread_mesh **mesh,
                                       tread_error *error);
TREAD_API void tread_mesh_destroy(tread_mesh *mesh);

// Whether a path has the extension of a mesh format, in any letter case.
TREAD_API bool tread_mesh_is_known_format(const char *path);

typedef struct tread_mesh_info {
    tread_bounds bounds; // of every triangle, after transforming
    uint32_t triangles;
    uint32_t skipped_primitives; // points and lines
    uint32_t material_count;
} tread_mesh_info;

TREAD_API void tread_mesh_get_info(const tread_mesh *mesh, tread_mesh_info *info, size_t size);

// The name of one of the file's materials, which may be empty; NULL past the last.
TREAD_API const char *tread_mesh_material_name(const tread_mesh *mesh, uint32_t index);

// Cooks a piece. `materials` gives a world's material for each of the file's, or is NULL to leave
// all triangles to the placement's.
TREAD_API tread_status tread_mesh_cook(const tread_mesh *mesh, const uint8_t *materials,
                                       tread_piece **piece, tread_error *error);

#endif
