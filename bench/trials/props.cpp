#include "engines/tread_level.h"
#include "trials/trials.h"

measurement roll_props(const car_scene &scene, uint32_t ticks)
{
    tread_level<> hills;
    build_level(scene, hills);
    auto ball = hills.preset<tread_prop_tuning>(TREAD_KIND_PROP, "ball");
    std::vector<tread_entity_def> defs = entities_at(scene.starts);
    for (tread_entity_def &def : defs) {
        def.velocity.z = -5;
    }
    std::vector<tread_id> ids = hills.spawn(TREAD_KIND_PROP, &ball, defs);
    for (uint32_t tick = 0; tick < SETTLE_TICKS; tick++) {
        hills.tick();
    }
    std::vector<double> times(ticks);
    for (double &seconds : times) {
        seconds = seconds_of([&] { hills.tick(); });
    }
    double path = 0, awake = 0;
    for (size_t i = 0; i < ids.size(); i++) {
        tread_entity_state now = hills.entity(ids[i]);
        tread_vec3 center = to_floats(now.center_of_mass);
        expect_height("a ball's centre", center.y - scene.ground_height(center.x, center.z), 0, 1);
        path += level_distance(scene.starts[i].position, center);
        awake += now.asleep ? 0 : 1;
    }
    auto count = static_cast<double>(ids.size());
    std::string seen =
        "rolled " + decimal(path / count, 1) + " m, " + percent(awake / count) + " awake";
    expect(path / count >= 10 * share_of_run(ticks) && awake >= 0.9 * count, seen);
    return {times, count, hills.weigh(), seen};
}
