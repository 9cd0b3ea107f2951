// Turning a character's news into events.
#include "character/actor.h"

static void raise_as(tread_world *world, tread_event event, tread_event_type type, tread_id other)
{
    event.type = type;
    event.other = other;
    tr_raise(world, event);
}

void tr_announce(tread_world *world, uint32_t slot_index, const character_news *news)
{
    const character *state =
        table_get(&world->tables[TABLE_STATES + TREAD_KIND_CHARACTER], slot_index);
    if ((news->landed_on | news->stepped_onto | news->hit | news->blocked_by | news->stuck_in) ==
            0 &&
        news->jump_speed == 0 && news->old_mode == state->mode) {
        return;
    }
    const tread_event common = {.entity = state->id,
                                .point = collider_at(world, slot_index)->position,
                                .normal = state->ground.surface,
                                .material = state->ground.material};
    tread_event event = common;
    if (news->jump_speed > 0) {
        event.speed = news->jump_speed;
        raise_as(world, event, TREAD_EVENT_JUMPED, news->jumped_off);
    }
    if (news->hit != 0) {
        event = (tread_event){.entity = state->id,
                              .point = d_offset(common.point, news->hit_point),
                              .speed = news->hit_speed,
                              .normal = news->hit_normal,
                              .material = news->hit_material};
        raise_as(world, event, TREAD_EVENT_HIT, news->hit);
    }
    if (news->landed_on != 0) {
        event = common;
        event.speed = news->landing_speed;
        raise_as(world, event, TREAD_EVENT_LANDED, news->landed_on);
    }
    if (news->stepped_onto != 0) {
        event = common;
        event.height = news->step_height;
        raise_as(world, event, TREAD_EVENT_STEPPED, news->stepped_onto);
    }
    if (news->blocked_by != 0) {
        raise_as(world, common, TREAD_EVENT_BLOCKED, news->blocked_by);
    }
    if (news->stuck_in != 0) {
        raise_as(world, common, TREAD_EVENT_STUCK, news->stuck_in);
    }
    if (news->old_mode != state->mode) {
        event = common;
        event.old_mode = (uint32_t)news->old_mode;
        event.new_mode = (uint32_t)state->mode;
        raise_as(world, event, TREAD_EVENT_MODE_CHANGED, state->ground.entity);
    }
}
