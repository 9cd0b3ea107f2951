// libfyaml's parser, set to keep its complaints for an error message.
#ifndef TR_TEXT_SYNTAX_H
#define TR_TEXT_SYNTAX_H

#include "text/decode.h"

#include <libfyaml.h>

#define TOO_DEEP "lists and maps may nest at most %d deep"
#define TOO_MANY_VALUES "the file holds more than %d values, with aliases expanded"

typedef struct yaml_parser {
    const char *path;
    decoded_text source;
    struct fy_diag *complaints;
    struct fy_parser *parser;
    struct fy_event *event; // the current one
} yaml_parser;

// Close the parser whether or not this succeeds.
tread_status tr_parser_open(yaml_parser *parser, const char *path, tread_error *error);
void tr_parser_close(yaml_parser *parser);

// Moves on to the next event.
tread_status tr_parser_advance(yaml_parser *parser, tread_error *error);

#endif
