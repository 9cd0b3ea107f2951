// A real client of the session over either transport, which a test can make misbehave.
#ifndef PUPPET_H
#define PUPPET_H

#include "arena/arena.h"

#include <tread/session.h>

#include <enet/enet.h>

typedef enum transport {
    OVER_WEBSOCKET,
    OVER_ENET,
    TRANSPORT_COUNT
} transport;

typedef struct puppet {
    int socket;     // over WebSocket
    ENetPeer *peer; // over ENet
    tread_world *world;
    tread_client *client;
    tread_client_info info;
    tread_session_stats stats;
    tread_message last_sent;
} puppet;

// Gets its world from the server as a browser does, with `key`, and connects.
puppet new_puppet(transport way, int port, const char *key, const char *token, const char *name);
void send_raw(puppet *doll, const void *bytes, size_t size);
// Plays until it has compared so many hashes in all, or its connection has ended.
void play_for(puppet *doll, uint64_t hashes);
// Only listens. Returns why the connection ended.
tread_reason await_end(puppet *doll);
void free_puppet(puppet *doll);

#endif
