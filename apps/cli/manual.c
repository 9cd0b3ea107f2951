// tread manual: the man page, from the tables of commands and options.
#include "command.h"

#include <stdio.h>

// As text that roff will not take for its own marks.
static void print_text(const char *text)
{
    fputs("\\&", stdout);
    for (; *text != '\0'; text++) {
        if (*text == '-' || *text == '\\') {
            fputs(*text == '-' ? "\\-" : "\\e", stdout);
        } else {
            putchar(*text);
        }
    }
}

static void print_option(const cli_option *option)
{
    fputs(".TP\n\\fB", stdout);
    if (option->short_name != NULL) {
        print_text(option->short_name);
        fputs(", ", stdout);
    }
    print_text(option->name);
    fputs("\\fI ", stdout);
    print_text(option->value_name != NULL ? option->value_name : "");
    fputs("\\fR\n", stdout);
    print_text(option->help);
    putchar('\n');
}

static void print_command(const cli_command *command)
{
    printf(".SS tread %s ", command->name);
    print_text(command->usage);
    putchar('\n');
    print_text(command->help);
    putchar('\n');
    for (size_t i = 0; command->options[i] != NULL; i++) {
        print_option(command->options[i]);
    }
}

static exit_status print_manual(const cli_arguments *arguments)
{
    (void)arguments;
    printf(".TH TREAD 1 \"\" \"Tread %s\"\n", tread_version());
    puts(".SH NAME\n"
         "tread \\- run, record and play deterministic simulations of movement\n"
         ".SH SYNOPSIS\n"
         "\\fBtread\\fI COMMAND \\fR[\\fIARGUMENTS\\fR] [\\fIOPTIONS\\fR]\n"
         ".SH DESCRIPTION\n"
         "Results go to standard output, and messages to standard error.\n"
         "An output file appears whole or not at all.\n"
         "Every command takes \\fB\\-\\-help\\fR.\n"
         ".SH COMMANDS");
    for (size_t i = 0; COMMANDS[i] != NULL; i++) {
        print_command(COMMANDS[i]);
    }
    puts(".SH EXIT STATUS\n"
         "0 when done, 1 when a check or a write failed, and 2 for bad input.\n"
         ".SH FILES\n"
         "Under the prefix that Tread is installed in, \\fIshare/tread/examples\\fR holds "
         "scenarios,\n"
         "and \\fIshare/doc/tread\\fR the whole manual.");
    return STATUS_DONE;
}

const cli_command manual_command = {
    .name = "manual",
    .usage = "",
    .help = "print the man page",
    .run = print_manual,
};
