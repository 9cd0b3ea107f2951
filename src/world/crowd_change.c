// What the commands of entity.h, and changes to the level, do to humans.
#include "base/error.h"
#include "world/crowd.h"

static uint32_t index_of(const tread_world *world, const human *row)
{
    return human_table(world)->row_of[id_slot(row->id)];
}

void tr_human_interrupt(tread_world *world, human *row)
{
    row->duration = v_is_zero(row->velocity) ? 0 : leg_elapsed(world, row);
    tr_crowd_schedule(world, index_of(world, row));
}

// Gives it a leg of no length, from a place.
static void start_at(tread_world *world, human *row, dvec3 place)
{
    row->origin = place;
    row->start = (double)world_globals(world)->tick;
    row->duration = 0;
    tr_crowd_file(world, row);
    tr_crowd_schedule(world, index_of(world, row));
}

static void put_down(tread_world *world, human *row, tread_pose pose)
{
    start_at(world, row, pose.position);
    row->heading = heading_of(pose.rotation);
    row->ground = NONE;
    row->stall = TREAD_STALL_NONE;
    if ((row->flags & HUMAN_PROXY) == 0) {
        tr_human_settle(world, row);
    }
}

static void store_extra(tread_world *world, human_extra extra)
{
    table *extras = &world->tables[TABLE_HUMAN_EXTRAS];
    tr_table_remove(extras, id_slot(extra.id));
    if (!is_usual(extra.user, extra.layer, extra.mask, extra.material)) {
        *(human_extra *)tr_table_add(extras, extra.id) = extra;
    }
}

void tr_human_add(tread_world *world, tread_id id, tread_id tuning, const tread_entity_def *def)
{
    human *row = tr_table_add(human_table(world), id);
    row->tuning = id_slot(tuning);
    row->flags = def->proxy ? HUMAN_PROXY : 0;
    row->velocity = def->velocity;
    store_extra(world, (human_extra){id, def->user, def->layer, def->mask, def->material, 0});
    put_down(world, row, (tread_pose){def->position, def->rotation});
}

void tr_human_remove(tread_world *world, tread_id id)
{
    uint32_t index = table_index(human_table(world), id_slot(id));
    tr_crowd_unfile(world, id_slot(id));
    tr_id_retire(world, id);
    if (index < human_table(world)->count) {
        tr_crowd_schedule(world, index); // the last row has taken its place
    }
}

void tr_human_teleport(tread_world *world, human *row, tread_pose pose)
{
    put_down(world, row, pose);
    row->teleports++;
}

void tr_human_set_velocity(tread_world *world, human *row, vec3 velocity)
{
    start_at(world, row, human_position(world, row));
    row->velocity = velocity;
}

bool tr_human_set_flag(tread_world *world, human *row, uint32_t flag, bool value)
{
    if (((row->flags & flag) != 0) == value) {
        return false;
    }
    row->flags = (row->flags ^ flag) | HUMAN_UNSETTLED;
    if ((row->flags & HUMAN_PROXY) != 0) {
        row->ground = NONE;
        row->stall = TREAD_STALL_NONE;
    }
    tr_human_interrupt(world, row);
    return true;
}

tread_human_input tr_human_input(const human *row)
{
    return (tread_human_input){.size = sizeof(tread_human_input),
                               .speed = row->speed,
                               .heading = row->heading,
                               .move_heading = row->move_heading,
                               .use_move_heading = (row->flags & HUMAN_USES_MOVE_HEADING) != 0,
                               .posture = row->posture};
}

void tr_human_set_input(tread_world *world, human *row, const tread_human_input *input)
{
    row->speed = input->speed;
    row->heading = row->route == NONE ? input->heading : row->heading;
    row->move_heading = input->move_heading;
    row->flags &= ~(uint32_t)HUMAN_USES_MOVE_HEADING;
    row->flags |= input->use_move_heading ? HUMAN_USES_MOVE_HEADING : 0;
    row->posture = input->posture;
    tr_human_interrupt(world, row);
}

void tr_human_replace(tread_world *world, human *row, human given)
{
    const uint32_t kept = HUMAN_OFF | HUMAN_PROXY;
    bool has_other_owner = ((given.flags ^ row->flags) & kept) != 0;
    given.id = row->id;
    given.tuning = row->tuning;
    given.flags =
        (given.flags & ~kept) | (row->flags & kept) | (has_other_owner ? HUMAN_UNSETTLED : 0);
    given.start += (double)world_globals(world)->tick;
    given.ground = (row->flags & HUMAN_PROXY) == 0 ? given.ground : NONE;
    *row = given;
    tr_crowd_file(world, row);
    if (has_other_owner) {
        tr_human_interrupt(world, row);
    } else {
        tr_crowd_schedule(world, index_of(world, row));
    }
}

static void stir(void *world, human *row)
{
    if ((row->flags & HUMAN_PROXY) == 0) {
        row->flags |= HUMAN_UNSETTLED;
        tr_human_interrupt(world, row);
    }
}

tread_status tr_human_set_extra(tread_world *world, human_extra extra, tread_error *error)
{
    census needed = tr_world_census(world);
    needed.rows[TABLE_HUMAN_EXTRAS]++;
    TRY(tr_world_make_room(world, &needed, error));
    human *row = human_at(world, id_slot(extra.id));
    human_extra old = extra_of(world, row);
    store_extra(world, extra);
    if (old.layer != extra.layer || old.mask != extra.mask) {
        stir(world, row);
    }
    return TREAD_OK;
}

void tr_crowd_stir(tread_world *world, box3 box)
{
    tr_crowd_visit(world, box, HUMAN_REACH, stir, world);
}
