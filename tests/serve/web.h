// HTTP and WebSocket (RFC 6455) to a port of 127.0.0.1, sent just as they are written.
#ifndef WEB_H
#define WEB_H

#include <stdbool.h>
#include <stddef.h>

enum {
    FRAME_LAST = 0x80,
    FRAME_MORE = 0,
    FRAME_TEXT = 1,
    FRAME_BINARY = 2,
    FRAME_CLOSE = 8
};

int connect_to(int port);

// `headers` each end in CRLF; with no Host among them, the right one is added. Returns the status,
// or 0 if the server hangs up, and writes the body to the file "body".
int ask(int port, const char *path, const char *headers);
// Returns the status likewise. The caller closes the socket.
int ask_for_socket(int port, const char *path, const char *headers, int *socket);

// It is no failure if the server has hung up.
void send_frame(int socket, unsigned kind, const void *bytes, size_t size);
// Returns the kind of the next frame, 0 if none has started to arrive, or FRAME_CLOSE at the end.
unsigned take_frame(int socket, unsigned char *bytes, size_t capacity, size_t *size);

#endif
