#include "mesh/plain/ply.h"

static tread_status read_type(scanner *reader, word name, number_type *type)
{
    static const struct {
        const char *name, *other_name;
        number_type type;
    } types[] = {
        {"char", "int8", {1, true, false}},    {"uchar", "uint8", {1, false, false}},
        {"short", "int16", {2, true, false}},  {"ushort", "uint16", {2, false, false}},
        {"int", "int32", {4, true, false}},    {"uint", "uint32", {4, false, false}},
        {"float", "float32", {4, true, true}}, {"double", "float64", {8, true, true}},
    };
    for (size_t i = 0; i < sizeof types / sizeof types[0]; i++) {
        if (tr_word_is(name, types[i].name) || tr_word_is(name, types[i].other_name)) {
            *type = types[i].type;
            return TREAD_OK;
        }
    }
    return SCAN_FAIL(reader, "\"%.*s\" is not a PLY type", QUOTED(name));
}

static tread_status read_format(scanner *reader, ply_header *header)
{
    word format = tr_scan_word(reader);
    header->is_big_endian = tr_word_is(format, "binary_big_endian");
    header->is_binary = header->is_big_endian || tr_word_is(format, "binary_little_endian");
    if (!header->is_binary && !tr_word_is(format, "ascii")) {
        return SCAN_FAIL(reader, "\"%.*s\" is not a PLY format", QUOTED(format));
    }
    return TREAD_OK;
}

static tread_status read_element(scanner *reader, ply_header *header)
{
    if (header->element_count == MAX_PLY_ELEMENTS) {
        return SCAN_FAIL(reader, "there are more than %d elements", MAX_PLY_ELEMENTS);
    }
    ply_element *element = &header->elements[header->element_count++];
    element->name = tr_scan_word(reader);
    element->properties = &header->properties[header->property_count];
    word count = tr_scan_word(reader);
    if (!tr_word_to_integer(count, &element->count) || element->count < 0) {
        return SCAN_FAIL(reader, "\"%.*s\" is not a count", QUOTED(count));
    }
    if (tr_word_is(element->name, "tristrips")) {
        return SCAN_FAIL(reader, "triangle strips are not read; export faces");
    }
    bool is_vertices = tr_word_is(element->name, "vertex");
    if (is_vertices || tr_word_is(element->name, "face")) {
        const ply_element **known = is_vertices ? &header->vertices : &header->faces;
        if (*known != NULL || (!is_vertices && header->vertices == NULL)) {
            return SCAN_FAIL(reader, "there must be one vertex element, then one face element");
        }
        *known = element;
    }
    return TREAD_OK;
}

static ply_role role_of(const ply_header *header, const ply_element *element, word name,
                        bool is_list)
{
    static const char *const axes[] = {"x", "y", "z"};
    for (int axis = 0; axis < 3; axis++) {
        if (element == header->vertices && !is_list && tr_word_is(name, axes[axis])) {
            return (ply_role)axis;
        }
    }
    bool names_corners = tr_word_is(name, "vertex_indices") || tr_word_is(name, "vertex_index");
    return element == header->faces && is_list && names_corners ? PLY_CORNERS : PLY_UNUSED;
}

static tread_status read_property(scanner *reader, ply_header *header)
{
    if (header->element_count == 0) {
        return SCAN_FAIL(reader, "a property comes before any element");
    }
    if (header->property_count == MAX_PLY_PROPERTIES) {
        return SCAN_FAIL(reader, "there are more than %d properties", MAX_PLY_PROPERTIES);
    }
    ply_element *element = &header->elements[header->element_count - 1];
    ply_property *property = &header->properties[header->property_count++];
    element->property_count++;
    word type = tr_scan_word(reader);
    bool is_list = tr_word_is(type, "list");
    if (is_list) {
        TRY(read_type(reader, tr_scan_word(reader), &property->length_type));
        type = tr_scan_word(reader);
    }
    property->role = role_of(header, element, tr_scan_word(reader), is_list);
    return read_type(reader, type, &property->type);
}

static tread_status check_roles(scanner *reader, const ply_header *header)
{
    int found[PLY_UNUSED + 1] = {0};
    for (int i = 0; i < header->property_count; i++) {
        found[header->properties[i].role]++;
    }
    if (found[PLY_X] != 1 || found[PLY_Y] != 1 || found[PLY_Z] != 1) {
        return SCAN_FAIL(reader, "the header must give vertices one x, one y and one z");
    }
    if (header->faces != NULL && header->faces->count > 0 && found[PLY_CORNERS] != 1) {
        return SCAN_FAIL(reader, "the header must give faces one list of vertex_indices");
    }
    return TREAD_OK;
}

tread_status tr_ply_read_header(scanner *reader, ply_header *header)
{
    if (!tr_scan_find_words(reader) || !tr_word_is(tr_scan_word(reader), "ply")) {
        return SCAN_FAIL(reader, "the file does not start with \"ply\"");
    }
    while (tr_scan_find_words(reader)) {
        // Other lines are comments, which some exporters do not mark as such.
        word keyword = tr_scan_word(reader);
        if (tr_word_is(keyword, "format")) {
            TRY(read_format(reader, header));
        } else if (tr_word_is(keyword, "element")) {
            TRY(read_element(reader, header));
        } else if (tr_word_is(keyword, "property")) {
            TRY(read_property(reader, header));
        } else if (tr_word_is(keyword, "end_header")) {
            TRY(check_roles(reader, header));
            tr_scan_end_line(reader);
            return TREAD_OK;
        }
        tr_scan_end_line(reader);
    }
    return SCAN_FAIL(reader, "the file is cut short before end_header");
}
