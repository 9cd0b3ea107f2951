#include "pile_up.h"

#include <string.h>

// The snapshot that another platform resumes from is taken half way, with the pile at its busiest.
enum {
    RETUNE_TICK = 70,
    TAKE_OVER_TICK = 90,
    ROLLBACK_TICK = 130,
    ROLLBACK_LENGTH = 8,
    BREACH_TICK = 170,
    LAST_TICK = 320
};

static void drive(tread_world *world, const pile_up_memory *memory, float zero)
{
    uint64_t tick = tread_world_tick(world);
    tread_vehicle_input inputs[RACERS];
    for (uint32_t i = 0; i < RACERS; i++) {
        tread_entity_state racer = state_of(world, memory->racers[i]);
        inputs[i] = input_at_rest(zero);
        inputs[i].steer = steer_toward(&racer, 0, 0);
        inputs[i].throttle = tick < 200 + 4 * i ? 1.0f : -1.0f;
        inputs[i].handbrake = (tick + 10 * i) % 120 < 10 ? 1 : zero;
    }
    MUST(tread_entities_set_inputs(world, TREAD_KIND_VEHICLE, memory->racers, inputs, RACERS,
                                   sizeof inputs[0], &error));
    tread_vehicle_input straight_on = input_at_rest(zero);
    straight_on.throttle = tick < 60 || tick >= BREACH_TICK ? 1 : zero;
    MUST(tread_vehicle_set_input(world, memory->rammer, &straight_on, &error));
}

static void drop_prop(tread_world *world, pile_up_memory *memory, float zero)
{
    float x = (float)(tread_world_random(world) % 16) - 8;
    tread_id tuning = memory->prop_tunings[memory->spawns % PROP_TUNINGS];
    tread_id id = spawn(world, tuning, at(x, 9, zero), tread_atan2(zero, -1), 2);
    memory->spawns += tread_entity_exists(world, id);
}

static void remove_prop(tread_world *world, pile_up_memory *memory)
{
    tread_id id = memory->field[memory->removals];
    MUST(tread_entity_remove(world, id, &error));
    memory->removals += !tread_entity_exists(world, id);
}

static void kick_prop(tread_world *world, pile_up_memory *memory)
{
    tread_id id = memory->field[FIELD_PROPS - 1 - tread_world_random(world) % 100];
    tread_entity_state before = state_of(world, id);
    tread_position point = before.center_of_mass;
    point.x += 0.1;
    MUST(tread_entity_apply_impulse(world, id, (tread_vec3){before.mass, 4 * before.mass, 0},
                                    &point, &error));
    MUST(tread_entity_apply_angular_impulse(world, id, (tread_vec3){1, 2, 0}, &error));
    memory->impulses += state_of(world, id).velocity.y > before.velocity.y + 3.9f;
}

static void retune(tread_world *world, pile_up_memory *memory)
{
    tread_id id = memory->vehicle_tunings[0];
    float mass = state_of(world, memory->racers[0]).mass;
    tread_vehicle_tuning tuning;
    MUST(tread_tuning_get(world, id, TREAD_KIND_VEHICLE, &tuning, sizeof tuning, &error));
    tuning.mass *= 1.25f;
    tuning.axles[1].tyre.grip_sideways *= 0.7f;
    MUST(tread_tuning_set(world, id, TREAD_KIND_VEHICLE, &tuning, &error));
    memory->tuning_changes += state_of(world, memory->racers[0]).mass > 1.2f * mass;
}

static void change_the_world(tread_world *world, pile_up_memory *memory, float zero)
{
    uint64_t tick = tread_world_tick(world);
    if (tick % 20 == 12) {
        drop_prop(world, memory, zero);
    }
    if (tick % 25 == 9) {
        remove_prop(world, memory);
    }
    if (tick % 15 == 0) {
        kick_prop(world, memory);
    }
    if (tick == RETUNE_TICK) {
        retune(world, memory);
    }
    if (tick == TAKE_OVER_TICK) {
        MUST(tread_entity_set_proxy(world, memory->proxy, false, 0, &error));
    }
    if (tick == BREACH_TICK) {
        EXPECT(in_scene(state_of(world, memory->rammer).position).z > WALL_Z);
        MUST(tread_entity_remove(world, memory->wall, &error));
    }
}

static void note_hit(const tread_world *world, pile_up_memory *memory, tread_id entity,
                     tread_id other)
{
    memory->wall_hits += entity == memory->rammer && other == memory->wall;
    if (tread_id_kind(entity) == TREAD_KIND_VEHICLE && tread_id_kind(other) == TREAD_KIND_VEHICLE) {
        tread_id tuning = state_of(world, entity).tuning;
        for (uint32_t i = 0; i < VEHICLE_TUNINGS; i++) {
            memory->crashed_tunings |= (uint32_t)(tuning == memory->vehicle_tunings[i]) << i;
        }
    }
}

static void note_events(const tread_world *world, pile_up_memory *memory)
{
    size_t count;
    const tread_event *events = tread_world_events(world, &count);
    absorb(&memory->digest, events, count * sizeof *events);
    for (size_t i = 0; i < count; i++) {
        const tread_event *event = &events[i];
        memory->entered += event->type == TREAD_EVENT_ENTERED && event->other == memory->trigger;
        memory->left += event->type == TREAD_EVENT_LEFT && event->other == memory->trigger;
        memory->landed += event->type == TREAD_EVENT_LANDED;
        memory->pushed += event->type == TREAD_EVENT_PUSHED && event->entity == memory->proxy;
        if (event->type == TREAD_EVENT_HIT) {
            note_hit(world, memory, event->entity, event->other);
            note_hit(world, memory, event->other, event->entity);
        }
    }
}

// Games act on what they read, so that must be the same everywhere too.
static void note_queries(const tread_world *world, pile_up_memory *memory)
{
    uint64_t tick = tread_world_tick(world);
    tread_ray ray = {
        at(12 * tread_sin((float)tick), 12, 12 * tread_cos((float)tick)), {0.2f, -1, 0.1f}, 30};
    tread_shape shape =
        tick % 2 ? tread_shape_capsule(0.4f, 2) : tread_shape_box((tread_vec3){1, 0.5f, 2});
    tread_quat turned = tread_quat_from_angles((tread_angles){(float)tick, 0.5f, 0});
    tread_hit hits[2];
    MUST(tread_cast_ray(world, &ray, NULL, &hits[0], &error));
    MUST(tread_cast_shape(world, &shape, turned, &ray, NULL, &hits[1], &error));
    absorb(&memory->digest, hits, sizeof hits);
    tread_id touched[8] = {0};
    size_t count;
    MUST(tread_overlap_shape(world, &shape, (tread_pose){hits[0].point, turned}, NULL, touched,
                             COUNT_OF(touched), &count, &error));
    absorb(&memory->digest, touched, sizeof touched);
    memory->query_hits += hits[0].entity != 0 && hits[1].entity != 0 && count > 0;

    tread_wheel_state wheel;
    MUST(tread_vehicle_get_wheel(world, memory->racers[tick % RACERS], 0, &wheel, sizeof wheel,
                                 &error));
    absorb(&memory->digest, &wheel, sizeof wheel);
    memory->wheels_on_plaza += wheel.ground == memory->plaza;
}

static void run_tick(tread_world *world, float zero)
{
    pile_up_memory *memory = tread_world_game_bytes(world);
    drive(world, memory, zero);
    steer_crowd(world, &memory->crowd, zero);
    steer_climbers(world, &memory->climbers, zero);
    steer_walkers(world, &memory->walkers, zero);
    steer_humans(world, &memory->humans, zero);
    steer_pilots(world, &memory->pilots);
    steer_fight(world, &memory->fight);
    change_the_world(world, memory, zero);
    MUST(tread_world_step(world, &error));
    note_events(world, memory);
    watch_crowd(world, &memory->crowd);
    watch_walkers(world, &memory->walkers);
    watch_humans(world, &memory->humans);
    watch_pilots(world, &memory->pilots);
    watch_fight(world, &memory->fight);
    note_queries(world, memory);

    tread_world_stats stats;
    tread_world_get_stats(world, &stats, sizeof stats);
    if (stats.awake_bodies > memory->most_awake) {
        memory->most_awake = stats.awake_bodies;
    }
    uint64_t hash = tread_world_hash(world);
    absorb(&memory->digest, &hash, sizeof hash);
}

static uint64_t run_window(tread_world *world, float zero)
{
    for (uint32_t i = 0; i < ROLLBACK_LENGTH; i++) {
        run_tick(world, zero);
    }
    return tread_world_hash(world);
}

// Runs a window of ticks that holds a spawn and a removal, then a wrong future, then the window
// again.
static void roll_back(tread_world *world, float zero)
{
    tread_snapshot *snapshot;
    MUST(tread_snapshot_create(NULL, &snapshot, &error));
    MUST(tread_snapshot_take(snapshot, world, &error));
    uint64_t first = run_window(world, zero);

    MUST(tread_world_restore(world, snapshot, &error));
    pile_up_memory *memory = tread_world_game_bytes(world);
    MUST(tread_entity_remove(world, memory->plaza, &error));
    retune(world, memory);
    spawn(world, memory->vehicle_tunings[4], at(0, 6, 0), 0, 0);
    EXPECT(run_window(world, zero) != first);

    MUST(tread_world_restore(world, snapshot, &error));
    EXPECT(run_window(world, zero) == first);
    memory->rollbacks++;
    tread_snapshot_destroy(snapshot);
}

static void play(tread_world *world, float zero)
{
    if (tread_world_tick(world) == ROLLBACK_TICK) {
        roll_back(world, zero);
    } else {
        run_tick(world, zero);
    }
}

static void verify_bodies(const tread_world *world, const pile_up_memory *memory)
{
    uint32_t asleep = 0;
    for (uint32_t i = memory->removals; i < FIELD_PROPS; i++) {
        tread_entity_state prop = state_of(world, memory->field[i]);
        EXPECT(in_scene(prop.center_of_mass).y > -1);
        asleep += prop.asleep;
    }
    EXPECT(asleep > 0);
    EXPECT(memory->most_awake > 200);
    EXPECT(memory->crashed_tunings == (1u << VEHICLE_TUNINGS) - 1);
    EXPECT(memory->wheels_on_plaza > 0 && memory->landed > 0);
    EXPECT(memory->pushed > 0 && !state_of(world, memory->proxy).proxy);
}

static void verify_level(const tread_world *world, const pile_up_memory *memory)
{
    tread_entity_state rider = state_of(world, memory->rider);
    EXPECT(strcmp(state_of(world, memory->platform).mode, "moving") == 0);
    EXPECT(rider.position.y > memory->rider_start.y + 0.8);
    EXPECT(rider.position.z < memory->rider_start.z - 2);
    EXPECT(memory->entered > 0 && memory->left > 0);
    EXPECT(memory->wall_hits > 0 && !tread_entity_exists(world, memory->wall));
    EXPECT(in_scene(state_of(world, memory->rammer).position).z < WALL_Z);
    EXPECT(tread_entity_exists(world, memory->plaza));
}

static void verify(tread_world *world)
{
    const pile_up_memory *memory = tread_world_game_bytes(world);
    verify_bodies(world, memory);
    verify_level(world, memory);
    verify_crowd(&memory->crowd);
    verify_climbers(world, &memory->climbers);
    verify_walkers(&memory->walkers);
    verify_humans(&memory->humans);
    verify_pilots(&memory->pilots);
    verify_fight(&memory->fight);
    EXPECT(memory->spawns == 16 && memory->removals == 13 && memory->impulses == 22);
    EXPECT(memory->tuning_changes == 1 && memory->rollbacks == 1);
    EXPECT(memory->query_hits == LAST_TICK);
}

const script PILE_UP = {.name = "pile-up",
                        .ticks = LAST_TICK,
                        .memory_size = sizeof(pile_up_memory),
                        .shares_work = true,
                        .build = build_pile_up,
                        .play = play,
                        .verify = verify};
