#include "cases.h"

#include <algorithm>
#include <cmath>
#include <cstring>

constexpr uint32_t SETTLE_TICKS = 60;
constexpr uint32_t MEASURED_TICKS = 600;

static std::string percent(double share)
{
    return decimal(100 * share, 2) + "%";
}

static std::unique_ptr<car_world> settled_world(const engine &with, const car_scene &scene)
{
    std::unique_ptr<car_world> world = with.make_cars(scene);
    std::vector<controls> idle(scene.starts.size());
    for (uint32_t tick = 0; tick < SETTLE_TICKS; tick++) {
        world->step(idle);
    }
    return world;
}

// What a drive must show.
struct standard {
    float path;      // m that cars cover on average
    float clearance; // m that any car may be above the ground
    double share;    // of samples with a wheel down, and of cars that end upright
};

constexpr standard OPEN_ROAD = {30, 0.5f, 1};
// In a pile-up cars jam, and some climb onto others.
constexpr standard CRUSH = {1, 5, 0.9};

// Follows the cars through a drive.
struct witness {
    const car_scene &scene;
    standard least;
    std::vector<car_state> last;
    double path = 0, samples = 0, grounded = 0;

    void look(const car_world &world)
    {
        bool first = last.empty();
        last.resize(scene.starts.size());
        for (size_t i = 0; i < last.size(); i++) {
            car_state now = world.car(i);
            tread_vec3 from = first ? now.position : last[i].position;
            float height = now.position.y - scene.ground_height(now.position.x, now.position.z);
            expect(height > -0.3f && height < least.clearance,
                   "a car is " + decimal(height, 2) + " m above the ground");
            path += std::hypot(now.position.x - from.x, now.position.z - from.z);
            samples += 1;
            grounded += now.grounded ? 1 : 0;
            last[i] = now;
        }
    }

    std::string verdict() const
    {
        auto cars = static_cast<double>(last.size());
        auto upright = static_cast<double>(std::count_if(
            last.begin(), last.end(), [](const car_state &car) { return car.upright > 0.9f; }));
        std::string seen = "drove " + decimal(path / cars, 1) + " m, " +
                           percent(grounded / samples) + " grounded, " + percent(upright / cars) +
                           " upright";
        expect(path / cars >= least.path && grounded >= least.share * samples &&
                   upright >= least.share * cars,
               seen);
        return seen;
    }
};

static runner drive(car_scene scene, standard least)
{
    return [scene = std::move(scene), least](const engine &with) -> measurement {
        std::unique_ptr<car_world> world = settled_world(with, scene);
        witness seen = {scene, least, {}};
        seen.look(*world);
        double seconds = 0;
        for (uint32_t tick = 1; tick <= MEASURED_TICKS; tick++) {
            std::vector<controls> inputs = weave(scene, tick);
            seconds += seconds_of([&] { world->step(inputs); });
            if (tick % TICK_RATE == 0) {
                seen.look(*world);
            }
        }
        return {seconds / MEASURED_TICKS / static_cast<double>(scene.starts.size()),
                seen.verdict()};
    };
}

static std::vector<tread_vec3> positions(const car_world &world, size_t count)
{
    std::vector<tread_vec3> result(count);
    for (size_t i = 0; i < count; i++) {
        result[i] = world.car(i).position;
    }
    return result;
}

// Plays on as a networked game does: each window of ticks runs once, then again after a restore.
static measurement roll_back(const engine &with, const car_scene &scene)
{
    constexpr uint32_t WINDOW = 8, REPEATS = 8;
    size_t cars = scene.starts.size();
    std::unique_ptr<car_world> world = settled_world(with, scene);
    witness seen = {scene, OPEN_ROAD, {}};
    seen.look(*world);
    double seconds = 0, rollbacks = 0;
    for (uint32_t tick = 0; tick < MEASURED_TICKS; tick += WINDOW) {
        world->save();
        std::vector<std::vector<controls>> window;
        for (uint32_t i = 0; i < WINDOW; i++) {
            world->step(window.emplace_back(weave(scene, tick + i)));
        }
        std::vector<tread_vec3> first = positions(*world, cars);
        for (uint32_t repeat = 0; repeat < REPEATS; repeat++) {
            seconds += seconds_of([&] {
                world->restore();
                for (const std::vector<controls> &inputs : window) {
                    world->step(inputs);
                }
            });
            rollbacks += 1;
            std::vector<tread_vec3> again = positions(*world, cars);
            expect(std::memcmp(first.data(), again.data(), cars * sizeof first[0]) == 0,
                   "ticks that were run again ended elsewhere");
        }
        seen.look(*world);
    }
    return {seconds / rollbacks, seen.verdict() + ", every rerun identical"};
}

// `reference` holds the distances of the first engine to run, which all later runs must match.
static measurement cast_rays(const engine &with, const ray_scene &scene,
                             std::vector<float> &reference)
{
    std::unique_ptr<ray_world> world = with.make_rays(scene);
    std::vector<float> distances(scene.rays.size());
    double seconds = seconds_of([&] { world->cast(scene.rays, distances); });
    if (reference.empty()) {
        reference = distances;
    }
    auto count = static_cast<double>(distances.size());
    double hits = 0, agreed = 0;
    for (size_t i = 0; i < distances.size(); i++) {
        hits += distances[i] < scene.rays[i].length ? 1 : 0;
        agreed += std::abs(distances[i] - reference[i]) < 0.01f ? 1 : 0;
    }
    std::string seen = percent(hits / count) + " hit, " + percent(agreed / count) +
                       " within 1 cm of the first run";
    // Jolt rounds vertices to a grid, which moves the hits of a few grazing rays.
    expect(hits > count / 2 && agreed > 0.995 * count, seen);
    return {seconds / count, seen};
}

// Follows the characters through a run.
struct onlooker {
    const character_scene &scene;
    std::vector<tread_vec3> last = scene.starts;
    double path = 0, samples = 0, grounded = 0, raised = 0;

    void look(const character_world &world)
    {
        for (size_t i = 0; i < last.size(); i++) {
            character_state now = world.character(i);
            float height = now.position.y - scene.ground_height(now.position.x, now.position.z);
            // The mesh cuts the curves of the ground by up to 5 cm.
            expect(height > -0.15f && height < 5,
                   "a character is " + decimal(height, 2) + " m above the ground");
            path += std::hypot(now.position.x - last[i].x, now.position.z - last[i].z);
            samples += 1;
            grounded += now.grounded ? 1 : 0;
            raised += now.grounded && height > 0.2f ? 1 : 0;
            last[i] = now.position;
        }
    }

    std::string verdict() const
    {
        double each = path / static_cast<double>(last.size());
        std::string seen = "ran " + decimal(each, 1) + " m, " + percent(grounded / samples) +
                           " grounded, " + percent(raised / samples) + " up on steps";
        expect(each >= 25 && grounded >= 0.9 * samples && raised >= 0.01 * samples, seen);
        return seen;
    }
};

static measurement run_about(const engine &with, const character_scene &scene)
{
    constexpr uint32_t TICKS_PER_LOOK = 10;
    std::unique_ptr<character_world> world = with.make_characters(scene);
    for (uint32_t tick = 0; tick < SETTLE_TICKS; tick++) {
        world->step(roam(scene, 0), 0);
    }
    onlooker seen = {scene};
    double seconds = 0;
    for (uint32_t tick = 1; tick <= MEASURED_TICKS; tick++) {
        std::vector<float> headings = roam(scene, tick);
        seconds += seconds_of([&] { world->step(headings, 1); });
        if (tick % TICKS_PER_LOOK == 0) {
            seen.look(*world);
        }
    }
    return {seconds / MEASURED_TICKS / static_cast<double>(scene.starts.size()), seen.verdict()};
}

static runner runners()
{
    return [scene = runners_scene()](const engine &with) { return run_about(with, scene); };
}

static runner walkers()
{
    return [run = drive(hills_scene(1000, TREAD_WHEEL_RAY), OPEN_ROAD)](engine with) {
        with.make_cars = with.make_walkers != nullptr ? with.make_walkers : with.make_cars;
        return run(with);
    };
}

static runner rays()
{
    return [scene = yard_scene(), reference = std::vector<float>()](const engine &with) mutable {
        return cast_rays(with, scene, reference);
    };
}

static runner rollback()
{
    return [scene = hills_scene(16, TREAD_WHEEL_RAY)](const engine &with) {
        return roll_back(with, scene);
    };
}

std::vector<bench_case> all_cases()
{
    const std::string car = "a car's tick";
    return {
        {"terrain",
         car,
         {"Tread", "Jolt", "Bullet"},
         [] { return drive(hills_scene(1000, TREAD_WHEEL_RAY), OPEN_ROAD); }},
        {"mesh",
         car,
         {"Tread", "Jolt", "Bullet"},
         [] { return drive(hills_mesh_scene(1000), OPEN_ROAD); }},
        {"shaped",
         car,
         {"Tread", "Jolt"},
         [] { return drive(hills_scene(1000, TREAD_WHEEL_SHAPED), OPEN_ROAD); }},
        {"pile-up", car, {"Tread", "Jolt", "Bullet"}, [] { return drive(pen_scene(), CRUSH); }},
        {"characters", "a character's tick", {"Tread", "Jolt", "Bullet"}, runners},
        {"walkers", "a walker's tick", {"Tread", "Sedan"}, walkers},
        {"rays", "a ray", {"Tread", "Jolt", "Bullet", "Embree"}, rays},
        {"rollback", "a restore and 8 ticks of 16 cars", {"Tread", "Jolt"}, rollback},
        {"dis-publish", "a tick of 100,000 humans", {"Tread"}, dis_publishing},
        {"dis-receive", "a tick of 100,000 proxies", {"Tread"}, dis_receiving},
    };
}
