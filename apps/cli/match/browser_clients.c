#include "match/browser_clients.h"

#include "match/switchboard.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum {
    QUEUE_LENGTH = 64,    // messages: two seconds of play
    SYSTEM_QUEUE = 65536, // bytes; left alone, the system would keep megabytes of stale ticks
    CLOSE_SECONDS = 2     // in which a client must take its last message
};

typedef struct browser_client {
    struct lws *connection;
    uint64_t line;
    uint64_t queued, sent;
    tread_message queue[QUEUE_LENGTH];
    size_t heard;
    unsigned char message[TREAD_MESSAGE_SIZE]; // which may come in parts
} browser_client;

// A full queue loses its oldest, as a network would. The session ends a client that stays behind.
static void send_to_browser(void *handle, const tread_message *message)
{
    browser_client *client = handle;
    client->sent += client->queued - client->sent == QUEUE_LENGTH;
    client->queue[client->queued++ % QUEUE_LENGTH] = *message;
    if (message->close != TREAD_REASON_NONE) {
        lws_set_timeout(client->connection, PENDING_TIMEOUT_CLOSE_SEND, CLOSE_SECONDS);
    }
    lws_callback_on_writable(client->connection);
}

static int open_client(switchboard *board, visitor *guest)
{
    browser_client *client = calloc(1, sizeof *client);
    if (client == NULL) {
        return WEB_CLOSE;
    }
    guest->socket = client;
    client->connection = guest->connection;
    setsockopt(lws_get_socket_fd(client->connection), SOL_SOCKET, SO_SNDBUF, &(int){SYSTEM_QUEUE},
               sizeof(int));
    client->line = open_line(board, send_to_browser, client, "web", guest->host, guest->port);
    return WEB_KEEP;
}

static void hear_part(switchboard *board, browser_client *client, const void *bytes, size_t size)
{
    if (!lws_frame_is_binary(client->connection)) {
        end_line(board, client->line, TREAD_REASON_MALFORMED);
    } else if (size > sizeof client->message - client->heard) {
        end_line(board, client->line, TREAD_REASON_TOO_LARGE);
    } else {
        memcpy(client->message + client->heard, size > 0 ? bytes : "", size);
        client->heard += size;
        if (lws_is_final_fragment(client->connection)) {
            hear_line(board, client->line, client->message, client->heard);
            client->heard = 0;
        }
    }
}

static int write_next(browser_client *client)
{
    if (client->sent == client->queued) {
        // Only now has the last message left libwebsockets.
        tread_reason reason = client->queue[(client->sent - 1) % QUEUE_LENGTH].close;
        if (reason == TREAD_REASON_NONE) {
            return WEB_KEEP;
        }
        const char *name = tread_reason_name(reason);
        lws_close_reason(client->connection, LWS_CLOSE_STATUS_NORMAL, (unsigned char *)name,
                         strlen(name));
        return WEB_CLOSE;
    }
    const tread_message *message = &client->queue[client->sent++ % QUEUE_LENGTH];
    unsigned char buffer[LWS_PRE + TREAD_MESSAGE_SIZE];
    memcpy(buffer + LWS_PRE, message->bytes, message->length);
    if (lws_write(client->connection, buffer + LWS_PRE, message->length, LWS_WRITE_BINARY) < 0) {
        return WEB_CLOSE;
    }
    if (client->sent < client->queued || message->close != TREAD_REASON_NONE) {
        lws_callback_on_writable(client->connection);
    }
    return WEB_KEEP;
}

int handle_browser(void *context, visitor *guest, enum lws_callback_reasons event, const void *data,
                   size_t size)
{
    browser_client *client = guest->socket;
    if (client == NULL) {
        return event == LWS_CALLBACK_ESTABLISHED ? open_client(context, guest) : WEB_CLOSE;
    }
    if (event == LWS_CALLBACK_RECEIVE) {
        hear_part(context, client, data, size);
    } else if (event == LWS_CALLBACK_CLOSED) {
        lose_line(context, client->line, TREAD_REASON_LOST);
        free(client);
        guest->socket = NULL;
    }
    return event == LWS_CALLBACK_SERVER_WRITEABLE ? write_next(client) : WEB_KEEP;
}
