// What the groups leave for the calling thread: the contacts to remember, and the events to raise.
#include "base/sort.h"
#include "dynamics/dynamics.h"

static uint32_t first_record(const tick *now, const group_plan *part)
{
    return part->bodies_before * world_settings(now->world)->contacts_per_body;
}

// A sleeping heap keeps its contacts, so that it does not sag when it wakes.
static bool outlasts_tick(const tick *now, const tick_plan *plan, const contact *old)
{
    const table *bodies = &now->world->tables[TABLE_BODIES];
    uint32_t row =
        is_live(now->world, old->first) ? table_index(bodies, id_slot(old->first)) : NONE;
    return row != NONE && plan->member_of[row] == NONE &&
           (now->alone || ((const body *)table_row(bodies, row))->asleep);
}

void tr_remember_contacts(const tick *now, tick_plan *plan)
{
    tread_world *world = now->world;
    table *contacts = &world->tables[TABLE_CONTACTS];
    uint32_t per_body = world_settings(world)->contacts_per_body;
    uint32_t count = 0;
    for (const group_plan *part = plan->groups; part < plan->groups + plan->group_count; part++) {
        world->dropped_contacts += part->dropped_contacts;
        for (uint32_t i = 0, index = first_record(now, part); i < part->contact_count;
             i++, index++) {
            plan->keys[count++] = sort_key(id_slot(plan->records[index].memory.first), index);
        }
    }
    uint32_t spare = plan->member_count * per_body;
    for (uint32_t i = 0; i < contacts->count; i++) {
        const contact *old = table_row(contacts, i);
        if (outlasts_tick(now, plan, old)) {
            plan->records[spare].memory = *old;
            plan->keys[count++] = sort_key(id_slot(old->first), spare++);
        }
    }
    tr_sort(plan->keys, plan->spare_keys, count);
    contacts->count = minu(count, world->tables[TABLE_BODIES].count * per_body);
    for (uint32_t i = 0; i < contacts->count; i++) {
        *(contact *)table_row(contacts, i) = plan->records[key_low(plan->keys[i])].memory;
    }
}

void tr_raise_pushed(tread_world *world, const body_ref *ref, tread_id by, vec3 impulse, vec3 twist)
{
    if (!v_is_zero(impulse) || !v_is_zero(twist)) {
        tr_raise(world, (tread_event){.type = TREAD_EVENT_PUSHED,
                                      .entity = ref->body->id,
                                      .other = by,
                                      .point = center_of_mass(ref),
                                      .impulse = impulse,
                                      .angular_impulse = twist});
    }
}

void tr_report_push(tread_world *world, tread_id id, tread_id by, dvec3 point, vec3 impulse,
                    vec3 twist)
{
    const body *row = table_find(&world->tables[TABLE_BODIES], id_slot(id));
    if (row != NULL && is_kinematic(row)) {
        body_ref ref = body_at(world, id_slot(id));
        vec3 lever = d_relative(point, center_of_mass(&ref));
        tr_raise_pushed(world, &ref, by, impulse, v_add(twist, v_cross(lever, impulse)));
    }
}

// The solver could not move a body that moves itself, so that takes an impact afterwards, as much
// as it would have if it had given way. A steady load it just bears.
static void knock(tread_world *world, const contact *pair, vec3 impulse, float speed)
{
    const body *row = table_find(&world->tables[TABLE_BODIES], id_slot(pair->second));
    if (row != NULL && moves_itself(world, row)) {
        body_ref struck = body_at(world, id_slot(pair->second));
        body_ref other = body_at(world, id_slot(pair->first));
        float mass = struck.model->mass;
        float change = minf(v_length(impulse) / (mass + felt_mass(&other)), speed);
        tr_push_body(world, &struck, pair->first, VEC3_ZERO,
                     v_scale(v_normalize(impulse, VEC3_ZERO), -mass * change));
    }
}

// The records of one pair lie together, and make one event.
static void report_pair(tread_world *world, const contact_record *first, const contact_record *end)
{
    const contact_record *hardest = first;
    vec3 impulse = VEC3_ZERO;
    vec3 twist = VEC3_ZERO;
    for (const contact_record *each = first; each < end; each++) {
        hardest = each->hit_speed > hardest->hit_speed ? each : hardest;
        impulse = v_add(impulse, each->impulse);
        twist = v_add(v_add(twist, each->twist),
                      v_cross(d_relative(each->point, first->point), each->impulse));
    }
    if (hardest->hit_speed >= world_settings(world)->hit_speed) {
        tr_raise(world, (tread_event){.type = TREAD_EVENT_HIT,
                                      .entity = first->memory.first,
                                      .other = first->memory.second,
                                      .point = hardest->point,
                                      .speed = hardest->hit_speed,
                                      .normal = hardest->memory.normal,
                                      .impulse = impulse,
                                      .material = hardest->material});
        knock(world, &first->memory, impulse, hardest->hit_speed);
    }
    tr_report_push(world, first->memory.second, first->memory.first, first->point,
                   v_negate(impulse), v_negate(twist));
}

void tr_report_contacts(const tick *now, const tick_plan *plan)
{
    for (const group_plan *part = plan->groups; part < plan->groups + plan->group_count; part++) {
        const contact_record *start = plan->records + first_record(now, part);
        const contact_record *last = start + part->contact_count;
        for (const contact_record *end = start; start < last; start = end) {
            while (end < last && end->memory.first == start->memory.first &&
                   end->memory.second == start->memory.second) {
                end++;
            }
            report_pair(now->world, start, end);
        }
    }
    for (const member *each = plan->members; each < plan->members + plan->member_count; each++) {
        if (!v_is_zero(each->received) || !v_is_zero(each->received_twist)) {
            body_ref ref = body_at(now->world, each->slot);
            tr_raise_pushed(now->world, &ref, 0, each->received, each->received_twist);
        }
    }
}
