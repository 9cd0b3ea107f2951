// Writes mesh files in a scratch folder, and loads them.
#ifndef MESH_FILES_H
#define MESH_FILES_H

#include "support/samples.h"
#include "support/work_folder.h"

#include <tread/io/mesh.h>

#define UNSCALED ((tread_position){1, 1, 1})

// Each returns the path.
const char *write_bytes(const char *path, const void *bytes, size_t size);
const char *write_text(const char *path, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
// Writes "a.gltf" from `members` of its root, with ' for ", and `data` as its buffer "a.bin".
const char *write_gltf(const void *data, size_t size, const char *members, ...)
    __attribute__((format(printf, 3, 4)));
// Writes an "a.gltf" with these nodes, whose mesh 0, "Shape", has these corners and no indices.
const char *write_gltf_nodes(const float *corners, size_t size, const char *nodes);

// Loads and cooks. The piece is dropped if `piece` is NULL.
tread_status import(const char *path, tread_position scale, tread_piece **piece);
tread_piece *import_piece(const char *path, tread_position scale);
tread_mesh_info load_info(const char *path);
// A world with one placement of a piece. It takes over the caller's reference.
tread_world *world_of(tread_piece *piece);

#define assert_refused(path, text)                                                                 \
    assert_fails(import((path), UNSCALED, NULL), TREAD_BAD_DATA, text)

#define assert_position(position, expected, tolerance)                                             \
    do {                                                                                           \
        assert_near((position).x, (expected).x, tolerance);                                        \
        assert_near((position).y, (expected).y, tolerance);                                        \
        assert_near((position).z, (expected).z, tolerance);                                        \
    } while (0)

// The last arguments are the lowest x, y and z, then the highest.
#define assert_loads(path, triangle_count, tolerance, x0, y0, z0, x1, y1, z1)                      \
    do {                                                                                           \
        tread_mesh_info loaded = load_info(path);                                                  \
        tread_bounds box = {{x0, y0, z0}, {x1, y1, z1}};                                           \
        assert_int_equal(loaded.triangles, triangle_count);                                        \
        assert_position(loaded.bounds.min, box.min, tolerance);                                    \
        assert_position(loaded.bounds.max, box.max, tolerance);                                    \
    } while (0)

#endif
