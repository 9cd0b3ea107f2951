// What Tread's kinds, presets, postures and names are in DIS, and the reverse.
#ifndef TR_DIS_CATALOGUE_H
#define TR_DIS_CATALOGUE_H

#include "dis/pdu.h"

#include <tread/tread.h>

// The standard's kinds of entity.
enum {
    PLATFORM = 1,
    MUNITION = 2,
    LIFE_FORM = 3,
    CULTURAL_FEATURE = 5
};

typedef struct catalogue_row {
    tread_kind kind;
    const char *preset;
    tread_dis_type type;
} catalogue_row;

enum {
    CATALOGUE_ROWS = 12
};

extern const catalogue_row tr_catalogue[CATALOGUE_ROWS];

// The row whose preset is most like a tuning.
tread_status tr_catalogue_row_like(const tread_world *world, tread_id tuning, tread_kind kind,
                                   uint32_t *row, tread_error *error);
// The row that stands in for a remote entity.
uint32_t tr_catalogue_row_for(const tread_dis_type *type);

uint32_t tr_posture_code(tread_posture posture);
uint32_t tr_appearance_of(const tread_world *world, tread_id id, const tread_entity_state *state,
                          const tread_dis_type *type);
// The one that a life form would hold if it were still.
tread_posture tr_posture_of(uint32_t appearance);

// A name that is too long loses its end, or what comes before the number that it ends in.
void tr_marking_from(const char *name, char marking[TREAD_DIS_MARKING_SIZE]);

#endif
