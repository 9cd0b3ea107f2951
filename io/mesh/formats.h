// One reader for each format. Their messages start with the file's path.
#ifndef TR_IO_MESH_FORMATS_H
#define TR_IO_MESH_FORMATS_H

#include "mesh/soup.h"
#include "mesh/source.h"

typedef tread_status mesh_reader(source_file *file, soup *triangles, tread_error *error);

mesh_reader tr_read_gltf;
mesh_reader tr_read_obj;
mesh_reader tr_read_stl;
mesh_reader tr_read_ply;
mesh_reader tr_read_fbx;
mesh_reader tr_read_collada;

#endif
