// The roster. Its table reaches as far as the last place that was ever set.
#ifndef TR_PLAYER_H
#define TR_PLAYER_H

#include <tread/player.h>

extern const tread_table tr_player_rows;

// Fails unless it fits, is UTF-8, and has nothing that could steer a terminal or the text beside
// it.
tread_status tr_check_player_name(const char *name, tread_error *error);

#endif
