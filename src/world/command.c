#include "world/command.h"

#include "base/error.h"
#include "base/fields.h"
#include "base/float_mode.h"

tread_status tr_command_fields(const engine *parts, const command_type *type, tread_kind kind,
                               const tread_table **fields, tread_error *error)
{
    *fields = type->fields;
    if (type->data != OWN_DATA) {
        const kind_def *def;
        TRY(tr_find_kind(parts, kind, &def, error));
        *fields = type->data == TUNING_DATA ? def->tuning : def->input;
        if (*fields == NULL) {
            return tr_fail(error, TREAD_WRONG_KIND, "a %s takes no input", def->name);
        }
    }
    return TREAD_OK;
}

static tread_status check_and_apply(tread_world *world, command *order, tread_error *error)
{
    if (order->type->target_kinds != 0) {
        TRY(tr_check_id(world, order->target, order->type->target_kinds, error));
    }
    const tread_table *fields;
    TRY(tr_command_fields(world->engine, order->type, order->kind, &fields, error));
    any_struct data;
    command checked = *order;
    if (fields != NULL) {
        TRY(tr_fields_adopt(fields, &data, order->data, error));
        checked.data = &data;
    }
    TRY(order->type->apply(world, &checked, error));
    if (world->journal != NULL && !checked.changed_nothing) {
        world->journal->command(world->journal, &checked);
    }
    order->result = checked.result;
    return TREAD_OK;
}

tread_status tr_submit(tread_world *world, command *order, tread_error *error)
{
    REQUIRE(world, error);
    float_mode mode = tr_float_mode_enter();
    tread_status status = check_and_apply(world, order, error);
    tr_float_mode_leave(mode);
    return status;
}

tread_status tr_submit_for_id(tread_world *world, command *order, tread_id *id, tread_error *error)
{
    TRY(tr_submit(world, order, error));
    if (id != NULL) {
        *id = order->result;
    }
    return TREAD_OK;
}
