#include "match/datagrams.h"

// ms. Longer than the session's own, which gives the better reason.
static const enet_uint32 TIMEOUT = 15000;

// The bytes of the command at `start`, with its data; or 0 for one that this transport never sends.
static size_t command_size(const enet_uint8 *start, size_t left)
{
    switch (*start & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED: {
        const size_t head = sizeof(ENetProtocolSendUnsequenced);
        const size_t length = offsetof(ENetProtocolSendUnsequenced, dataLength);
        return left < head ? 0 : head + ((size_t)start[length] << 8 | start[length + 1]);
    }
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
    case ENET_PROTOCOL_COMMAND_CONNECT:
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
    case ENET_PROTOCOL_COMMAND_PING:
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
        return enet_protocol_command_size(*start);
    default:
        return 0;
    }
}

// ENet keeps ordered packets and fragments until the rest arrive, in memory of the sender's
// choosing. Without them it keeps nothing. Returns 1 to drop the datagram.
static int drop_what_would_wait(ENetHost *host, ENetEvent *event)
{
    (void)event;
    const enet_uint8 *bytes = host->receivedData;
    size_t size = host->receivedDataLength;
    bool has_time = size > 0 && (bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    size_t next = has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
    while (next < size) {
        size_t step = command_size(bytes + next, size - next);
        if (step == 0) {
            return 1;
        }
        next += step;
    }
    return next != size;
}

ENetHost *create_datagram_host(const ENetAddress *address, size_t peers)
{
    ENetHost *host = enet_initialize() == 0 ? enet_host_create(address, peers, 1, 0, 0) : NULL;
    if (host != NULL) {
        host->intercept = drop_what_would_wait;
    }
    return host;
}

void tune_peer(ENetPeer *peer)
{
    enet_peer_timeout(peer, 0, TIMEOUT, TIMEOUT);
    // ENet would drop packets on purpose whenever the round trip grows.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

void send_datagram(ENetPeer *peer, const tread_message *message)
{
    // A peer that asks for tiny datagrams must not get its fragments kept until it confirms them.
    ENetPacket *packet =
        enet_packet_create(message->bytes, message->length,
                           ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    if (packet != NULL && enet_peer_send(peer, 0, packet) != 0) {
        enet_packet_destroy(packet);
    }
}
