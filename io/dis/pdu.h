// The Entity State PDU, and its bytes.
#ifndef TR_DIS_PDU_H
#define TR_DIS_PDU_H

#include <tread/io/dis.h>

enum {
    PDU_SIZE = 144, // without variable records

    // Of the appearance.
    POSTURE_SHIFT = 16,
    POSTURE_MASK = 15,
    APPEARS_FROZEN = 1 << 21,
    APPEARS_POWERED = 1 << 22,
    APPEARS_DEACTIVATED = 1 << 23
};

// Dead reckoning, by the standard's letters: the orientation is Fixed or Rotates; the rate of
// Position or of Velocity is constant; and the axes are the World's or the Body's.
typedef enum dis_algorithm {
    RECKON_STATIC = 1,
    RECKON_FPW,
    RECKON_RPW,
    RECKON_RVW,
    RECKON_FVW,
    RECKON_FPB,
    RECKON_RPB,
    RECKON_RVB,
    RECKON_FVB
} dis_algorithm;

// In the Earth-centred axes of WGS 84. A body's axes are forward, right and down.
typedef struct entity_pdu {
    uint8_t version, exercise, algorithm;
    uint32_t stamp, appearance;
    tread_dis_identity identity;
    tread_position location;
    float psi, theta, phi;
    tread_vec3 velocity, acceleration; // in the axes that the algorithm names
    tread_vec3 spin;                   // in the body's
} entity_pdu;

// A relative time stamp.
uint32_t tr_pdu_stamp(double seconds);
void tr_pdu_write(const entity_pdu *pdu, uint8_t bytes[PDU_SIZE]);

// Reads the first PDU of a datagram's remains and takes it off them, or all of them if its end
// cannot be found. Returns false, with the cause, unless it is an Entity State PDU of `exercise`.
// A marking that is not printable ASCII comes out empty.
bool tr_pdu_read(tread_datagram *rest, uint32_t exercise, entity_pdu *pdu, tread_dis_cause *cause);

bool tr_is_printable(const char *text, size_t length);

#endif
