// Engines in WebAssembly. Node is sent a scene and every input, and sends back a recording.
#ifndef BENCH_BROWSER_H
#define BENCH_BROWSER_H

#include "trials/trials.h"

// `folder` is that of its npm package, within web/.
engine browser_entry(const std::string &name, const std::string &folder);

// The scene must be a heightfield, and its car one box on ray wheels.
recording<car_state> record_in_browser(const engine &with, const car_scene &scene, uint32_t ticks);
recording<character_state> record_in_browser(const engine &with, const character_scene &scene,
                                             uint32_t ticks);

#endif
