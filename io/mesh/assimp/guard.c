// Assimp crashes, hangs or takes all memory on some damaged files, and keeps its last error in a
// global. So it runs in a child process, which sends the triangles back through a pipe.
#include "error.h"
#include "mesh/assimp/import.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// The child's allowance: a base, and a share for each byte of the file. Both lie far above what
// sound files take, compressed ones included.
enum {
    BASE_SECONDS = 10,
    BYTES_PER_SECOND = 250000,
    BASE_MEMORY = 2000000000,
    MEMORY_PER_BYTE = 200
};

typedef struct reply_header {
    tread_status status;
    tread_error error;
    soup triangles; // its pointers mean nothing to the parent
} reply_header;

static void lower_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_cur) {
        limit.rlim_cur = value;
        setrlimit(resource, &limit);
    }
}

// Address space is limited as a whole, so the allowance goes on top of what the parent had. Where
// the system does not tell that, there is no limit.
static void limit_memory(rlim_t allowance)
{
    char text[64] = {0};
    int descriptor = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return;
    }
    if (read(descriptor, text, sizeof text - 1) > 0) {
        lower_limit(RLIMIT_AS,
                    strtoull(text, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + allowance);
    }
    close(descriptor);
}

// The child must end quietly, without running the crash handlers of the program that it copies.
static void confine(size_t file_size)
{
    static const int fatal[] = {SIGSEGV, SIGBUS,  SIGABRT, SIGFPE, SIGILL,
                                SIGXCPU, SIGPIPE, SIGINT,  SIGTERM};
    for (size_t i = 0; i < sizeof fatal / sizeof fatal[0]; i++) {
        signal(fatal[i], SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, BASE_SECONDS + file_size / BYTES_PER_SECOND);
    limit_memory(BASE_MEMORY + MEMORY_PER_BYTE * (rlim_t)file_size);
}

static bool transfer(int descriptor, void *bytes, size_t size, bool sending)
{
    for (size_t done = 0; done < size;) {
        char *at = (char *)bytes + done;
        ssize_t count =
            sending ? write(descriptor, at, size - done) : read(descriptor, at, size - done);
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

static bool transfer_arrays(int descriptor, const soup *triangles, bool sending)
{
    size_t count = triangles->count;
    return transfer(descriptor, triangles->triangles, count * sizeof(soup_triangle), sending) &&
           transfer(descriptor, triangles->materials, count * sizeof(uint32_t), sending) &&
           transfer(descriptor, triangles->material_names, triangles->names_size, sending);
}

static _Noreturn void run_child(const assimp_input *input, const soup *empty, int descriptor)
{
    confine(input->size);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        if (stream != descriptor) {
            close(stream);
        }
    }
    reply_header reply = {.triangles = *empty};
    reply.status = tr_assimp_read_unguarded(input, &reply.triangles, &reply.error);
    if (transfer(descriptor, &reply, sizeof reply, true) && reply.status == TREAD_OK) {
        transfer_arrays(descriptor, &reply.triangles, true);
    }
    _exit(0);
}

// A child that survived a damaged file may still have spoiled its own memory.
static bool is_consistent(const soup *triangles)
{
    size_t names = 0;
    for (size_t i = 0; i < triangles->names_size; i++) {
        names += triangles->material_names[i] == '\0';
    }
    for (uint32_t i = 0; i < triangles->count; i++) {
        if (triangles->materials[i] != NO_MATERIAL && triangles->materials[i] >= names) {
            return false;
        }
    }
    return names == triangles->material_count;
}

// `*answered` stays false if the child ends before its reply is whole.
static tread_status receive(int descriptor, soup *triangles, bool *answered, tread_error *error)
{
    reply_header reply;
    if (!transfer(descriptor, &reply, sizeof reply, false)) {
        return TREAD_BAD_DATA;
    }
    *answered = true;
    if (reply.status != TREAD_OK) {
        return tr_io_fail(error, reply.status, "%.1000s", reply.error.message);
    }
    const soup *sent = &reply.triangles;
    TRY(tr_soup_reserve(triangles, sent->count, error));
    triangles->material_names = calloc(sent->names_size + 1, 1);
    if (triangles->material_names == NULL) {
        return tr_io_fail_memory(error);
    }
    triangles->count = sent->count;
    triangles->skipped_primitives = sent->skipped_primitives;
    triangles->material_count = sent->material_count;
    triangles->names_size = sent->names_size;
    triangles->names_capacity = sent->names_size;
    memcpy(triangles->first_object, sent->first_object, sizeof sent->first_object - 1);
    *answered = transfer_arrays(descriptor, triangles, false) && is_consistent(triangles);
    return *answered ? TREAD_OK : TREAD_BAD_DATA;
}

static tread_status read_in_child(const assimp_input *input, soup *triangles, tread_error *error)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return tr_io_fail(error, TREAD_IO_FAILED, "no pipe to read it through: %s",
                          strerror(errno));
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        run_child(input, triangles, ends[1]);
    }
    int cause = errno;
    close(ends[1]);
    bool answered = false;
    tread_status status = receive(ends[0], triangles, &answered, error);
    close(ends[0]);
    if (child < 0) {
        return tr_io_fail(error, TREAD_IO_FAILED, "no process to read it in: %s", strerror(cause));
    }
    int ending = 0;
    while (waitpid(child, &ending, 0) < 0 && errno == EINTR) {
    }
    if (answered) {
        return status;
    }
    bool too_slow = WIFSIGNALED(ending) && WTERMSIG(ending) == SIGXCPU;
    return tr_io_fail(error, TREAD_BAD_DATA, "the file is damaged: Assimp %s while reading it",
                      too_slow ? "ran out of time" : "crashed");
}

tread_status tr_assimp_read(const assimp_input *input, soup *triangles, tread_error *error)
{
    tread_status status = read_in_child(input, triangles, error);
    return status == TREAD_OK ? TREAD_OK : tr_io_fail_within(error, status, "%s: ", input->path);
}
