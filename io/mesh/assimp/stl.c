// STL, as text or binary.
#include "mesh/assimp/copier.h"
#include "mesh/assimp/import.h"
#include "mesh/bytes.h"

enum {
    COUNT_OFFSET = 80,
    HEADER_SIZE = 84,
    TRIANGLE_SIZE = 50
};

static tread_status expect(copier *reader, const char *keyword)
{
    if (!tr_copier_find_words(reader)) {
        return tr_copier_fail(reader, "the file is cut short where \"%s\" should be", keyword);
    }
    word found = tr_copier_word(reader);
    if (!tr_word_is(found, keyword)) {
        return tr_copier_fail(reader, "found \"%.*s\" where \"%s\" should be", QUOTED(found),
                              keyword);
    }
    return TREAD_OK;
}

static tread_status copy_facet(copier *reader)
{
    TRY(expect(reader, "facet"));
    // The normal is not used, and exporters write all kinds of NaN there.
    tr_copier_end_line(reader);
    TRY(expect(reader, "outer"));
    TRY(expect(reader, "loop"));
    fputs("facet normal 0 0 0\nouter loop\n", reader->copy);
    for (int corner = 0; corner < 3; corner++) {
        TRY(expect(reader, "vertex"));
        fputs("vertex ", reader->copy);
        TRY(tr_copier_copy_point(reader));
    }
    fputs("endloop\nendfacet\n", reader->copy);
    reader->faces++;
    TRY(expect(reader, "endloop"));
    return expect(reader, "endfacet");
}

static bool at_facet(copier reader)
{
    return tr_copier_find_words(&reader) && tr_word_is(tr_copier_word(&reader), "facet");
}

static tread_status copy_stl(copier *reader)
{
    fputs("solid <stl>\n", reader->copy);
    while (tr_copier_find_words(reader)) {
        TRY(expect(reader, "solid"));
        tr_copier_read_object_name(reader);
        while (at_facet(*reader)) {
            TRY(copy_facet(reader));
        }
        TRY(expect(reader, "endsolid"));
        tr_copier_end_line(reader);
    }
    fputs("endsolid\n", reader->copy);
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
        assimp_input input = {
            .path = file->path, .extension = "stl", .bytes = file->bytes, .size = (size_t)needed};
        return count > 0 ? tr_assimp_read(&input, triangles, error) : TREAD_OK;
    }
    TRY(tr_text_to_utf8(file, error));
    if (memchr(file->bytes, 0, file->size) != NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "%s: the file is %s: it has %zu bytes, and its %u triangles take %ju",
                          file->path, size < needed ? "cut short" : "damaged", size, count,
                          (uintmax_t)needed);
    }
    return tr_copier_read(file, "stl", copy_stl, triangles, error);
}
