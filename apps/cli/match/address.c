#include "match/address.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <stddef.h>

host_text write_host(uint32_t host)
{
    host_text written = {0};
    inet_ntop(AF_INET, &(struct in_addr){htonl(host)}, written.text, sizeof written.text);
    return written;
}

bool is_loopback(uint32_t host)
{
    return host >> 24 == INADDR_LOOPBACK >> 24;
}

uint32_t reachable_host(uint32_t host)
{
    struct ifaddrs *interfaces = NULL;
    if (host != INADDR_ANY || getifaddrs(&interfaces) != 0) {
        return host;
    }
    uint32_t found = INADDR_LOOPBACK;
    for (const struct ifaddrs *each = interfaces; each != NULL; each = each->ifa_next) {
        if (is_loopback(found) && each->ifa_addr != NULL && each->ifa_addr->sa_family == AF_INET) {
            found = ntohl(((const struct sockaddr_in *)(void *)each->ifa_addr)->sin_addr.s_addr);
        }
    }
    freeifaddrs(interfaces);
    return found;
}
