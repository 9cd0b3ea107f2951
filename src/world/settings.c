// A world's settings.
#include "base/error.h"
#include "base/fields.h"
#include "base/memory.h"
#include "world/command.h"

const tread_table *tread_settings_table(void)
{
    return &tr_settings_table;
}

void tread_settings_init(tread_settings *settings, size_t size)
{
    tread_table_init(&tr_settings_table, settings, size);
}

void tread_world_get_settings(const tread_world *world, tread_settings *settings, size_t size)
{
    if (world != NULL) {
        tr_copy_out_growable(settings, size, world_settings(world), sizeof *settings);
    }
}

static tread_status set_settings(tread_world *world, command *order, tread_error *error)
{
    const tread_settings *wanted = order->data;
    tread_settings allowed = *world_settings(world);
    allowed.gravity = wanted->gravity;
    allowed.sleep = wanted->sleep;
    allowed.substep_rate = wanted->substep_rate;
    allowed.hit_speed = wanted->hit_speed;
    field_difference fixed;
    if (tr_fields_differ(&tr_settings_table, &allowed, wanted, &fixed)) {
        return tr_fail_field(error, fixed.path, "is %s, but is fixed at %s for the life of a world",
                             fixed.second, fixed.first);
    }
    world_globals(world)->settings = allowed;
    tr_wake_all(world);
    return TREAD_OK;
}

const command_type tr_set_settings = {"set_settings", 0, OWN_DATA, &tr_settings_table,
                                      set_settings};

tread_status tread_world_set_settings(tread_world *world, const tread_settings *settings,
                                      tread_error *error)
{
    REQUIRE(settings, error);
    return tr_submit(world, &(command){.type = &tr_set_settings, .data = settings}, error);
}
