// A server's clients over ENet.
#ifndef CLI_MATCH_NATIVE_CLIENTS_H
#define CLI_MATCH_NATIVE_CLIENTS_H

#include "match/datagrams.h"
#include "match/switchboard.h"

enum {
    MAX_PEERS = 256,
    MAX_PEERS_FROM_ONE_HOST = 96
};

typedef struct native_client {
    ENetPeer *peer;
    uint64_t line;
    tread_reason closing; // once its last message has gone
    double close_time;
} native_client;

// Closed when zeroed.
typedef struct native_clients {
    ENetHost *host;
    native_client clients[MAX_PEERS];
} native_clients;

// Returns false, with errno set, if it cannot listen there.
bool listen_for_natives(native_clients *natives, uint32_t host, int port);
// Takes what has arrived, up to a limit, and sends what waits.
void serve_natives(native_clients *natives, switchboard *board);
void close_natives(native_clients *natives);

#endif
