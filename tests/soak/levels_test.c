// The soak on public levels. `make soak` runs it at full length.
#include "io/mesh/files.h"
#include "soak.h"

static void soak_level(void **state)
{
    level pair = open_level(*(const int *)*state);
    long ticks = soak_length(100000) / LEVEL_COUNT;
    uint32_t seen = soak(&pair, ticks);
    // They have no markup. A short run may never come near a ledge that is high enough to hang
    // from.
    uint32_t wanted = 1u << TREAD_MODE_MANTLE | (uint32_t)(ticks > 100000) << TREAD_MODE_LEDGE;
    assert_int_equal(seen & wanted, wanted);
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
