// Checks an OBJ, PLY or STL file word by word while writing a plain copy of it for Assimp.
//
// Assimp reads these formats without complaint where they are wrong: it skips a vertex that it
// does not understand, which shifts every index after it, and makes up the rest of a file that is
// cut short. It also rounds to floats, so the copy has a far-off mesh moved to zero.
#ifndef TR_IO_MESH_ASSIMP_COPIER_H
#define TR_IO_MESH_ASSIMP_COPIER_H

#include "error.h"
#include "mesh/formats.h"

#include <stdio.h>

// Part of the file; not terminated.
typedef struct word {
    const char *text;
    int length; // 0 at the end of a line
} word;

// The arguments for "%.*s", cut short enough for a message.
#define QUOTED(quoted) ((quoted).length < 60 ? (quoted).length : 60), (quoted).text

typedef struct copier {
    const char *path;
    const char *at, *end;
    size_t line;               // 0 where the file has none
    word object, first_object; // names, for messages
    FILE *copy;
    box bounds;
    double origin[3];
    uint64_t faces, skipped_primitives;
    tread_error *error;
} copier;

typedef tread_status copy_function(copier *reader);

// Runs `copy` over a file, and has Assimp read the result.
tread_status tr_copier_read(const source_file *file, const char *extension, copy_function *copy,
                            soup *triangles, tread_error *error);

// Moves to the first word of this line or of a later one. False at the end of the file.
bool tr_copier_find_words(copier *reader);
// The next word on this line. A # starts a comment, and a backslash joins the next line on.
word tr_copier_word(copier *reader);
// All that is left of this line, without the space round it.
word tr_copier_rest(copier *reader);
// Moves past the end of this line.
void tr_copier_end_line(copier *reader);

// In any letter case.
bool tr_word_is(word found, const char *text);
// Whether it is decimal digits, with an optional sign.
bool tr_word_to_integer(word found, int64_t *value);

tread_status tr_copier_number(copier *reader, word found, double *value);
// Both write a point to the copy and end the line there. The second reads it from this line.
tread_status tr_copier_write_point(copier *reader, const double point[3]);
tread_status tr_copier_copy_point(copier *reader);
// Takes the rest of this line as the name of the object that follows.
void tr_copier_read_object_name(copier *reader);

// TREAD_BAD_DATA, with the path, the line and the object in front of the message.
tread_status tr_copier_fail(const copier *reader, const char *format, ...) IO_PRINTF_LIKE(2, 3);

#endif
