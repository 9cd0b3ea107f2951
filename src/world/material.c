// The surfaces of a world.
#include "base/error.h"
#include "base/memory.h"
#include "world/command.h"

#include <string.h>

// Walking factors are the inverse square roots of Soule and Goldman's terrain coefficients. Grip
// and rolling resistance are round figures for a road tyre, relative to dry pavement.
static const tread_material DEFAULT_MATERIALS[] = {
    {sizeof(tread_material), "pavement", 1, 1, 1, false},
    {sizeof(tread_material), "dirt", 0.7f, 3, 0.953f, false},
    {sizeof(tread_material), "light_brush", 0.6f, 5, 0.913f, false},
    {sizeof(tread_material), "heavy_brush", 0.5f, 9, 0.816f, false},
    {sizeof(tread_material), "bog", 0.35f, 16, 0.745f, false},
    {sizeof(tread_material), "sand", 0.55f, 13, 0.690f, false},
    {sizeof(tread_material), "deep_water", 0.2f, 30, 0, false},
    {sizeof(tread_material), "ice", 0.12f, 1, 0.6f, false},
};

void tr_add_default_materials(tread_world *world)
{
    tr_table_assign(&world->tables[TABLE_MATERIALS], DEFAULT_MATERIALS,
                    COUNT_OF(DEFAULT_MATERIALS));
}

const tread_table *tread_material_table(void)
{
    return &tr_material_table;
}

void tread_material_init(tread_material *material, size_t size)
{
    tread_table_init(&tr_material_table, material, size);
}

uint32_t tread_material_count(const tread_world *world)
{
    return world != NULL ? world->tables[TABLE_MATERIALS].count : 0;
}

tread_status tr_check_material(const tread_world *world, uint32_t index, tread_error *error)
{
    if (index >= tread_material_count(world)) {
        return tr_fail_field(error, "material", "is %u, but must be from 0 to %u", (unsigned)index,
                             (unsigned)tread_material_count(world) - 1);
    }
    return TREAD_OK;
}

tread_status tread_material_get(const tread_world *world, uint32_t index, tread_material *material,
                                size_t size, tread_error *error)
{
    REQUIRE(world, error);
    REQUIRE(material, error);
    TRY(tr_check_material(world, index, error));
    tr_copy_out_growable(material, size, world_material(world, index), sizeof *material);
    return TREAD_OK;
}

tread_status tread_material_find(const tread_world *world, const char *name, uint32_t *index,
                                 tread_error *error)
{
    REQUIRE(world, error);
    REQUIRE(name, error);
    REQUIRE(index, error);
    for (uint32_t i = 0; i < tread_material_count(world); i++) {
        if (strcmp(world_material(world, i)->name, name) == 0) {
            *index = i;
            return TREAD_OK;
        }
    }
    return tr_fail(error, TREAD_NOT_FOUND, "there is no material called \"%s\"", name);
}

static tread_status set_material(tread_world *world, command *order, tread_error *error)
{
    const tread_material *material = order->data;
    if (material->name[0] == '\0') {
        return tr_fail_field(error, "name", "is empty, but a material needs one");
    }
    table *materials = &world->tables[TABLE_MATERIALS];
    uint32_t index = materials->count;
    if (tread_material_find(world, material->name, &index, NULL) != TREAD_OK) {
        if (index == TREAD_MAX_MATERIALS) {
            return tr_fail(error, TREAD_LIMIT, "a world holds at most %d materials",
                           TREAD_MAX_MATERIALS);
        }
        census needed = tr_world_census(world);
        needed.rows[TABLE_MATERIALS]++;
        TRY(tr_world_make_room(world, &needed, error));
        tr_table_add(materials, 0);
    }
    *(tread_material *)table_row(materials, index) = *material;
    tr_wake_all(world);
    order->result = index;
    return TREAD_OK;
}

const command_type tr_set_material = {"set_material", 0, OWN_DATA, &tr_material_table,
                                      set_material};

tread_status tread_material_set(tread_world *world, const tread_material *material, uint32_t *index,
                                tread_error *error)
{
    REQUIRE(material, error);
    command order = {.type = &tr_set_material, .data = material};
    TRY(tr_submit(world, &order, error));
    if (index != NULL) {
        *index = (uint32_t)order.result;
    }
    return TREAD_OK;
}
