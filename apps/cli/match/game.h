// The Arena match, as both `serve` and `join` see it.
#ifndef CLI_MATCH_GAME_H
#define CLI_MATCH_GAME_H

#include "source.h"

#include "arena/arena.h"

// Where a server offers the world that its match started from, as a saved file.
#define START_PATH "/match.tread"

// On the level of a scenario or a saved file, or on the built-in one if `path` is NULL. The caller
// closes the source and destroys the world, even after a failure.
exit_status create_match_world(const char *path, world_source *source, tread_world **world);
// On the level of the server at that address, which is fetched from it. `token` may be NULL.
exit_status fetch_match_world(uint32_t host, int port, const char *token, tread_world **world);
// The ticks that --duration asks for, or UINT64_MAX.
uint64_t match_ticks(const cli_arguments *arguments, const cli_option *duration);
// The scoreboard: a list with --json, and otherwise a line for each place.
json_t *describe_players(const tread_world *world, const cli_arguments *arguments);

#endif
