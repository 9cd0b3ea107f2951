// GDAL passes over a point that lacks a coordinate, and reads "45,3" as 45.
#include "route/route_file.h"
#include "text/decode.h"
#include "text/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char SPACES[] = " \t\n";

// Copies the value of one of a tag's attributes, which start at `at`.
static bool find_attribute(const char *at, const char *name, char value[NUMBER_SIZE])
{
    for (;;) {
        at += strspn(at, SPACES);
        bool is_wanted =
            strcspn(at, " \t\n=") == strlen(name) && strncmp(at, name, strlen(name)) == 0;
        at += strcspn(at, "\"'<>");
        const char *end = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
        if (end == NULL) {
            return false;
        }
        if (is_wanted) {
            at += 1 + strspn(at + 1, SPACES);
            while (end > at && strchr(SPACES, end[-1]) != NULL) {
                end--;
            }
            snprintf(value, NUMBER_SIZE, "%.*s", (int)(end - at), at);
            return true;
        }
        at = end + 1;
    }
}

static tread_status check_angle(const char *attributes, const char *name, double limit,
                                tread_error *error)
{
    char text[NUMBER_SIZE];
    if (!find_attribute(attributes, name, text)) {
        return tr_io_fail(error, TREAD_BAD_DATA, "this point has no %s", name);
    }
    double degrees = 0;
    if (text[strspn(text, "+-.0123456789eE")] != '\0' || !tr_number_parse(text, &degrees) ||
        fabs(degrees) > limit) {
        return tr_io_fail(error, TREAD_BAD_DATA,
                          "%s is \"%s\", but must be from -%g to %g, with a decimal point", name,
                          text, limit, limit);
    }
    return TREAD_OK;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

tread_status tr_gpx_check(const char *path, const char *text, tread_error *error)
{
    for (const char *tag = strchr(text, '<'); tag != NULL; tag = strchr(tag + 1, '<')) {
        const char *name = tag + 1, *attributes = name + strcspn(name, " \t\n/<>");
        bool is_point =
            (attributes == name + 3 && starts_with(name, "wpt")) ||
            (attributes == name + 5 && (starts_with(name, "trkpt") || starts_with(name, "rtept")));
        if (is_point && (check_angle(attributes, "lat", 90, error) != TREAD_OK ||
                         check_angle(attributes, "lon", 180, error) != TREAD_OK)) {
            return tr_text_blame(path, text, (size_t)(tag - text), error);
        }
        tag = starts_with(name, "!--")        ? strstr(name, "-->")
              : starts_with(name, "![CDATA[") ? strstr(name, "]]>")
                                              : tag;
        if (tag == NULL) {
            break;
        }
    }
    return TREAD_OK;
}
