#include "web/sandbox.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const cli_option sandbox_option = {
    .name = "--sandbox",
    .value_name = "FOLDER",
    .help = "the built sandbox (default: the folder \"sandbox\" beside this program)",
    .type = OPTION_TEXT,
};

exit_status add_sandbox(site *files, const cli_arguments *arguments, bool is_needed)
{
    char program[PATH_MAX] = "", beside[PATH_MAX], page[2 * PATH_MAX];
    const char *slash =
        readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? strrchr(program, '/') : NULL;
    snprintf(beside, sizeof beside, "%.*ssandbox", slash != NULL ? (int)(slash + 1 - program) : 0,
             program);
    const char *chosen = option_text(arguments, &sandbox_option);
    const char *folder = chosen != NULL ? chosen : beside;
    snprintf(page, sizeof page, "%s/index.html", folder);
    if (access(page, R_OK) == 0) {
        return add_site_folder(files, folder);
    }
    bool fails = is_needed || chosen != NULL;
    return complain(fails ? STATUS_BAD_INPUT : STATUS_DONE,
                    "%sthe sandbox has not been built: there is no %s. Run make, or name its "
                    "folder with --sandbox",
                    fails ? "" : "warning: browsers cannot join, as ", page);
}
