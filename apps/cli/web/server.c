#include "web/server.h"

#include <libwebsockets.h>

#include <string.h>

enum {
    HEAD_SIZE = 512,
    CHUNK_SIZE = 32768
};

// What a callback tells libwebsockets to do with the connection.
enum {
    KEEP = 0,
    CLOSE = -1
};

typedef struct reply {
    const site_file *file; // NULL between requests
    size_t sent;
} reply;

// Any page can point a name of its own at this address, and would then be allowed to read from it.
static bool is_asked_for_by_a_local_name(struct lws *connection)
{
    char host[64];
    if (lws_hdr_copy(connection, host, sizeof host, WSI_TOKEN_HOST) <= 0) {
        return false;
    }
    host[strcspn(host, ":")] = '\0';
    return strcmp(host, SERVER_ADDRESS) == 0 || strcmp(host, "localhost") == 0;
}

static int finish(struct lws *connection)
{
    return lws_http_transaction_completed(connection) != 0 ? CLOSE : KEEP;
}

static int refuse(struct lws *connection, unsigned status)
{
    return lws_return_http_status(connection, status, NULL) != 0 ? CLOSE : finish(connection);
}

static bool send_head(struct lws *connection, const site_file *file)
{
    // The same port may serve another scenario or build next time.
    static const unsigned char caching[] = "no-store";
    unsigned char buffer[LWS_PRE + HEAD_SIZE];
    unsigned char *start = buffer + LWS_PRE, *next = start, *end = start + HEAD_SIZE;
    return lws_add_http_common_headers(connection, HTTP_STATUS_OK, media_type(file), file->size,
                                       &next, end) == 0 &&
           lws_add_http_header_by_token(connection, WSI_TOKEN_HTTP_CACHE_CONTROL, caching,
                                        sizeof caching - 1, &next, end) == 0 &&
           lws_finalize_write_http_header(connection, start, &next, end) == 0;
}

static int answer(struct lws *connection, reply *own, const char *name)
{
    bool wants_body = lws_hdr_total_length(connection, WSI_TOKEN_GET_URI) > 0;
    if (!wants_body && lws_hdr_total_length(connection, WSI_TOKEN_HEAD_URI) == 0) {
        return refuse(connection, HTTP_STATUS_METHOD_NOT_ALLOWED);
    }
    if (!is_asked_for_by_a_local_name(connection)) {
        return refuse(connection, HTTP_STATUS_FORBIDDEN);
    }
    const site_file *file = find_site_file(lws_context_user(lws_get_context(connection)), name);
    if (file == NULL) {
        return refuse(connection, HTTP_STATUS_NOT_FOUND);
    }
    if (!send_head(connection, file)) {
        return CLOSE;
    }
    if (!wants_body || file->size == 0) {
        return finish(connection);
    }
    *own = (reply){.file = file};
    lws_callback_on_writable(connection);
    return KEEP;
}

static int send_chunk(struct lws *connection, reply *own)
{
    unsigned char buffer[LWS_PRE + CHUNK_SIZE];
    size_t left = own->file->size - own->sent;
    size_t size = left < CHUNK_SIZE ? left : CHUNK_SIZE;
    memcpy(buffer + LWS_PRE, own->file->bytes + own->sent, size);
    own->sent += size;
    enum lws_write_protocol part = size == left ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP;
    if (lws_write(connection, buffer + LWS_PRE, size, part) != (int)size) {
        return CLOSE;
    }
    if (size == left) {
        own->file = NULL;
        return finish(connection);
    }
    lws_callback_on_writable(connection);
    return KEEP;
}

static int handle_http(struct lws *connection, enum lws_callback_reasons reason, void *user,
                       void *data, size_t size)
{
    reply *own = user;
    if (reason == LWS_CALLBACK_HTTP) {
        return answer(connection, own, data);
    }
    if (reason == LWS_CALLBACK_HTTP_WRITEABLE && own != NULL && own->file != NULL) {
        return send_chunk(connection, own);
    }
    return lws_callback_http_dummy(connection, reason, user, data, size);
}

bool start_server(web_server *server, site *files, int port)
{
    static const struct lws_protocols protocols[] = {
        {.name = "http", .callback = handle_http, .per_session_data_size = sizeof(reply)},
        {0},
    };
    const struct lws_context_creation_info settings = {
        .port = port,
        .iface = SERVER_ADDRESS,
        .protocols = protocols,
        .user = files,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_DISABLE_IPV6 |
                   LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND,
        .uid = -1,
        .gid = -1,
    };
    lws_set_log_level(0, NULL);
    *server = (web_server){.context = lws_create_context(&settings)};
    struct lws_vhost *host =
        server->context != NULL ? lws_create_vhost(server->context, &settings) : NULL;
    if (host == NULL) {
        stop_server(server);
        return false;
    }
    server->port = lws_get_vhost_listen_port(host);
    return true;
}

bool serve(web_server *server)
{
    return lws_service(server->context, 0) >= 0;
}

void stop_server(web_server *server)
{
    if (server->context != NULL) {
        lws_context_destroy(server->context);
    }
    server->context = NULL;
}
