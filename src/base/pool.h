// The default scheduler: a small pool of threads.
#ifndef TR_POOL_H
#define TR_POOL_H

#include <tread/world.h>

typedef struct thread_pool thread_pool;

// Starts `threads` - 1 threads, as the caller is a worker too. Where the platform has none, or
// refuses some, the caller does their share.
thread_pool *tr_pool_create(const tread_allocator *allocator, uint32_t threads);
void tr_pool_destroy(thread_pool *pool);

// A tread_scheduler whose context is the pool.
void tr_pool_run(void *context, tread_task *task, void *argument, uint32_t worker_count);

#endif
