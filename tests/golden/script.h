// A script builds a world and plays it for a fixed number of ticks.
//
// Scripts use no maths from the C library, and keep all that they remember in the world's game
// bytes. So they roll back and resume with the world, and its last hash covers the whole run.
#ifndef GOLDEN_SCRIPT_H
#define GOLDEN_SCRIPT_H

#include <tread/tread.h>

#define PI 3.14159265f
#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

typedef struct script {
    const char *name;
    uint32_t ticks;
    uint32_t memory_size;
    bool shares_work; // whether it is large enough for a world to call on a second thread
    void (*build)(tread_world *world);
    // Runs at least one tick. `zero` is what it gives for an input at rest: 0 or -0.
    void (*play)(tread_world *world, float zero);
    // Checks that what the script is meant to cover did happen.
    void (*verify)(tread_world *world);
} script;

extern const script PILE_UP, LONG_DRIVE, DEATHMATCH;

// Where the calls inside MUST put their errors.
extern tread_error error;

// Each ends the program if it does not hold.
#define MUST(call) ((call) == TREAD_OK ? (void)0 : stop(error.message, __FILE__, __LINE__))
#define EXPECT(condition) ((condition) ? (void)0 : stop("expected " #condition, __FILE__, __LINE__))

_Noreturn void stop(const char *message, const char *file, int line);

// Folds bytes into a digest.
void absorb(uint64_t *digest, const void *bytes, size_t size);

// Scenes lie far from the origin, so that positions need their doubles.
tread_position at(float x, float y, float z);
tread_vec3 in_scene(tread_position position);
// `height` above the level.
tread_position above_ground(const tread_world *world, float x, float height, float z);

tread_placement_def placement_at(tread_position position);
tread_id place_primitive(tread_world *world, tread_primitive type, tread_vec3 extent,
                         const tread_placement_def *def);

tread_id add_vehicle_tuning(tread_world *world, const char *preset, uint32_t wheel_contact);
// It starts at `speed`, along its heading.
tread_id spawn(tread_world *world, tread_id tuning, tread_position position, float heading,
               float speed);

tread_entity_state state_of(const tread_world *world, tread_id id);
tread_vehicle_input input_at_rest(float zero);
// The steering that turns an entity toward a point of the scene.
float steer_toward(const tread_entity_state *entity, float x, float z);

#endif
