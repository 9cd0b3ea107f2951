#include "web/sandbox.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const cli_option sandbox_option = {
    .name = "--sandbox",
    .value_name = "FOLDER",
    .help = "the built sandbox (default: the one that came with this program)",
    .type = OPTION_TEXT,
};

static bool holds_sandbox(const char *folder)
{
    char page[2 * PATH_MAX];
    snprintf(page, sizeof page, "%s/index.html", folder);
    return access(page, R_OK) == 0;
}

// It lies beside a program that has just been built, and among the data of one that is installed.
static void find_own_sandbox(char folder[PATH_MAX])
{
    char program[PATH_MAX] = "";
    const char *slash =
        readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? strrchr(program, '/') : NULL;
    int length = slash != NULL ? (int)(slash + 1 - program) : 0;
    snprintf(folder, PATH_MAX, "%.*s%s", length, program, INSTALLED_SANDBOX);
    if (!holds_sandbox(folder)) {
        snprintf(folder, PATH_MAX, "%.*ssandbox", length, program);
    }
}

exit_status add_sandbox(site *files, const cli_arguments *arguments, bool is_needed)
{
    char own[PATH_MAX];
    find_own_sandbox(own);
    const char *chosen = option_text(arguments, &sandbox_option);
    const char *folder = chosen != NULL ? chosen : own;
    if (holds_sandbox(folder)) {
        return add_site_folder(files, folder);
    }
    bool fails = is_needed || chosen != NULL;
    return complain(
        fails ? STATUS_BAD_INPUT : STATUS_DONE,
        "%sthe sandbox has not been built: there is no %s/index.html. Run make, or name its "
        "folder with --sandbox",
        fails ? "" : "warning: browsers cannot join, as ", folder);
}
