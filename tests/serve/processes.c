#include "processes.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>

static pid_t running[64];
static size_t started;

void pause_for(const char *what, int *count)
{
    if (++*count > 24000) {
        fail_msg("waited in vain for: %s", what);
    }
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}

process start(const char *format, ...)
{
    char line[512];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    process run = {0};
    snprintf(run.output, sizeof run.output, "output-%zu", started);
    snprintf(run.messages, sizeof run.messages, "messages-%zu", started);
    launch how = {.output = creat(run.output, 0666), .messages = creat(run.messages, 0666)};
    assert_true(how.output >= 0 && how.messages >= 0 && started < 64);
    running[started++] = run.id = start_tread(line, how);
    close(how.output);
    close(how.messages);
    return run;
}

static void read_into(const char *path, char text[sizeof printed])
{
    char *bytes = get_bytes(path, NULL);
    snprintf(text, sizeof printed, "%s", bytes);
    free(bytes);
}

process start_serving(const char *arguments, int *port)
{
    mkdir("site", 0777);
    put_text("site/index.html", "the page");
    process run = start("serve --port 0 --json --sandbox site %s", arguments);
    printed[0] = '\0';
    for (int count = 0; strchr(printed, '\n') == NULL; read_into(run.output, printed)) {
        pause_for("the server's first line", &count);
    }
    printed[strcspn(printed, "\n")] = '\0';
    *port = (int)printed_number("port");
    return run;
}

bool has_said(const process *run, const char *text)
{
    read_into(run->messages, complained);
    return strstr(complained, text) != NULL;
}

void await_message(const process *run, const char *text)
{
    for (int count = 0; !has_said(run, text);) {
        pause_for(text, &count);
    }
}

int finish(process *run, int signal_number)
{
    int status = 0;
    assert_int_equal(kill(run->id, signal_number), 0);
    for (int count = 0; waitpid(run->id, &status, WNOHANG) == 0;) {
        pause_for("the end of a run", &count);
    }
    for (size_t i = 0; i < started; i++) {
        running[i] = running[i] == run->id ? 0 : running[i];
    }
    read_into(run->messages, complained);
    read_into(run->output, printed);
    const char *second = strchr(printed, '\n');
    if (second != NULL && second[1] == '{') {
        memmove(printed, second + 1, strlen(second + 1) + 1);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int leave_nothing_running(void **state)
{
    for (; started > 0; started--) {
        if (running[started - 1] != 0) {
            kill(running[started - 1], SIGKILL);
            waitpid(running[started - 1], NULL, 0);
        }
    }
    return leave_work_folder(state);
}
