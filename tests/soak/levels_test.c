// The soak on public levels. `make soak` runs it at full length.
#include "io/mesh/files.h"
#include "soak.h"

static void soak_level(void **state)
{
    level pair = open_level(*(const int *)*state);
    long share = soak_length(100000) / LEVEL_COUNT / 10;
    soak(&pair, 60, 7 * share);
    soak(&pair, 20, share);
    soak(&pair, 144, 2 * share);
    close_level(&pair);
}

int main(void)
{
    static int indices[LEVEL_COUNT];
    struct CMUnitTest tests[LEVEL_COUNT];
    for (int i = 0; i < LEVEL_COUNT; i++) {
        indices[i] = i;
        tests[i] = (struct CMUnitTest)cmocka_unit_test_prestate(soak_level, &indices[i]);
    }
    return have_samples() ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
