#include "base/pool.h"

#include "base/memory.h"
#include "base/threads.h"

// Waking a thread takes tens of microseconds, which is a large share of a tick. So a thread watches
// a counter this many times, some 50 µs, before it goes to sleep.
enum {
    WATCHES_BEFORE_SLEEP = 100000
};

struct thread_pool {
    monitor guard; // of all that follows; the counters may also be watched without it
    tread_task *task;
    void *argument;
    uint32_t next_worker, worker_count;
    atomic_counter rounds;     // rises with each run, and to stop
    atomic_counter unfinished; // tasks of this run
    bool stopping;
    uint32_t thread_count;
    thread threads[TREAD_MAX_THREADS];
};

// Call with the lock held.
static void run_open_tasks(thread_pool *pool)
{
    while (pool->next_worker < pool->worker_count) {
        uint32_t worker = pool->next_worker++;
        monitor_leave(&pool->guard);
        pool->task(pool->argument, worker);
        monitor_enter(&pool->guard);
        if (counter_add(&pool->unfinished, -1) == 1) {
            monitor_notify(&pool->guard);
        }
    }
}

// Call with the lock held.
static void wait_for_change(thread_pool *pool, const atomic_counter *counter, int32_t seen)
{
    monitor_leave(&pool->guard);
    for (uint32_t i = 0; i < WATCHES_BEFORE_SLEEP && counter_read(counter) == seen; i++) {
    }
    monitor_enter(&pool->guard);
    while (counter_read(counter) == seen) {
        monitor_wait(&pool->guard);
    }
}

static thread_result THREAD_CALL serve(void *argument)
{
    thread_pool *pool = argument;
    monitor_enter(&pool->guard);
    while (!pool->stopping) {
        int32_t round = counter_read(&pool->rounds);
        run_open_tasks(pool);
        wait_for_change(pool, &pool->rounds, round);
    }
    monitor_leave(&pool->guard);
    return 0;
}

thread_pool *tr_pool_create(const tread_allocator *allocator, uint32_t threads)
{
    thread_pool *pool = tr_allocate_zeroed(allocator, sizeof *pool);
    if (pool == NULL) {
        return NULL;
    }
    monitor_create(&pool->guard);
    while (pool->thread_count + 1 < threads &&
           thread_start(&pool->threads[pool->thread_count], serve, pool)) {
        pool->thread_count++;
    }
    return pool;
}

void tr_pool_destroy(thread_pool *pool)
{
    if (pool == NULL) {
        return;
    }
    monitor_enter(&pool->guard);
    pool->stopping = true;
    counter_add(&pool->rounds, 1);
    monitor_notify(&pool->guard);
    monitor_leave(&pool->guard);
    for (uint32_t i = 0; i < pool->thread_count; i++) {
        thread_join(pool->threads[i]);
    }
    monitor_destroy(&pool->guard);
    tr_release(pool);
}

void tr_pool_run(void *context, tread_task *task, void *argument, uint32_t worker_count)
{
    thread_pool *pool = context;
    monitor_enter(&pool->guard);
    pool->task = task;
    pool->argument = argument;
    pool->next_worker = 0;
    pool->worker_count = worker_count;
    counter_add(&pool->unfinished, (int32_t)worker_count);
    counter_add(&pool->rounds, 1);
    monitor_notify(&pool->guard);
    run_open_tasks(pool);
    for (int32_t left = counter_read(&pool->unfinished); left > 0;
         left = counter_read(&pool->unfinished)) {
        wait_for_change(pool, &pool->unfinished, left);
    }
    monitor_leave(&pool->guard);
}
