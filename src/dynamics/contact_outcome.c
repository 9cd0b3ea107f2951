// What each contact has done in a tick, for events and for the next tick's warm start.
#include "dynamics/contact_block.h"

// The cosine of the steepest slope that counts as ground.
static const float GROUND_COSINE = 0.5f;

static vec3 across_normal(const contact_block *c, uint32_t lane, float first, float second)
{
    return v_step(v_scale(block_get(&c->tangents[0], lane), first + 0.0f),
                  block_get(&c->tangents[1], lane), second + 0.0f);
}

// Returns the whole impulse along the normal. Adding 0 takes the sign off a zero, which may depend
// on the other lanes.
static float record_outcome(const contact_block *c, uint32_t lane, contact_record *record)
{
    vec3 normal = record->memory.normal;
    vec3 center_arm = v_cross(block_get(&c->center, lane), normal);
    float pressed = 0;
    record->twist = v_scale(normal, c->twist.total[lane]);
    for (uint32_t i = 0; i < record->memory.point_count; i++) {
        const point_block *point = &c->points[i];
        float total = point->row.total[lane];
        record->memory.points[i].impulse = point->row.impulse[lane];
        record->twist =
            v_step(record->twist, v_sub(block_get(&point->row.arm[0], lane), center_arm), total);
        pressed += total;
        if (total > 0 && c->was_pressed[lane] == 0) {
            record->hit_speed = maxf(point->closing[lane], record->hit_speed);
        }
    }
    const row_block *slides = c->slides;
    record->impulse = v_step(across_normal(c, lane, slides[0].total[lane], slides[1].total[lane]),
                             normal, pressed);
    record->memory.friction = v_limit(
        across_normal(c, lane, slides[0].impulse[lane], slides[1].impulse[lane]), MAX_IMPULSE);
    record->memory.twist = c->twist.impulse[lane] + 0.0f;
    return pressed;
}

void tr_contacts_finish(group *bodies)
{
    for (uint32_t i = 0; i < bodies->contact_block_count; i++) {
        const contact_block *c = &bodies->contact_blocks[i];
        for (uint32_t lane = 0; lane < c->count; lane++) {
            contact_record *record = &bodies->records[c->records[lane]];
            bool is_pressed = record_outcome(c, lane, record) > 0;
            float upward = is_pressed ? v_dot(record->memory.normal, bodies->tick->up) : 0;
            bodies->movers[c->sides[0].lanes[lane]].grounded |= upward > GROUND_COSINE;
            if (c->sides[1].lanes[lane] != NONE) {
                bodies->movers[c->sides[1].lanes[lane]].grounded |= -upward > GROUND_COSINE;
            }
        }
    }
}
