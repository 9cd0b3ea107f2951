// What the benchmark asks of Tread and of each peer.
#ifndef BENCH_ENGINE_H
#define BENCH_ENGINE_H

#include "scenes.h"

#include <cmath>
#include <memory>
#include <stdexcept>
#include <string>

// What Tread tells of a world. The peers leave it empty.
struct footprint {
    double state_bytes = 0; // of a snapshot
    double world_bytes = 0; // all that the world holds from its allocator, state included
    double level_bytes = 0; // all that its pieces hold
    uint64_t hash = 0;
};

struct any_world {
    virtual ~any_world() = default;
    virtual footprint weigh() const
    {
        return {};
    }
};

struct car_state {
    tread_vec3 position; // at ground level
    float upright;       // the height of the chassis' unit up vector
    bool grounded;       // whether any wheel touches
};

struct car_world : any_world {
    // Hands every car its controls and runs one tick.
    virtual void step(const std::vector<controls> &inputs) = 0;
    virtual car_state car(size_t index) const = 0;
    virtual void save()
    {
        throw std::logic_error("this engine has no rollback");
    }
    virtual void restore()
    {
        throw std::logic_error("this engine has no rollback");
    }
};

struct character_state {
    tread_vec3 position; // of its feet
    bool grounded;
};

struct character_world : any_world {
    // Runs one tick, in which each runs toward its heading at `pace` times its running speed.
    virtual void step(const std::vector<float> &headings, float pace) = 0;
    virtual character_state character(size_t index) const = 0;
};

struct ray_world : any_world {
    // Writes the distance to each ray's nearest hit, or its length for a miss.
    virtual void cast(const std::vector<tread_ray> &rays, std::vector<float> &distances) = 0;
};

// A scene outlives the worlds that are made from it.
struct engine {
    std::string name;
    std::string version; // empty for a peer that is not installed
    std::unique_ptr<car_world> (*make_cars)(const car_scene &scene) = nullptr;
    std::unique_ptr<ray_world> (*make_rays)(const ray_scene &scene) = nullptr;
    std::unique_ptr<character_world> (*make_characters)(const character_scene &scene) = nullptr;
    bool is_in_browser = false; // then it makes no worlds here: see browser.h
};

template <typename world> std::unique_ptr<car_world> make(const car_scene &scene)
{
    return std::make_unique<world>(scene);
}

template <typename world> std::unique_ptr<ray_world> make(const ray_scene &scene)
{
    return std::make_unique<world>(scene);
}

template <typename world> std::unique_ptr<character_world> make(const character_scene &scene)
{
    return std::make_unique<world>(scene);
}

// Hands each part of a scene's level to `to.add`.
template <typename level> void build_level(const car_scene &scene, level &to)
{
    if (!scene.terrain.heights.empty()) {
        to.add(scene.terrain);
    }
    if (!scene.triangles.indices.empty()) {
        to.add(scene.triangles);
    }
    for (const box &block : scene.boxes) {
        to.add(block);
    }
}

inline tread_vec3 to_floats(tread_position at)
{
    return {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
}

inline tread_vec3 velocity_toward(float heading, float speed)
{
    return {speed * std::sin(heading), 0, -speed * std::cos(heading)};
}

engine tread_entry();
// Its "cars" are walkers, which stand where the scene's cars would and take the same controls.
engine tread_walker_entry();
engine jolt_entry();
engine bullet_entry();
engine embree_entry();

inline void require(tread_status status, const tread_error &error)
{
    if (status != TREAD_OK) {
        throw std::runtime_error(error.message);
    }
}

#endif
