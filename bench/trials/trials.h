// What is timed, with the checks that the time was spent on real work. Each of these builds a fresh
// world, runs it for `ticks` or their share of a whole run, and throws if a check fails.
#ifndef BENCH_TRIALS_H
#define BENCH_TRIALS_H

#include "engines/engine.h"
#include "text.h"

#include <chrono>

constexpr uint32_t SETTLE_TICKS = 60;
constexpr uint32_t WHOLE_RUN = 600; // ticks
constexpr uint32_t CAR_TICKS_PER_LOOK = 60, CHARACTER_TICKS_PER_LOOK = 10;

struct measurement {
    std::vector<double> ticks; // s for each; or for each volley, rollback, copy or load
    double items;              // what a tick's time is shared among: entities, rays or triangles
    footprint size;            // at the end
    std::string evidence;      // what the checks saw
};

// The timed ticks of a run, and everyone's state before the first and at each look after it.
template <typename state> struct recording {
    std::vector<double> ticks;
    std::vector<std::vector<state>> looks;
    footprint size;
};

// Ticks count from 1, and there is always a look after the last.
inline bool is_look(uint32_t tick, uint32_t interval, uint32_t ticks)
{
    return tick % interval == 0 || tick == ticks;
}

// What a drive must show.
struct standard {
    float path;      // m that cars cover on average in a whole run
    float clearance; // m that any car may be above the ground
    double share;    // of samples with a wheel down, and of cars that end upright
};

constexpr standard OPEN_ROAD = {30, 0.5f, 1};
// In a pile-up cars jam, and some climb onto others.
constexpr standard CRUSH = {1, 5, 0.9};

measurement drive(const engine &with, const car_scene &scene, standard least, uint32_t ticks);
measurement roll_back(const engine &with, const car_scene &scene, uint32_t ticks);

measurement run_about(const engine &with, const character_scene &scene, uint32_t ticks);

// `reference` holds the distances of the first engine to run, which all later runs must match.
measurement cast_rays(const engine &with, const ray_scene &scene, std::vector<float> &reference,
                      uint32_t ticks);
measurement load_level(const engine &with, const ray_scene &scene);

measurement hike(const crowd_scene &scene, uint32_t threads, uint32_t ticks);
measurement stand_idle(const crowd_scene &scene, uint32_t ticks);
// These two time a tenth as many ticks, which are slow and all alike.
measurement hike_and_read_poses(const crowd_scene &scene, uint32_t ticks);
measurement copy_state(const crowd_scene &scene, uint32_t ticks);

// Balls, in place of the scene's cars.
measurement roll_props(const car_scene &scene, uint32_t ticks);

measurement publish_crowd(uint32_t ticks);
measurement receive_crowd(uint32_t ticks);

inline double share_of_run(uint32_t ticks)
{
    return static_cast<double>(ticks) / WHOLE_RUN;
}

inline double level_distance(tread_vec3 from, tread_vec3 to)
{
    return std::hypot(to.x - from.x, to.z - from.z);
}

template <typename work> double seconds_of(const work &run)
{
    auto start = std::chrono::steady_clock::now();
    run();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline void expect(bool holds, const std::string &otherwise)
{
    if (!holds) {
        throw std::runtime_error(otherwise);
    }
}

// Expects a height above the ground (m) to lie in a range.
inline void expect_height(const char *what, float height, float lowest, float highest)
{
    bool is_within = height > lowest && height < highest;
    if (!is_within) {
        throw std::runtime_error(what + (" is " + decimal(height, 3)) + " m above the ground");
    }
}

#endif
