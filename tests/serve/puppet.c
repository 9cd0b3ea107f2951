#include "puppet.h"

#include "processes.h"
#include "web.h"

static tread_world *fetch_world(int port, const char *key)
{
    char path[256];
    snprintf(path, sizeof path, "/match.tread?token=%s", key);
    assert_int_equal(ask(port, path, ""), 200);
    size_t size = 0;
    char *bytes = get_bytes("body", &size);
    tread_file *file = NULL;
    tread_world *world = NULL;
    assert_int_equal(tread_file_open(bytes, size, NULL, &file, NULL), TREAD_OK);
    assert_int_equal(tread_world_create(NULL, NULL, &world, NULL), TREAD_OK);
    assert_int_equal(tread_file_seek(file, world, 0, NULL), TREAD_OK);
    assert_true(arena_world_is_arena(world));
    arena_world_hook(world);
    tread_file_close(file);
    free(bytes);
    return world;
}

static ENetPeer *connect_over_enet(int port)
{
    const ENetAddress address = {.host = htonl(INADDR_LOOPBACK), .port = (enet_uint16)port};
    ENetHost *host = enet_host_create(&(ENetAddress){.host = address.host}, 1, 1, 0, 0);
    assert_non_null(host);
    ENetPeer *peer = enet_host_connect(host, &address, 1, 0);
    ENetEvent event;
    for (int count = 0; enet_host_service(host, &event, 0) == 0;) {
        pause_for("ENet's handshake", &count);
    }
    assert_int_equal(event.type, ENET_EVENT_TYPE_CONNECT);
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    return peer;
}

puppet new_puppet(transport way, int port, const char *key, const char *token, const char *name)
{
    puppet doll = {.socket = -1, .world = fetch_world(port, key)};
    tread_client_def def;
    tread_client_def_init(&def, sizeof def);
    def.game = ARENA_NAME;
    def.game_version = ARENA_VERSION;
    def.token = token;
    def.name = name;
    assert_int_equal(tread_client_create(doll.world, &def, &doll.client, NULL), TREAD_OK);
    if (way == OVER_ENET) {
        doll.peer = connect_over_enet(port);
    } else {
        char origin[64];
        snprintf(origin, sizeof origin, "Origin: http://127.0.0.1:%d\r\n", port);
        assert_int_equal(ask_for_socket(port, "/match", origin, &doll.socket), 101);
    }
    return doll;
}

void send_raw(puppet *doll, const void *bytes, size_t size)
{
    if (doll->peer == NULL) {
        send_frame(doll->socket, FRAME_LAST | FRAME_BINARY, bytes, size);
        return;
    }
    ENetPacket *packet = enet_packet_create(bytes, size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (enet_peer_send(doll->peer, 0, packet) != 0) {
        enet_packet_destroy(packet);
    }
    enet_host_flush(doll->peer->host);
}

static double seconds_now(void)
{
    return enet_time_get() / 1000.0;
}

static void hear_enet(puppet *doll)
{
    ENetEvent event;
    while (enet_host_service(doll->peer->host, &event, 0) > 0) {
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            tread_client_receive(doll->client, event.packet->data, event.packet->dataLength,
                                 seconds_now());
            enet_packet_destroy(event.packet);
        } else {
            tread_client_disconnect(doll->client, (tread_reason)event.data);
        }
    }
}

static void hear_websocket(puppet *doll)
{
    unsigned char bytes[TREAD_MESSAGE_SIZE];
    size_t size = 0;
    unsigned kind = take_frame(doll->socket, bytes, sizeof bytes, &size);
    for (; kind == FRAME_BINARY; kind = take_frame(doll->socket, bytes, sizeof bytes, &size)) {
        tread_client_receive(doll->client, bytes, size, seconds_now());
    }
    if (kind == FRAME_CLOSE) {
        tread_client_disconnect(doll->client, TREAD_REASON_LOST);
    }
}

// Returns whether the connection goes on.
static bool hear(puppet *doll)
{
    (doll->peer != NULL ? hear_enet : hear_websocket)(doll);
    tread_client_get_info(doll->client, &doll->info, sizeof doll->info);
    tread_client_get_stats(doll->client, &doll->stats, sizeof doll->stats);
    return doll->info.state != TREAD_CLIENT_CLOSED;
}

void play_for(puppet *doll, uint64_t hashes)
{
    for (int count = 0; hear(doll) && doll->stats.hashes_compared < hashes;) {
        assert_int_equal(tread_client_update(doll->client, seconds_now(), NULL), TREAD_OK);
        for (tread_message message; tread_client_next_message(doll->client, &message);) {
            send_raw(doll, message.bytes, message.length);
            doll->last_sent = message;
        }
        pause_for("a hash", &count);
    }
}

tread_reason await_end(puppet *doll)
{
    for (int count = 0; hear(doll);) {
        pause_for("the end of a connection", &count);
    }
    return doll->info.reason;
}

void free_puppet(puppet *doll)
{
    if (doll->peer != NULL) {
        enet_peer_disconnect_now(doll->peer, TREAD_REASON_LEFT);
        enet_host_destroy(doll->peer->host);
    } else {
        close(doll->socket);
    }
    tread_client_destroy(doll->client);
    tread_world_destroy(doll->world);
}
