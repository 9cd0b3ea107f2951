// The rows of a PLY file, as text or binary. The copy is text, with positions and faces only.
#include "mesh/assimp/ply.h"

#include <inttypes.h>
#include <math.h>

static tread_status read_number(copier *reader, const ply_header *header, number_type type,
                                double *value)
{
    if (!header->is_binary) {
        return tr_copier_number(reader, tr_copier_word(reader), value);
    }
    if (reader->end - reader->at < type.size) {
        return tr_copier_fail(reader, "the file is cut short");
    }
    *value = load_number((const uint8_t *)reader->at, type, header->is_big_endian);
    reader->at += type.size;
    return TREAD_OK;
}

static bool is_whole_and_below(double value, double limit)
{
    return value >= 0 && value < limit && value == floor(value);
}

static tread_status copy_list(copier *reader, const ply_header *header,
                              const ply_property *property)
{
    double length = 0;
    TRY(read_number(reader, header, property->length_type, &length));
    bool is_face = property->role == PLY_CORNERS;
    if (!is_whole_and_below(length, INT32_MAX) || (is_face && length == 0)) {
        return tr_copier_fail(reader, "a list cannot have %g entries", length);
    }
    if (is_face) {
        fprintf(reader->copy, "%d", (int)length);
        reader->faces++;
    }
    for (int i = 0; i < (int)length; i++) {
        double index = 0;
        TRY(read_number(reader, header, property->type, &index));
        if (!is_face) {
            continue;
        }
        if (!is_whole_and_below(index, (double)header->vertices->count)) {
            return tr_copier_fail(reader,
                                  "the index %.15g is out of range for %" PRId64 " vertices", index,
                                  header->vertices->count);
        }
        fprintf(reader->copy, " %" PRId64, (int64_t)index);
    }
    if (is_face) {
        fputc('\n', reader->copy);
    }
    return TREAD_OK;
}

static tread_status copy_row(copier *reader, const ply_header *header, const ply_element *element)
{
    double values[PLY_UNUSED + 1] = {0};
    for (int i = 0; i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        TRY(property->length_type.size > 0
                ? copy_list(reader, header, property)
                : read_number(reader, header, property->type, &values[property->role]));
    }
    if (!header->is_binary && tr_copier_word(reader).length > 0) {
        return tr_copier_fail(reader, "the line has more numbers than the header gives it");
    }
    return element == header->vertices ? tr_copier_write_point(reader, values) : TREAD_OK;
}

static tread_status copy_element(copier *reader, const ply_header *header,
                                 const ply_element *element)
{
    for (int64_t row = 0; element->property_count > 0 && row < element->count; row++) {
        if (header->is_binary ? reader->at == reader->end : !tr_copier_find_words(reader)) {
            return tr_copier_fail(reader,
                                  "the file is cut short after %" PRId64 " of its %" PRId64
                                  " rows of \"%.*s\"",
                                  row, element->count, QUOTED(element->name));
        }
        TRY(copy_row(reader, header, element));
    }
    return TREAD_OK;
}

static tread_status copy_ply(copier *reader)
{
    ply_header header = {0};
    TRY(tr_ply_read_header(reader, &header));
    if (header.is_binary) {
        reader->line = 0;
    }
    fprintf(reader->copy,
            "ply\nformat ascii 1.0\nelement vertex %" PRId64 "\nproperty float x\n"
            "property float y\nproperty float z\nelement face %" PRId64 "\n"
            "property list int int vertex_indices\nend_header\n",
            header.vertices->count, header.faces != NULL ? header.faces->count : 0);
    for (int i = 0; i < header.element_count; i++) {
        TRY(copy_element(reader, &header, &header.elements[i]));
    }
    if (!header.is_binary && tr_copier_find_words(reader)) {
        return tr_copier_fail(reader, "there are more rows than the header counts");
    }
    if (reader->faces == 0) {
        reader->skipped_primitives = (uint64_t)header.vertices->count;
    }
    return TREAD_OK;
}

tread_status tr_read_ply(source_file *file, soup *triangles, tread_error *error)
{
    TRY(tr_text_to_utf8(file, error));
    return tr_copier_read(file, "ply", copy_ply, triangles, error);
}
