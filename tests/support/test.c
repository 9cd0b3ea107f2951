#include "support/test.h"

#include <string.h>

tread_error error;

void check_status(tread_status status, tread_status expected, const char *text, const char *file,
                  int line)
{
    if (status != expected) {
        print_error("got \"%s\" instead of \"%s\": %s\n", tread_status_name(status),
                    tread_status_name(expected), status != TREAD_OK ? error.message : "");
        _fail(file, line);
    }
    if (text != NULL && strstr(error.message, text) == NULL) {
        print_error("the message lacks \"%s\": %s\n", text, error.message);
        _fail(file, line);
    }
}

void check_between(double value, double low, double high, const char *name, const char *file,
                   int line)
{
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, outside %.9g to %.9g\n", name, value, low, high);
        _fail(file, line);
    }
}
