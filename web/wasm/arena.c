// What the sandbox's Arena needs of C, beyond the headers: a client's hooks, sent to JavaScript.
#include "hooks.h"

#include <tread/session.h>

__attribute__((export_name("watch_client"))) void watch_client(tread_client *client);

// JavaScript hears of a new tick as `before`, and of a correction as `after`.
void watch_client(tread_client *client)
{
    tread_client_set_hooks(client, call_before, call_after, NULL);
}
