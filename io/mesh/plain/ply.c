// The rows of a PLY file, as text or binary.
#include "mesh/plain/ply.h"

#include <inttypes.h>
#include <math.h>

static tread_status read_number(scanner *reader, const ply_header *header, number_type type,
                                double *value)
{
    if (!header->is_binary) {
        return tr_scan_number(reader, tr_scan_word(reader), value);
    }
    if (reader->end - reader->at < type.size) {
        return SCAN_FAIL(reader, "the file is cut short");
    }
    *value = load_number((const uint8_t *)reader->at, type, header->is_big_endian);
    reader->at += type.size;
    return TREAD_OK;
}

static bool is_whole_and_below(double value, double limit)
{
    return value >= 0 && value < limit && value == floor(value);
}

static tread_status read_list(scanner *reader, const ply_header *header,
                              const ply_property *property)
{
    double length = 0;
    TRY(read_number(reader, header, property->length_type, &length));
    bool is_face = property->role == PLY_CORNERS;
    if (!is_whole_and_below(length, INT32_MAX) || (is_face && length == 0)) {
        return SCAN_FAIL(reader, "a list cannot have %g entries", length);
    }
    for (int i = 0; i < (int)length; i++) {
        double index = 0;
        TRY(read_number(reader, header, property->type, &index));
        if (!is_face) {
            continue;
        }
        if (!is_whole_and_below(index, (double)header->vertices->count)) {
            return SCAN_FAIL(reader, "the index %.15g is out of range for %" PRId64 " vertices",
                             index, header->vertices->count);
        }
        TRY(tr_scan_add_corner(reader, (size_t)index));
    }
    return is_face ? tr_scan_finish_face(reader) : TREAD_OK;
}

static tread_status read_row(scanner *reader, const ply_header *header, const ply_element *element)
{
    double values[PLY_UNUSED + 1] = {0};
    for (int i = 0; i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        TRY(property->length_type.size > 0
                ? read_list(reader, header, property)
                : read_number(reader, header, property->type, &values[property->role]));
    }
    if (!header->is_binary && tr_scan_word(reader).length > 0) {
        return SCAN_FAIL(reader, "the line has more numbers than the header gives it");
    }
    if (element != header->vertices) {
        return TREAD_OK;
    }
    TRY(tr_soup_check_vertex(values, reader->error));
    return tr_scan_add_vertex(reader, values);
}

static tread_status read_element(scanner *reader, const ply_header *header,
                                 const ply_element *element)
{
    for (int64_t row = 0; element->property_count > 0 && row < element->count; row++) {
        if (header->is_binary ? reader->at == reader->end : !tr_scan_find_words(reader)) {
            return SCAN_FAIL(reader,
                             "the file is cut short after %" PRId64 " of its %" PRId64
                             " rows of \"%.*s\"",
                             row, element->count, QUOTED(element->name));
        }
        TRY(read_row(reader, header, element));
    }
    return TREAD_OK;
}

static tread_status read_ply(scanner *reader)
{
    ply_header header = {0};
    TRY(tr_ply_read_header(reader, &header));
    if (header.is_binary) {
        reader->line = 0;
    }
    for (int i = 0; i < header.element_count; i++) {
        TRY(read_element(reader, &header, &header.elements[i]));
    }
    if (!header.is_binary && tr_scan_find_words(reader)) {
        return SCAN_FAIL(reader, "there are more rows than the header counts");
    }
    if (header.faces == NULL) {
        tr_soup_skip(reader->triangles, reader->vertices.count);
    }
    return TREAD_OK;
}

tread_status tr_read_ply(source_file *file, soup *triangles, tread_error *error)
{
    // The header of a binary file is plain text, so no zero byte ends this search early.
    if (strstr(file->bytes, "binary_little_endian") == NULL &&
        strstr(file->bytes, "binary_big_endian") == NULL) {
        TRY(tr_source_as_text(file, error));
    }
    return tr_scan_file(file, read_ply, triangles, error);
}
