// Typed arrays, read in place. Opening one checks all of its bounds, so reading needs no checks.
#ifndef TR_IO_MESH_GLTF_ACCESSOR_H
#define TR_IO_MESH_GLTF_ACCESSOR_H

#include "mesh/bytes.h"
#include "mesh/gltf/gltf.h"

typedef struct accessor {
    uint32_t count;
    uint32_t width; // components in an element
    number_type type;
    double divisor;      // what a normalised integer holds for 1; 0 if it is not normalised
    const uint8_t *data; // NULL reads as zeros
    size_t stride;
    uint32_t sparse_count;
    number_type sparse_index_type;
    const uint8_t *sparse_indices, *sparse_values;
} accessor;

// Reads only what the JSON says. `shape` is what it must be: "SCALAR", "VEC3", "VEC4" or "MAT4".
tread_status tr_accessor_describe(const gltf *file, uint32_t index, const char *shape,
                                  accessor *array, tread_error *error);
tread_status tr_accessor_open(gltf *file, uint32_t index, const char *shape, accessor *array,
                              tread_error *error);
// The value that a stored component stands for.
double tr_accessor_normalise(const accessor *array, double stored);
// `element` must be below `count`.
void tr_accessor_read(const accessor *array, uint32_t element, double *components);

#endif
