// Wavefront OBJ. The copy holds positions, faces and the names of materials.
#include "mesh/assimp/copier.h"
#include "mesh/assimp/import.h"

#include <inttypes.h>
#include <string.h>

// Assimp's strings hold 1,023 bytes.
enum {
    MAX_NAME_LENGTH = 1000
};

typedef struct obj_state {
    int64_t vertex_count;
    // A face may name a vertex that comes later, so the highest index is checked at the end.
    int64_t highest_index;
    size_t highest_line;
    word highest_object;
} obj_state;

static tread_status copy_vertex(copier *reader, obj_state *state)
{
    fputs("v ", reader->copy);
    TRY(tr_copier_copy_point(reader));
    // A weight may follow, which only curves use, or a colour with or without alpha.
    size_t count = 3;
    for (word next = tr_copier_word(reader); next.length > 0; next = tr_copier_word(reader)) {
        double unused = 0;
        TRY(tr_copier_number(reader, next, &unused));
        count++;
    }
    if (count == 5 || count > 7) {
        return tr_copier_fail(reader, "a vertex has %zu numbers; it must have 3, 4, 6 or 7", count);
    }
    state->vertex_count++;
    return TREAD_OK;
}

// A corner is "position", "position/texture", "position/texture/normal" or "position//normal".
static tread_status copy_corner(copier *reader, obj_state *state, word corner)
{
    const char *slash = memchr(corner.text, '/', (size_t)corner.length);
    word position = {corner.text, slash != NULL ? (int)(slash - corner.text) : corner.length};
    int64_t index = 0;
    if (!tr_word_to_integer(position, &index) ||
        strspn(corner.text, "0123456789+-/") < (size_t)corner.length) {
        return tr_copier_fail(reader, "\"%.*s\" is not a vertex index", QUOTED(corner));
    }
    if (index == 0 || index < -state->vertex_count) {
        return tr_copier_fail(reader,
                              "the index %.*s is out of range: vertices count from 1, or back from "
                              "-1, and there are %" PRId64 " so far",
                              QUOTED(position), state->vertex_count);
    }
    index = index > 0 ? index : state->vertex_count + 1 + index;
    if (index > state->highest_index) {
        state->highest_index = index;
        state->highest_line = reader->line;
        state->highest_object = reader->object;
    }
    fprintf(reader->copy, " %" PRId64, index);
    return TREAD_OK;
}

static void copy_material(copier *reader)
{
    word name = tr_copier_rest(reader);
    if (name.length == 0) {
        name = (word){NO_MATERIAL_NAME, sizeof NO_MATERIAL_NAME - 1};
    }
    // The space keeps a backslash at the end of a name from joining the next line on.
    fprintf(reader->copy, "usemtl %.*s \n",
            name.length < MAX_NAME_LENGTH ? name.length : MAX_NAME_LENGTH, name.text);
}

static tread_status copy_face(copier *reader, obj_state *state)
{
    size_t corners = 0;
    fputc('f', reader->copy);
    for (word next = tr_copier_word(reader); next.length > 0; next = tr_copier_word(reader)) {
        TRY(copy_corner(reader, state, next));
        corners++;
    }
    fputc('\n', reader->copy);
    if (corners < 3) {
        return tr_copier_fail(reader, "a face needs 3 corners or more, and this has %zu", corners);
    }
    reader->faces++;
    return TREAD_OK;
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

static tread_status copy_statement(copier *reader, obj_state *state)
{
    word keyword = tr_copier_word(reader);
    if (tr_word_is(keyword, "v")) {
        return copy_vertex(reader, state);
    }
    if (tr_word_is(keyword, "f") || tr_word_is(keyword, "fo")) {
        return copy_face(reader, state);
    }
    if (tr_word_is(keyword, "o") || tr_word_is(keyword, "g")) {
        tr_copier_read_object_name(reader);
    } else if (tr_word_is(keyword, "usemtl")) {
        copy_material(reader);
    } else if (tr_word_is(keyword, "l") || tr_word_is(keyword, "p") ||
               tr_word_is(keyword, "curv")) {
        reader->skipped_primitives++;
    } else if (tr_word_is(keyword, "surf")) {
        return tr_copier_fail(reader, "free-form surfaces are not read; export polygons");
    } else if (!has_no_effect(keyword)) {
        return tr_copier_fail(reader, "\"%.*s\" is not an OBJ statement", QUOTED(keyword));
    }
    while (tr_copier_word(reader).length > 0) {
    }
    return TREAD_OK;
}

static tread_status copy_obj(copier *reader)
{
    obj_state state = {0};
    fputs("o <obj>\nusemtl " NO_MATERIAL_NAME "\n", reader->copy);
    while (tr_copier_find_words(reader)) {
        TRY(copy_statement(reader, &state));
    }
    if (state.highest_index > state.vertex_count) {
        reader->line = state.highest_line;
        reader->object = state.highest_object;
        return tr_copier_fail(reader,
                              "the index %" PRId64 " is out of range for %" PRId64 " vertices",
                              state.highest_index, state.vertex_count);
    }
    return TREAD_OK;
}

tread_status tr_read_obj(source_file *file, soup *triangles, tread_error *error)
{
    TRY(tr_text_to_utf8(file, error));
    return tr_copier_read(file, "obj", copy_obj, triangles, error);
}
