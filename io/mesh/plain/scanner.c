#include "mesh/plain/scanner.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

// The length of the space at a place. No-break spaces come with text pasted from a page. The zero
// after the file makes it safe to look ahead.
static int space_length(const char *at)
{
    if (at[0] == '\xc2' && at[1] == '\xa0') {
        return 2;
    }
    return at[0] == ' ' || at[0] == '\t';
}

static bool joins_next_line(const char *at)
{
    return at[0] == '\\' && is_line_end(at[1 + strspn(at + 1, " \t")]);
}

static void skip_to_line_end(scanner *reader)
{
    while (reader->at < reader->end && !is_line_end(*reader->at)) {
        reader->at++;
    }
}

void tr_scan_end_line(scanner *reader)
{
    skip_to_line_end(reader);
    if (reader->at < reader->end) {
        reader->at += reader->at[0] == '\r' && reader->at[1] == '\n' ? 2 : 1;
        reader->line++;
    }
}

static void skip_space(scanner *reader)
{
    while (space_length(reader->at) > 0 || joins_next_line(reader->at)) {
        if (reader->at[0] == '\\') {
            tr_scan_end_line(reader);
        } else {
            reader->at += space_length(reader->at);
        }
    }
}

static bool in_word(const scanner *reader)
{
    const char *at = reader->at;
    return at < reader->end && !is_line_end(*at) && space_length(at) == 0 && !joins_next_line(at);
}

// Inside a word a # starts no comment: Windows prints infinity as 1.#INF.
static bool at_word(const scanner *reader)
{
    return in_word(reader) && *reader->at != '#';
}

bool tr_scan_find_words(scanner *reader)
{
    for (skip_space(reader); reader->at < reader->end && !at_word(reader); skip_space(reader)) {
        tr_scan_end_line(reader);
    }
    return reader->at < reader->end;
}

word tr_scan_word(scanner *reader)
{
    skip_space(reader);
    const char *start = reader->at;
    for (bool more = at_word(reader); more; more = in_word(reader)) {
        reader->at++;
    }
    return (word){start, (int)(reader->at - start)};
}

word tr_scan_rest(scanner *reader)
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

tread_status tr_scan_number(scanner *reader, word found, double *value)
{
    if (found.length == 0) {
        return SCAN_FAIL(reader, "the line ends where a number should be");
    }
    char *end = NULL;
    *value = strtod(found.text, &end);
    bool is_hexadecimal = memchr(found.text, 'x', (size_t)found.length) != NULL;
    if (end != found.text + found.length || is_hexadecimal) {
        return SCAN_FAIL(reader, "\"%.*s\" is not a number%s", QUOTED(found),
                         *end == ',' ? "; write a point for decimals, and no commas" : "");
    }
    return TREAD_OK;
}

tread_status tr_scan_point(scanner *reader, double point[3])
{
    for (int axis = 0; axis < 3; axis++) {
        TRY(tr_scan_number(reader, tr_scan_word(reader), &point[axis]));
    }
    return tr_soup_check_vertex(point, reader->error);
}

void tr_scan_object_name(scanner *reader)
{
    reader->object_name = tr_scan_rest(reader);
    char name[sizeof reader->triangles->first_object];
    snprintf(name, sizeof name, "%.*s", QUOTED(reader->object_name));
    transform identity = tr_transform_scale(1, 1, 1);
    reader->object =
        tr_soup_begin_object(reader->triangles, name, &identity, reader->object.material);
}

tread_status tr_scan_add_vertex(scanner *reader, const double point[3])
{
    return tr_array_append(&reader->vertices, point, 1, sizeof(double[3]), reader->error);
}

tread_status tr_scan_add_corner(scanner *reader, size_t vertex)
{
    const double *coordinates = reader->vertices.items;
    return tr_polygon_add_corner(&reader->face, coordinates + 3 * vertex, reader->error);
}

tread_status tr_scan_finish_face(scanner *reader)
{
    return tr_polygon_finish(&reader->face, reader->triangles, &reader->object, reader->error);
}

static tread_status name_place(const scanner *reader, const char *path, tread_status status)
{
    if (reader->object_name.length > 0) {
        tr_io_fail_within(reader->error, status, "object \"%.*s\": ", QUOTED(reader->object_name));
    }
    if (reader->line == 0) {
        return tr_io_fail_within(reader->error, status, "%s: ", path);
    }
    return tr_io_fail_within(reader->error, status, "%s:%zu: ", path, reader->line);
}

tread_status tr_scan_file(const source_file *file, scan_function *scan, soup *triangles,
                          tread_error *error)
{
    transform identity = tr_transform_scale(1, 1, 1);
    scanner reader = {.at = file->bytes,
                      .end = file->bytes + file->size,
                      .line = 1,
                      .object = tr_soup_begin_object(triangles, "", &identity, NO_MATERIAL),
                      .triangles = triangles,
                      .error = error};
    // Numbers have a decimal point, whatever locale the program has chosen.
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (plain == (locale_t)0) {
        return tr_io_fail_memory(error);
    }
    locale_t before = uselocale(plain);
    tread_status status = scan(&reader);
    uselocale(before);
    freelocale(plain);
    free(reader.vertices.items);
    free(reader.face.corners.items);
    return status == TREAD_OK ? TREAD_OK : name_place(&reader, file->path, status);
}
