// cmocka, and the assertions that every test uses.
#ifndef TEST_H
#define TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <tread/tread.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

// The exit status by which a whole program tells CTest that it was skipped.
#define TEST_SKIPPED 77

// Where the calls inside assert_ok and assert_fails put their errors.
extern tread_error error;

#define assert_ok(call) check_status((call), TREAD_OK, NULL, __FILE__, __LINE__)
// The message must contain `text`.
#define assert_fails(call, status, text) check_status((call), (status), (text), __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    check_between((double)(value), (double)(expected) - (double)(tolerance),                       \
                  (double)(expected) + (double)(tolerance), #value, __FILE__, __LINE__)
#define assert_between(value, low, high)                                                           \
    check_between((double)(value), (double)(low), (double)(high), #value, __FILE__, __LINE__)

void check_status(tread_status status, tread_status expected, const char *text, const char *file,
                  int line);
void check_between(double value, double low, double high, const char *name, const char *file,
                   int line);

#endif
