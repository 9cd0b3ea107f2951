#include "mesh/assimp/copier.h"

#include "mesh/assimp/import.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

// The length of the space at a place. No-break spaces come with text pasted from a page, and
// control-Z ends files from DOS. The zero after the file makes it safe to look ahead.
static int space_length(const char *at)
{
    if (at[0] == '\xc2' && at[1] == '\xa0') {
        return 2;
    }
    return at[0] == ' ' || at[0] == '\t' || at[0] == '\f' || at[0] == '\v' || at[0] == '\x1a';
}

static bool joins_next_line(const char *at)
{
    return at[0] == '\\' && is_line_end(at[1 + strspn(at + 1, " \t")]);
}

static void skip_to_line_end(copier *reader)
{
    while (reader->at < reader->end && !is_line_end(*reader->at)) {
        reader->at++;
    }
}

void tr_copier_end_line(copier *reader)
{
    skip_to_line_end(reader);
    if (reader->at < reader->end) {
        reader->at += reader->at[0] == '\r' && reader->at[1] == '\n' ? 2 : 1;
        reader->line++;
    }
}

static void skip_space(copier *reader)
{
    while (space_length(reader->at) > 0 || joins_next_line(reader->at)) {
        if (reader->at[0] == '\\') {
            tr_copier_end_line(reader);
        } else {
            reader->at += space_length(reader->at);
        }
    }
}

static bool at_word(const copier *reader)
{
    const char *at = reader->at;
    return at < reader->end && !is_line_end(*at) && *at != '#' && space_length(at) == 0 &&
           !joins_next_line(at);
}

bool tr_copier_find_words(copier *reader)
{
    for (skip_space(reader); reader->at < reader->end && !at_word(reader); skip_space(reader)) {
        tr_copier_end_line(reader);
    }
    return reader->at < reader->end;
}

word tr_copier_word(copier *reader)
{
    skip_space(reader);
    const char *start = reader->at;
    while (at_word(reader)) {
        reader->at++;
    }
    return (word){start, (int)(reader->at - start)};
}

word tr_copier_rest(copier *reader)
{
    skip_space(reader);
    word rest = {.text = reader->at};
    skip_to_line_end(reader);
    rest.length = (int)(reader->at - rest.text);
    while (rest.length > 0 && space_length(rest.text + rest.length - 1) > 0) {
        rest.length--;
    }
    return rest;
}

bool tr_word_is(word found, const char *text)
{
    return strlen(text) == (size_t)found.length &&
           strncasecmp(found.text, text, (size_t)found.length) == 0;
}

bool tr_word_to_integer(word found, int64_t *value)
{
    char *end = NULL;
    *value = found.length > 0 ? strtoll(found.text, &end, 10) : 0;
    return found.length > 0 && end == found.text + found.length;
}

tread_status tr_copier_number(copier *reader, word found, double *value)
{
    if (found.length == 0) {
        return tr_copier_fail(reader, "the line ends where a number should be");
    }
    char *end = NULL;
    *value = strtod(found.text, &end);
    bool is_hexadecimal = memchr(found.text, 'x', (size_t)found.length) != NULL;
    if (end != found.text + found.length || is_hexadecimal) {
        return tr_copier_fail(reader, "\"%.*s\" is not a number%s", QUOTED(found),
                              *end == ',' ? "; write a point for decimals, and no commas" : "");
    }
    return TREAD_OK;
}

tread_status tr_copier_write_point(copier *reader, const double point[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(point[axis]) <= FLT_MAX)) {
            return tr_copier_fail(reader, "the vertex (%g, %g, %g) is %s", point[0], point[1],
                                  point[2], isfinite(point[axis]) ? "too far out" : "not finite");
        }
        tr_box_grow(&reader->bounds, axis, point[axis]);
    }
    fprintf(reader->copy, "%.9g %.9g %.9g\n", point[0] - reader->origin[0],
            point[1] - reader->origin[1], point[2] - reader->origin[2]);
    return TREAD_OK;
}

tread_status tr_copier_copy_point(copier *reader)
{
    double point[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        TRY(tr_copier_number(reader, tr_copier_word(reader), &point[axis]));
    }
    return tr_copier_write_point(reader, point);
}

void tr_copier_read_object_name(copier *reader)
{
    reader->object = tr_copier_rest(reader);
    if (reader->faces == 0) {
        reader->first_object = reader->object;
    }
}

tread_status tr_copier_fail(const copier *reader, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    tr_io_fail(reader->error, TREAD_BAD_DATA, "%s", cause);
    if (reader->object.length > 0) {
        tr_io_fail_within(reader->error, TREAD_BAD_DATA,
                          "object \"%.*s\": ", QUOTED(reader->object));
    }
    if (reader->line == 0) {
        return tr_io_fail_within(reader->error, TREAD_BAD_DATA, "%s: ", reader->path);
    }
    return tr_io_fail_within(reader->error, TREAD_BAD_DATA, "%s:%zu: ", reader->path, reader->line);
}

// Numbers are read and written with a decimal point, whatever locale the program has chosen.
static tread_status copy_once(copier *reader, copy_function *copy, char **bytes, size_t *size)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    reader->copy = plain != (locale_t)0 ? open_memstream(bytes, size) : NULL;
    tread_status status = TREAD_OK;
    bool whole = false;
    if (reader->copy != NULL) {
        locale_t before = uselocale(plain);
        status = copy(reader);
        uselocale(before);
        whole = ferror(reader->copy) == 0;
        whole &= fclose(reader->copy) == 0 && *size <= UINT32_MAX;
    }
    if (plain != (locale_t)0) {
        freelocale(plain);
    }
    TRY(status);
    return whole ? TREAD_OK
                 : tr_io_fail(reader->error, TREAD_NO_MEMORY, "%s: out of memory", reader->path);
}

tread_status tr_copier_read(const source_file *file, const char *extension, copy_function *copy,
                            soup *triangles, tread_error *error)
{
    copier start = {.path = file->path,
                    .at = file->bytes,
                    .end = file->bytes + file->size,
                    .line = 1,
                    .first_object = {"", 0},
                    .bounds = tr_box_empty(),
                    .error = error};
    copier reader = start;
    assimp_input input = {.path = file->path, .extension = extension};
    char *bytes = NULL;
    tread_status status = copy_once(&reader, copy, &bytes, &input.size);
    bool is_far = false;
    for (int axis = 0; axis < 3; axis++) {
        input.origin[axis] = start.origin[axis] = tr_box_origin(&reader.bounds, axis);
        is_far |= input.origin[axis] != 0;
    }
    if (status == TREAD_OK && is_far) {
        free(bytes);
        bytes = NULL;
        status = copy_once(&start, copy, &bytes, &input.size);
    }
    tr_soup_skip(triangles, reader.skipped_primitives);
    if (status == TREAD_OK && reader.faces > 0) {
        input.bytes = bytes;
        status = tr_assimp_read(&input, triangles, error);
        snprintf(triangles->first_object, sizeof triangles->first_object, "%.*s",
                 QUOTED(reader.first_object));
    }
    free(bytes);
    return status;
}
