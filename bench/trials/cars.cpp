#include "engines/browser.h"
#include "trials/trials.h"

#include <algorithm>
#include <cstring>

static std::unique_ptr<car_world> settled_world(const engine &with, const car_scene &scene)
{
    std::unique_ptr<car_world> world = with.make_cars(scene);
    std::vector<controls> idle(scene.starts.size());
    for (uint32_t tick = 0; tick < SETTLE_TICKS; tick++) {
        world->step(idle);
    }
    return world;
}

static std::vector<car_state> look_at(const car_world &world, const car_scene &scene)
{
    std::vector<car_state> cars(scene.starts.size());
    for (size_t i = 0; i < cars.size(); i++) {
        cars[i] = world.car(i);
    }
    return cars;
}

static std::string judge(const recording<car_state> &run, const car_scene &scene, standard least,
                         uint32_t ticks)
{
    double path = 0, samples = 0, grounded = 0;
    const std::vector<car_state> *last = &run.looks.front();
    for (const std::vector<car_state> &look : run.looks) {
        for (size_t i = 0; i < look.size(); i++) {
            tread_vec3 at = look[i].position;
            expect_height("a car", at.y - scene.ground_height(at.x, at.z), -0.3f, least.clearance);
            path += level_distance((*last)[i].position, at);
            samples += 1;
            grounded += look[i].grounded ? 1 : 0;
        }
        last = &look;
    }
    auto cars = static_cast<double>(scene.starts.size());
    auto upright = static_cast<double>(std::count_if(
        last->begin(), last->end(), [](const car_state &car) { return car.upright > 0.9f; }));
    std::string seen = "drove " + decimal(path / cars, 1) + " m, " + percent(grounded / samples) +
                       " grounded, " + percent(upright / cars) + " upright";
    // From rest, distance grows as the square of time.
    expect(path / cars >= least.path * std::pow(share_of_run(ticks), 2) &&
               grounded >= least.share * samples && upright >= least.share * cars,
           seen);
    return seen;
}

static recording<car_state> record_drive(const engine &with, const car_scene &scene, uint32_t ticks)
{
    std::unique_ptr<car_world> world = settled_world(with, scene);
    recording<car_state> run = {{}, {look_at(*world, scene)}, {}};
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        std::vector<controls> inputs = weave(scene, tick);
        run.ticks.push_back(seconds_of([&] { world->step(inputs); }));
        if (is_look(tick, CAR_TICKS_PER_LOOK, ticks)) {
            run.looks.push_back(look_at(*world, scene));
        }
    }
    run.size = world->weigh();
    return run;
}

measurement drive(const engine &with, const car_scene &scene, standard least, uint32_t ticks)
{
    recording<car_state> run = with.is_in_browser ? record_in_browser(with, scene, ticks)
                                                  : record_drive(with, scene, ticks);
    return {run.ticks, static_cast<double>(scene.starts.size()), run.size,
            judge(run, scene, least, ticks)};
}

static bool is_in_same_place(const car_state &a, const car_state &b)
{
    return std::memcmp(&a.position, &b.position, sizeof a.position) == 0;
}

// Plays on as a networked game does: each window of ticks runs once, then again after a restore.
measurement roll_back(const engine &with, const car_scene &scene, uint32_t ticks)
{
    constexpr uint32_t WINDOW = 8, REPEATS = 8;
    std::unique_ptr<car_world> world = settled_world(with, scene);
    recording<car_state> run = {{}, {look_at(*world, scene)}, {}};
    for (uint32_t tick = 0; tick < ticks; tick += WINDOW) {
        world->save();
        std::vector<std::vector<controls>> window;
        for (uint32_t i = 0; i < WINDOW; i++) {
            world->step(window.emplace_back(weave(scene, tick + i)));
        }
        const std::vector<car_state> &first = run.looks.emplace_back(look_at(*world, scene));
        for (uint32_t repeat = 0; repeat < REPEATS; repeat++) {
            run.ticks.push_back(seconds_of([&] {
                world->restore();
                for (const std::vector<controls> &inputs : window) {
                    world->step(inputs);
                }
            }));
            std::vector<car_state> again = look_at(*world, scene);
            expect(std::equal(first.begin(), first.end(), again.begin(), is_in_same_place),
                   "ticks that were run again ended elsewhere");
        }
    }
    return {run.ticks, static_cast<double>(scene.starts.size()), world->weigh(),
            judge(run, scene, OPEN_ROAD, ticks) + ", every rerun identical"};
}
