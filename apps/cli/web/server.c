// It accepts connections itself and hands them to libwebsockets, in order to count them by host.
#include "web/server.h"

#include "web/requests.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static const char PROTOCOL[] = "http";
// s: libwebsockets waits in whole milliseconds, and would spin through what is left of one.
static const double SHORTEST_WAIT = 0.0011;
static const double LONGEST_WAIT = 3600;

enum {
    OWN_DESCRIPTORS = 8
};

// NULL if there is no room for another from that host.
static visitor *find_room(web_server *server, uint32_t host)
{
    visitor *room = NULL;
    int neighbours = 0;
    for (visitor *each = server->visitors; each < server->visitors + MAX_VISITORS; each++) {
        room = each->connection == NULL ? each : room;
        neighbours += each->connection != NULL && each->host == host;
    }
    return neighbours < MAX_VISITORS_FROM_ONE_HOST ? room : NULL;
}

static void admit(web_server *server, int descriptor, const struct sockaddr_in *from)
{
    visitor *guest = find_room(server, ntohl(from->sin_addr.s_addr));
    if (guest == NULL || fcntl(descriptor, F_SETFL, O_NONBLOCK) != 0) {
        server->refused++;
        close(descriptor);
        return;
    }
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    *guest = (visitor){.host = ntohl(from->sin_addr.s_addr), .port = ntohs(from->sin_port)};
    guest->connection = lws_adopt_descriptor_vhost_via_info(&(lws_adopt_desc_t){
        .vh = server->virtual_host,
        .type = LWS_ADOPT_SOCKET | LWS_ADOPT_HTTP,
        .fd.sockfd = descriptor,
        .opaque = guest,
    });
}

static void accept_visitor(web_server *server)
{
    struct sockaddr_in from = {0};
    socklen_t size = sizeof from;
    int descriptor = accept(lws_get_socket_fd(server->listener), (struct sockaddr *)&from, &size);
    if (descriptor >= 0) {
        admit(server, descriptor, &from);
    }
}

static int handle(struct lws *connection, enum lws_callback_reasons event, void *user, void *data,
                  size_t size)
{
    web_server *server = connection != NULL ? lws_context_user(lws_get_context(connection)) : NULL;
    if (server == NULL) {
        return WEB_KEEP;
    }
    visitor *guest = lws_get_opaque_user_data(connection);
    switch (event) {
    case LWS_CALLBACK_RAW_RX_FILE:
        if (connection == server->listener) {
            accept_visitor(server);
        }
        return WEB_KEEP;
    case LWS_CALLBACK_RAW_ADOPT:
        // After a CONNECT request, libwebsockets would keep the connection for ever.
        return WEB_CLOSE;
    case LWS_CALLBACK_HTTP:
        return answer_request(server, guest, data);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return continue_answer(guest);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return answer_upgrade(server, guest, data);
    case LWS_CALLBACK_ESTABLISHED:
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_CLOSED:
        return server->handle_socket(server->socket_context, guest, event, data, size);
    case LWS_CALLBACK_WSI_DESTROY:
        if (guest != NULL) {
            guest->connection = NULL;
        }
        return WEB_KEEP;
    default:
        return lws_callback_http_dummy(connection, event, user, data, size);
    }
}

// Returns -1, with errno set, if it cannot.
static int listen_at(uint32_t host, int *port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)*port), .sin_addr = {htonl(host)}};
    socklen_t size = sizeof address;
    int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    if (descriptor < 0) {
        return -1;
    }
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(descriptor, (struct sockaddr *)&address, size) != 0 ||
        listen(descriptor, MAX_VISITORS) != 0 || fcntl(descriptor, F_SETFL, O_NONBLOCK) != 0 ||
        getsockname(descriptor, (struct sockaddr *)&address, &size) != 0) {
        int cause = errno;
        close(descriptor);
        errno = cause;
        return -1;
    }
    *port = ntohs(address.sin_port);
    return descriptor;
}

// libwebsockets closes what it watches, so it gets a copy.
static struct lws *watch(web_server *server, int descriptor)
{
    lws_sock_file_fd_type copy = {.filefd = fcntl(descriptor, F_DUPFD_CLOEXEC, 0)};
    return copy.filefd < 0
               ? NULL
               : lws_adopt_descriptor_vhost(server->virtual_host, LWS_ADOPT_RAW_FILE_DESC, copy,
                                            PROTOCOL, NULL);
}

bool watch_descriptor(web_server *server, int descriptor)
{
    return watch(server, descriptor) != NULL;
}

bool start_server(web_server *server, uint32_t host, int port)
{
    static const struct lws_protocols protocols[] = {{.name = PROTOCOL, .callback = handle}, {0}};
    const struct lws_context_creation_info settings = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .user = server,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
        .fd_limit_per_thread = MAX_VISITORS + OWN_DESCRIPTORS,
        .timeout_secs = LONGEST_PAUSE,
        .uid = -1,
        .gid = -1,
    };
    int descriptor = listen_at(host, &port);
    if (descriptor < 0) {
        return false;
    }
    lws_set_log_level(0, NULL);
    server->port = port;
    server->context = lws_create_context(&settings);
    server->virtual_host =
        server->context != NULL ? lws_create_vhost(server->context, &settings) : NULL;
    server->listener = server->virtual_host != NULL ? watch(server, descriptor) : NULL;
    close(descriptor);
    if (server->listener == NULL) {
        stop_server(server);
        errno = ENOMEM;
    }
    return server->context != NULL;
}

// An alarm that is due before the wait starts would otherwise not end it.
static void wake(lws_sorted_usec_list_t *alarm)
{
    lws_cancel_service(lws_container_of(alarm, web_server, alarm)->context);
}

exit_status serve(web_server *server, double seconds)
{
    bool is_short = seconds < SHORTEST_WAIT;
    if (is_short && seconds > 0) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
    }
    lws_sul_schedule(server->context, 0, &server->alarm, wake,
                     is_short ? LWS_SET_TIMER_USEC_CANCEL
                              : (lws_usec_t)(fmin(seconds, LONGEST_WAIT) * 1e6));
    return lws_service(server->context, is_short ? -1 : 0) >= 0
               ? STATUS_DONE
               : complain(STATUS_FAILED, "the server has failed");
}

void stop_server(web_server *server)
{
    if (server->context != NULL) {
        lws_sul_cancel(&server->alarm);
        lws_context_destroy(server->context);
    }
    server->context = NULL;
}
