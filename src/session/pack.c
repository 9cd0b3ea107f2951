// The packed form is a series of: a count of plain bytes, those bytes, and, unless that is the end,
// the length of a repeat and how far back it starts.
#include "session/pack.h"

#include <string.h>

enum {
    SHORTEST_REPEAT = 4,
    TABLE_BITS = 12
};

void tr_pack(writer *to, const unsigned char *bytes, size_t size)
{
    uint32_t last_seen[1 << TABLE_BITS] = {0};
    size_t plain = 0;
    for (size_t at = 0; at + SHORTEST_REPEAT < size;) {
        uint32_t word;
        memcpy(&word, bytes + at, sizeof word);
        // Fibonacci hashing.
        uint32_t *seen = &last_seen[word * 0x9e3779b1u >> (32 - TABLE_BITS)];
        size_t earlier = *seen, length = 0;
        *seen = (uint32_t)at;
        // The last byte is always plain, so that the series ends with a count.
        while (earlier < at && at + length + 1 < size &&
               bytes[earlier + length] == bytes[at + length]) {
            length++;
        }
        if (length < SHORTEST_REPEAT) {
            at++;
            continue;
        }
        tr_put_number(to, at - plain);
        tr_put_bytes(to, bytes + plain, at - plain);
        tr_put_number(to, length);
        tr_put_number(to, at - earlier);
        at += length;
        plain = at;
    }
    tr_put_number(to, size - plain);
    tr_put_bytes(to, bytes + plain, size - plain);
}

void tr_unpack(reader *from, unsigned char *bytes, size_t size)
{
    for (size_t at = 0; !from->failed;) {
        size_t plain = tr_take_count(from, size - at);
        tr_take_into(from, bytes + at, plain);
        at += plain;
        if (at == size) {
            return;
        }
        size_t length = tr_take_count(from, size - at);
        size_t distance = tr_take_count(from, at);
        if (distance == 0) {
            tr_give_up(from);
        }
        for (; length > 0 && !from->failed; length--, at++) {
            bytes[at] = bytes[at - distance];
        }
    }
}
