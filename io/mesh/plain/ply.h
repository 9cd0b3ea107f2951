// The header of a PLY file: the layout of the rows that follow it.
#ifndef TR_IO_MESH_PLAIN_PLY_H
#define TR_IO_MESH_PLAIN_PLY_H

#include "mesh/bytes.h"
#include "mesh/plain/scanner.h"

enum {
    MAX_PLY_ELEMENTS = 16,
    MAX_PLY_PROPERTIES = 256 // of all elements together
};

// The first three are also axes.
typedef enum ply_role {
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_CORNERS,
    PLY_UNUSED
} ply_role;

typedef struct ply_property {
    ply_role role;
    number_type type;
    number_type length_type; // its size is 0 unless the property is a list
} ply_property;

typedef struct ply_element {
    word name;
    int64_t count;
    const ply_property *properties;
    int property_count;
} ply_element;

typedef struct ply_header {
    bool is_binary, is_big_endian;
    ply_element elements[MAX_PLY_ELEMENTS];
    ply_property properties[MAX_PLY_PROPERTIES];
    int element_count, property_count;
    const ply_element *vertices, *faces; // the second may be NULL
} ply_header;

// Fills a zeroed header, and leaves the reader at the first row.
tread_status tr_ply_read_header(scanner *reader, ply_header *header);

#endif
