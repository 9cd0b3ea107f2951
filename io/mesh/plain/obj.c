// Wavefront OBJ. A face may name a vertex that comes later, so vertices are read in a first pass.
#include "mesh/plain/scanner.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef struct obj_state {
    int64_t vertices_so_far;
    json_t *materials; // a table from names to indices
} obj_state;

static void skip_words(scanner *reader)
{
    while (tr_scan_word(reader).length > 0) {
    }
}

static tread_status read_vertex(scanner *reader)
{
    double point[3];
    TRY(tr_scan_point(reader, point));
    // A weight may follow, which only curves use, or a colour with or without alpha.
    size_t count = 3;
    for (word next = tr_scan_word(reader); next.length > 0; next = tr_scan_word(reader)) {
        double unused = 0;
        TRY(tr_scan_number(reader, next, &unused));
        count++;
    }
    if (count == 5 || count > 7) {
        return SCAN_FAIL(reader, "a vertex has %zu numbers; it must have 3, 4, 6 or 7", count);
    }
    return tr_scan_add_vertex(reader, point);
}

// A corner is "position", "position/texture", "position/texture/normal" or "position//normal".
static tread_status read_corner(scanner *reader, const obj_state *state, word corner)
{
    const char *slash = memchr(corner.text, '/', (size_t)corner.length);
    word position = {corner.text, slash != NULL ? (int)(slash - corner.text) : corner.length};
    int64_t index = 0;
    if (!tr_word_to_integer(position, &index) ||
        strspn(corner.text, "0123456789+-/") < (size_t)corner.length) {
        return SCAN_FAIL(reader, "\"%.*s\" is not a vertex index", QUOTED(corner));
    }
    int64_t count = index < 0 ? state->vertices_so_far : (int64_t)reader->vertices.count;
    index = index < 0 ? count + index : index - 1;
    if (index < 0 || index >= count) {
        return SCAN_FAIL(reader, "the index %.*s is out of range for %jd vertices, counted from 1",
                         QUOTED(position), (intmax_t)count);
    }
    return tr_scan_add_corner(reader, (size_t)index);
}

static tread_status read_face(scanner *reader, const obj_state *state)
{
    for (word next = tr_scan_word(reader); next.length > 0; next = tr_scan_word(reader)) {
        TRY(read_corner(reader, state, next));
    }
    if (reader->face.corners.count < 3) {
        return SCAN_FAIL(reader, "a face needs 3 corners or more, and this has %zu",
                         reader->face.corners.count);
    }
    return tr_scan_finish_face(reader);
}

static tread_status use_material(scanner *reader, json_t *materials, const char *name)
{
    const json_t *known = json_object_get(materials, name);
    if (known != NULL || name[0] == '\0') {
        reader->object.material = known != NULL ? (uint32_t)json_integer_value(known) : NO_MATERIAL;
        return TREAD_OK;
    }
    reader->object.material = reader->triangles->material_count;
    if (json_object_set_new_nocheck(materials, name, json_integer(reader->object.material)) != 0) {
        return tr_io_fail_memory(reader->error);
    }
    return tr_soup_add_material(reader->triangles, name, reader->error);
}

static tread_status read_material(scanner *reader, const obj_state *state)
{
    word rest = tr_scan_rest(reader);
    char *name = strndup(rest.text, (size_t)rest.length);
    tread_status status = name != NULL ? use_material(reader, state->materials, name)
                                       : tr_io_fail_memory(reader->error);
    free(name);
    return status;
}

static bool has_no_effect(word keyword)
{
    static const char *const keywords[] = {
        "vt",     "vn",     "vp",  "vc",         "s",         "mtllib",   "mg",    "usemap",
        "maplib", "bevel",  "lod", "shadow_obj", "trace_obj", "c_interp", "ctech", "d_interp",
        "stech",  "cstype", "deg", "bmat",       "step",      "parm",     "trim",  "hole",
        "scrv",   "sp",     "end", "con",        "curv2"};
    for (size_t i = 0; i < sizeof keywords / sizeof keywords[0]; i++) {
        if (tr_word_is(keyword, keywords[i])) {
            return true;
        }
    }
    return false;
}

static bool names_an_object(word keyword)
{
    return tr_word_is(keyword, "o") || tr_word_is(keyword, "g");
}

static tread_status read_statement(scanner *reader, obj_state *state)
{
    word keyword = tr_scan_word(reader);
    if (tr_word_is(keyword, "f") || tr_word_is(keyword, "fo")) {
        return read_face(reader, state);
    }
    if (tr_word_is(keyword, "v")) {
        state->vertices_so_far++;
    } else if (names_an_object(keyword)) {
        tr_scan_object_name(reader);
    } else if (tr_word_is(keyword, "usemtl")) {
        TRY(read_material(reader, state));
    } else if (tr_word_is(keyword, "l") || tr_word_is(keyword, "p") ||
               tr_word_is(keyword, "curv")) {
        tr_soup_skip(reader->triangles, 1);
    } else if (tr_word_is(keyword, "surf")) {
        return SCAN_FAIL(reader, "free-form surfaces are not read; export polygons");
    } else if (!has_no_effect(keyword)) {
        return SCAN_FAIL(reader, "\"%.*s\" is not an OBJ statement", QUOTED(keyword));
    }
    skip_words(reader);
    return TREAD_OK;
}

static tread_status read_vertices(scanner *reader)
{
    while (tr_scan_find_words(reader)) {
        word keyword = tr_scan_word(reader);
        if (tr_word_is(keyword, "v")) {
            TRY(read_vertex(reader));
        } else if (names_an_object(keyword)) {
            reader->object_name = tr_scan_rest(reader);
        } else if (tr_word_is(keyword, "usemtl")) {
            tr_scan_rest(reader);
        }
        skip_words(reader);
    }
    return TREAD_OK;
}

static tread_status read_obj(scanner *reader)
{
    const char *start = reader->at;
    TRY(read_vertices(reader));
    reader->at = start;
    reader->line = 1;
    reader->object_name.length = 0;
    obj_state state = {.materials = json_object()};
    tread_status status = state.materials != NULL ? TREAD_OK : tr_io_fail_memory(reader->error);
    while (status == TREAD_OK && tr_scan_find_words(reader)) {
        status = read_statement(reader, &state);
    }
    json_decref(state.materials);
    return status;
}

tread_status tr_read_obj(source_file *file, soup *triangles, tread_error *error)
{
    TRY(tr_source_as_text(file, error));
    return tr_scan_file(file, read_obj, triangles, error);
}
