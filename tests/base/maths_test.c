// The library's own maths, against libm and the conventions.
#include "support/chance.h"
#include "support/scene.h"

#include <float.h>

TEST(sine_and_cosine_agree_with_libm)
{
    for (int i = -200000; i <= 200000; i++) {
        float angle = (float)i * (i % 2 == 0 ? 0.05f : 0.00005f);
        assert_near(tread_sin(angle), sin((double)angle), 1e-6);
        assert_near(tread_cos(angle), cos((double)angle), 1e-6);
    }
    assert_true(tread_sin(0) == 0 && tread_cos(0) == 1 && tread_sin(1e-20f) == 1e-20f);
}

TEST(arctangent_agrees_with_libm_at_any_scale)
{
    chance dice = {1};
    for (int i = 0; i < 100000; i++) {
        tread_vec3 point = any_vector(&dice, pow(10, any_between(&dice, -42, 38)));
        assert_near(tread_atan2(point.y, point.x), atan2(point.y + 0.0, point.x + 0.0), 1e-6);
    }
    assert_near(tread_atan2(INFINITY, 1), M_PI / 2, 1e-6);
    assert_near(tread_atan2(1, -INFINITY), M_PI, 1e-6);
}

TEST(negative_zero_counts_as_zero)
{
    assert_true(tread_atan2(-0.0f, -1) == (float)M_PI && tread_atan2(0, -1) == (float)M_PI);
    assert_true(tread_atan2(0, -0.0f) == 0 && tread_atan2(0, 0) == 0);
    assert_false(signbit(tread_atan2(-0.0f, 1)));
    tread_quat plain = tread_quat_from_angles((tread_angles){0, 0, 0});
    tread_quat negative = tread_quat_from_angles((tread_angles){-0.0f, -0.0f, -0.0f});
    assert_memory_equal(&plain, &negative, sizeof plain);
}

TEST(exponential_agrees_with_libm)
{
    for (int i = -87000; i <= 88000; i++) {
        float x = (float)i / 1000;
        assert_near(tread_exp(x) / exp((double)x), 1, 1e-6);
    }
    assert_true(tread_exp(0) == 1);
}

TEST(wild_arguments_give_finite_results)
{
    const float wild[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e7f};
    for (int i = 0; i < 6; i++) {
        assert_between(tread_sin(wild[i]), -1, 1);
        assert_between(tread_cos(wild[i]), -1, 1);
        assert_between(tread_exp(wild[i]), 0, FLT_MAX);
        for (int j = 0; j < 6; j++) {
            assert_between(tread_atan2(wild[i], wild[j]), -3.1416, 3.1416);
        }
    }
}

static void assert_turns(tread_quat rotation, tread_vec3 from, double x, double y, double z)
{
    tread_vec3 to = tread_rotate(rotation, from);
    assert_near(distance((tread_position){to.x, to.y, to.z}, (tread_position){x, y, z}), 0, 3e-6);
}

TEST(angles_follow_the_conventions)
{
    const tread_vec3 nose = {0, 0, -1};
    const tread_vec3 right = {1, 0, 0};
    assert_turns(turned(90, 0, 0), nose, 1, 0, 0);
    assert_turns(turned(0, 30, 0), nose, 0, 0.5, -sqrt(0.75));
    assert_turns(turned(0, 0, 30), right, sqrt(0.75), -0.5, 0);
    // Facing east and then nose up, rolling right side down leaves the nose where it is.
    assert_turns(turned(90, 30, 90), nose, sqrt(0.75), 0.5, 0);
    assert_turns(turned(90, 30, 90), right, 0.5, -sqrt(0.75), 0);
}

TEST(angles_come_back_from_a_rotation)
{
    chance dice = {2};
    for (int i = 0; i < 20000; i++) {
        tread_vec3 given = any_vector(&dice, 179);
        tread_angles found = tread_angles_from_quat(turned(given.x, given.y * 0.45, given.z));
        assert_true(found.heading >= 0 && found.heading < 2 * M_PI);
        assert_near(remainder(IN_DEGREES(found.heading) - given.x, 360), 0, 1e-3);
        assert_near(IN_DEGREES(found.pitch), given.y * 0.45, 1e-3);
        assert_near(IN_DEGREES(found.roll), given.z, 1e-3);
    }
}

// There heading and roll are nearly one turn, so only the rotation that they make can be checked.
TEST(angles_near_the_vertical_give_the_same_rotation)
{
    chance dice = {3};
    for (int i = 0; i < 20000; i++) {
        tread_vec3 given = any_vector(&dice, 180);
        double pitch = copysign(90 - pow(10, any_between(&dice, -6, 0)), given.y);
        tread_quat first = turned(given.x, pitch, given.z);
        tread_quat second = tread_quat_from_angles(tread_angles_from_quat(first));
        tread_vec3 probe = any_direction(&dice);
        tread_vec3 a = tread_rotate(first, probe);
        tread_vec3 b = tread_rotate(second, probe);
        assert_near(length((tread_vec3){a.x - b.x, a.y - b.y, a.z - b.z}), 0, RADIANS(0.02));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_agree_with_libm),
        cmocka_unit_test(arctangent_agrees_with_libm_at_any_scale),
        cmocka_unit_test(negative_zero_counts_as_zero),
        cmocka_unit_test(exponential_agrees_with_libm),
        cmocka_unit_test(wild_arguments_give_finite_results),
        cmocka_unit_test(angles_follow_the_conventions),
        cmocka_unit_test(angles_come_back_from_a_rotation),
        cmocka_unit_test(angles_near_the_vertical_give_the_same_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
