// A player's input as eight bytes: two axes, a heading and a pitch of 16 bits each with the low
// byte first, the buttons and the ride.
#include "match.h"

enum {
    FORWARD = 0,
    RIGHT = 1,
    HEADING = 2,
    PITCH = 4,
    BUTTONS = 6,
    RIDE = 7
};
enum {
    FIRE = 1,
    JUMP = 2,
    USE = 4
};

// To the nearest of `steps` each way, in two's complement. `share` is from -1 to 1.
static uint32_t quantise(float share, float steps)
{
    return isnan(share) ? 0 : (uint32_t)(int32_t)floorf(clamp(share, -1, 1) * steps + 0.5f);
}

static float share_of(uint32_t value, uint32_t bits, float steps)
{
    int32_t sign = 1 << (bits - 1);
    return clamp((float)(((int32_t)value ^ sign) - sign) / steps, -1, 1);
}

arena_input arena_input_pack(const arena_controls *controls)
{
    uint32_t heading = quantise(wrap(controls->heading) / PI, 32768);
    uint32_t pitch = quantise(controls->pitch / (PI / 2), 32767);
    return (arena_input){{
        [FORWARD] = (uint8_t)quantise(controls->forward, 127),
        [RIGHT] = (uint8_t)quantise(controls->right, 127),
        [HEADING] = (uint8_t)heading,
        [HEADING + 1] = (uint8_t)(heading >> 8),
        [PITCH] = (uint8_t)pitch,
        [PITCH + 1] = (uint8_t)(pitch >> 8),
        [BUTTONS] = (uint8_t)((controls->fire ? FIRE : 0) | (controls->jump ? JUMP : 0) |
                              (controls->use ? USE : 0)),
        [RIDE] = (uint8_t)(controls->ride < ARENA_RIDE_COUNT ? controls->ride : ARENA_ON_FOOT),
    }};
}

arena_controls arena_input_unpack(arena_input input)
{
    const uint8_t *bytes = input.bytes;
    return (arena_controls){
        .forward = share_of(bytes[FORWARD], 8, 127),
        .right = share_of(bytes[RIGHT], 8, 127),
        .heading = share_of(bytes[HEADING] + 256u * bytes[HEADING + 1], 16, 32768) * PI,
        .pitch = share_of(bytes[PITCH] + 256u * bytes[PITCH + 1], 16, 32767) * (PI / 2),
        .fire = (bytes[BUTTONS] & FIRE) != 0,
        .jump = (bytes[BUTTONS] & JUMP) != 0,
        .use = (bytes[BUTTONS] & USE) != 0,
        .ride = bytes[RIDE] % (uint32_t)ARENA_RIDE_COUNT,
    };
}

void arena_aim_at(const tread_world *world, uint32_t player, tread_position point,
                  arena_controls *controls)
{
    arena_player_view view;
    if (arena_get_player(world, player, &view) && view.weapon != 0) {
        tread_vec3 way = between(arena_weapon_state(world, view.weapon).pivot, point);
        controls->heading = heading_of(way);
        controls->pitch = pitch_of(way);
    }
}
