// web/bench/job.ts has the types of what is written and read here.
#include "engines/browser.h"

#include "engines/node.h"
#include "engines/peer_car.h"

engine browser_entry(const std::string &name, const std::string &folder)
{
    std::string version = package_version(folder);
    engine entry = {name, version.empty() ? "" : version + " (npm)"};
    entry.is_in_browser = true;
    return entry;
}

static json_t *vector_json(tread_vec3 v)
{
    return json_pack("{sf sf sf}", "x", v.x, "y", v.y, "z", v.z);
}

static json_t *start_json(const car_start &start)
{
    tread_quat q = start.rotation;
    return json_pack("{so s{sf sf sf sf}}", "position", vector_json(start.position), "rotation",
                     "x", q.x, "y", q.y, "z", q.z, "w", q.w);
}

static json_t *wheel_json(const peer_wheel &wheel)
{
    const tread_axle &axle = *wheel.axle;
    return json_pack("{so sf sf sf sf sf sf sf sf sf sf}", "attachment",
                     vector_json(wheel.attachment), "radius", axle.wheel_radius, "width",
                     axle.wheel_width, "inertia", axle.wheel_inertia, "shortest",
                     SHORTEST_SUSPENSION, "longest", SHORTEST_SUSPENSION + axle.travel, "spring",
                     wheel.spring, "damping", wheel.damping, "driveShare", wheel.drive_share,
                     "lock", axle.lock * axle.steer_factor, "grip", axle.tyre.grip_sideways);
}

static json_t *engine_json(const tread_vehicle_tuning &car)
{
    const tread_engine &motor = car.engine;
    float peak = peak_torque(motor);
    json_t *curve =
        json_list(std::vector(motor.torque_curve, motor.torque_curve + motor.point_count),
                  [&](tread_torque_point point) {
                      return json_pack("[ff]", point.rpm / motor.max_rpm, point.torque / peak);
                  });
    return json_pack("{sf sf sf sf so}", "peakTorque", peak * car.gearbox.efficiency, "idleRpm",
                     motor.idle_rpm, "maxRpm", motor.max_rpm, "inertia", motor.inertia, "curve",
                     curve);
}

static json_t *gearbox_json(const tread_vehicle_tuning &car)
{
    const tread_gearbox &gears = car.gearbox;
    return json_pack(
        "{so sf sf sf sf}", "ratios",
        json_list(std::vector(gears.ratios, gears.ratios + gears.gear_count), json_real),
        "finalDrive", gears.final_drive, "shiftUpRpm", gears.shift_up * car.engine.max_rpm,
        "shiftDownRpm", gears.shift_down * car.engine.max_rpm, "shiftTime", gears.shift_time);
}

static json_t *car_json(const tread_vehicle_tuning &car)
{
    const tread_shape &chassis = car.parts[0];
    expect(car.part_count == 1 && chassis.type == TREAD_SHAPE_BOX,
           "the chassis in the browser must be one box");
    return json_pack("{sf sf so s{so so} so so so sf}", "mass", car.mass, "friction", car.friction,
                     "centerOfMass", vector_json(car.center_of_mass), "chassis", "center",
                     vector_json(chassis.offset), "extent", vector_json(chassis.extent), "wheels",
                     json_list(peer_wheels(car), wheel_json), "engine", engine_json(car), "gearbox",
                     gearbox_json(car), "steadyTorque", steady_torque(car));
}

static json_t *mesh_json(const mesh &level)
{
    json_t *vertices = json_array();
    for (tread_vec3 vertex : level.vertices) {
        for (float coordinate : {vertex.x, vertex.y, vertex.z}) {
            json_array_append_new(vertices, json_real(coordinate));
        }
    }
    return json_pack("{so so}", "vertices", vertices, "indices",
                     json_list(level.indices, json_integer));
}

static void append_pair(json_t *to, float first, float second)
{
    json_array_append_new(to, json_real(first));
    json_array_append_new(to, json_real(second));
}

// Tick 0 stands for those in which everyone settles.
static json_t *inputs_json(const car_scene &scene, uint32_t tick)
{
    json_t *numbers = json_array();
    for (controls input :
         tick > 0 ? weave(scene, tick) : std::vector<controls>(scene.starts.size())) {
        append_pair(numbers, input.throttle, input.steer);
    }
    return numbers;
}

static json_t *inputs_json(const character_scene &scene, uint32_t tick)
{
    json_t *numbers = json_array();
    for (float heading : roam(scene, tick)) {
        append_pair(numbers, heading, tick > 0 ? 1 : 0);
    }
    return numbers;
}

static car_state read_sighting(json_t *sighting)
{
    tread_position at;
    double x = 0, z = 0;
    int grounded = 0;
    expect(json_unpack(sighting, "{s{sF sF sF} s{sF sF} sb}", "position", "x", &at.x, "y", &at.y,
                       "z", &at.z, "rotation", "x", &x, "z", &z, "grounded", &grounded) == 0,
           "a pose is not finite");
    return {to_floats(at), static_cast<float>(1 - 2 * (x * x + z * z)), grounded != 0};
}

// Adds the run to a job that has its scene already.
template <typename state, typename any_scene, typename conversion>
static recording<state> record(const json_owner &job, const engine &with, const any_scene &scene,
                               uint32_t ticks, uint32_t ticks_per_look, const conversion &convert)
{
    json_t *inputs = json_array();
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        json_array_append_new(inputs, inputs_json(scene, tick));
    }
    json_object_update_new(job.get(),
                           json_pack("{ss si sf si si so so}", "engine", with.name.c_str(),
                                     "tickRate", TICK_RATE, "gravity", GRAVITY, "settleTicks",
                                     SETTLE_TICKS, "ticksPerLook", ticks_per_look, "restInputs",
                                     inputs_json(scene, 0), "inputs", inputs));
    json_owner answer = ask_node(job.get());
    auto read_look = [&](json_t *look) {
        expect(json_array_size(look) == scene.starts.size(), "Node left some out");
        return from_json_list(look,
                              [&](json_t *sighting) { return convert(read_sighting(sighting)); });
    };
    recording<state> run = {
        from_json_list(json_object_get(answer.get(), "ticks"), json_number_value),
        from_json_list(json_object_get(answer.get(), "looks"), read_look),
        {}};
    expect(run.ticks.size() == ticks && run.looks.size() > 1, "Node did not run every tick");
    return run;
}

recording<car_state> record_in_browser(const engine &with, const car_scene &scene, uint32_t ticks)
{
    const heightfield &terrain = scene.terrain;
    json_owner job(json_pack("{ss s{si sf so} so so}", "subject", "cars", "terrain", "side",
                             terrain.side, "cell", terrain.cell, "heights",
                             json_list(terrain.heights, json_real), "car", car_json(scene.car),
                             "starts", json_list(scene.starts, start_json)));
    return record<car_state>(job, with, scene, ticks, CAR_TICKS_PER_LOOK,
                             [](car_state seen) { return seen; });
}

recording<character_state> record_in_browser(const engine &with, const character_scene &scene,
                                             uint32_t ticks)
{
    const tread_character_tuning &tuning = scene.character;
    json_owner job(json_pack("{ss so s{sf sf sf sf sf sf} so}", "subject", "characters", "level",
                             mesh_json(scene.triangles), "character", "radius", tuning.radius,
                             "height", tuning.height, "stepHeight", tuning.step_height,
                             "slopeLimit", tuning.slope_limit, "mass", tuning.mass, "speed",
                             tuning.run_speed, "starts", json_list(scene.starts, vector_json)));
    return record<character_state>(
        job, with, scene, ticks, CHARACTER_TICKS_PER_LOOK,
        [](car_state seen) { return character_state{seen.position, seen.grounded}; });
}
