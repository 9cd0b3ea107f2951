#include "session/secret.h"

#include <string.h>

static void quarter_round(uint32_t *words, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    static const uint32_t turns[4] = {16, 12, 8, 7};
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t *sum = &words[i % 2 ? c : a], *turned = &words[i % 2 ? b : d];
        *sum += words[i % 2 ? d : b];
        *turned ^= *sum;
        *turned = *turned << turns[i] | *turned >> (32 - turns[i]);
    }
}

void tr_secret_draw(secret_source *source, void *bytes, size_t size)
{
    uint32_t start[16] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}, words[16];
    memcpy(start + 4, source->key, sizeof source->key);
    memcpy(start + 12, &source->drawn, sizeof source->drawn);
    source->drawn++;
    memcpy(words, start, sizeof words);
    for (uint32_t round = 0; round < 20; round++) {
        // Columns and diagonals take turns.
        uint32_t slant = round % 2;
        for (uint32_t i = 0; i < 4; i++) {
            quarter_round(words, i, 4 + (i + slant) % 4, 8 + (i + 2 * slant) % 4,
                          12 + (i + 3 * slant) % 4);
        }
    }
    for (uint32_t i = 0; i < 16; i++) {
        words[i] += start[i];
    }
    memcpy(bytes, words, size);
}

bool tr_secrets_equal(const void *first, const void *second, size_t size)
{
    // Volatile, so that the compiler cannot stop at the first difference.
    const volatile unsigned char *a = first, *b = second;
    uint32_t difference = 0;
    for (size_t i = 0; i < size; i++) {
        difference |= (uint32_t)(a[i] ^ b[i]);
    }
    return difference == 0;
}
