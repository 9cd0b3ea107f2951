#ifndef TR_IO_MESH_POLYGON_H
#define TR_IO_MESH_POLYGON_H

#include "mesh/soup.h"
#include "text/array.h"

// A face being collected, corner by corner. Empty when zeroed; its owner frees `corners.items`.
typedef struct polygon {
    growing_array corners;
} polygon;

tread_status tr_polygon_add_corner(polygon *face, const double point[3], tread_error *error);
// Adds a face of n corners as n - 2 triangles, and empties it. A point or a line is skipped.
tread_status tr_polygon_finish(polygon *face, soup *triangles, const soup_object *object,
                               tread_error *error);

#endif
