#include "trip.h"

// A vehicle's radius is its wheelbase over the tangent of its lock, plus half its track.
const traveller TRAVELLERS[TRAVELLER_COUNT] = {
    {TREAD_KIND_VEHICLE, "buggy", 2.1, 3.5, 4.4, 18},
    {TREAD_KIND_VEHICLE, "tank", 3.2, 7, 7, 12},
    {TREAD_KIND_VEHICLE, "sedan", 1.61, 4.3, 4.3, 18},
    {TREAD_KIND_VEHICLE, "truck", 2.5, 10, 10, 12},
    {TREAD_KIND_WALKER, "biped", 4, 4.8, 4.8, 7},
    {TREAD_KIND_WALKER, "quad", 4.4, 7.6, 7.6, 5},
    {TREAD_KIND_WALKER, "hexapod", 5, 6, 6, 4},
    {TREAD_KIND_CHARACTER, "standard", 0.8, 0.8, 0.8, 5},
    {TREAD_KIND_CHARACTER, "classic", 0.81, 0.81, 0.81, 5},
    {TREAD_KIND_CHARACTER, "smooth", 0.8, 0.8, 0.8, 5},
};

const traveller *const ONE_OF_EACH[3] = {SEDAN, BIPED, RUNNER};

tread_world *new_field(uint32_t tick_rate)
{
    tread_settings settings = default_settings();
    settings.tick_rate = tick_rate;
    return new_floor_world(&settings);
}

tread_id spawn_traveller(tread_world *world, const traveller *who, double x, double z)
{
    union {
        tread_vehicle_tuning vehicle;
        tread_walker_tuning walker;
        tread_character_tuning character;
    } tuning;
    tread_id tuning_id = 0;
    assert_ok(tread_tuning_init(who->kind, who->preset, &tuning,
                                tread_kind_tuning_table(who->kind)->size, &error));
    assert_ok(tread_tuning_add(world, who->kind, &tuning, &tuning_id, &error));
    tread_hit ground;
    assert_ok(
        tread_cast_ray(world, &(tread_ray){{x, 500, z}, {0, -1, 0}, 1000}, NULL, &ground, &error));
    double lift = ground.normal.y < 1 ? who->length / 8 : 0;
    return spawn(world, tuning_id, entity_at(x, ground.point.y + lift, z));
}

tread_id place_block(tread_world *world, double x, double z, double width, double depth)
{
    return place_box(world, (tread_vec3){(float)width, 10, (float)depth}, placement_at(x, 5, z));
}

tread_world *new_walled_trip(const traveller *who, tread_id *id)
{
    tread_world *world = new_field(30);
    *id = spawn_traveller(world, who, 0, 0);
    place_block(world, 0, -3 * who->turn, 2 * who->turn, 1);
    const tread_position end = {0, 0, -9 * who->turn};
    send_along(world, *id, add_route(world, &end, 1, false), who->speed / 2);
    return world;
}

tread_journey journey_of(const tread_world *world, tread_id id)
{
    tread_journey journey;
    assert_ok(tread_entity_get_journey(world, id, &journey, sizeof journey, &error));
    return journey;
}

double level_distance(tread_position a, tread_position b)
{
    return hypot(a.x - b.x, a.z - b.z);
}

static double distance_to_line(tread_position place, tread_position start,
                               const tread_position *points, size_t count)
{
    double least = INFINITY;
    for (size_t i = 0; i < count; start = points[i++]) {
        double x = points[i].x - start.x, z = points[i].z - start.z;
        double along = (place.x - start.x) * x + (place.z - start.z) * z;
        double share = fmin(fmax(along / fmax(x * x + z * z, 1e-12), 0), 1);
        double east = start.x + share * x - place.x, south = start.z + share * z - place.z;
        least = fmin(least, east * east + south * south);
    }
    return sqrt(least);
}

static void note_events(const tread_world *world, tread_id id, trip *result)
{
    size_t count = 0;
    const tread_event *events = tread_world_events(world, &count);
    for (const tread_event *event = events; event < events + count; event++) {
        if (event->entity != id) {
            continue;
        }
        if (event->type == TREAD_EVENT_REACHED) {
            assert_int_equal(event->route_point, result->reached++);
        }
        if (event->type == TREAD_EVENT_STALLED && result->stalls++ == 0) {
            result->first_stall = *event;
        }
        result->hits += event->type == TREAD_EVENT_HIT;
        result->arrived |= event->type == TREAD_EVENT_ARRIVED;
    }
}

trip take_trip(tread_world *world, tread_id id, const tread_position *points, size_t count,
               float speed, double most_seconds)
{
    tread_settings settings;
    tread_world_get_settings(world, &settings, sizeof settings);
    send_along(world, id, add_route(world, points, count, false), speed);
    const tread_position start = state_of(world, id).position;
    tread_position last = start;
    trip result = {.least_up = 1};
    while (!result.arrived && result.seconds < most_seconds) {
        run_ticks(world, 1);
        result.seconds += 1.0 / settings.tick_rate;
        note_events(world, id, &result);
        tread_entity_state now = state_of(world, id);
        tread_angles lie = angles_of(world, id);
        double step = level_distance(now.position, last);
        double ahead = (now.position.x - last.x) * sin((double)lie.heading) -
                       (now.position.z - last.z) * cos((double)lie.heading);
        result.length += step;
        result.reversed += fmax(-ahead, 0);
        result.top_speed = fmax(result.top_speed, step * settings.tick_rate);
        result.least_up = fmin(result.least_up, cos((double)lie.pitch) * cos((double)lie.roll));
        result.straying =
            fmax(result.straying, distance_to_line(now.position, start, points, count));
        last = now.position;
    }
    run_seconds(world, result.arrived ? 3 : 0);
    result.miss = level_distance(state_of(world, id).position, points[count - 1]);
    return result;
}
