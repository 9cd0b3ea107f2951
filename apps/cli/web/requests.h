// Which requests a server grants, and its answers. Each returns what libwebsockets is to do next.
#ifndef CLI_WEB_REQUESTS_H
#define CLI_WEB_REQUESTS_H

#include "web/server.h"

enum {
    LONGEST_PAUSE = 15 // s that a visitor may take over a request, or over a part of the answer
};

int answer_request(web_server *server, visitor *guest, const char *path);
int continue_answer(visitor *guest);
int answer_upgrade(web_server *server, visitor *guest, const char *protocol);

#endif
