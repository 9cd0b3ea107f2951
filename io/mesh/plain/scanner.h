// Reads OBJ, PLY and STL files word by word, and keeps their place for messages.
//
// Assimp reads these formats without complaint where they are wrong: it skips a vertex that it
// does not understand, which shifts every index after it, and makes up the rest of a file that is
// cut short. It also rounds to floats, which costs a mesh in map coordinates its shape.
#ifndef TR_IO_MESH_PLAIN_SCANNER_H
#define TR_IO_MESH_PLAIN_SCANNER_H

#include "error.h"
#include "mesh/formats.h"
#include "mesh/polygon.h"

// Part of the file; not terminated.
typedef struct word {
    const char *text;
    int length; // 0 at the end of a line
} word;

// The arguments for "%.*s", cut short enough for a message.
#define QUOTED(quoted) ((quoted).length < 60 ? (quoted).length : 60), (quoted).text

typedef struct scanner {
    const char *at, *end;
    size_t line; // 0 where the file has none
    word object_name;
    soup_object object;
    growing_array vertices; // of three doubles
    polygon face;
    soup *triangles;
    tread_error *error;
} scanner;

typedef tread_status scan_function(scanner *reader);

// Runs `scan` over a file. If it fails, the path, the line and the object go in front of its
// message.
tread_status tr_scan_file(const source_file *file, scan_function *scan, soup *triangles,
                          tread_error *error);
// Fills the error with TREAD_BAD_DATA.
#define SCAN_FAIL(reader, ...) tr_io_fail((reader)->error, TREAD_BAD_DATA, __VA_ARGS__)

// Moves to the first word of this line or of a later one. False at the end of the file.
bool tr_scan_find_words(scanner *reader);
// The next word on this line. A # starts a comment, and a backslash joins the next line on.
word tr_scan_word(scanner *reader);
// All that is left of this line, without the space round it.
word tr_scan_rest(scanner *reader);
// Moves past the end of this line.
void tr_scan_end_line(scanner *reader);

// In any letter case.
bool tr_word_is(word found, const char *text);
// Whether it is decimal digits, with an optional sign.
bool tr_word_to_integer(word found, int64_t *value);

tread_status tr_scan_number(scanner *reader, word found, double *value);
// The next three words.
tread_status tr_scan_point(scanner *reader, double point[3]);
// Takes the rest of this line as the name of the object that follows.
void tr_scan_object_name(scanner *reader);

tread_status tr_scan_add_vertex(scanner *reader, const double point[3]);
// `vertex` counts from 0, and must exist.
tread_status tr_scan_add_corner(scanner *reader, size_t vertex);
tread_status tr_scan_finish_face(scanner *reader);

#endif
