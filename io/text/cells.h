// The cells of CSV text, and the numbers in them.
#ifndef TR_TEXT_CELLS_H
#define TR_TEXT_CELLS_H

#include "text/words.h"

typedef struct text_cell {
    const char *start;    // in the whole text
    char text[WORD_SIZE]; // without quotes or the spaces round it; cut short if it is longer
    bool ends_row;
    bool is_unclosed; // its quote runs to the end of the text
} text_cell;

// Reads the cell at `*at`, and moves past its delimiter or its line's end. With `is_one_line`, even
// a quoted cell ends with its line.
text_cell tr_cell_read(const char **at, char delimiter, bool is_one_line);

// What the numbers of one file have shown so far. Zero it to begin.
typedef struct number_style {
    char mark;       // the decimal one, or 0 before the first fraction
    bool is_certain; // some number could not have been thousands, as 1,250 can
} number_style;

// Takes a decimal point or a decimal comma, but not both in one file. The error has no place.
tread_status tr_cell_number(const char *text, number_style *style, double *value,
                            tread_error *error);

#endif
