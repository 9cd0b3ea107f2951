// A server's clients over WebSocket: one binary message for each of the session's.
#ifndef CLI_MATCH_BROWSER_CLIENTS_H
#define CLI_MATCH_BROWSER_CLIENTS_H

#include "web/server.h"

// Its context is a switchboard.
socket_handler handle_browser;

#endif
