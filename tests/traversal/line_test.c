// Ropes, tightropes, monkey bars and rails.
#include "support/game.h"
#include "traversal/climb.h"

static tread_position point_of(const tread_world *world, tread_id id, size_t index)
{
    tread_position points[16];
    size_t count = 0;
    assert_ok(tread_feature_get_points(world, id, points, COUNT(points), &count, &error));
    return points[index < count ? index : count - 1];
}

// Its hands are 5 m from the origin, on a rope of 7 m.
static trial on_rope(double rate, double degrees)
{
    tread_character_tuning tuning = character_preset("standard");
    tuning.rope.damping = 0;
    tread_world *world = world_at_rate(rate);
    double east = sin(degrees * M_PI / 180);
    double up = -cos(degrees * M_PI / 180);
    add_line(world, feature_of(TREAD_FEATURE_ROPE), (tread_position){7 * east, 7 * up, 0},
             (tread_position){0, 0, 0});
    trial run = climber(world, &tuning, entity_at(5 * east, 5 * up - HANG, 0));
    press(&run, .grab = true);
    return run;
}

static double swing_energy(const trial *run)
{
    return pow(length(run->now.velocity), 2) / 2 + GRAVITY * (run->now.position.y + HANG + 5);
}

TEST(a_swing_is_a_pendulum_at_any_rate)
{
    EACH(rate, RATES)
    {
        trial run = on_rope(*rate, 20);
        double energy = swing_energy(&run);
        double crossings[8];
        size_t count = 0;
        for (long i = 0; count < 3; i++) {
            tick(&run);
            assert_mode(&run, "rope");
            assert_between(swing_energy(&run) / energy, 0.98, 1.01);
            assert_near(distance(run.now.position, (tread_position){0, -HANG, 0}), 5, 0.001);
            if (run.before.position.x > 0 && run.now.position.x <= 0) {
                crossings[count++] = (double)i / *rate;
            }
        }
        assert_near((crossings[2] - crossings[0]) / 2, 4.52, 0.03);
        finish(&run);
    }
}

TEST(letting_go_of_a_rope_keeps_the_swing_and_leaves_the_rope_to_settle)
{
    EACH(rate, RATES)
    {
        trial run = on_rope(*rate, 60);
        while (run.now.position.x > 0) {
            tick(&run);
        }
        tread_id rope = run.own.feature;
        press(&run, .grab = false);
        go_on(&run, 0.5);
        assert_mode(&run, "air");
        assert_near(run.now.velocity.x, -7, 0.07);
        assert_true(point_of(run.world, rope, 99).x < -1);
        assert_ok(tread_entity_remove(run.world, run.id, &error));
        run_seconds(run.world, *rate > 200 ? 1 : 40);
        assert_true(*rate > 200 ||
                    distance(point_of(run.world, rope, 99), (tread_position){0, -7, 0}) < 0.01);
        assert_sound(run.world);
        finish(&run);
    }
}

TEST(it_climbs_a_rope_to_either_end_and_pumps_a_swing)
{
    trial run = on_rope(60, 0);
    press(&run, .grab = true, .forward = 1);
    hold_on(&run, 1, 1.2);
    assert_at(&run, 0, -3.8 - HANG, 0, 0.001);
    hold_on(&run, 4, 1.2);
    assert_near(run.own.along, 0.2, 0.001);
    press(&run, .grab = true, .forward = -1);
    hold_on(&run, 8, 1.2);
    assert_at(&run, 0, -7 - HANG, 0, 0.001);
    for (int i = 0; i < 900; i++) {
        press(&run, .grab = true, .sprint = true,
              .forward = run.now.velocity.z <= 0 ? 1.0f : -1.0f);
        tick(&run);
    }
    assert_true(run.highest > -1 - HANG && swing_energy(&run) > 0);
    double nearest = INFINITY;
    for (size_t i = 0; i <= 12; i++) {
        nearest = fmin(
            distance(point_of(run.world, run.own.feature, i), targets_of(&run).left_hand.position),
            nearest);
    }
    assert_between(nearest, 0, 0.2);
    double rising = run.now.velocity.y;
    press(&run, .grab = true, .jump = true);
    tick(&run);
    assert_near(run.now.velocity.y, rising + 2 - GRAVITY / 60, 0.001);
    finish(&run);
}

TEST(a_rope_is_caught_on_the_run_stopped_by_a_wall_and_held_by_one_at_a_time)
{
    tread_world *world = floor_at_rate(60);
    place_block(world, (tread_position){-5, 0, -3}, (tread_position){5, 9, -2});
    add_line(world, feature_of(TREAD_FEATURE_ROPE), (tread_position){0, 8, 0},
             (tread_position){0, 1, 0});
    trial run = climber(world, NULL, entity_at(0, 0, 5));
    press(&run, .forward = 1);
    go_on(&run, 0.5);
    press(&run, .forward = 1, .jump = true, .grab = true);
    until_mode(&run, TREAD_MODE_ROPE, 1);
    assert_near(level_speed(&run), 6, 0.2);
    press(&run, .grab = true);
    go_on(&run, 0.45);
    assert_near(run.now.position.z, -1.6, 0.02);
    assert_int_equal(run.event_counts[TREAD_EVENT_HIT], 1);

    trial other = climber(world, NULL, entity_at(0.5, 3.5, -0.5));
    press(&other, .grab = true);
    go_on(&other, 0.3);
    assert_mode(&other, "air");
    assert_ok(tread_entity_remove(world, other.id, &error));
    watch(&run);
    press(&run, .grab = true, .forward = -1);
    until_mode(&run, TREAD_MODE_WALK, 3);
    finish(&run);
}

static trial at_tightrope(double rate, const tread_character_tuning *tuning)
{
    tread_world *world = floor_at_rate(rate);
    place_block(world, (tread_position){-2, 0, 0}, (tread_position){2, 5, 4});
    place_block(world, (tread_position){-2, 0, -14}, (tread_position){2, 5, -10});
    add_line(world, feature_of(TREAD_FEATURE_TIGHTROPE), (tread_position){0, 5, 0},
             (tread_position){0, 5, -10});
    trial run = climber(world, tuning, entity_at(0.1, 5, 2));
    press(&run, .forward = 1);
    until_mode(&run, TREAD_MODE_TIGHTROPE, 1);
    return run;
}

TEST(a_tightrope_sags_and_is_walked_both_ways)
{
    EACH(rate, RATES)
    {
        trial run = at_tightrope(*rate, NULL);
        while (run.now.position.z > -5) {
            hold_on(&run, 1 / *rate, 2);
        }
        assert_near(run.now.position.y, 4.7, 0.001);
        assert_near(distance(point_of(run.world, run.own.feature, 1), run.now.position), 0, 0.002);
        until_mode(&run, TREAD_MODE_WALK, 3.5);
        go_on(&run, 0.2);
        assert_int_equal(run.event_counts[TREAD_EVENT_MODE_CHANGED], 2);
        press(&run, .forward = 1, .heading = RADIANS(170));
        go_on(&run, 0.02);
        press(&run, .forward = 1, .heading = RADIANS(180));
        until_mode(&run, TREAD_MODE_TIGHTROPE, 1);
        hold_on(&run, 1, 2);
        press(&run, .forward = 1, .heading = RADIANS(20));
        hold_on(&run, 0.4, 2);
        assert_near(facing_of(&run), 0, 0.01);
        until_mode(&run, TREAD_MODE_WALK, 1);
        assert_true(run.now.position.z <= -10);
        finish(&run);
    }
}

TEST(a_jump_on_a_tightrope_lands_on_it_again)
{
    trial run = at_tightrope(60, NULL);
    go_on(&run, 1);
    press(&run, .jump = true);
    until_mode(&run, TREAD_MODE_AIR, 0.02);
    until_mode(&run, TREAD_MODE_TIGHTROPE, 1.1);
    finish(&run);
}

TEST(with_balance_a_slip_ends_hanging_from_the_rope)
{
    tread_character_tuning tuning = character_preset("standard");
    tuning.tightrope.balance = true;
    trial run = at_tightrope(60, &tuning);
    while (run.own.mode == TREAD_MODE_TIGHTROPE) {
        press(&run, .forward = 1, .right = fmaxf(fminf(-4 * run.own.lean, 1), -1));
        tick(&run);
    }
    assert_true(run.now.grounded && run.now.position.z <= -10);
    finish(&run);

    run = at_tightrope(60, &tuning);
    until_mode(&run, TREAD_MODE_MONKEY_BARS, 5);
    press(&run, .forward = 0);
    hold_on(&run, 1.5, 2);
    assert_between(run.now.position.y + HANG, 4.7, 5);
    press(&run, .jump = true);
    hold_on(&run, 1.1, 2);
    assert_mode(&run, "tightrope");
    assert_between(run.now.position.y, 4.7, 5);
    press(&run, .crouch = true);
    hold_on(&run, 1.5, 2);
    assert_mode(&run, "monkey_bars");
    press(&run, .crouch = false);
    tick(&run);
    press(&run, .crouch = true);
    until_mode(&run, TREAD_MODE_AIR, 0.02);
    finish(&run);
}

// Ten metres of them, with 4 m at 25° in the middle.
static trial at_bars(double rate, tread_entity_def def, float width)
{
    double rise = 4 * sin(25 * M_PI / 180);
    double depth = 4 * cos(25 * M_PI / 180);
    const tread_position points[] = {
        {0, 2.8, 0}, {0, 2.8, -3}, {0, 2.8 + rise, -3 - depth}, {0, 2.8 + rise, -6 - depth}};
    tread_world *world = floor_at_rate(rate);
    for (size_t i = 1; i < COUNT(points); i++) {
        place_grid(world, (tread_position){-3, points[i - 1].y, points[i - 1].z},
                   (tread_vec3){6, 0, 0},
                   (tread_vec3){0, (float)(points[i].y - points[i - 1].y),
                                (float)(points[i].z - points[i - 1].z)},
                   1, 1);
    }
    tread_feature_def bars = feature_of(TREAD_FEATURE_MONKEY_BARS);
    bars.width = width;
    add_feature(world, bars, points, COUNT(points));
    trial run = climber(world, NULL, def);
    press(&run, .jump = true, .grab = true);
    until_mode(&run, TREAD_MODE_MONKEY_BARS, 0.6);
    press(&run, .grab = true);
    hold_on(&run, 0.5, 2);
    assert_near(run.now.position.y, 2.8 - HANG, 0.001);
    return run;
}

TEST(monkey_bars_have_no_dead_spots)
{
    trial run = at_bars(60, entity_at(0.2, 0, 0.1), 0.5f);
    for (int i = 0; i < 200; i++) {
        static const float moves[] = {1, 1, -1, 1};
        for (size_t j = 0; j < COUNT(moves); j++) {
            press(&run, .grab = true, .forward = moves[j]);
            tick(&run);
            assert_near(distance(run.now.position, run.before.position), 0.025, 0.001);
            press(&run, .grab = true);
            tick(&run);
        }
    }
    press(&run, .grab = true, .forward = 1, .right = 1);
    hold_on(&run, 1, 1.5);
    assert_near(run.own.along, 10, 0.001);
    assert_near(run.now.position.x, 0, 0.0001);
    finish(&run);
}

TEST(monkey_bars_are_caught_on_the_run_and_left_by_dropping_or_jumping)
{
    EACH(rate, RATES)
    {
        for (int way = 0; way < 3; way++) {
            tread_entity_def def = entity_at(0, 0, 1.5);
            def.velocity.z = -6;
            trial run = at_bars(*rate, def, 0.5f);
            press(&run, .grab = way == 1, .crouch = way == 1, .jump = way == 2, .right = way == 2);
            tick(&run);
            assert_mode(&run, "air");
            assert_near(run.now.velocity.x, way == 2 ? 3.5 + 8 / *rate : 0, 0.001);
            until_mode(&run, TREAD_MODE_WALK, 1);
            finish(&run);
        }
    }
}

TEST(wide_bars_are_an_area)
{
    trial run = at_bars(60, entity_at(1, 0, -1), 4.5f);
    assert_near(run.now.position.x, 1, 0.001);
    press(&run, .grab = true, .right = -1);
    hold_on(&run, 1, 1.5);
    assert_near(run.now.position.x, -0.5, 0.001);
    hold_on(&run, 2, 1.5);
    assert_near(run.now.position.x, -2, 0.001);
    finish(&run);
}

static tread_character_tuning frictionless(void)
{
    tread_character_tuning tuning = character_preset("standard");
    tuning.rail.friction = 0;
    return tuning;
}

// It runs south, turns left through half a circle of 4 m, and runs north. Its heading passes 180°.
static void add_hairpin(tread_world *world)
{
    tread_position points[202];
    tread_position at = {0, 2, -8};
    for (size_t i = 0; i < COUNT(points); i++) {
        double heading = M_PI + 0.2 - M_PI * fmin(fmax(((double)i - 100) / 40, 0), 1);
        points[i] = at;
        if (i != 120) {
            at = (tread_position){at.x + 0.1 * sin(heading), 2, at.z - 0.1 * cos(heading)};
        }
    }
    add_feature(world, feature_of(TREAD_FEATURE_RAIL), points, COUNT(points));
}

static void grind_hairpin(double rate, double speed)
{
    tread_character_tuning tuning = frictionless();
    tread_world *world = world_at_rate(rate);
    add_hairpin(world);
    tread_vec3 along = {(float)sin(M_PI + 0.2), 0, (float)-cos(M_PI + 0.2)};
    tread_entity_def def = entity_at(8 * along.x, 2.12, 8 * along.z - 8);
    def.velocity = (tread_vec3){(float)speed * along.x, -2, (float)speed * along.z};
    def.rotation = turned(191.46, 0, 0);
    trial run = climber(world, &tuning, def);
    until_mode(&run, TREAD_MODE_RAIL, 0.1);
    for (long i = 0; i < lround(rate) && run.own.mode == TREAD_MODE_RAIL; i++) {
        double heading = facing_of(&run);
        double before = run.own.along;
        tick(&run);
        assert_near(length(run.now.velocity), fabs(speed), fabs(speed) * 0.001);
        assert_near(remainder(facing_of(&run) - heading, 360), 0,
                    (fabs(speed) / rate / 0.1 + 1) * 4.62);
        assert_true(run.own.feature == 0 || fabs(run.own.along - before - speed / rate) <
                                                1e-5 + fabs(speed) * 0.001 / rate);
    }
    assert_int_equal(run.event_counts[TREAD_EVENT_MODE_CHANGED], fabs(speed) > 1 ? 2 : 1);
    if (speed == 0) {
        press(&run, .forward = 1, .heading = RADIANS(191));
        go_on(&run, 0.5);
        assert_near(dot(run.now.velocity, along), 1.5, 0.001);
    } else if (fabs(speed) > 1) {
        assert_near(dot(run.now.velocity, along), -20, 0.02);
    }
    finish(&run);
}

TEST(a_rail_keeps_its_riders_speed_through_joints_and_bends)
{
    static const double speeds[] = {0, 0.01, -0.01, 20, -20};
    EACH(rate, RATES)
    {
        EACH(speed, speeds)
        {
            grind_hairpin(*rate, *speed);
        }
    }
}

static trial on_rail(tread_world *world, const tread_character_tuning *tuning, double height,
                     float speed)
{
    tread_entity_def def = entity_at(0, height, -0.5);
    def.velocity.z = -speed;
    trial run = climber(world, tuning, def);
    until_mode(&run, TREAD_MODE_RAIL, 0.1);
    return run;
}

TEST(slope_and_friction_change_its_speed_as_they_would_a_bead)
{
    static const tread_position dip[] = {{0, 5, 0},   {0, 5, -2},  {0, 0, -10},
                                         {0, 0, -12}, {0, 3, -20}, {0, 3, -40}};
    EACH(rate, RATES)
    {
        tread_character_tuning tuning = frictionless();
        tread_world *world = world_at_rate(*rate);
        add_feature(world, feature_of(TREAD_FEATURE_RAIL), dip, COUNT(dip));
        trial run = on_rail(world, &tuning, 5, 4);
        while (run.now.position.z > -22) {
            tick(&run);
        }
        assert_near(level_speed(&run), sqrt(16 + 2 * GRAVITY * 2), 0.02);
        tuning.rail.friction = 0.5f;
        assert_ok(tread_tuning_set(world, run.now.tuning, TREAD_KIND_CHARACTER, &tuning, &error));
        double start = run.now.position.z;
        double slide = pow(level_speed(&run), 2) / GRAVITY;
        go_on(&run, 2);
        assert_near(start - run.now.position.z, slide, 0.02);
        assert_true(length(run.now.velocity) == 0);
        finish(&run);
    }
}

TEST(it_jumps_along_a_rail_and_across_to_another)
{
    EACH(rate, RATES)
    {
        tread_world *world = floor_at_rate(*rate);
        tread_id rails[2];
        for (int i = 0; i < 2; i++) {
            rails[i] = add_line(world, feature_of(TREAD_FEATURE_RAIL),
                                (tread_position){2.5 * i, 1, 0}, (tread_position){2.5 * i, 1, -80});
        }
        trial run = on_rail(world, NULL, 1, 10);
        for (int i = 0; i < 2; i++) {
            go_on(&run, 0.3);
            press(&run, .jump = true, .right = (float)i);
            until_mode(&run, TREAD_MODE_AIR, 1 / *rate);
            until_mode(&run, TREAD_MODE_RAIL, 1);
            assert_true(run.own.feature == rails[i]);
            assert_near(-run.now.velocity.z, 9.9, 0.1);
            press(&run, .jump = false);
        }
        finish(&run);
    }
}

TEST(a_wall_ends_a_grind_and_a_loop_never_does)
{
    static const tread_position square[] = {
        {0, 1, 0}, {0, 1, -4}, {4, 1, -4}, {4, 1, 0}, {0, 1, 0}};
    tread_character_tuning tuning = frictionless();
    tread_world *world = floor_at_rate(60);
    add_feature(world, feature_of(TREAD_FEATURE_RAIL), square, COUNT(square));
    trial run = on_rail(world, &tuning, 1, 8);
    hold_on(&run, 6 - 1.0 / 60, 8);
    assert_at(&run, 0, 1, -0.5, 0.01);
    place_block(world, (tread_position){-2, 0, -3}, (tread_position){2, 5, -2.5});
    go_on(&run, 0.5);
    assert_near(run.now.position.z, -2.1, 0.001);
    assert_near(run.last_events[TREAD_EVENT_HIT].speed, 8, 0.001);
    until_mode(&run, TREAD_MODE_WALK, 1);
    finish(&run);
}

TEST(it_runs_off_a_deck_onto_a_rail_that_slopes_down)
{
    EACH(rate, RATES)
    {
        tread_world *world = floor_at_rate(*rate);
        place_block(world, (tread_position){-2, 0, 0}, (tread_position){2, 5, 9});
        add_line(world, feature_of(TREAD_FEATURE_RAIL), (tread_position){0, 5.03, 0.4},
                 (tread_position){0, 1, -15});
        trial run = climber(world, NULL, entity_at(0, 5, 3));
        press(&run, .forward = 1);
        until_mode(&run, TREAD_MODE_RAIL, 0.7);
        until_mode(&run, TREAD_MODE_AIR, 3);
        assert_true(run.now.position.z < -15);
        finish(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swing_is_a_pendulum_at_any_rate),
        cmocka_unit_test(letting_go_of_a_rope_keeps_the_swing_and_leaves_the_rope_to_settle),
        cmocka_unit_test(it_climbs_a_rope_to_either_end_and_pumps_a_swing),
        cmocka_unit_test(a_rope_is_caught_on_the_run_stopped_by_a_wall_and_held_by_one_at_a_time),
        cmocka_unit_test(a_tightrope_sags_and_is_walked_both_ways),
        cmocka_unit_test(a_jump_on_a_tightrope_lands_on_it_again),
        cmocka_unit_test(with_balance_a_slip_ends_hanging_from_the_rope),
        cmocka_unit_test(monkey_bars_have_no_dead_spots),
        cmocka_unit_test(monkey_bars_are_caught_on_the_run_and_left_by_dropping_or_jumping),
        cmocka_unit_test(wide_bars_are_an_area),
        cmocka_unit_test(a_rail_keeps_its_riders_speed_through_joints_and_bends),
        cmocka_unit_test(slope_and_friction_change_its_speed_as_they_would_a_bead),
        cmocka_unit_test(it_jumps_along_a_rail_and_across_to_another),
        cmocka_unit_test(a_wall_ends_a_grind_and_a_loop_never_does),
        cmocka_unit_test(it_runs_off_a_deck_onto_a_rail_that_slopes_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
