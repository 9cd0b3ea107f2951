// Geometry in doubles, written for clarity, that the fast float code is judged against.
#ifndef MESH_EXACT_H
#define MESH_EXACT_H

#include <tread/piece.h>

typedef tread_position vector;

typedef struct triangle {
    vector corners[3];
} triangle;

vector widen(tread_vec3 a);
tread_vec3 narrow(vector a);
vector add_scaled(vector a, vector b, double factor);
vector subtract(vector a, vector b);
vector cross(vector a, vector b);
double dot(vector a, vector b);
double length(vector a);
vector unit(vector a);

tread_mesh_def source_of(const tread_piece *piece);
triangle triangle_of(const tread_mesh_def *mesh, uint32_t index);
// By the right-hand rule; its length is twice the area.
vector area_normal(triangle shape);

double distance_to_triangle(vector point, triangle shape);
double distance_to_edges(vector point, triangle shape);
double segment_to_triangle(vector from, vector to, triangle shape);
// How far along a unit direction a ray meets a triangle, or infinity.
double ray_to_triangle(vector origin, vector direction, triangle shape);

// The same sequence on every run.
double random_between(double low, double high);
vector random_direction(void);
vector random_point_on(triangle shape);

#endif
