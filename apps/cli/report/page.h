// A report: one HTML page that needs no script and no other file.
#ifndef CLI_PAGE_H
#define CLI_PAGE_H

#include "command.h"

#include <tread/io/file.h>

#include <stdio.h>

extern const cli_option report_option;

typedef void page_body(FILE *page, const void *content);

// Writes a page headed "TOPIC of SUBJECT". Only the last name of a path is shown.
exit_status write_page(tread_output *output, const char *topic, const char *subject,
                       page_body *body, const void *content);

// Any text, such that it stays text in an element or an attribute.
void write_text(FILE *page, const char *text);
// `tag` may have attributes after its name.
void write_element(FILE *page, const char *tag, const char *text);

#endif
