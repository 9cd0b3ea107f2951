#include "save/stream.h"

#include "base/memory.h"

#include <string.h>

void *tr_put_space(writer *to, uint64_t size)
{
    if (!to->failed && (to->bytes == NULL || size > to->capacity - to->size)) {
        uint64_t capacity = (to->size + size) * 3 / 2 + 256;
        unsigned char *grown = tr_reallocate(&to->allocator, to->bytes, to->size, capacity);
        to->failed = grown == NULL;
        if (grown != NULL) {
            to->bytes = grown;
            to->capacity = (size_t)capacity;
        }
    }
    if (to->failed) {
        return NULL;
    }
    to->size += (size_t)size;
    return to->bytes + to->size - size;
}

void tr_put_bytes(writer *to, const void *bytes, uint64_t size)
{
    void *space = tr_put_space(to, size);
    if (space != NULL && size > 0) {
        memcpy(space, bytes, (size_t)size);
    }
}

void tr_put_number(writer *to, uint64_t number)
{
    unsigned char bytes[10];
    size_t size = 0;
    for (; number >= 0x80; number >>= 7) {
        bytes[size++] = (unsigned char)(number | 0x80);
    }
    bytes[size++] = (unsigned char)number;
    tr_put_bytes(to, bytes, size);
}

void tr_put_text(writer *to, const char *text)
{
    tr_put_number(to, strlen(text));
    tr_put_bytes(to, text, strlen(text));
}

void tr_give_up(reader *from)
{
    from->next = from->end;
    from->failed = true;
}

const unsigned char *tr_take_bytes(reader *from, uint64_t size)
{
    if (from->failed || size > bytes_left(from)) {
        tr_give_up(from);
        return NULL;
    }
    from->next += size;
    return from->next - size;
}

void tr_take_into(reader *from, void *to, size_t size)
{
    const unsigned char *bytes = tr_take_bytes(from, size);
    if (bytes != NULL) {
        memcpy(to, bytes, size);
    } else {
        memset(to, 0, size);
    }
}

uint64_t tr_take_number(reader *from)
{
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < 64 && from->next < from->end; shift += 7) {
        unsigned char byte = *from->next++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    tr_give_up(from);
    return 0;
}

uint32_t tr_take_count(reader *from, uint64_t most)
{
    uint64_t count = tr_take_number(from);
    if (count > most || count > UINT32_MAX) {
        tr_give_up(from);
        return 0;
    }
    return (uint32_t)count;
}

void tr_take_text(reader *from, char *text, size_t capacity)
{
    uint32_t length = tr_take_count(from, capacity - 1);
    tr_take_into(from, text, length);
    text[length] = '\0';
}
