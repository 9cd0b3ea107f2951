#include "web/requests.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    FIELD_SIZE = 288, // for the longest host name, with a scheme and a port
    HEAD_SIZE = 512,
    CHUNK_SIZE = 32768,
    ANSWERED = 1 // to an upgrade, with a refusal
};

// Empty if it is missing or too long.
static char *read_field(struct lws *connection, enum lws_token_indexes field, char text[FIELD_SIZE])
{
    if (lws_hdr_copy(connection, text, FIELD_SIZE, field) <= 0) {
        text[0] = '\0';
    }
    return text;
}

// Any page can point a name of its own at this address, and would then be allowed to read from it.
// It cannot do so with a number.
static bool has_known_host(const web_server *server, struct lws *connection)
{
    char host[FIELD_SIZE];
    host[strcspn(read_field(connection, WSI_TOKEN_HOST, host), ":")] = '\0';
    struct in_addr number;
    return strcasecmp(host, "localhost") == 0 || inet_pton(AF_INET, host, &number) == 1 ||
           (server->host_name != NULL && strcasecmp(host, server->host_name) == 0);
}

// A browser lets any page open a WebSocket anywhere, and only says which page it is. Other programs
// name none. The scheme is https behind a proxy.
static bool is_from_own_page(struct lws *connection)
{
    char origin[FIELD_SIZE], host[FIELD_SIZE];
    read_field(connection, WSI_TOKEN_ORIGIN, origin);
    size_t scheme = strncmp(origin, "http://", 7) == 0    ? 7
                    : strncmp(origin, "https://", 8) == 0 ? 8
                                                          : 0;
    return lws_hdr_fragment_length(connection, WSI_TOKEN_ORIGIN, 0) == 0 ||
           (scheme > 0 &&
            strcasecmp(origin + scheme, read_field(connection, WSI_TOKEN_HOST, host)) == 0);
}

static bool has_token(const web_server *server, struct lws *connection)
{
    char wanted[FIELD_SIZE] = "";
    snprintf(wanted, sizeof wanted, "token=%s", server->token);
    for (int i = 0; lws_hdr_fragment_length(connection, WSI_TOKEN_HTTP_URI_ARGS, i) > 0; i++) {
        char given[FIELD_SIZE] = "";
        lws_hdr_copy_fragment(connection, given, sizeof given, WSI_TOKEN_HTTP_URI_ARGS, i);
        if (lws_timingsafe_bcmp(given, wanted, sizeof wanted) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_allowed(const web_server *server, struct lws *connection, const char *path)
{
    bool is_private = server->token != NULL && strcmp(path, server->private_path) == 0;
    return has_known_host(server, connection) && is_from_own_page(connection) &&
           (!is_private || has_token(server, connection));
}

static int finish(struct lws *connection)
{
    return lws_http_transaction_completed(connection) != 0 ? WEB_CLOSE : WEB_KEEP;
}

static bool send_refusal(web_server *server, struct lws *connection, unsigned status)
{
    server->refused += status != HTTP_STATUS_NOT_FOUND;
    return lws_return_http_status(connection, status, NULL) == 0;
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

static int await_room(struct lws *connection)
{
    lws_set_timeout(connection, PENDING_TIMEOUT_HTTP_CONTENT, LONGEST_PAUSE);
    lws_callback_on_writable(connection);
    return WEB_KEEP;
}

int answer_request(web_server *server, visitor *guest, const char *path)
{
    struct lws *connection = guest->connection;
    bool wants_body = lws_hdr_total_length(connection, WSI_TOKEN_GET_URI) > 0;
    bool reads = wants_body || lws_hdr_total_length(connection, WSI_TOKEN_HEAD_URI) > 0;
    const site_file *file = find_site_file(server->files, path);
    unsigned status = !reads                                  ? HTTP_STATUS_METHOD_NOT_ALLOWED
                      : !is_allowed(server, connection, path) ? HTTP_STATUS_FORBIDDEN
                      : file == NULL                          ? HTTP_STATUS_NOT_FOUND
                                                              : HTTP_STATUS_OK;
    if (status != HTTP_STATUS_OK) {
        return send_refusal(server, connection, status) ? finish(connection) : WEB_CLOSE;
    }
    if (!send_head(connection, file)) {
        return WEB_CLOSE;
    }
    if (!wants_body || file->size == 0) {
        return finish(connection);
    }
    guest->file = file;
    guest->sent = 0;
    return await_room(connection);
}

int continue_answer(visitor *guest)
{
    if (guest->file == NULL) {
        return WEB_KEEP;
    }
    unsigned char buffer[LWS_PRE + CHUNK_SIZE];
    size_t left = guest->file->size - guest->sent;
    size_t size = left < CHUNK_SIZE ? left : CHUNK_SIZE;
    memcpy(buffer + LWS_PRE, guest->file->bytes + guest->sent, size);
    guest->sent += size;
    enum lws_write_protocol part = size == left ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP;
    if (lws_write(guest->connection, buffer + LWS_PRE, size, part) != (int)size) {
        return WEB_CLOSE;
    }
    if (size < left) {
        return await_room(guest->connection);
    }
    guest->file = NULL;
    return finish(guest->connection);
}

int answer_upgrade(web_server *server, visitor *guest, const char *protocol)
{
    char path[FIELD_SIZE];
    read_field(guest->connection, WSI_TOKEN_GET_URI, path);
    bool is_socket = server->socket_path != NULL && strcmp(path, server->socket_path) == 0 &&
                     strcasecmp(protocol, "websocket") == 0;
    if (is_socket && is_allowed(server, guest->connection, path)) {
        return WEB_KEEP;
    }
    unsigned status = is_socket ? HTTP_STATUS_FORBIDDEN : HTTP_STATUS_NOT_FOUND;
    return send_refusal(server, guest->connection, status) ? ANSWERED : WEB_CLOSE;
}
