// Where a server listens, and who may join it. Nothing here opens a port.
#ifndef CLI_MATCH_ADMISSION_H
#define CLI_MATCH_ADMISSION_H

#include "command.h"

#include <tread/session.h>

extern const cli_option address_option, host_option, token_option;

typedef struct admission {
    uint32_t host;
    char token[TREAD_TOKEN_SIZE]; // empty only if no other machine can reach the server
    uint8_t entropy[TREAD_ENTROPY_SIZE];
} admission;

exit_status plan_admission(const cli_arguments *arguments, admission *plan);

#endif
