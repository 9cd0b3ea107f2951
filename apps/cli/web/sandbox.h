// Finds the built sandbox, for a site.
#ifndef CLI_WEB_SANDBOX_H
#define CLI_WEB_SANDBOX_H

#include "command.h"
#include "web/site.h"

extern const cli_option sandbox_option;

// One that is missing gets only a warning, unless it is needed or was named.
exit_status add_sandbox(site *files, const cli_arguments *arguments, bool is_needed);

#endif
