// Seats: a character in a vehicle or a walker, which is its carrier.
//
// A seated character is switched off, so nothing strikes it, and its mode is "seated". It goes
// wherever its seat does. If its carrier is removed, it is set free where it sat.
#ifndef TREAD_SEAT_H
#define TREAD_SEAT_H

#include <tread/entity.h>

typedef struct tread_seat {
    uint32_t size;
    // The driver's own input becomes its carrier's. In a vehicle `forward` is the throttle, `right`
    // steers, `jump` is the handbrake and `crouch` the brake. A walker takes `forward`, `right` and
    // `heading`, and parks on `crouch`. There is at most one driver, and any number of passengers.
    tread_bool drives;
    tread_vec3 offset; // m: where its feet are, in the carrier's frame
    float reach;       // m: the furthest that it may be from the carrier's bounds when it enters
} tread_seat;

TREAD_API void tread_seat_init(tread_seat *seat, size_t size);
TREAD_API const tread_table *tread_seat_table(void);

// `seat` may be NULL, for the driver's. TREAD_BUSY if that is taken or the character is seated
// already; TREAD_LIMIT if the carrier is out of reach, or behind a wall.
TREAD_API tread_status tread_seat_enter(tread_world *world, tread_id character, tread_id carrier,
                                        const tread_seat *seat, tread_error *error);
// Puts it at a clear spot, with the carrier's velocity: beside it if it can, or else behind, ahead
// or on top, and never beyond a wall. TREAD_BUSY if there is none. A carrier that its driver has
// left brakes or parks.
TREAD_API tread_status tread_seat_leave(tread_world *world, tread_id character, tread_error *error);

// Each is 0 if there is none.
TREAD_API tread_id tread_seat_carrier(const tread_world *world, tread_id character);
TREAD_API tread_id tread_seat_driver(const tread_world *world, tread_id carrier);

#endif
