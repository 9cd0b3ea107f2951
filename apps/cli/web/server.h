// Serves a site over HTTP, to this machine alone.
#ifndef CLI_WEB_SERVER_H
#define CLI_WEB_SERVER_H

#include "web/site.h"

#define SERVER_ADDRESS "127.0.0.1"

typedef struct web_server {
    struct lws_context *context;
    int port;
} web_server;

// Port 0 takes any free one. Returns false if it cannot listen there. The site must outlive it.
bool start_server(web_server *server, site *files, int port);
// Waits for something to happen, and deals with it. Returns false if the server has failed.
bool serve(web_server *server);
void stop_server(web_server *server);

#endif
