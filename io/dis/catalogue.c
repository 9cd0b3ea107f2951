#include "dis/catalogue.h"

#include "error.h"

#include <stdlib.h>
#include <string.h>

// From the standard's enumerations: a domain, and categories of land platform.
enum {
    LAND = 1,

    TANK = 1,
    FIGHTING_VEHICLE = 2,
    ARMOURED_UTILITY = 3,
    SELF_PROPELLED_GUN = 4,
    SMALL_WHEELED = 6,
    LARGE_WHEELED = 7,
    SMALL_TRACKED = 8,
    LARGE_TRACKED = 9,
    CIVILIAN = 27,
    UNMANNED = 50,
    MOTORCYCLE = 80,
    CAR = 81,
    EMERGENCY_CAR = 93
};

enum {
    ROW_BUGGY,
    ROW_TANK,
    ROW_SEDAN,
    ROW_TRUCK,
    ROW_CRATE,
    ROW_BALL,
    ROW_HUMAN
};

// The standard has no walkers, balls or barrels, so the last number tells those apart.
const catalogue_row tr_catalogue[CATALOGUE_ROWS] = {
    [ROW_BUGGY] = {TREAD_KIND_VEHICLE, "buggy", {PLATFORM, LAND, .category = SMALL_WHEELED}},
    [ROW_TANK] = {TREAD_KIND_VEHICLE, "tank", {PLATFORM, LAND, .category = TANK}},
    [ROW_SEDAN] = {TREAD_KIND_VEHICLE, "sedan", {PLATFORM, LAND, .category = CAR}},
    [ROW_TRUCK] = {TREAD_KIND_VEHICLE, "truck", {PLATFORM, LAND, .category = LARGE_WHEELED}},
    [ROW_CRATE] = {TREAD_KIND_PROP, "crate", {CULTURAL_FEATURE, LAND, .extra = 0}},
    [ROW_BALL] = {TREAD_KIND_PROP, "ball", {CULTURAL_FEATURE, LAND, .extra = 1}},
    // A remote character is shown as a human too, whose proxy can hold a posture.
    [ROW_HUMAN] = {TREAD_KIND_HUMAN, "adult", {LIFE_FORM, LAND, .category = 0}},
    {TREAD_KIND_CHARACTER, "standard", {LIFE_FORM, LAND, .category = 0}},
    {TREAD_KIND_PROP, "barrel", {CULTURAL_FEATURE, LAND, .extra = 2}},
    {TREAD_KIND_WALKER, "biped", {PLATFORM, LAND, .extra = 2}},
    {TREAD_KIND_WALKER, "quad", {PLATFORM, LAND, .extra = 4}},
    {TREAD_KIND_WALKER, "hexapod", {PLATFORM, LAND, .extra = 6}},
};

// A tuning is seldom more than a preset with some changes, so most of their words are equal.
static uint32_t most_alike(tread_kind kind, const uint32_t *tuning, uint32_t *preset, size_t size)
{
    uint32_t best = ROW_CRATE;
    size_t most = 0;
    for (uint32_t row = 0; row < CATALOGUE_ROWS; row++) {
        if (tr_catalogue[row].kind != kind ||
            tread_tuning_init(kind, tr_catalogue[row].preset, preset, size, NULL) != TREAD_OK) {
            continue;
        }
        size_t equal = 0;
        for (size_t i = 0; i < size / sizeof *tuning; i++) {
            equal += tuning[i] == preset[i];
        }
        best = equal > most ? row : best;
        most = equal > most ? equal : most;
    }
    return best;
}

tread_status tr_catalogue_row_like(const tread_world *world, tread_id tuning, tread_kind kind,
                                   uint32_t *row, tread_error *error)
{
    size_t size = tread_kind_tuning_table(kind)->size;
    uint32_t *own = calloc(2, size);
    if (own == NULL) {
        return tr_io_fail_memory(error);
    }
    tread_status status = tread_tuning_get(world, tuning, kind, own, size, error);
    *row = most_alike(kind, own, own + size / sizeof *own, size);
    free(own);
    return status;
}

static uint32_t row_for_land_platform(uint8_t category)
{
    switch (category) {
    case TANK:
    case FIGHTING_VEHICLE:
    case ARMOURED_UTILITY:
    case SELF_PROPELLED_GUN:
    case SMALL_TRACKED:
    case LARGE_TRACKED:
        return ROW_TANK;
    case SMALL_WHEELED:
    case UNMANNED:
    case MOTORCYCLE:
        return ROW_BUGGY;
    case 0:
    case CIVILIAN:
    case CAR:
    case EMERGENCY_CAR:
        return ROW_SEDAN;
    default:
        return ROW_TRUCK;
    }
}

uint32_t tr_catalogue_row_for(const tread_dis_type *type)
{
    for (uint32_t row = 0; row < CATALOGUE_ROWS; row++) {
        if (memcmp(type, &tr_catalogue[row].type, sizeof *type) == 0) {
            return row;
        }
    }
    if (type->kind == PLATFORM && type->domain == LAND) {
        return row_for_land_platform(type->category);
    }
    return type->kind == LIFE_FORM ? ROW_HUMAN : type->kind == MUNITION ? ROW_BALL : ROW_CRATE;
}

void tr_marking_from(const char *name, char marking[TREAD_DIS_MARKING_SIZE])
{
    const size_t room = TREAD_DIS_MARKING_SIZE - 1;
    char plain[TREAD_NAME_SIZE];
    size_t length = 0;
    for (; *name != '\0' && length < sizeof plain; name++) {
        bool continues_letter = ((unsigned char)*name & 0xc0) == 0x80;
        if (!continues_letter) {
            plain[length++] = tr_is_printable(name, 1) ? *name : '?';
        }
    }
    size_t tail = 0;
    while (tail < length && tail < room &&
           strchr(".0123456789", plain[length - tail - 1]) != NULL) {
        tail++;
    }
    size_t head = (length < room ? length : room) - tail;
    memset(marking, 0, TREAD_DIS_MARKING_SIZE);
    memcpy(marking, plain, head);
    memcpy(marking + head, plain + length - tail, tail);
}
