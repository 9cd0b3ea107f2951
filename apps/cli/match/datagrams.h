// Session messages over ENet. Each is one unsequenced packet, as the session repairs losses itself.
// The number that comes with a disconnection is a tread_reason.
#ifndef CLI_MATCH_DATAGRAMS_H
#define CLI_MATCH_DATAGRAMS_H

#include <tread/message.h>

#include <enet/enet.h>

// A client has a NULL `address`. Returns NULL, with errno set, if it cannot.
ENetHost *create_datagram_host(const ENetAddress *address, size_t peers);
// Call it when a peer has connected.
void tune_peer(ENetPeer *peer);
void send_datagram(ENetPeer *peer, const tread_message *message);

#endif
