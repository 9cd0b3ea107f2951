#ifndef TR_PROP_H
#define TR_PROP_H

#include "world/kind.h"

extern const kind_def tr_prop_kind;

#endif
