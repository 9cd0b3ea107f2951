#include "file/text.h"

#include "error.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

// Text without a mark is known by its first two characters, which are ASCII in every format read.
static const char *utf16_encoding(const unsigned char *bytes, size_t size)
{
    if (size < 4) {
        return NULL;
    }
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) ||
        (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0)) {
        return "UTF-16LE";
    }
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) ||
        (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0)) {
        return "UTF-16BE";
    }
    return NULL;
}

static tread_status convert(source_file *file, iconv_t converter, tread_error *error)
{
    // Two bytes of UTF-16 make at most three of UTF-8.
    size_t room = file->size / 2 * 3;
    char *text = malloc(room + 1);
    if (text == NULL) {
        return tr_io_fail(error, TREAD_NO_MEMORY, "%s: out of memory", file->path);
    }
    char *from = file->bytes;
    char *to = text;
    size_t left = file->size;
    iconv(converter, &from, &left, &to, &room);
    *to = '\0';
    if (left > 0) {
        size_t line = 1;
        for (const char *at = text; at < to; at++) {
            line += *at == '\n';
        }
        free(text);
        return tr_io_fail(error, TREAD_BAD_DATA, "%s:%zu: the UTF-16 text is damaged or cut short",
                          file->path, line);
    }
    free(file->bytes);
    file->bytes = text;
    file->size = (size_t)(to - text);
    return TREAD_OK;
}

tread_status tr_text_to_utf8(source_file *file, tread_error *error)
{
    const char *encoding = utf16_encoding((const unsigned char *)file->bytes, file->size);
    if (encoding != NULL) {
        iconv_t converter = iconv_open("UTF-8", encoding);
        if ((intptr_t)converter == -1) {
            return tr_io_fail(error, TREAD_BAD_DATA,
                              "%s: this system cannot read %s; save the file as UTF-8", file->path,
                              encoding);
        }
        tread_status status = convert(file, converter, error);
        iconv_close(converter);
        TRY(status);
    }
    static const char mark[3] = {'\xef', '\xbb', '\xbf'};
    if (file->size >= sizeof mark && memcmp(file->bytes, mark, sizeof mark) == 0) {
        file->size -= sizeof mark;
        memmove(file->bytes, file->bytes + sizeof mark, file->size + 1);
    }
    return TREAD_OK;
}
