// tread completion: a script for bash, from the tables of commands and options.
#include "command.h"

#include <stdio.h>

static void print_case(const cli_command *command)
{
    printf("    %s) words=\"", command->name);
    for (size_t i = 0; command->options[i] != NULL; i++) {
        printf("%s ", command->options[i]->name);
    }
    printf("%s\" ;;\n", help_option.name);
}

// What is neither a command nor an option is left to the shell, which offers files.
static exit_status print_completion(const cli_arguments *arguments)
{
    (void)arguments;
    puts("_tread() {\n"
         "    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
         "    case ${COMP_WORDS[1]} in");
    for (size_t i = 0; COMMANDS[i] != NULL; i++) {
        print_case(COMMANDS[i]);
    }
    fputs("    esac\n"
          "    if ((COMP_CWORD == 1)); then\n"
          "        words=\"",
          stdout);
    for (size_t i = 0; COMMANDS[i] != NULL; i++) {
        printf("%s ", COMMANDS[i]->name);
    }
    puts("--help --version\"\n"
         "    elif [[ $word != -* ]]; then\n"
         "        words=\n"
         "    fi\n"
         "    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
         "}\n"
         "complete -o default -F _tread tread");
    return STATUS_DONE;
}

const cli_command completion_command = {
    .name = "completion",
    .usage = "",
    .help = "print a script that completes commands and options in bash",
    .run = print_completion,
};
