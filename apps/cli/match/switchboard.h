// Joins the connections of every transport to one session, and keeps the log of them.
#ifndef CLI_MATCH_SWITCHBOARD_H
#define CLI_MATCH_SWITCHBOARD_H

#include "match/log.h"

enum {
    MAX_LINES = 64
};

// Must not wait, nor call the switchboard. A message with a `close` is the last for that handle.
typedef void line_sender(void *handle, const tread_message *message);

typedef struct line {
    uint64_t number; // 0 while it is free
    line_sender *send;
    void *handle;
    bool has_joined;
    char address[48];
} line;

// The owner sets `session` and `latest_time`.
typedef struct switchboard {
    tread_server *session;
    double latest_time; // the session's clock stops here, so that it runs no tick too many
    uint64_t last_number;
    line lines[MAX_LINES];
    match_log log;
} switchboard;

double session_time(const switchboard *board);

// Returns the line's number, which is never used again. The host is in this machine's byte order.
uint64_t open_line(switchboard *board, line_sender *send, void *handle, const char *transport,
                   uint32_t host, uint16_t port);
// These three ignore a line that has ended.
void hear_line(switchboard *board, uint64_t number, const void *bytes, size_t size);
void end_line(switchboard *board, uint64_t number, tread_reason reason);
// For a line whose handle is gone.
void lose_line(switchboard *board, uint64_t number, tread_reason reason);

// Logs the session's notices and sends its messages.
void deliver(switchboard *board);

#endif
