// All that a world's part in an exercise remembers.
#ifndef TR_DIS_EXERCISE_H
#define TR_DIS_EXERCISE_H

#include "dis/catalogue.h"
#include "dis/index.h"
#include "dis/motion.h"
#include "error.h"
#include "text/array.h"

enum {
    LAST_APPLICATION = 65534,
    // So many humans are read from the world in one call.
    BATCH = 256
};

// No PDU arrives longer than this (s) after one that has overtaken it.
#define LONGEST_DELAY 2.0

// One of the world's own entities. Its place in the list gives its DIS id.
typedef struct local_entity {
    tread_id id;       // 0 once it is removed and withdrawn
    dis_motion told;   // as the others reckon it
    double world_time; // s: that of `told`
    double heartbeat;  // s: when the next is due
    uint64_t name;     // the hash that it holds among the names, or 0
    float heading;     // rad, from -pi to pi: that of `told`
    uint32_t appearance;
    tread_dis_identity identity;
    bool is_shown; // its last PDU said that it is active
    bool was_sent; // ever
} local_entity;

typedef struct remote_entity {
    tread_id proxy;    // 0 until it is made, and once it is removed
    dis_motion motion; // timed by its PDU's arrival
    uint64_t name;     // the hash that it holds among the names, or 0
    tread_vec3 center; // of the proxy's mass, in its own frame
    uint32_t stamp, appearance;
    tread_dis_identity identity;
    uint8_t row; // of the catalogue, that the proxy was made from
    bool is_fresh;
    bool coasts; // its proxy keeps to the reckoned path by itself
} remote_entity;

struct tread_dis {
    tread_world *world;
    tread_globe *globe;
    tread_dis_settings settings;
    tread_dis_stats stats;

    growing_array locals;          // local_entity
    number_index local_ids;        // from the world's id to 1 + the place in `locals`
    size_t vacant, next_vacancy;   // how many places are free, and where the search goes on
    growing_array listed, listing; // tread_id: the world's entities as last seen, and room
    number_index tuning_rows;      // from a tuning's id to 1 + its row of the catalogue
    double first_time, last_time;  // s, of publishing; NaN before it
    size_t next_local;             // the first to be looked at
    growing_array outbox;          // PDUs
    growing_array datagrams;       // tread_datagram

    growing_array remotes;   // remote_entity
    number_index remote_ids; // from the DIS id to 1 + the place in `remotes`
    number_index proxy_ids;  // from the world's id to the same
    number_index names;      // the hashes of those in use
    tread_id tunings[CATALOGUE_ROWS];
    size_t next_coaster; // the first of `remotes` to be looked at
};

// Checks what a table's ranges cannot.
tread_status tr_dis_check_settings(const tread_dis_settings *settings, tread_error *error);
tread_status tr_dis_check_call(const tread_dis *dis, double now, tread_error *error);
// Gives a place in `locals` to each of the world's entities that is new.
tread_status tr_dis_find_locals(tread_dis *dis, tread_error *error);
void tr_dis_vacate(tread_dis *dis, local_entity *local);
bool tr_dis_is_own(const tread_dis *dis, const tread_dis_identity *identity);

// `*claim` gets the name's hash, or 0 if it is in use.
tread_status tr_dis_claim_name(tread_dis *dis, const char *name, uint64_t *claim,
                               tread_error *error);

static inline size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline uint64_t key_of(const tread_dis_identity *identity)
{
    return (uint64_t)identity->site << 32 | (uint64_t)identity->application << 16 |
           identity->number;
}

#endif
