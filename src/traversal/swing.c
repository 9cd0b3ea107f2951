// The features that move: those that ride, ropes and tightropes. A rope's links follow its holder
// and are never felt by it, so they may pass through the level.
#include "traversal/traversal.h"

// How fast (1/s) a free rope's swing dies away, and a tightrope springs back.
static const float ROPE_DAMPING = 0.7f;
static const float SPRING_RATE = 12;
// A rope that is within this (m, m/s) of hanging still does so.
static const float AT_REST = 0.005f;

void tr_features_follow(tread_world *world)
{
    const table *features = &world->tables[TABLE_FEATURES];
    bool any_ride = false;
    for (uint32_t i = 0; i < features->count; i++) {
        const feature *row = table_row(features, i);
        if (row->def.parent != 0) {
            tr_feature_update_bounds(world, row);
            any_ride = true;
        }
    }
    if (any_ride) {
        tr_tree_refit(&world->trees[TREE_FEATURES]);
    }
}

// One link ends exactly where it is held, and the rest share each side evenly.
static uint32_t links_above_load(const curve *line)
{
    float share = clampf(line->row->load_along / line->length, 0, 1);
    return line->row->load_along > 0
               ? maxu(minu((uint32_t)(share * (float)ROPE_LINKS + 0.5f), ROPE_LINKS - 1), 1)
               : 0;
}

static float link_length(const curve *line, uint32_t index)
{
    uint32_t above = links_above_load(line);
    float load = minf(line->row->load_along, line->length);
    return index < above ? load / (float)above
                         : (line->length - load) / (float)(ROPE_LINKS - above);
}

// Each link is drawn after the one above it. Giving that one back most of the pull is what makes
// the chain swing as an even rope does (Müller's dynamic follow-the-leader).
static void dangle(const tick *now, const curve *line, uint32_t first)
{
    rope_link *links = line->row->links;
    float seconds = now->substep_seconds;
    float keep = 1 / (1 + ROPE_DAMPING * seconds);
    for (uint32_t step = 0; step < now->substeps; step++) {
        for (uint32_t i = first; i < ROPE_LINKS; i++) {
            vec3 top = i > 0 ? links[i - 1].place : VEC3_ZERO;
            vec3 free =
                v_step(links[i].place,
                       v_step(v_scale(links[i].velocity, keep), now->gravity, seconds), seconds);
            vec3 place =
                v_step(top, v_normalize(v_sub(free, top), v_negate(now->up)), link_length(line, i));
            links[i].velocity =
                no_longer_than(v_scale(v_sub(place, links[i].place), 1 / seconds), 30);
            links[i].place = place;
            if (i > first) {
                links[i - 1].velocity =
                    v_step(links[i - 1].velocity, v_sub(place, free), -0.9f / seconds);
            }
        }
    }
}

static bool hangs_still(const tick *now, const curve *line)
{
    for (const rope_link *link = line->row->links; link < line->row->links + ROPE_LINKS; link++) {
        vec3 aside = v_step(link->place, now->up, -v_dot(link->place, now->up));
        vec3 drift = v_step(link->velocity, now->up, -v_dot(link->velocity, now->up));
        if (v_length(aside) > AT_REST || v_length(drift) > AT_REST ||
            v_dot(link->place, now->up) > 0) {
            return false;
        }
    }
    return true;
}

static void move_rope(const tick *now, const curve *line, const body_ref *holder)
{
    feature *row = line->row;
    uint32_t held = 0;
    if (holder != NULL) {
        const character_model *model = (const character_model *)holder->model;
        vec3 forward = q_rotate(holder->collider->rotation, (vec3){0, 0, -1});
        vec3 hands = v_add(d_relative(holder->collider->position, tr_curve_at(line, 0).point),
                           rope_grip(forward, model->radius, model->height));
        vec3 velocity =
            v_sub(holder->collider->velocity, ((const character *)holder->state)->carry);
        row->load_along = clampf(v_length(hands), 0.01f, line->length);
        held = links_above_load(line);
        for (uint32_t i = 0; i < held; i++) {
            float share = (float)(i + 1) / (float)held;
            row->links[i] = (rope_link){v_scale(hands, share), v_scale(velocity, share)};
        }
    } else if (hangs_still(now, line)) {
        return;
    }
    dangle(now, line, held);
    for (rope_link *link = row->links; link < row->links + ROPE_LINKS; link++) {
        *link = (rope_link){plain(v_limit(link->place, 2 * LONGEST_FEATURE)),
                            plain(v_limit(link->velocity, TREAD_MAX_SPEED))};
    }
}

static void move_tightrope(const tick *now, const curve *line, const body_ref *holder)
{
    feature *row = line->row;
    vec3 *sag = &row->links[0].place;
    float goal = 0;
    if (holder != NULL) {
        const character *state = holder->state;
        row->load_along = clampf(state->held.along, 0, line->length) + 0.0f;
        float below =
            d_relative(tr_curve_at(line, row->load_along).point, holder->collider->position).y;
        goal = clampf(below, 0, sag_under(line, row->load_along));
    }
    float depth = maxf(goal, -sag->y / (1 + SPRING_RATE * now->seconds));
    *sag = (vec3){0, depth > goal && depth < TOUCHING ? 0 : 0 - depth, 0};
}

static bool holds(const tread_world *world, tread_id id, const feature *row)
{
    if (id_kind(id) != TREAD_KIND_CHARACTER || !is_live(world, id)) {
        return false;
    }
    body_ref ref = character_at(world, id_slot(id));
    return ref.collider->enabled && ((const character *)ref.state)->held.feature == row->id;
}

static void note_holders(const tread_world *world)
{
    const table *characters = &world->tables[TABLE_STATES + TREAD_KIND_CHARACTER];
    for (uint32_t i = 0; i < characters->count; i++) {
        const character *state = table_row(characters, i);
        curve line;
        if (state->held.feature != 0 && tr_curve_of(world, state->held.feature, &line) &&
            line.row->link_count > 0 && !holds(world, line.row->holder, line.row)) {
            line.row->holder = state->id;
        }
    }
}

void tr_features_swing(const tick *now)
{
    const tread_world *world = now->world;
    const table *features = &world->tables[TABLE_FEATURES];
    if (features->count > 0) {
        note_holders(world);
    }
    for (uint32_t i = 0; i < features->count; i++) {
        feature *row = table_row(features, i);
        bool is_rope = row->def.type == TREAD_FEATURE_ROPE;
        curve line;
        if (row->link_count != (is_rope ? ROPE_LINKS : 1) || !tr_curve_of(world, row->id, &line)) {
            continue;
        }
        row->holder = holds(world, row->holder, row) ? row->holder : 0;
        body_ref holder =
            row->holder != 0 ? character_at(world, id_slot(row->holder)) : (body_ref){0};
        (is_rope ? move_rope : move_tightrope)(now, &line, row->holder != 0 ? &holder : NULL);
    }
}
