// Numbers in binary files, at any alignment and on hosts of either byte order.
#ifndef TR_IO_MESH_BYTES_H
#define TR_IO_MESH_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct number_type {
    uint8_t size; // 1, 2 or 4 bytes, or 8 for a double
    bool is_signed;
    bool is_float;
} number_type;

static inline uint64_t load_bits(const uint8_t *bytes, unsigned size, bool big_endian)
{
    uint64_t bits = 0;
    for (unsigned i = 0; i < size; i++) {
        bits = bits << 8 | bytes[big_endian ? i : size - 1 - i];
    }
    return bits;
}

static inline uint32_t little_endian_u32(const uint8_t *bytes)
{
    return (uint32_t)load_bits(bytes, 4, false);
}

static inline double load_number(const uint8_t *bytes, number_type type, bool big_endian)
{
    uint64_t bits = load_bits(bytes, type.size, big_endian);
    if (type.size == sizeof(double)) {
        double value = 0;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    if (type.is_float) {
        uint32_t narrow = (uint32_t)bits;
        float value = 0;
        memcpy(&value, &narrow, sizeof value);
        return value;
    }
    uint64_t range = (uint64_t)1 << (8 * type.size);
    return type.is_signed && bits >= range / 2 ? (double)bits - (double)range : (double)bits;
}

#endif
