#include "error.h"
#include "mesh/gltf/gltf.h"

#include <tread/io/file.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

static int hex_digit(char character)
{
    if (character >= '0' && character <= '9') {
        return character - '0';
    }
    int lower = character | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

// Takes one character, or one percent escape. Exporters leave a percent sign in a name unescaped
// often enough that one without two hex digits stands for itself.
static char take_character(const char **text)
{
    const char *at = *text;
    if (at[0] == '%' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0) {
        *text += 3;
        return (char)(16 * hex_digit(at[1]) + hex_digit(at[2]));
    }
    *text += 1;
    return at[0];
}

static int base64_digit(char character)
{
    if (character >= 'A' && character <= 'Z') {
        return character - 'A';
    }
    if (character >= 'a' && character <= 'z') {
        return character - 'a' + 26;
    }
    if (character >= '0' && character <= '9') {
        return character - '0' + 52;
    }
    if (character == '+' || character == '/') {
        return character == '+' ? 62 : 63;
    }
    return -1;
}

static tread_status decode_data(const char *uri, byte_span *bytes, tread_error *error)
{
    static const char marker[] = ";base64,";
    const char *at = strstr(uri, marker);
    if (at == NULL) {
        return tr_io_fail(error, TREAD_BAD_DATA, "its data URI is not in base64");
    }
    at += sizeof marker - 1;
    uint8_t *data = malloc(strlen(at) / 4 * 3 + 3);
    if (data == NULL) {
        return tr_io_fail_memory(error);
    }
    size_t size = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    bool padded = false;
    while (*at != '\0') {
        char character = take_character(&at);
        int digit = base64_digit(character);
        padded |= character == '=';
        if (character != '=' && (digit < 0 || padded)) {
            free(data);
            return tr_io_fail(error, TREAD_BAD_DATA, "character %td of its uri is not base64",
                              at - uri);
        }
        if (digit >= 0) {
            bits = (bits << 6 | (uint32_t)digit) & 0xfff;
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            data[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    *bytes = (byte_span){.data = data, .size = size, .owned = data};
    return TREAD_OK;
}

static bool is_local(const char *uri)
{
    bool has_scheme = uri[strspn(uri, LETTERS "0123456789+-.")] == ':';
    bool has_host = strspn(uri, "/\\") >= 2;
    return !has_scheme && !has_host;
}

static tread_status load_file(const char *gltf_path, const char *uri, byte_span *bytes,
                              tread_error *error)
{
    const char *slash = strrchr(gltf_path, '/');
    size_t length = slash == NULL || uri[0] == '/' ? 0 : (size_t)(slash - gltf_path) + 1;
    char *path = malloc(length + strlen(uri) + 1);
    if (path == NULL) {
        return tr_io_fail_memory(error);
    }
    memcpy(path, gltf_path, length);
    while (*uri != '\0') {
        char character = take_character(&uri);
        path[length++] = (char)(character == '\\' ? '/' : character);
    }
    path[length] = '\0';
    tread_status status =
        strlen(path) < length
            ? tr_io_fail(error, TREAD_BAD_DATA, "its uri holds a zero byte")
            : tread_io_read(path, MAX_MESH_FILE_SIZE, &bytes->owned, &bytes->size, error);
    bytes->data = bytes->owned;
    free(path);
    return status;
}

tread_status tr_gltf_load_uri(const char *gltf_path, const char *uri, byte_span *bytes,
                              tread_error *error)
{
    if (strncasecmp(uri, "data:", 5) == 0) {
        return decode_data(uri, bytes, error);
    }
    if (!is_local(uri)) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "uri is \"%.200s\"; only local paths and data URIs are read", uri);
    }
    return load_file(gltf_path, uri, bytes, error);
}
