// Serves a site over HTTP, and perhaps a WebSocket beside it, without ever waiting for one visitor.
#ifndef CLI_WEB_SERVER_H
#define CLI_WEB_SERVER_H

#include "web/site.h"

#include <libwebsockets.h>

enum {
    MAX_VISITORS = 256,
    // Enough for a match behind one router, as a browser opens up to six connections.
    MAX_VISITORS_FROM_ONE_HOST = 96
};

// What a callback tells libwebsockets to do with the connection.
enum {
    WEB_KEEP = 0,
    WEB_CLOSE = -1
};

// One TCP connection. Hosts are IPv4 addresses, in this machine's byte order.
typedef struct visitor {
    struct lws *connection; // NULL while it is free
    uint32_t host;
    uint16_t port;
    const site_file *file; // NULL between requests
    size_t sent;
    void *socket; // the handler's own
} visitor;

// Gets the events of a WebSocket, from LWS_CALLBACK_ESTABLISHED to LWS_CALLBACK_CLOSED.
typedef int socket_handler(void *context, visitor *guest, enum lws_callback_reasons event,
                           const void *data, size_t size);

typedef struct web_server {
    // The owner sets these, of which only `files` is needed. All must outlive the server.
    const site *files;
    const char *host_name;            // that it answers to, besides localhost and numbers
    const char *private_path, *token; // that file is only for ?token=
    const char *socket_path;
    socket_handler *handle_socket;
    void *socket_context;

    int port;
    uint64_t refused; // requests and connections
    struct lws_context *context;
    struct lws_vhost *virtual_host;
    struct lws *listener;
    lws_sorted_usec_list_t alarm;
    visitor visitors[MAX_VISITORS];
} web_server;

// Port 0 takes any free one. Returns false, with errno set, if it cannot listen there.
bool start_server(web_server *server, uint32_t host, int port);
// From now on, `serve` also returns while there is something to read from this descriptor.
bool watch_descriptor(web_server *server, int descriptor);
// Waits for up to that long for something to happen, and deals with it.
exit_status serve(web_server *server, double seconds);
void stop_server(web_server *server);

#endif
