#include "support/ledger.h"

#include <stdlib.h>
#include <string.h>

// Blocks start at odd addresses, as any alignment must serve.
static void *allocate(void *context, size_t size)
{
    ledger *book = context;
    book->calls++;
    unsigned char *memory = ++book->allocations == book->fail_at ? NULL : malloc(size + 1);
    if (memory == NULL) {
        return NULL;
    }
    book->live++;
    memset(memory, book->fill, size + 1);
    return memory + 1;
}

static void release(void *context, void *memory)
{
    ledger *book = context;
    book->calls++;
    book->live--;
    free((unsigned char *)memory - 1);
}

void open_ledger(ledger *book, unsigned char fill)
{
    *book = (ledger){.allocator = {allocate, release, book}, .fill = fill};
}

tread_world *new_counted_world(const tread_settings *settings, ledger *book)
{
    tread_host host = {.size = sizeof host, .threads = 1, .allocator = &book->allocator};
    tread_world *world = NULL;
    assert_ok(tread_world_create(settings, &host, &world, &error));
    return world;
}
