// What a walker stands on.
#include "walker/control.h"

// Leaning further than this cosine (60°), its legs cannot drive it.
static const float FALLEN_COSINE = 0.5f;

static void aim_struts(const control *self, float reach, probe *probes)
{
    const mover *moving = self->moving;
    const collider *entity = moving->ref.collider;
    float falling = maxf(-v_dot(entity->velocity, moving->axes.y), 0);
    for (uint32_t i = 0; i < STRUT_COUNT; i++) {
        probes[i] = (probe){.origin = v_step(self->model->struts[i], VEC3_UP,
                                             self->tuning->step_height + STRUT_HEADROOM),
                            .length = reach + falling * self->seconds};
    }
}

// A plank that jumps under a foot must not take the walker with it.
static bool can_carry(const control *self, const footing *found)
{
    return found->lane == NONE ||
           self->bodies->movers[found->lane].inverse_mass <= self->moving->inverse_mass;
}

// That under the most struts. It keeps to the ground that it had while no other has more.
static const footing *main_footing(const control *self, const footing *footings, uint32_t touching)
{
    const footing *best = NULL;
    uint32_t best_score = 0;
    for (uint32_t bits = touching; bits != 0; bits &= bits - 1) {
        const footing *found = &footings[lowest_bit(bits)];
        uint32_t score = (found->ground == self->state->ground ? 1u : 0) +
                         (can_carry(self, found) ? 2 * STRUT_COUNT : 0);
        for (uint32_t others = touching; others != 0; others &= others - 1) {
            score += footings[lowest_bit(others)].ground == found->ground ? 2 : 0;
        }
        best = score > best_score ? found : best;
        best_score = maxu(score, best_score);
    }
    return best;
}

static void read_carry(control *self, const footing *found)
{
    const tick *now = self->bodies->tick;
    const collider *entity = collider_at(now->world, id_slot(found->ground));
    if (now->alone || !is_moving(entity) || !can_carry(self, found)) {
        return;
    }
    obstacle ground = {.velocity = entity->velocity,
                       .spin = entity->spin,
                       .half_turn = v_scale(entity->spin, now->seconds / 2),
                       .pivot = entity->position};
    if (id_kind(found->ground) != TREAD_KIND_PLACEMENT) {
        body_ref ref = body_at(now->world, id_slot(found->ground));
        ground.pivot = center_of_mass(&ref);
    }
    vec3 velocity = v_limit(obstacle_velocity(&ground, self->moving->center), TREAD_MAX_SPEED);
    self->under.carry = (flat_motion){level_part(velocity), -entity->spin.y};
    self->under.lift = velocity.y;
}

// With one strut on the ground, the others reach up to a step further down. Returns a bit for each
// that has found some.
static uint32_t touching_struts(const control *self, const footing *footings, float reach)
{
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < STRUT_COUNT; i++) {
        nearest = footings[i].ground != 0 ? minf(footings[i].distance, nearest) : nearest;
    }
    uint32_t touching = 0;
    for (uint32_t i = 0; i < STRUT_COUNT && nearest <= reach; i++) {
        bool touches =
            footings[i].ground != 0 && footings[i].distance <= nearest + self->tuning->step_height;
        touching |= touches ? 1u << i : 0;
    }
    return touching;
}

static underfoot take_together(const control *self, const footing *footings, uint32_t touching)
{
    underfoot under = {.grips = self->state->propped};
    float count = 0;
    for (uint32_t bits = touching; bits != 0; bits &= bits - 1) {
        const footing *found = &footings[lowest_bit(bits)];
        count++;
        under.point = v_add(under.point, found->point);
        under.normal = v_add(under.normal, found->normal);
        under.grips |= found->normal.y > self->model->slipping_cosine;
    }
    under.point = v_scale(under.point, 1 / maxf(count, 1));
    under.normal = v_normalize(under.normal, VEC3_UP);
    under.grips &= self->moving->axes.y.y > FALLEN_COSINE;
    return under;
}

// The gyro has each leg bend or stretch to its own ground, so that all of them bear alike. At a
// brink, it has those that still have ground stand in for the rest.
static void even_out(control *self, footing *footings, uint32_t touching)
{
    vec3 slope = self->state->slope;
    vec3 middle = VEC3_ZERO;
    float count = 0;
    for (uint32_t bits = touching; bits != 0; bits &= bits - 1) {
        footing *found = &footings[lowest_bit(bits)];
        float proud = v_dot(v_sub(found->point, self->under.point), slope);
        found->stop = v_step(found->stop, slope, -proud * self->tuning->gyro_isolation);
        middle = v_add(middle, level_part(self->model->struts[lowest_bit(bits)]));
        count++;
    }
    self->under.balance = v_scale(middle, -self->tuning->gyro_isolation / maxf(count, 1));
}

void tr_walker_feel_ground(control *self, footing *footings)
{
    const tread_walker_tuning *tuning = self->tuning;
    float reach = tuning->step_height + STRUT_HEADROOM + self->model->sag + LEG_SLACK -
                  crouch_drop(self->state, tuning);
    probe probes[STRUT_COUNT];
    aim_struts(self, reach + tuning->step_height / 2, probes);
    tr_probe(self->bodies, self->moving, probes, STRUT_COUNT, footings);

    uint32_t touching = touching_struts(self, footings, reach);
    underfoot *under = &self->under;
    *under = take_together(self, footings, touching);
    if (touching != 0) {
        const footing *found = main_footing(self, footings, touching);
        under->ground = found->ground;
        read_carry(self, found);
    }
    if (tuning->gyro && under->grips) {
        even_out(self, footings, touching);
    }
    for (uint32_t i = 0; i < STRUT_COUNT; i++) {
        if (!can_carry(self, &footings[i])) {
            footings[i].velocity = v_step(under->carry.velocity, VEC3_UP, under->lift);
        }
    }
}
