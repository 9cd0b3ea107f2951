#include "error.h"
#include "net/address.h"

#include <tread/io/udp.h>

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/sock_diag.h>
#endif

enum {
    BATCH = 64,
    LARGEST_DATAGRAM = 1 << 16,
    // Room for some 20,000 small datagrams, which arrive while a long tick runs.
    SOCKET_BUFFER = 8 << 20
};

struct tread_udp {
    int descriptor;
    socket_address address;
    char text[ADDRESS_TEXT_SIZE];
    unsigned char (*inbox)[LARGEST_DATAGRAM]; // NULL in one that sends
    tread_datagram arrived[BATCH];
};

static bool set_option(const tread_udp *udp, int name, int value)
{
    return setsockopt(udp->descriptor, SOL_SOCKET, name, &value, sizeof value) == 0;
}

static bool open_socket(tread_udp *udp, int buffer)
{
    udp->descriptor = socket(udp->address.any.sa_family, SOCK_DGRAM, 0);
    if (udp->descriptor < 0) {
        return false;
    }
    // Linux grants what it can of this, and other systems refuse what is too much.
    int size = SOCKET_BUFFER;
    while (size > LARGEST_DATAGRAM && !set_option(udp, buffer, size)) {
        size /= 2;
    }
    return fcntl(udp->descriptor, F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(udp->descriptor, F_SETFL, O_NONBLOCK) == 0;
}

static tread_status aim(tread_udp *udp, const char *text, tread_error *error)
{
    if (is_wildcard(&udp->address) || !has_port(&udp->address)) {
        return tr_io_fail(error, TREAD_INVALID,
                          "%s is nowhere to send to: name a host, and a port other than 0", text);
    }
    if (!open_socket(udp, SO_SNDBUF) || !set_option(udp, SO_BROADCAST, 1)) {
        return tr_io_fail(error, TREAD_IO_FAILED, "cannot send to %s: %s", text, strerror(errno));
    }
    return TREAD_OK;
}

static bool join_group(const tread_udp *udp)
{
    struct group_req group = {0};
    memcpy(&group.gr_group, &udp->address, size_of(&udp->address));
    return setsockopt(udp->descriptor, is_v4(&udp->address) ? IPPROTO_IP : IPPROTO_IPV6,
                      MCAST_JOIN_GROUP, &group, sizeof group) == 0;
}

static tread_status settle(tread_udp *udp, const char *text, tread_error *error)
{
    udp->inbox = malloc(BATCH * sizeof *udp->inbox);
    if (udp->inbox == NULL) {
        return tr_io_fail_memory(error);
    }
    socket_address *address = &udp->address;
    socklen_t size = size_of(address);
    // Programs on one machine share a port for broadcasts and groups. At an address of its own, a
    // second socket would take the first one's datagrams without a word.
    if (!open_socket(udp, SO_RCVBUF) ||
        !set_option(udp, SO_REUSEADDR, is_group(address) || is_wildcard(address)) ||
        bind(udp->descriptor, &address->any, size) != 0 ||
        (is_group(address) && !join_group(udp)) ||
        getsockname(udp->descriptor, &address->any, &size) != 0) {
        return tr_io_fail(error, TREAD_IO_FAILED, "cannot listen on %s: %s", text, strerror(errno));
    }
    return TREAD_OK;
}

static tread_status open_udp(const char *text, bool listens, tread_udp **result, tread_error *error)
{
    if (text == NULL || result == NULL) {
        return tr_io_fail(error, TREAD_INVALID, "address and udp must not be NULL");
    }
    tread_udp *udp = calloc(1, sizeof *udp);
    if (udp == NULL) {
        return tr_io_fail_memory(error);
    }
    udp->descriptor = -1;
    tread_status status = tr_address_read(text, &udp->address, error);
    if (status == TREAD_OK) {
        status = listens ? settle(udp, text, error) : aim(udp, text, error);
    }
    if (status != TREAD_OK) {
        tread_udp_close(udp);
        return status;
    }
    tr_address_write(&udp->address, udp->text);
    *result = udp;
    return TREAD_OK;
}

tread_status tread_udp_open_to(const char *address, tread_udp **udp, tread_error *error)
{
    return open_udp(address, false, udp, error);
}

tread_status tread_udp_open_at(const char *address, tread_udp **udp, tread_error *error)
{
    return open_udp(address, true, udp, error);
}

void tread_udp_close(tread_udp *udp)
{
    if (udp == NULL) {
        return;
    }
    if (udp->descriptor >= 0) {
        close(udp->descriptor);
    }
    free(udp->inbox);
    free(udp);
}

const char *tread_udp_address(const tread_udp *udp)
{
    return udp != NULL ? udp->text : "";
}

// These two return how many datagrams they moved, or -1.
#ifdef __linux__
static int send_some(tread_udp *udp, const tread_datagram *datagrams, size_t count)
{
    struct mmsghdr messages[BATCH];
    struct iovec parts[BATCH];
    count = count < BATCH ? count : BATCH;
    for (size_t i = 0; i < count; i++) {
        parts[i] = (struct iovec){(void *)datagrams[i].data, datagrams[i].size};
        messages[i].msg_hdr = (struct msghdr){.msg_name = &udp->address,
                                              .msg_namelen = size_of(&udp->address),
                                              .msg_iov = &parts[i],
                                              .msg_iovlen = 1};
    }
    return sendmmsg(udp->descriptor, messages, (unsigned)count, 0);
}

static int receive_some(tread_udp *udp)
{
    struct mmsghdr messages[BATCH];
    struct iovec parts[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        parts[i] = (struct iovec){udp->inbox[i], LARGEST_DATAGRAM};
        messages[i] = (struct mmsghdr){.msg_hdr = {.msg_iov = &parts[i], .msg_iovlen = 1}};
    }
    int count = recvmmsg(udp->descriptor, messages, BATCH, 0, NULL);
    for (int i = 0; i < count; i++) {
        udp->arrived[i] = (tread_datagram){udp->inbox[i], messages[i].msg_len};
    }
    return count;
}

uint64_t tread_udp_overflows(const tread_udp *udp)
{
    uint32_t facts[SK_MEMINFO_VARS] = {0};
    socklen_t size = sizeof facts;
    if (udp != NULL) {
        getsockopt(udp->descriptor, SOL_SOCKET, SO_MEMINFO, facts, &size);
    }
    return facts[SK_MEMINFO_DROPS];
}
#else
static int send_some(tread_udp *udp, const tread_datagram *datagrams, size_t count)
{
    (void)count;
    ssize_t size = sendto(udp->descriptor, datagrams->data, datagrams->size, 0, &udp->address.any,
                          size_of(&udp->address));
    return size < 0 ? -1 : 1;
}

static int receive_some(tread_udp *udp)
{
    ssize_t size = recv(udp->descriptor, udp->inbox[0], LARGEST_DATAGRAM, 0);
    udp->arrived[0] = (tread_datagram){udp->inbox[0], (size_t)size};
    return size < 0 ? -1 : 1;
}

uint64_t tread_udp_overflows(const tread_udp *udp)
{
    (void)udp;
    return 0;
}
#endif

tread_status tread_udp_send(tread_udp *udp, const tread_datagram *datagrams, size_t count,
                            size_t *sent, tread_error *error)
{
    if (udp == NULL || udp->inbox != NULL || sent == NULL || (datagrams == NULL && count > 0)) {
        return tr_io_fail(error, TREAD_INVALID,
                          "udp must come from tread_udp_open_to, and nothing may be NULL");
    }
    for (*sent = 0; *sent < count;) {
        int more = send_some(udp, datagrams + *sent, count - *sent);
        if (more < 0) {
            return tr_io_fail(error, TREAD_IO_FAILED, "cannot send to %s: %s", udp->text,
                              errno == EAGAIN ? "the socket's buffer is full" : strerror(errno));
        }
        *sent += (size_t)more;
    }
    return TREAD_OK;
}

tread_status tread_udp_receive(tread_udp *udp, double seconds, const tread_datagram **datagrams,
                               size_t *count, tread_error *error)
{
    if (udp == NULL || udp->inbox == NULL || datagrams == NULL || count == NULL) {
        return tr_io_fail(error, TREAD_INVALID,
                          "udp must come from tread_udp_open_at, and nothing may be NULL");
    }
    int milliseconds = (int)fmin(fmax(seconds * 1000, 0), INT32_MAX);
    int taken = poll(&(struct pollfd){.fd = udp->descriptor, .events = POLLIN}, 1, milliseconds);
    taken = taken > 0 ? receive_some(udp) : taken;
    if (taken < 0 && errno != EAGAIN && errno != EINTR) {
        return tr_io_fail(error, TREAD_IO_FAILED, "cannot receive on %s: %s", udp->text,
                          strerror(errno));
    }
    *datagrams = udp->arrived;
    *count = taken > 0 ? (size_t)taken : 0;
    return TREAD_OK;
}
