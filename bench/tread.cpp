#include "engine.h"

#include <algorithm>
#include <array>

using world_owner = std::unique_ptr<tread_world, decltype(&tread_world_destroy)>;
using snapshot_owner = std::unique_ptr<tread_snapshot, decltype(&tread_snapshot_destroy)>;

// A world with the default settings, and the level that is placed in it.
struct tread_level {
    world_owner world = {nullptr, tread_world_destroy};
    mutable tread_error error = {};

    tread_level()
    {
        tread_settings settings;
        tread_settings_init(&settings, sizeof settings);
        settings.tick_rate = TICK_RATE;
        settings.gravity = {0, -GRAVITY, 0};
        tread_world *created = nullptr;
        check(tread_world_create(&settings, nullptr, &created, &error));
        world.reset(created);
    }

    void check(tread_status status) const
    {
        require(status, error);
    }

    template <typename definition>
    void place(tread_status (*create)(const definition *, tread_piece **, tread_error *),
               const definition &def, tread_vec3 center = {})
    {
        tread_piece *piece = nullptr;
        check(create(&def, &piece, &error));
        tread_placement_def placement;
        tread_placement_def_init(&placement, sizeof placement);
        placement.position = {center.x, center.y, center.z};
        tread_status status = tread_level_place(world.get(), piece, &placement, nullptr, &error);
        tread_piece_release(piece);
        check(status);
    }

    void add(const mesh &triangles)
    {
        tread_mesh_def def;
        tread_mesh_def_init(&def, sizeof def);
        def.vertex_count = static_cast<uint32_t>(triangles.vertices.size());
        def.triangle_count = triangles.triangle_count();
        def.vertices = &triangles.vertices[0].x;
        def.indices = triangles.indices.data();
        place(tread_piece_create_mesh, def);
    }

    void add(const heightfield &terrain)
    {
        tread_heightfield_def def;
        tread_heightfield_def_init(&def, sizeof def);
        def.columns = def.rows = terrain.side;
        def.cell_x = def.cell_z = terrain.cell;
        def.heights = terrain.heights.data();
        place(tread_piece_create_heightfield, def);
    }

    void add(const box &block)
    {
        tread_primitive_def def;
        tread_primitive_def_init(&def, sizeof def);
        def.type = TREAD_PRIMITIVE_BOX;
        def.extent = block.extent;
        place(tread_piece_create_primitive, def, block.center);
    }
};

struct tread_cars : car_world, tread_level {
    std::vector<tread_id> ids;
    std::vector<tread_vehicle_input> held;
    snapshot_owner snapshot = {nullptr, tread_snapshot_destroy};

    explicit tread_cars(const car_scene &scene)
    {
        build_level(scene, *this);
        tread_id tuning = 0;
        check(tread_tuning_add(world.get(), TREAD_KIND_VEHICLE, &scene.car, &tuning, &error));
        for (const car_start &start : scene.starts) {
            tread_entity_def def;
            tread_entity_def_init(&def, sizeof def);
            def.position = {start.position.x, start.position.y, start.position.z};
            def.rotation = start.rotation;
            check(tread_entity_create(world.get(), tuning, &def, &ids.emplace_back(), &error));
            tread_vehicle_input_init(&held.emplace_back(), sizeof held[0]);
        }
        tread_snapshot *created = nullptr;
        check(tread_snapshot_create(nullptr, &created, &error));
        snapshot.reset(created);
    }

    void step(const std::vector<controls> &inputs) override
    {
        for (size_t i = 0; i < held.size(); i++) {
            held[i].throttle = inputs[i].throttle;
            held[i].steer = inputs[i].steer;
        }
        check(tread_entities_set_inputs(world.get(), TREAD_KIND_VEHICLE, ids.data(), held.data(),
                                        held.size(), sizeof held[0], &error));
        check(tread_world_step(world.get(), &error));
    }

    car_state car(size_t index) const override
    {
        tread_world_stats stats;
        tread_world_get_stats(world.get(), &stats, sizeof stats);
        if (stats.dropped_contacts > 0) {
            throw std::runtime_error("contacts were dropped");
        }
        tread_entity_state entity;
        tread_vehicle_state vehicle;
        check(tread_entity_get(world.get(), ids[index], &entity, sizeof entity, &error));
        check(tread_vehicle_get(world.get(), ids[index], &vehicle, sizeof vehicle, &error));
        return {to_floats(entity.position), tread_rotate(entity.rotation, {0, 1, 0}).y,
                vehicle.grounded_wheels > 0};
    }

    void save() override
    {
        check(tread_snapshot_take(snapshot.get(), world.get(), &error));
    }

    void restore() override
    {
        check(tread_world_restore(world.get(), snapshot.get(), &error));
    }
};

struct tread_walkers : car_world, tread_level {
    std::vector<tread_id> ids;
    std::vector<tread_walker_input> held;

    explicit tread_walkers(const car_scene &scene)
    {
        build_level(scene, *this);
        tread_walker_tuning biped;
        tread_id tuning = 0;
        check(tread_tuning_init(TREAD_KIND_WALKER, "biped", &biped, sizeof biped, &error));
        check(tread_tuning_add(world.get(), TREAD_KIND_WALKER, &biped, &tuning, &error));
        for (const car_start &start : scene.starts) {
            tread_entity_def def;
            tread_entity_def_init(&def, sizeof def);
            def.position = {start.position.x, start.position.y, start.position.z};
            check(tread_entity_create(world.get(), tuning, &def, &ids.emplace_back(), &error));
            tread_walker_input_init(&held.emplace_back(), sizeof held[0]);
        }
    }

    // Half throttle is full speed, and full lock would be a heading of half a turn.
    void step(const std::vector<controls> &inputs) override
    {
        for (size_t i = 0; i < held.size(); i++) {
            held[i].forward = std::min(2 * inputs[i].throttle, 1.0f);
            held[i].heading = PI * inputs[i].steer;
        }
        check(tread_entities_set_inputs(world.get(), TREAD_KIND_WALKER, ids.data(), held.data(),
                                        held.size(), sizeof held[0], &error));
        check(tread_world_step(world.get(), &error));
    }

    car_state car(size_t index) const override
    {
        tread_entity_state entity;
        check(tread_entity_get(world.get(), ids[index], &entity, sizeof entity, &error));
        return {to_floats(entity.position), tread_rotate(entity.rotation, {0, 1, 0}).y,
                entity.grounded != 0};
    }
};

struct tread_characters : character_world, tread_level {
    std::vector<tread_id> ids;
    std::vector<tread_character_input> held;

    explicit tread_characters(const character_scene &scene)
    {
        add(scene.triangles);
        tread_id tuning = 0;
        check(
            tread_tuning_add(world.get(), TREAD_KIND_CHARACTER, &scene.character, &tuning, &error));
        for (tread_vec3 start : scene.starts) {
            tread_entity_def def;
            tread_entity_def_init(&def, sizeof def);
            def.position = {start.x, start.y, start.z};
            check(tread_entity_create(world.get(), tuning, &def, &ids.emplace_back(), &error));
            tread_character_input_init(&held.emplace_back(), sizeof held[0]);
        }
    }

    void step(const std::vector<float> &headings, float pace) override
    {
        for (size_t i = 0; i < held.size(); i++) {
            held[i].heading = headings[i];
            held[i].forward = pace;
        }
        check(tread_entities_set_inputs(world.get(), TREAD_KIND_CHARACTER, ids.data(), held.data(),
                                        held.size(), sizeof held[0], &error));
        check(tread_world_step(world.get(), &error));
    }

    character_state character(size_t index) const override
    {
        tread_entity_state entity;
        check(tread_entity_get(world.get(), ids[index], &entity, sizeof entity, &error));
        return {to_floats(entity.position), entity.grounded != 0};
    }
};

struct tread_rays : ray_world, tread_level {
    explicit tread_rays(const ray_scene &scene)
    {
        add(scene.triangles);
    }

    void cast(const std::vector<tread_ray> &rays, std::vector<float> &distances) override
    {
        std::array<tread_hit, 256> hits;
        for (size_t first = 0; first < rays.size(); first += hits.size()) {
            size_t count = std::min(hits.size(), rays.size() - first);
            check(tread_cast_rays(world.get(), &rays[first], count, nullptr, hits.data(), &error));
            for (size_t i = 0; i < count; i++) {
                distances[first + i] =
                    hits[i].entity != 0 ? hits[i].distance : rays[first + i].length;
            }
        }
    }
};

engine tread_entry()
{
    tread_world_stats stats;
    tread_world_get_stats(tread_level().world.get(), &stats, sizeof stats);
    return {"Tread",
            std::string(tread_version()) + " (" + tread_lanes_name(stats.lanes) + ")",
            make<tread_cars>,
            make<tread_rays>,
            make<tread_characters>,
            make<tread_walkers>};
}

engine yardstick_entry()
{
    return {"Sedan", "(Tread's own)", make<tread_cars>, nullptr, nullptr};
}
