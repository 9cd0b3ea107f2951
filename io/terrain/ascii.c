// GDAL reads a mistyped number of an ESRI ASCII grid as 0, and shifts all rows after one that is
// too long. So the text is checked before GDAL sees it.
#include "error.h"
#include "terrain/grid.h"
#include "text/decode.h"
#include "text/fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const size_t MAX_BYTES = (size_t)1 << 30;
static const char SPACES[] = " \t\n";
static const char DIGITS[] = "0123456789";

// With a decimal point or a decimal comma, as GDAL takes both.
static bool is_number(const char *word, size_t length)
{
    const char *at = word + (*word == '-' || *word == '+');
    if (strncasecmp(at, "nan", 3) == 0) {
        return at + 3 == word + length;
    }
    size_t whole = strspn(at, DIGITS);
    at += whole;
    at += *at == '.' || *at == ',';
    size_t fraction = strspn(at, DIGITS);
    at += fraction;
    if (*at == 'e' || *at == 'E') {
        const char *power = at + 1 + (at[1] == '-' || at[1] == '+');
        at = strspn(power, DIGITS) > 0 ? power + strspn(power, DIGITS) : at;
    }
    return whole + fraction > 0 && at == word + length;
}

static tread_status check_key(const char *word, size_t length, tread_error *error)
{
    static const char *const KEYS[] = {"ncols",     "nrows",        "xllcorner", "yllcorner",
                                       "xllcenter", "yllcenter",    "cellsize",  "dx",
                                       "dy",        "nodata_value", NULL};
    char key[WORD_SIZE];
    snprintf(key, sizeof key, "%.*s", (int)length, word);
    word_search search = {.word = key};
    return tr_word_offer_all(&search, KEYS, NULL) && strchr(key, '-') == NULL
               ? TREAD_OK
               : tr_word_fail(&search, "key", error);
}

// Leaves `*at` where the fault lies.
static tread_status check_words(const char **at, tread_error *error)
{
    double columns = 0, rows = 0, values = 0;
    const char *key = NULL; // that waits for its number
    for (size_t length = 0;; *at += length) {
        *at += strspn(*at, SPACES);
        length = strcspn(*at, SPACES);
        if (length == 0) {
            break;
        }
        bool is_numeric = is_number(*at, length);
        if (!is_numeric && values == 0 && key == NULL) {
            key = *at;
            TRY(check_key(key, length, error));
        } else if (!is_numeric) {
            return tr_io_fail(error, TREAD_BAD_DATA, "\"%.*s\" is not a number",
                              length < 40 ? (int)length : 40, *at);
        } else if (key != NULL) {
            columns = strncasecmp(key, "ncols", 5) == 0 ? (double)strtol(*at, NULL, 10) : columns;
            rows = strncasecmp(key, "nrows", 5) == 0 ? (double)strtol(*at, NULL, 10) : rows;
            key = NULL;
        } else if (++values > columns * rows) {
            return tr_io_fail(error, TREAD_BAD_DATA,
                              "there are more values than ncols %.0f by nrows %.0f", columns, rows);
        }
    }
    return values == columns * rows
               ? TREAD_OK
               : tr_io_fail(error, TREAD_BAD_DATA,
                            "the file ends after %.0f values, short of ncols %.0f by nrows %.0f",
                            values, columns, rows);
}

tread_status tr_ascii_grid_read(const char *path, char **text, tread_error *error)
{
    decoded_text decoded;
    TRY(tr_text_read(path, MAX_BYTES, &decoded, error));
    const char *at = decoded.text;
    if (check_words(&at, error) != TREAD_OK) {
        tr_text_blame(path, decoded.text, (size_t)(at - decoded.text), error);
        free(decoded.text);
        return TREAD_BAD_DATA;
    }
    // GDAL knows the format by its first word, and its header by the first letter of each line.
    char *end = decoded.text;
    for (at = decoded.text; *at != '\0'; at++) {
        if ((end > decoded.text && end[-1] != '\n') || strchr(SPACES, *at) == NULL) {
            *end++ = *at;
        }
    }
    *end = '\0';
    *text = decoded.text;
    return TREAD_OK;
}
