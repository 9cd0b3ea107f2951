// The soak on public levels. `make soak` runs it at full length.
#include "io/mesh/files.h"
#include "soak.h"

static void soak_level(void **state)
{
    level pair = open_level(*(const int *)*state);
    soak(&pair, soak_length(100000) / LEVEL_COUNT);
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
