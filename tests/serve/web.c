#include "web.h"

#include "support/work_folder.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

int connect_to(int port)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0) {
        abort();
    }
    assert_int_equal(connect(descriptor, (struct sockaddr *)&address, sizeof address), 0);
    return descriptor;
}

static bool take(int socket, void *bytes, size_t size)
{
    return size == 0 || recv(socket, bytes, size, MSG_WAITALL) == (ssize_t)size;
}

static int exchange_heads(int socket, int port, const char *path, const char *headers,
                          size_t *length)
{
    char host[48] = "", head[2048] = "";
    if (strstr(headers, "Host:") == NULL) {
        snprintf(host, sizeof host, "Host: 127.0.0.1:%d\r\n", port);
    }
    int size = snprintf(head, sizeof head, "GET %s HTTP/1.1\r\n%s%s\r\n", path, host, headers);
    send(socket, head, (size_t)size, MSG_NOSIGNAL);
    memset(head, 0, sizeof head);
    for (size_t i = 0; strstr(head, "\r\n\r\n") == NULL; i++) {
        if (i == sizeof head - 1 || !take(socket, head + i, 1)) {
            return 0;
        }
    }
    const char *field = strstr(head, "content-length:");
    *length = field != NULL ? strtoul(strchr(field, ':') + 1, NULL, 10) : 0;
    return (int)strtol(head + strlen("HTTP/1.1"), NULL, 10);
}

int ask(int port, const char *path, const char *headers)
{
    size_t length = 0;
    int socket = connect_to(port), status = exchange_heads(socket, port, path, headers, &length);
    char *body = malloc(length + 1);
    assert_true(body != NULL && take(socket, body, length));
    put_bytes("body", body, length);
    free(body);
    close(socket);
    return status;
}

int ask_for_socket(int port, const char *path, const char *headers, int *socket)
{
    char all[512];
    snprintf(all, sizeof all,
             "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
             "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n%s",
             headers);
    *socket = connect_to(port);
    return exchange_heads(*socket, port, path, all, &(size_t){0});
}

// The mask is zero, and so changes nothing.
void send_frame(int socket, unsigned kind, const void *bytes, size_t size)
{
    static unsigned char frame[8 + UINT16_MAX];
    bool is_long = size > 125;
    size_t head = is_long ? 8 : 6;
    assert_true(size <= UINT16_MAX);
    memset(frame, 0, head);
    frame[0] = (unsigned char)kind;
    frame[1] = (unsigned char)(0x80 | (is_long ? 126 : size));
    frame[2] = (unsigned char)(is_long ? size >> 8 : 0);
    frame[3] = (unsigned char)(is_long ? size : 0);
    memcpy(frame + head, bytes, size);
    send(socket, frame, head + size, MSG_NOSIGNAL);
}

unsigned take_frame(int socket, unsigned char *bytes, size_t capacity, size_t *size)
{
    unsigned char head[4] = {0};
    *size = 0;
    if (poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, 0) == 0) {
        return 0;
    }
    if (!take(socket, head, 2) || (head[1] == 126 && !take(socket, head + 2, 2))) {
        return FRAME_CLOSE;
    }
    *size = head[1] == 126 ? (size_t)head[2] << 8 | head[3] : head[1];
    assert_true((head[0] & FRAME_LAST) != 0 && head[1] <= 126 && *size <= capacity);
    return take(socket, bytes, *size) ? head[0] & 0xfu : FRAME_CLOSE;
}
