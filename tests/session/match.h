// A small game, and a whole match of it in one process: a server, its clients, and a simulated link
// each way between them.
#ifndef MATCH_H
#define MATCH_H

#include "support/chance.h"
#include "support/scene.h"

enum {
    RATE = 60,
    MOST_PLAYERS = 16,
    MOST_GUESTS = 20,
    PACKET_HEADERS = 28 // IPv4 and UDP
};

// The first byte of a message.
enum {
    HELLO = 1,
    INPUT = 2,
    CHUNK = 7
};

typedef struct controls {
    int8_t throttle, steer;
    uint16_t aim_heading;
    int16_t aim_pitch;
    uint16_t buttons;
    int8_t strafe, lean;
    uint16_t weapon;
} controls;

// Each player drives a buggy in a walled yard, and the trigger gives it a shove along its aim.
typedef struct rules {
    tread_id tuning;
    tread_id cars[MOST_PLAYERS];
    uint32_t occupants[MOST_PLAYERS];
    uint64_t input_sums[MOST_PLAYERS]; // so that every bit of every input counts
} rules;

// A fault in one world's copy of the game.
typedef struct flaw {
    uint64_t tick;   // in which it strikes; 0 for never
    uint32_t player; // whose car it gives another user value
} flaw;

// `fault` may be NULL.
tread_world *new_yard(uint32_t player_count, flaw *fault);
rules *rules_of(tread_world *world);

typedef struct guest {
    tread_world *world;
    tread_client *client;
    tread_link *up, *down;
    uint64_t connection;
    flaw fault;
    chance dice;
    controls hands;
    float aim_speed[2];
    bool is_still;           // its input does not change
    bool is_frozen;          // it neither reads nor runs
    bool is_deaf;            // all that is sent to it is lost
    bool is_cut_off;         // both ways
    uint64_t wire_bytes;     // sent to it, with their headers
    uint64_t snapshot_bytes; // those of them that carried snapshots
    tread_message last_sent;
} guest;

typedef struct match {
    tread_world *world;
    tread_server *server;
    tread_link_def network;
    tread_world *(*build)(uint32_t player_count, flaw *fault);
    uint32_t player_count;
    guest guests[MOST_GUESTS];
    uint32_t guest_count;
    uint64_t connections, frames;
    double now;
    // Each may be NULL. The first sees every message as it arrives; the second each update's end.
    void (*meddle)(struct match *game, tread_message *message);
    void (*watch)(struct match *game, guest *one);
    void *context;
    const tread_link *arriving_on;
} match;

tread_server_def server_def(void);
tread_client_def client_def(const char *name);
tread_link_def network_of(double round_trip, double loss);
// 200 ms there and back, with jitter, reordering, duplicates and 10% loss.
tread_link_def bad_network(void);

match *new_match_of(tread_world *(*build)(uint32_t, flaw *), uint32_t player_count,
                    tread_server_def def, tread_link_def network);
match *new_match(uint32_t player_count, tread_link_def network);
void free_match(match *game);

guest *invite(match *game, tread_client_def def);
// Invites one, and plays until it is in.
guest *admit(match *game, const char *name);
// Gives it a new connection.
void reconnect(match *game, guest *one);
void play(match *game, double seconds);

tread_client_info info_of(const guest *one);
tread_session_stats stats_of_guest(const guest *one);
tread_session_stats stats_of_server(const match *game);
// Takes notices up to the next of a type, which there must be.
tread_notice next_notice(match *game, tread_notice_type type);
// It plays, keeps up, and has compared hashes within the last second and a half.
void assert_in_step(const match *game, const guest *one);

#endif
