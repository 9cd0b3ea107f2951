// The few thread calls that the pool needs, over Windows and POSIX. Elsewhere no thread starts.
#ifndef TR_THREADS_H
#define TR_THREADS_H

#include <stdbool.h>

// A monitor is a lock with one condition to wait on.
// clang-format off
#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE thread;
typedef struct monitor { SRWLOCK lock; CONDITION_VARIABLE changed; } monitor;
typedef DWORD thread_result;
#define THREAD_CALL WINAPI

static inline bool thread_start(thread *t, LPTHREAD_START_ROUTINE run, void *argument) { *t = CreateThread(NULL, 0, run, argument, 0, NULL); return *t != NULL; }
static inline void thread_join(thread t) { WaitForSingleObject(t, INFINITE); CloseHandle(t); }
static inline void monitor_create(monitor *m) { InitializeSRWLock(&m->lock); InitializeConditionVariable(&m->changed); }
static inline void monitor_destroy(monitor *m) { (void)m; }
static inline void monitor_enter(monitor *m) { AcquireSRWLockExclusive(&m->lock); }
static inline void monitor_leave(monitor *m) { ReleaseSRWLockExclusive(&m->lock); }
static inline void monitor_wait(monitor *m) { SleepConditionVariableSRW(&m->changed, &m->lock, INFINITE, 0); }
static inline void monitor_notify(monitor *m) { WakeAllConditionVariable(&m->changed); }

#elif (defined(__unix__) || defined(__APPLE__)) && !defined(__wasm__)
#include <pthread.h>

typedef pthread_t thread;
typedef struct monitor { pthread_mutex_t lock; pthread_cond_t changed; } monitor;
typedef void *thread_result;
#define THREAD_CALL

static inline bool thread_start(thread *t, void *(*run)(void *), void *argument) { return pthread_create(t, NULL, run, argument) == 0; }
static inline void thread_join(thread t) { pthread_join(t, NULL); }
static inline void monitor_create(monitor *m) { pthread_mutex_init(&m->lock, NULL); pthread_cond_init(&m->changed, NULL); }
static inline void monitor_destroy(monitor *m) { pthread_cond_destroy(&m->changed); pthread_mutex_destroy(&m->lock); }
static inline void monitor_enter(monitor *m) { pthread_mutex_lock(&m->lock); }
static inline void monitor_leave(monitor *m) { pthread_mutex_unlock(&m->lock); }
static inline void monitor_wait(monitor *m) { pthread_cond_wait(&m->changed, &m->lock); }
static inline void monitor_notify(monitor *m) { pthread_cond_broadcast(&m->changed); }

#else

typedef int thread;
typedef int monitor;
typedef void *thread_result;
#define THREAD_CALL

static inline bool thread_start(thread *t, void *(*run)(void *), void *argument) { (void)t, (void)run, (void)argument; return false; }
static inline void thread_join(thread t) { (void)t; }
static inline void monitor_create(monitor *m) { (void)m; }
static inline void monitor_destroy(monitor *m) { (void)m; }
static inline void monitor_enter(monitor *m) { (void)m; }
static inline void monitor_leave(monitor *m) { (void)m; }
static inline void monitor_wait(monitor *m) { (void)m; }
static inline void monitor_notify(monitor *m) { (void)m; }

#endif
// clang-format on

#endif
