// Socket addresses, to and from "HOST:PORT".
#ifndef TR_NET_ADDRESS_H
#define TR_NET_ADDRESS_H

#include <tread/base.h>

#include <netinet/in.h>
#include <sys/socket.h>

enum {
    ADDRESS_TEXT_SIZE = 272
};

typedef union socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} socket_address;

tread_status tr_address_read(const char *text, socket_address *address, tread_error *error);
// In numbers.
void tr_address_write(const socket_address *address, char text[ADDRESS_TEXT_SIZE]);

static inline bool is_v4(const socket_address *address)
{
    return address->any.sa_family == AF_INET;
}

static inline socklen_t size_of(const socket_address *address)
{
    return is_v4(address) ? sizeof address->v4 : sizeof address->v6;
}

static inline bool has_port(const socket_address *address)
{
    return (is_v4(address) ? address->v4.sin_port : address->v6.sin6_port) != 0;
}

static inline bool is_wildcard(const socket_address *address)
{
    return is_v4(address) ? address->v4.sin_addr.s_addr == htonl(INADDR_ANY)
                          : IN6_IS_ADDR_UNSPECIFIED(&address->v6.sin6_addr);
}

static inline bool is_group(const socket_address *address)
{
    return is_v4(address) ? ntohl(address->v4.sin_addr.s_addr) >> 28 == 0xe
                          : IN6_IS_ADDR_MULTICAST(&address->v6.sin6_addr);
}

#endif
