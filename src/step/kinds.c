// What can be asked of a kind without a world: its name, tables and presets.
#include "base/error.h"
#include "base/fields.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "step/engine.h"

#include <stdio.h>
#include <string.h>

const char *tread_kind_name(tread_kind kind)
{
    return tr_kind_name(&tr_engine, (uint32_t)kind);
}

const char *tread_kind_preset(tread_kind kind, uint32_t index)
{
    const kind_def *def;
    if (tr_find_kind(&tr_engine, kind, &def, NULL) != TREAD_OK) {
        return NULL;
    }
    const preset *each = def->presets;
    for (; each->name != NULL && index > 0; each++, index--) {
    }
    return each->name;
}

const tread_table *tread_kind_tuning_table(tread_kind kind)
{
    const kind_def *def;
    return tr_find_kind(&tr_engine, kind, &def, NULL) == TREAD_OK ? def->tuning : NULL;
}

const tread_table *tread_kind_input_table(tread_kind kind)
{
    const kind_def *def;
    return tr_find_kind(&tr_engine, kind, &def, NULL) == TREAD_OK ? def->input : NULL;
}

static tread_status fail_unknown_preset(const kind_def *def, const char *name, tread_error *error)
{
    char known[256] = "";
    for (const preset *each = def->presets; each->name != NULL; each++) {
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", used > 0 ? ", " : "", each->name);
    }
    return tr_fail(error, TREAD_NOT_FOUND, "there is no %s preset called \"%s\"; there are %s",
                   def->name, name, known);
}

tread_status tread_tuning_init(tread_kind kind, const char *name, void *tuning, size_t size,
                               tread_error *error)
{
    REQUIRE(tuning, error);
    const kind_def *def;
    TRY(tr_find_kind(&tr_engine, kind, &def, error));
    const preset *chosen = def->presets;
    for (; name != NULL && strcmp(chosen->name, name) != 0; chosen++) {
        if (chosen[1].name == NULL) {
            return fail_unknown_preset(def, name, error);
        }
    }
    float_mode mode = tr_float_mode_enter();
    any_struct filled;
    any_struct canonical;
    tr_fields_default(def->tuning, &filled);
    chosen->fill(&filled);
    tread_status status = tr_fields_adopt(def->tuning, &canonical, &filled, error);
    tr_float_mode_leave(mode);
    TRY(status);
    tr_copy_out_growable(tuning, size, &canonical, def->tuning->size);
    return TREAD_OK;
}

tread_status tread_tuning_check(tread_kind kind, const void *tuning, tread_error *error)
{
    REQUIRE(tuning, error);
    const kind_def *def;
    TRY(tr_find_kind(&tr_engine, kind, &def, error));
    float_mode mode = tr_float_mode_enter();
    any_struct canonical;
    tread_allocator allocator = tr_allocator(NULL);
    tread_status status = tr_fields_adopt(def->tuning, &canonical, tuning, error);
    status = status == TREAD_OK ? tr_try_cook(def, &canonical, &allocator, error) : status;
    tr_float_mode_leave(mode);
    return status;
}
