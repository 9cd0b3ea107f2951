#include "dis/pdu.h"

#include <math.h>
#include <string.h>

// Where the fields start.
enum {
    AT_VERSION = 0,
    AT_EXERCISE = 1,
    AT_PDU_TYPE = 2,
    AT_FAMILY = 3,
    AT_STAMP = 4,
    AT_LENGTH = 8,
    AT_ID = 12,
    AT_FORCE = 18,
    AT_RECORD_COUNT = 19,
    AT_TYPE = 20,
    AT_ALTERNATIVE_TYPE = 28,
    AT_VELOCITY = 36,
    AT_LOCATION = 48,
    AT_ORIENTATION = 72,
    AT_APPEARANCE = 84,
    AT_ALGORITHM = 88,
    AT_ACCELERATION = 104,
    AT_SPIN = 116,
    AT_CHARACTER_SET = 128,
    AT_MARKING = 129
};

enum {
    HEADER_SIZE = 12,
    RECORD_SIZE = 16,
    BUNDLE_ALIGNMENT = 8,
    ENTITY_STATE = 1,
    ENTITY_INFORMATION = 1,
    ASCII = 1
};

static void put(uint8_t *at, uint64_t value, int size)
{
    for (int i = 0; i < size; i++) {
        at[i] = (uint8_t)(value >> 8 * (size - 1 - i));
    }
}

static uint64_t get(const uint8_t *at, int size)
{
    uint64_t value = 0;
    for (int i = 0; i < size; i++) {
        value = value << 8 | at[i];
    }
    return value;
}

static void put_vector(uint8_t *at, tread_vec3 vector)
{
    uint32_t bits[3];
    memcpy(bits, &vector, sizeof bits);
    for (int i = 0; i < 3; i++) {
        put(at + 4 * i, bits[i], 4);
    }
}

static tread_vec3 get_vector(const uint8_t *at)
{
    const uint32_t bits[3] = {(uint32_t)get(at, 4), (uint32_t)get(at + 4, 4),
                              (uint32_t)get(at + 8, 4)};
    tread_vec3 vector;
    memcpy(&vector, bits, sizeof vector);
    return vector;
}

// An hour has 2^31 units, above a bit that is set when the clock keeps UTC.
uint32_t tr_pdu_stamp(double seconds)
{
    double hours = seconds / 3600;
    return (uint32_t)((hours - floor(hours)) * 0x1p31) << 1;
}

static void put_identity(uint8_t *bytes, const tread_dis_identity *identity)
{
    const tread_dis_type *type = &identity->type;
    put(bytes + AT_ID, identity->site, 2);
    put(bytes + AT_ID + 2, identity->application, 2);
    put(bytes + AT_ID + 4, identity->number, 2);
    bytes[AT_FORCE] = (uint8_t)identity->force;
    const uint8_t parts[] = {type->kind,
                             type->domain,
                             (uint8_t)(type->country >> 8),
                             (uint8_t)type->country,
                             type->category,
                             type->subcategory,
                             type->specific,
                             type->extra};
    memcpy(bytes + AT_TYPE, parts, sizeof parts);
    // The other forces see it as what it is.
    memcpy(bytes + AT_ALTERNATIVE_TYPE, parts, sizeof parts);
    bytes[AT_CHARACTER_SET] = ASCII;
    memcpy(bytes + AT_MARKING, identity->marking, strlen(identity->marking));
}

void tr_pdu_write(const entity_pdu *pdu, uint8_t bytes[PDU_SIZE])
{
    memset(bytes, 0, PDU_SIZE);
    bytes[AT_VERSION] = pdu->version;
    bytes[AT_EXERCISE] = pdu->exercise;
    bytes[AT_PDU_TYPE] = ENTITY_STATE;
    bytes[AT_FAMILY] = ENTITY_INFORMATION;
    put(bytes + AT_STAMP, pdu->stamp, 4);
    put(bytes + AT_LENGTH, PDU_SIZE, 2);
    put_identity(bytes, &pdu->identity);
    put_vector(bytes + AT_VELOCITY, pdu->velocity);
    uint64_t location[3];
    memcpy(location, &pdu->location, sizeof location);
    for (int i = 0; i < 3; i++) {
        put(bytes + AT_LOCATION + 8 * i, location[i], 8);
    }
    put_vector(bytes + AT_ORIENTATION, (tread_vec3){pdu->psi, pdu->theta, pdu->phi});
    put(bytes + AT_APPEARANCE, pdu->appearance, 4);
    bytes[AT_ALGORITHM] = pdu->algorithm;
    put_vector(bytes + AT_ACCELERATION, pdu->acceleration);
    put_vector(bytes + AT_SPIN, pdu->spin);
}

bool tr_is_printable(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] < ' ' || text[i] > '~') {
            return false;
        }
    }
    return true;
}

// Some senders pad a marking with spaces, and some leave its character set at 0.
static void get_marking(const uint8_t *bytes, char marking[TREAD_DIS_MARKING_SIZE])
{
    const char *text = (const char *)bytes + AT_MARKING;
    size_t length = strnlen(text, TREAD_DIS_MARKING_SIZE - 1);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    if (bytes[AT_CHARACTER_SET] <= ASCII && tr_is_printable(text, length)) {
        memcpy(marking, text, length);
    }
}

static void get_entity_state(const uint8_t *bytes, entity_pdu *pdu)
{
    const uint8_t *type = bytes + AT_TYPE;
    tread_vec3 angles = get_vector(bytes + AT_ORIENTATION);
    *pdu = (entity_pdu){
        .version = bytes[AT_VERSION],
        .exercise = bytes[AT_EXERCISE],
        .algorithm = bytes[AT_ALGORITHM],
        .stamp = (uint32_t)get(bytes + AT_STAMP, 4),
        .appearance = (uint32_t)get(bytes + AT_APPEARANCE, 4),
        .identity = {.site = (uint16_t)get(bytes + AT_ID, 2),
                     .application = (uint16_t)get(bytes + AT_ID + 2, 2),
                     .number = (uint16_t)get(bytes + AT_ID + 4, 2),
                     .force = bytes[AT_FORCE],
                     .type = {type[0], type[1], (uint16_t)get(type + 2, 2), type[4], type[5],
                              type[6], type[7]}},
        .psi = angles.x,
        .theta = angles.y,
        .phi = angles.z,
        .velocity = get_vector(bytes + AT_VELOCITY),
        .acceleration = get_vector(bytes + AT_ACCELERATION),
        .spin = get_vector(bytes + AT_SPIN),
    };
    const uint8_t *at = bytes + AT_LOCATION;
    const uint64_t location[3] = {get(at, 8), get(at + 8, 8), get(at + 16, 8)};
    memcpy(&pdu->location, location, sizeof location);
    get_marking(bytes, pdu->identity.marking);
}

static bool refuse(tread_dis_cause *cause, tread_dis_cause value)
{
    *cause = value;
    return false;
}

bool tr_pdu_read(tread_datagram *rest, uint32_t exercise, entity_pdu *pdu, tread_dis_cause *cause)
{
    const uint8_t *bytes = rest->data;
    size_t size = rest->size;
    rest->size = 0;
    if (size < HEADER_SIZE) {
        return refuse(cause, TREAD_DIS_SHORT);
    }
    if (bytes[AT_VERSION] != 6 && bytes[AT_VERSION] != 7) {
        return refuse(cause, TREAD_DIS_UNKNOWN);
    }
    // open-dis leaves the length at 0 unless its user sets it.
    size_t length = (size_t)get(bytes + AT_LENGTH, 2);
    length = length != 0 ? length : size;
    if (length < HEADER_SIZE || length > size) {
        return refuse(cause, length > size ? TREAD_DIS_SHORT : TREAD_DIS_MALFORMED);
    }
    // Version 7 pads each PDU of a bundle and version 6 does not. No PDU starts with a zero.
    size_t end = length;
    while (end < size && end % BUNDLE_ALIGNMENT != 0 && bytes[end] == 0) {
        end++;
    }
    *rest = (tread_datagram){bytes + end, size - end};
    if (bytes[AT_EXERCISE] != exercise) {
        return refuse(cause, TREAD_DIS_OTHER_EXERCISE);
    }
    if (bytes[AT_PDU_TYPE] != ENTITY_STATE) {
        return refuse(cause, TREAD_DIS_UNKNOWN);
    }
    if (length < PDU_SIZE || length != PDU_SIZE + (size_t)RECORD_SIZE * bytes[AT_RECORD_COUNT]) {
        rest->size = 0;
        return refuse(cause, size < PDU_SIZE ? TREAD_DIS_SHORT : TREAD_DIS_MALFORMED);
    }
    get_entity_state(bytes, pdu);
    return true;
}
