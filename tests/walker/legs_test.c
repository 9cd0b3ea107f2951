// The gait, planted feet and footfalls.
#include "walker/outing.h"

// Draws a walker three times in each tick, and checks each frame.
typedef struct watcher {
    outing walk;
    tread_track track;
    tread_legs legs;
    tread_leg last[TREAD_MAX_LEGS];
    tread_leg planted[TREAD_MAX_LEGS]; // as it landed
    uint32_t steps[TREAD_MAX_LEGS];
    uint32_t fewest_planted, footfalls;
    double fastest_foot; // m/s
    bool rides;          // its ground moves, so the test checks its feet itself
} watcher;

static tread_leg leg_at(const watcher *self, float share, uint32_t index)
{
    tread_leg leg;
    assert_ok(tread_legs_get_leg(&self->legs, &self->track, share, index, &leg, &error));
    return leg;
}

static tread_position along_bone(tread_pose bone, float length)
{
    tread_vec3 down = tread_rotate(bone.rotation, (tread_vec3){0, -length, 0});
    return (tread_position){bone.position.x + down.x, bone.position.y + down.y,
                            bone.position.z + down.z};
}

static void check_bones(const watcher *self, const tread_leg *leg, uint32_t index)
{
    const tread_leg_pair *pair = &self->walk.tuning.leg_pairs[index / 2];
    assert_near(distance(along_bone(leg->thigh, pair->thigh), leg->shin.position), 0, 1e-3);
    assert_near(distance(along_bone(leg->shin, pair->shin), leg->ankle), 0, 1e-3);
    assert_near(distance(along_bone(leg->foot, -self->walk.tuning.ankle_height), leg->ankle), 0,
                1e-3);
}

static void check_sole(const watcher *self, const tread_leg *leg)
{
    tread_position sole = leg->foot.position;
    tread_filter filter = {sizeof filter, TREAD_ALL_LAYERS, .ignore = self->walk.id};
    tread_ray down = {{sole.x, sole.y + 1.2, sole.z}, {0, -1, 0}, 3};
    tread_hit hit;
    assert_ok(tread_cast_ray(self->walk.world, &down, &filter, &hit, &error));
    assert_int_equal(hit.entity, leg->ground);
    assert_near(hit.distance, 1.2, 0.02);
    assert_between(dot(tread_rotate(leg->foot.rotation, UP), hit.normal), cos(RADIANS(2)), 1.001);
}

static void watch_leg(watcher *self, uint32_t index)
{
    tread_leg leg = leg_at(self, 1, index);
    bool stays = leg.ground != 0 && self->last[index].ground != 0;
    for (int third = 1; third <= 3; third++) {
        tread_leg frame = leg_at(self, (float)third / 3, index);
        check_bones(self, &frame, index);
        if (stays && !self->rides) {
            assert_near(distance(frame.foot.position, self->planted[index].foot.position), 0, 1e-3);
        }
    }
    if (leg.ground != 0 && !stays) {
        check_sole(self, &leg);
        self->planted[index] = leg;
    }
    if (self->last[index].foot.rotation.w != 0) {
        double moved = distance(leg.foot.position, self->last[index].foot.position);
        self->fastest_foot = fmax(moved * self->walk.rate, self->fastest_foot);
    }
    self->steps[index] += leg.landed;
    self->last[index] = leg;
}

static void watch(watcher *self, double seconds)
{
    self->fewest_planted = TREAD_MAX_LEGS;
    for (long tick = 0; tick < lround(seconds * self->walk.rate); tick++) {
        go_one_tick(&self->walk);
        tread_world *world = self->walk.world;
        assert_ok(tread_tracks_advance(world, NULL, &self->walk.id, &self->track, 1, &error));
        assert_ok(tread_legs_advance(&self->legs, world, &self->track, &error));
        uint32_t planted = 0;
        for (uint32_t i = 0; i < 2 * self->walk.tuning.leg_pair_count; i++) {
            watch_leg(self, i);
            planted += self->last[i].ground != 0;
        }
        self->fewest_planted = planted < self->fewest_planted ? planted : self->fewest_planted;
        self->footfalls += (uint32_t)count_events(world, TREAD_EVENT_FOOTFALL, NULL);
    }
}

// The block's edge runs under the right foot: first with its middle on top, then just off it.
TEST(it_stands_with_one_foot_on_a_block)
{
    AT_EACH_RATE(rate)
    {
        for (int side = -1; side <= 1; side += 2) {
            watcher eye = {.walk = new_outing(rate, "biped")};
            tread_id floor = place_slope(eye.walk.world, 0, 0);
            tread_id block = place_box(eye.walk.world, (tread_vec3){4, 1, 4},
                                       placement_at(3.45 + 0.1 * side, 0.5, 0));
            enter(&eye.walk, entity_at(0, 0.5, 0));
            watch(&eye, 30);
            assert_int_equal(eye.fewest_planted, 2);
            assert_int_equal(eye.last[0].ground, floor);
            assert_int_equal(eye.last[1].ground, block);
            assert_between(lean_from(&eye.walk, UP), 0, 5);
            tread_world_destroy(eye.walk.world);
        }
    }
}

TEST(feet_stay_planted_up_down_and_across_a_slope)
{
    AT_EACH_RATE(rate)
    {
        for (uint32_t pairs = 1; pairs <= 3; pairs++) {
            for (int heading = 0; heading <= 180; heading += 90) {
                watcher eye = {
                    .walk = new_outing(rate, tread_kind_preset(TREAD_KIND_WALKER, pairs - 1))};
                enter_on_slope(&eye.walk, 20, heading);
                eye.walk.input.forward = 1;
                watch(&eye, 7);
                assert_int_equal(eye.fewest_planted, pairs);
                assert_between(eye.steps[0], 4, 10);
                // A swing that starts and ends at rest peaks at 1.5 times its mean speed.
                assert_between(eye.fastest_foot, 0, 5 * eye.walk.tuning.top_speed);
                tread_world_destroy(eye.walk.world);
            }
        }
    }
}

TEST(feet_stay_planted_while_it_turns_strafes_and_parks_on_hills)
{
    for (uint32_t pairs = 1; pairs <= 3; pairs++) {
        watcher eye = {.walk = new_outing(60, tread_kind_preset(TREAD_KIND_WALKER, pairs - 1))};
        place_piece(eye.walk.world, new_primitive(TREAD_PRIMITIVE_HILLS, (tread_vec3){200, 8, 200}),
                    placement_at(0, -4, 0));
        enter(&eye.walk, entity_at(0, 0, 0));
        watch(&eye, 3);
        const float moves[][3] = {{0, 0, 2}, {1, 0, -1}, {-1, 1, 1}, {0, -1, 1}};
        for (size_t i = 0; i <= 4; i++) {
            eye.walk.input.forward = moves[i % 4][0];
            eye.walk.input.right = moves[i % 4][1];
            eye.walk.input.heading = moves[i % 4][2];
            eye.walk.input.park = i == 4;
            watch(&eye, 5);
            assert_int_equal(eye.fewest_planted, pairs);
        }
        tread_world_destroy(eye.walk.world);
    }
}

TEST(steps_follow_distance_and_end_with_the_feet_together)
{
    AT_EACH_RATE(rate)
    {
        watcher eye = {.walk = on_the_flat(rate)};
        eye.walk.input.forward = 1;
        watch(&eye, 7);
        tread_position before = eye.planted[0].foot.position;
        uint32_t steps = eye.steps[0];
        watch(&eye, 5);
        assert_near(distance(eye.planted[0].foot.position, before) / (eye.steps[0] - steps),
                    2 * 4.2, 0.02);
        eye.walk.input.forward = 0;
        watch(&eye, 6);
        tread_position at = state_of(eye.walk.world, eye.walk.id).position;
        for (uint32_t i = 0; i < 2; i++) {
            tread_position home = {at.x + (i == 0 ? -1.45 : 1.45), 0, at.z};
            assert_near(distance(eye.last[i].foot.position, home), 0, 0.2);
        }
        uint32_t footfalls = eye.footfalls;
        watch(&eye, 3);
        assert_int_equal(eye.footfalls, footfalls);
        eye.walk.input.heading = 2;
        watch(&eye, 3);
        assert_between(eye.footfalls - footfalls, 2, 4);
        tread_world_destroy(eye.walk.world);
    }
}

TEST(each_footfall_is_an_event_where_the_foot_is_drawn_with_its_material)
{
    AT_EACH_RATE(rate)
    {
        watcher eye = {.walk = on_the_flat(rate)};
        tread_placement_def verge = placement_at(10.5, 0, 0);
        verge.material = add_material(eye.walk.world, "moss", 1);
        place_box(eye.walk.world, (tread_vec3){20, 0.1f, 300}, verge);
        eye.walk.input.forward = 1;
        for (uint32_t i = 0; i < 8 * rate; i++) {
            watch(&eye, 1.0 / rate);
            tread_event step;
            if (count_events(eye.walk.world, TREAD_EVENT_FOOTFALL, &step) > 0) {
                assert_true(eye.last[step.leg].landed);
                assert_near(distance(step.point, eye.last[step.leg].foot.position), 0, 0.01);
                assert_int_equal(step.material, step.leg == 1 ? verge.material : 0);
                assert_int_equal(eye.last[step.leg].material, step.material);
            }
        }
        assert_between(eye.footfalls, 10, 14);
        assert_int_equal(eye.footfalls, eye.steps[0] + eye.steps[1]);
        tread_world_destroy(eye.walk.world);
    }
}

TEST(a_quad_carries_its_broken_leg)
{
    watcher eye = {.walk = new_outing(60, "quad")};
    enter_on_slope(&eye.walk, 0, 0);
    watch(&eye, 0.5);
    assert_ok(tread_walker_set_leg_health(eye.walk.world, eye.walk.id, 2, 0, &error));
    eye.walk.input.forward = 1;
    watch(&eye, 6);
    assert_int_equal(eye.steps[2], 0);
    assert_between(eye.last[2].foot.position.y, 0.5, 2);
    assert_int_equal(eye.footfalls, eye.steps[0] + eye.steps[1] + eye.steps[3]);
    tread_world_destroy(eye.walk.world);
}

TEST(feet_do_not_aim_for_what_is_swept_aside)
{
    outing walk = on_the_flat(60);
    for (int i = 0; i < 20; i++) {
        spawn_prop(walk.world, "crate", entity_at(i % 2 == 0 ? -1.45 : 1.45, 0, -20 - i));
    }
    walk.input.forward = 1;
    size_t footfalls = 0;
    for (int i = 0; i < 480; i++) {
        go_one_tick(&walk);
        tread_event step;
        if (count_events(walk.world, TREAD_EVENT_FOOTFALL, &step) > 0) {
            footfalls++;
            assert_near(step.point.y, 0, 1e-3);
        }
    }
    assert_between(footfalls, 10, 14);
    tread_world_destroy(walk.world);
}

TEST(feet_hang_in_a_fall_and_never_go_through_the_ground)
{
    AT_EACH_RATE(rate)
    {
        watcher eye = {.walk = new_outing(rate, "biped")};
        place_slope(eye.walk.world, 0, 0);
        tread_entity_def def = entity_at(0, 3, 0);
        def.velocity.z = -4;
        enter(&eye.walk, def);
        for (uint32_t i = 0; i < 5 * rate; i++) {
            watch(&eye, 1.0 / rate);
            assert_between(eye.last[0].foot.position.y, -1e-3, 3);
            assert_true(i > rate / 2 || eye.fewest_planted == 0);
        }
        assert_int_equal(eye.fewest_planted, 2);
        tread_world_destroy(eye.walk.world);
    }
}

TEST(feet_ride_a_moving_deck)
{
    watcher eye = {.walk = new_outing(60, "biped"), .rides = true};
    tread_id deck = place_box(eye.walk.world, (tread_vec3){40, 1, 40}, placement_at(0, -0.5, 0));
    enter(&eye.walk, entity_at(0, 0, 0));
    eye.walk.input.park = true;
    watch(&eye, 1);
    assert_ok(tread_entity_set_velocity(eye.walk.world, deck, (tread_vec3){1, 0, 0},
                                        (tread_vec3){0, RADIANS(-9), 0}, &error));
    watch(&eye, 10);
    assert_int_equal(eye.footfalls, 0);
    assert_near(distance(eye.last[1].foot.position, (tread_position){10, 0, 1.45}), 0, 1e-3);
    tread_world_destroy(eye.walk.world);
}

TEST(the_legs_of_a_proxy_still_walk)
{
    watcher eye = {.walk = on_the_flat(60)};
    tread_world *world = eye.walk.world;
    assert_ok(tread_entity_set_proxy(world, eye.walk.id, true, 0, &error));
    for (int tick = 0; tick < 600; tick++) {
        double time = tick / 60.0;
        tread_pose pose = {{0, 0, time < 4 ? -time * time : 16 - 8 * time}, NO_TURN};
        assert_ok(tread_entity_set_pose(world, eye.walk.id, pose, &error));
        watch(&eye, 1.0 / 60);
        assert_between(eye.fewest_planted, 1, 2);
    }
    assert_between(eye.steps[0] + eye.steps[1], 15, 18);
    assert_int_equal(eye.footfalls, 0);
    tread_world_destroy(world);
}

TEST(legs_refuse_what_is_not_theirs)
{
    watcher eye = {.walk = on_the_flat(60)};
    tread_world *world = eye.walk.world;
    tread_leg leg;
    tread_track other = {0};
    tread_id crate = spawn_prop(world, "crate", entity_at(9, 0, 0));
    assert_ok(tread_tracks_advance(world, NULL, &crate, &other, 1, &error));
    assert_fails(tread_legs_advance(&eye.legs, world, &other, &error), TREAD_WRONG_KIND, "walker");
    watch(&eye, 0.1);
    assert_fails(tread_legs_get_leg(&eye.legs, &other, 1, 0, &leg, &error), TREAD_INVALID,
                 "have not been advanced");
    assert_fails(tread_legs_get_leg(&eye.legs, &eye.track, 1, 2, &leg, &error), TREAD_INVALID,
                 "leg is 2, but must be from 0 to 1");
    tread_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stands_with_one_foot_on_a_block),
        cmocka_unit_test(feet_stay_planted_up_down_and_across_a_slope),
        cmocka_unit_test(feet_stay_planted_while_it_turns_strafes_and_parks_on_hills),
        cmocka_unit_test(steps_follow_distance_and_end_with_the_feet_together),
        cmocka_unit_test(each_footfall_is_an_event_where_the_foot_is_drawn_with_its_material),
        cmocka_unit_test(a_quad_carries_its_broken_leg),
        cmocka_unit_test(feet_do_not_aim_for_what_is_swept_aside),
        cmocka_unit_test(feet_hang_in_a_fall_and_never_go_through_the_ground),
        cmocka_unit_test(feet_ride_a_moving_deck),
        cmocka_unit_test(the_legs_of_a_proxy_still_walk),
        cmocka_unit_test(legs_refuse_what_is_not_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
