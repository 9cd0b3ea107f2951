// Secrets that a peer cannot guess, even from all the others that it has been given.
#ifndef TR_SECRET_H
#define TR_SECRET_H

#include <tread/session.h>

typedef struct secret_source {
    uint8_t key[TREAD_ENTROPY_SIZE];
    uint64_t drawn;
} secret_source;

// At most 64 bytes, from the next block of ChaCha20 (RFC 8439) with a nonce of zero.
void tr_secret_draw(secret_source *source, void *bytes, size_t size);

// Takes the same time wherever they differ.
bool tr_secrets_equal(const void *first, const void *second, size_t size);

#endif
