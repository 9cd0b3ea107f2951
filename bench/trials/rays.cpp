#include "trials/trials.h"

measurement cast_rays(const engine &with, const ray_scene &scene, std::vector<float> &reference,
                      uint32_t ticks)
{
    std::unique_ptr<ray_world> world = with.make_rays(scene);
    std::vector<float> distances(scene.volleys[0].size());
    measurement measured = {{}, static_cast<double>(distances.size()), {}, {}};
    size_t count = 0;
    double hits = 0, agreed = 0;
    for (size_t volley = 0; volley < scene.volleys.size() * ticks / WHOLE_RUN; volley++) {
        const std::vector<tread_ray> &rays = scene.volleys[volley];
        measured.ticks.push_back(seconds_of([&] { world->cast(rays, distances); }));
        if (reference.size() == count) {
            reference.insert(reference.end(), distances.begin(), distances.end());
        }
        for (size_t i = 0; i < rays.size(); i++, count++) {
            hits += distances[i] < rays[i].length ? 1 : 0;
            agreed += std::abs(distances[i] - reference[count]) < 0.01f ? 1 : 0;
        }
    }
    measured.evidence = percent(hits / count) + " hit, " + percent(agreed / count) +
                        " within 1 cm of the first run";
    // Jolt rounds vertices to a grid, which moves the hits of a few grazing rays.
    expect(hits > 0.5 * count && agreed > 0.995 * count, measured.evidence);
    return measured;
}

measurement load_level(const engine &with, const ray_scene &scene)
{
    std::unique_ptr<ray_world> world;
    double seconds = seconds_of([&] { world = with.make_rays(scene); });
    const std::vector<tread_ray> &rays = scene.volleys[0];
    std::vector<float> distances(rays.size());
    world->cast(rays, distances);
    double found = 0;
    for (size_t i = 0; i < rays.size(); i++) {
        tread_vec3 from = to_floats(rays[i].origin);
        // The coarsest mesh cuts the curves of the hills by up to 4 cm.
        found += std::abs(from.y - distances[i] - hills_height(from.x, from.z)) < 0.05f ? 1 : 0;
    }
    std::string seen = percent(found / rays.size()) + " of rays found the ground";
    expect(found > 0.999 * rays.size(), seen);
    return {{seconds}, static_cast<double>(scene.triangles.triangle_count()), world->weigh(), seen};
}
