// DIS (IEEE 1278.1): publishes a world's entities as Entity State PDUs, and shows those of other
// simulators as proxies. Bytes go in and bytes come out; udp.h can carry them. Part of libtread-io.
//
// Each `now` is in seconds, on one clock that runs in real time and never goes back. Time stamps
// count from its whole hours.
#ifndef TREAD_IO_DIS_H
#define TREAD_IO_DIS_H

#include <tread/io/udp.h>
#include <tread/world.h>

// Entity numbers run from 1 to this. Further entities take further application numbers.
#define TREAD_DIS_MAX_NUMBER 65533

// tread_dis_settings_table explains each field.
typedef struct tread_dis_settings {
    uint32_t size;
    uint32_t version; // that is sent: 6 or 7. Both are read
    uint32_t exercise, site, application;
    uint32_t application_step;
    float position_threshold; // m
    float angle_threshold;    // rad
    float heartbeat, timeout; // s
    uint32_t bundle;          // PDUs in a datagram
    uint32_t burst_rate;      // PDUs a second
    uint32_t max_remotes;
} tread_dis_settings;

TREAD_API void tread_dis_settings_init(tread_dis_settings *settings, size_t size);
TREAD_API const tread_table *tread_dis_settings_table(void);

// A world's part in an exercise. One thread at a time may use it, between ticks.
typedef struct tread_dis tread_dis;

// The world needs a map (map.h). It must outlive the result, and not be restored meanwhile.
// `settings` may be NULL.
TREAD_API tread_status tread_dis_create(tread_world *world, const tread_dis_settings *settings,
                                        tread_dis **dis, tread_error *error);
// Its proxies stay in the world.
TREAD_API void tread_dis_destroy(tread_dis *dis);

// The PDUs that are due, for every entity that is switched on and is neither a proxy nor a
// placement, and a last one for each that has ceased to be so. Call it after each tick. The
// datagrams hold until the next such call.
TREAD_API tread_status tread_dis_publish(tread_dis *dis, double now,
                                         const tread_datagram **datagrams, size_t *count,
                                         tread_error *error);
// The last PDUs of all entities, for the end of a run. Call it at each tick's time until `*count`
// is 0, as `burst_rate` holds here too.
TREAD_API tread_status tread_dis_withdraw(tread_dis *dis, double now,
                                          const tread_datagram **datagrams, size_t *count,
                                          tread_error *error);

// Takes a datagram that arrived at `now`, and leaves the world alone. No bytes make it fail: what
// it cannot use, it counts.
TREAD_API tread_status tread_dis_receive(tread_dis *dis, const void *bytes, size_t size, double now,
                                         tread_error *error);
// Creates, moves and removes proxies, so that the world shows the remote entities as they are
// reckoned to be at `now`. Call it before each tick. A recorder sees all that it does.
TREAD_API tread_status tread_dis_update_proxies(tread_dis *dis, double now, tread_error *error);

// From the standard's enumerations (SISO-REF-010).
typedef struct tread_dis_type {
    uint8_t kind, domain;
    uint16_t country;
    uint8_t category, subcategory, specific, extra;
} tread_dis_type;

// The longest marking in bytes, with its terminating zero.
#define TREAD_DIS_MARKING_SIZE 12

// Who an entity is in the exercise. Its size never changes.
typedef struct tread_dis_identity {
    uint16_t site, application, number;
    uint16_t force; // 0 other, 1 friendly, 2 opposing, 3 neutral, and so on up to 255
    tread_dis_type type;
    char marking[TREAD_DIS_MARKING_SIZE]; // printable ASCII
} tread_dis_identity;

// Of one of the world's own entities, which starts with a type for its kind and a marking from its
// name; or of a remote one's proxy.
TREAD_API tread_status tread_dis_get_identity(tread_dis *dis, tread_id id,
                                              tread_dis_identity *identity, tread_error *error);
// Changes the force, type and marking of one of the world's own. Its numbers stay.
TREAD_API tread_status tread_dis_set_identity(tread_dis *dis, tread_id id,
                                              const tread_dis_identity *identity,
                                              tread_error *error);

// Why a PDU is ignored.
typedef enum tread_dis_cause {
    TREAD_DIS_SHORT = 0,          // the datagram ends before the PDU does
    TREAD_DIS_MALFORMED = 1,      // a wrong length, or a number that is not finite or is absurd
    TREAD_DIS_UNKNOWN = 2,        // another version or type of PDU
    TREAD_DIS_OTHER_EXERCISE = 3, // than the one in the settings
    TREAD_DIS_OWN = 4,            // it has the id of an entity that was published here
    TREAD_DIS_STALE = 5,          // a later one of its entity has arrived
    TREAD_DIS_OFF_MAP = 6,        // the world's map does not reach its place
    TREAD_DIS_OVER_LIMIT = 7,     // a new entity, beyond `max_remotes`
    TREAD_DIS_CAUSE_MAX = 0x7fffffff
} tread_dis_cause;

// "short", "other_exercise" and so on; NULL past the last.
TREAD_API const char *tread_dis_cause_name(tread_dis_cause cause);

// Counts since the start.
typedef struct tread_dis_stats {
    uint64_t sent, received;                // PDUs; those that are ignored are not among them
    uint64_t ignored[16];                   // PDUs, by tread_dis_cause
    uint64_t added, timed_out, deactivated; // proxies
} tread_dis_stats;

TREAD_API void tread_dis_get_stats(const tread_dis *dis, tread_dis_stats *stats, size_t size);

#endif
