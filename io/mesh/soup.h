// The loose triangles that a reader collects, in doubles and in their final places.
#ifndef TR_IO_MESH_SOUP_H
#define TR_IO_MESH_SOUP_H

#include "mesh/transform.h"
#include "text/array.h"

#include <tread/feature.h>

// Each takes about 100 bytes while a file is read.
#define MAX_IMPORTED_TRIANGLES 50000000u
#define MAX_IMPORTED_FEATURES 100000u
#define MAX_NODE_DEPTH 1000

#define NO_MATERIAL UINT32_MAX

typedef struct soup_triangle {
    double corners[3][3];
} soup_triangle;

// A place in the file, for an error that shows only after it has been read.
typedef struct soup_source {
    char text[128];
} soup_source;

typedef struct soup_feature {
    tread_feature_def def;
    soup_source source;
    size_t point_count;
} soup_feature;

typedef struct soup {
    transform scale; // the caller's, which applies last
    soup_triangle *triangles;
    uint32_t *materials; // one for each triangle
    uint32_t count, capacity;
    uint32_t skipped_primitives;
    uint32_t material_count;
    char *material_names; // one after another, each with its zero
    size_t names_size, names_capacity;
    char first_object[128]; // for an error that concerns every triangle
    uint32_t passable_triangles;
    growing_array material_sources; // soup_source, for the last materials, which nodes asked for
    growing_array features;         // soup_feature
    growing_array feature_points;   // tread_position, of one feature after another
} soup;

// Where the triangles of one object go.
typedef struct soup_object {
    transform to_world;
    int handedness;
    uint32_t material;
} soup_object;

tread_status tr_soup_check_limit(uint64_t count, tread_error *error);
tread_status tr_soup_check_vertex(const double point[3], tread_error *error);
// Checks the limit, then makes room for `more` triangles.
tread_status tr_soup_reserve(soup *triangles, uint32_t more, tread_error *error);
soup_object tr_soup_begin_object(soup *triangles, const char *name, const transform *to_file,
                                 uint32_t material);
tread_status tr_soup_add(soup *triangles, const soup_object *object, const soup_triangle *local,
                         tread_error *error);
tread_status tr_soup_add_material(soup *triangles, const char *name, tread_error *error);
// Appends an object's point, in its final place, to an array of tread_position.
tread_status tr_soup_append_point(const soup_object *object, const double local[3],
                                  growing_array *points, tread_error *error);
tread_status tr_soup_add_feature(soup *triangles, const tread_feature_def *def,
                                 const soup_source *source, const tread_position *points,
                                 size_t count, tread_error *error);
void tr_soup_skip(soup *triangles, uint64_t primitives);
void tr_soup_free(soup *triangles);

#endif
