#include "engines/browser.h"
#include "trials/trials.h"

static std::vector<character_state> look_at(const character_world &world,
                                            const character_scene &scene)
{
    std::vector<character_state> characters(scene.starts.size());
    for (size_t i = 0; i < characters.size(); i++) {
        characters[i] = world.character(i);
    }
    return characters;
}

static std::string judge(const recording<character_state> &run, const character_scene &scene,
                         uint32_t ticks)
{
    double path = 0, samples = 0, grounded = 0, raised = 0;
    for (size_t look = 1; look < run.looks.size(); look++) {
        for (size_t i = 0; i < scene.starts.size(); i++) {
            character_state now = run.looks[look][i];
            float height = now.position.y - scene.ground_height(now.position.x, now.position.z);
            // The mesh cuts the curves of the ground by up to 5 cm.
            expect_height("a character", height, -0.15f, 5);
            path += level_distance(run.looks[look - 1][i].position, now.position);
            samples += 1;
            grounded += now.grounded ? 1 : 0;
            raised += now.grounded && height > 0.2f ? 1 : 0;
        }
    }
    double each = path / static_cast<double>(scene.starts.size());
    std::string seen = "ran " + decimal(each, 1) + " m, " + percent(grounded / samples) +
                       " grounded, " + percent(raised / samples) + " up on steps";
    double share = share_of_run(ticks);
    expect(each >= 25 * share && grounded >= 0.9 * samples && raised >= 0.01 * share * samples,
           seen);
    return seen;
}

static recording<character_state> record_run(const engine &with, const character_scene &scene,
                                             uint32_t ticks)
{
    std::unique_ptr<character_world> world = with.make_characters(scene);
    for (uint32_t tick = 0; tick < SETTLE_TICKS; tick++) {
        world->step(roam(scene, 0), 0);
    }
    recording<character_state> run = {{}, {look_at(*world, scene)}, {}};
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        std::vector<float> headings = roam(scene, tick);
        run.ticks.push_back(seconds_of([&] { world->step(headings, 1); }));
        if (is_look(tick, CHARACTER_TICKS_PER_LOOK, ticks)) {
            run.looks.push_back(look_at(*world, scene));
        }
    }
    run.size = world->weigh();
    return run;
}

measurement run_about(const engine &with, const character_scene &scene, uint32_t ticks)
{
    recording<character_state> run =
        with.is_in_browser ? record_in_browser(with, scene, ticks) : record_run(with, scene, ticks);
    return {run.ticks, static_cast<double>(scene.starts.size()), run.size,
            judge(run, scene, ticks)};
}
