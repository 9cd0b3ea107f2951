// Choosing and running the modes.
#include "traversal/traversal.h"

// It is thrown from its hold by gaining this much speed (m/s) between two ticks.
static const float JOLT = 3;

const traversal_mode *tr_traversal_mode(tread_character_mode mode)
{
    static const traversal_mode *const modes[] = {
        [TREAD_MODE_LADDER] = &tr_ladder_mode,
        [TREAD_MODE_POLE] = &tr_pole_mode,
        [TREAD_MODE_WALL] = &tr_wall_mode,
        [TREAD_MODE_LEDGE] = &tr_ledge_mode,
        [TREAD_MODE_MANTLE] = &tr_mantle_mode,
        [TREAD_MODE_ROPE] = &tr_rope_mode,
        [TREAD_MODE_TIGHTROPE] = &tr_tightrope_mode,
        [TREAD_MODE_MONKEY_BARS] = &tr_monkey_bars_mode,
        [TREAD_MODE_RAIL] = &tr_rail_mode,
    };
    return (uint32_t)mode < COUNT_OF(modes) ? modes[mode] : NULL;
}

bool tr_can(const actor *self, tread_character_mode mode)
{
    const unsigned char *tuning = (const unsigned char *)self->tuning;
    return *(const tread_bool *)(const void *)(tuning + tr_traversal_mode(mode)->switch_offset) !=
           0;
}

static bool runs_on(const traversal_mode *mode, const curve *line)
{
    return (mode->features >> line->row->def.type & 1) != 0;
}

static bool take_one_of(actor *self, const curve *line)
{
    for (tread_character_mode mode = TREAD_MODE_LADDER; tr_traversal_mode(mode) != NULL; mode++) {
        if (runs_on(tr_traversal_mode(mode), line) && tr_can(self, mode) &&
            tr_traversal_mode(mode)->take(self, line)) {
            return true;
        }
    }
    return false;
}

// It does not take again what it has just left until it has had time to get clear, and has either
// done so or released grab.
static bool take_feature(actor *self)
{
    const tread_world *world = self->now->world;
    character *state = self->state;
    box3 box =
        box_grow(upright_bounds(self->shape), self->tuning->traversal.reach + self->shape.radius);
    bool is_by_shunned = false;
    tree_search search;
    search_begin(&search, &world->trees[TREE_FEATURES],
                 box_at(self->feet, box_sweep(box, v_scale(self->velocity, self->now->seconds))));
    for (uint32_t found = search_next(&search); found != NONE; found = search_next(&search)) {
        curve line;
        tread_id id = feature_at(world, found)->id;
        is_by_shunned |= id == state->shunned;
        if (id != state->shunned && tr_curve_of(world, id, &line) && take_one_of(self, &line)) {
            return true;
        }
    }
    if (state->regrab_wait == 0 && (!state->input.grab || !is_by_shunned)) {
        state->shunned = 0;
    }
    return false;
}

static bool take_geometry(actor *self)
{
    static const tread_character_mode modes[] = {TREAD_MODE_MANTLE, TREAD_MODE_LEDGE,
                                                 TREAD_MODE_WALL};
    const character *state = self->state;
    if ((is_grounded(self) && !state->input.grab) ||
        (state->regrab_wait > 0 && state->shunned == 0)) {
        return false;
    }
    for (uint32_t i = 0; i < COUNT_OF(modes); i++) {
        if (tr_can(self, modes[i]) && tr_traversal_mode(modes[i])->take(self, NULL)) {
            return true;
        }
    }
    return false;
}

static bool is_jolted(const actor *self)
{
    const character *state = self->state;
    return state->mode != TREAD_MODE_ROPE &&
           v_length(own_velocity(self)) > fabsf(state->held.speed) + JOLT;
}

// An id may name something else after an import, so the type is checked too.
static bool keep_hold(actor *self, bool is_fresh)
{
    character *state = self->state;
    const traversal_mode *mode = tr_traversal_mode(state->mode);
    curve line;
    bool has_line = tr_curve_of(self->now->world, state->held.feature, &line);
    bool is_released = state->held.by_grab && !state->input.grab &&
                       !self->tuning->traversal.sticky_grab && !tr_wants_jump(self);
    if (mode == NULL || !tr_can(self, state->mode) || is_released ||
        (!is_fresh && is_jolted(self)) ||
        (mode->features != 0 && !(has_line && runs_on(mode, &line)))) {
        tr_let_go(self);
        return false;
    }
    state->ground = NO_FOOTING;
    return mode->step(self, has_line ? &line : NULL) == MOVED;
}

bool tr_traverse(actor *self)
{
    const character *state = self->state;
    if (!self->tuning->traversal.enabled || state->control.external) {
        if (is_holding(state)) {
            tr_let_go(self);
        }
        return false;
    }
    if (is_holding(state)) {
        return keep_hold(self, false);
    }
    bool has_features = self->now->world->tables[TABLE_FEATURES].count > 0 || state->shunned != 0;
    return ((has_features && take_feature(self)) || take_geometry(self)) && keep_hold(self, true);
}
