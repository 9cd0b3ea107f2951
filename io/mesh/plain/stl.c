// STL, as text or binary.
#include "mesh/bytes.h"
#include "mesh/plain/scanner.h"

enum {
    COUNT_OFFSET = 80,
    HEADER_SIZE = 84,
    TRIANGLE_SIZE = 50,
    NORMAL_SIZE = 12
};

static tread_status expect(scanner *reader, const char *keyword)
{
    if (!tr_scan_find_words(reader)) {
        return SCAN_FAIL(reader, "the file is cut short where \"%s\" should be", keyword);
    }
    word found = tr_scan_word(reader);
    if (!tr_word_is(found, keyword)) {
        return SCAN_FAIL(reader, "found \"%.*s\" where \"%s\" should be", QUOTED(found), keyword);
    }
    return TREAD_OK;
}

static tread_status read_facet(scanner *reader)
{
    TRY(expect(reader, "facet"));
    // The normal is not used, and exporters write all kinds of NaN there.
    tr_scan_end_line(reader);
    TRY(expect(reader, "outer"));
    TRY(expect(reader, "loop"));
    soup_triangle facet;
    for (int corner = 0; corner < 3; corner++) {
        TRY(expect(reader, "vertex"));
        TRY(tr_scan_point(reader, facet.corners[corner]));
    }
    TRY(tr_soup_add(reader->triangles, &reader->object, &facet, reader->error));
    TRY(expect(reader, "endloop"));
    return expect(reader, "endfacet");
}

static bool at_facet(scanner reader)
{
    return tr_scan_find_words(&reader) && tr_word_is(tr_scan_word(&reader), "facet");
}

static tread_status read_text(scanner *reader)
{
    while (tr_scan_find_words(reader)) {
        TRY(expect(reader, "solid"));
        tr_scan_object_name(reader);
        while (at_facet(*reader)) {
            TRY(read_facet(reader));
        }
        TRY(expect(reader, "endsolid"));
        tr_scan_end_line(reader);
    }
    return TREAD_OK;
}

static tread_status read_binary(scanner *reader)
{
    static const number_type single = {4, true, true};
    reader->line = 0;
    for (reader->at += HEADER_SIZE; reader->end - reader->at >= TRIANGLE_SIZE;
         reader->at += TRIANGLE_SIZE) {
        const uint8_t *numbers = (const uint8_t *)reader->at + NORMAL_SIZE;
        soup_triangle facet;
        for (size_t i = 0; i < 9; i++) {
            facet.corners[i / 3][i % 3] = load_number(numbers + i * single.size, single, false);
        }
        TRY(tr_soup_add(reader->triangles, &reader->object, &facet, reader->error));
    }
    return TREAD_OK;
}

tread_status tr_read_stl(source_file *file, soup *triangles, tread_error *error)
{
    // Binary files may start with "solid" too, so they are known by their size. Some are padded.
    size_t size = file->size;
    uint32_t count =
        size >= HEADER_SIZE ? little_endian_u32((const uint8_t *)file->bytes + COUNT_OFFSET) : 0;
    uint64_t needed = HEADER_SIZE + (uint64_t)TRIANGLE_SIZE * count;
    if (size >= needed && size - needed < TRIANGLE_SIZE) {
        return tr_scan_file(file, read_binary, triangles, error);
    }
    bool has_zeros = memchr(file->bytes, 0, size) != NULL;
    tread_status status = tr_source_as_text(file, error);
    if (status == TREAD_BAD_DATA && has_zeros) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "%s: the file is %s: it has %zu bytes, and its %u triangles take %ju",
                          file->path, size < needed ? "cut short" : "damaged", size, count,
                          (uintmax_t)needed);
    }
    TRY(status);
    return tr_scan_file(file, read_text, triangles, error);
}
