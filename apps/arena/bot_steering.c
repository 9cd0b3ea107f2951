// How a bot gets about with no map: it feels for a clear course, and backs out when it is stuck.
#include "bot.h"

static const float FEELER_HEIGHT = 0.6f; // m: anything lower is driven over
static const float GROUND_COSINE = 0.8f; // what is flatter than this is no obstacle
static const float MAX_DROP = 6;         // m
// It is stuck if it has not made this far (m) in this many turns.
static const float PROGRESS = 6;
static const uint32_t PATIENCE = 2 * TURNS_PER_SECOND;

static bool is_obstacle(tread_hit hit)
{
    return hit.entity != 0 && tread_id_kind(hit.entity) != TREAD_KIND_PROP &&
           hit.normal.y < GROUND_COSINE;
}

// How far it can go on a heading, up to `reach`: by a feeler at each side, and a look for an edge.
static float feel(const bot *me, float heading, float reach)
{
    tread_vec3 ahead = along(heading), right = {-ahead.z, 0, ahead.x};
    tread_position start = raised(me->self.position, FEELER_HEIGHT);
    float clear = reach;
    bool rises = false;
    for (int side = -1; side <= 1; side += 2) {
        tread_position from = moved(start, right, (float)side * me->ride->half_width);
        tread_hit hit = arena_look(me->world, from, moved(from, ahead, reach), me->self.body);
        clear = is_obstacle(hit) ? clamp(hit.distance, 0, clear) : clear;
        rises |= hit.entity != 0;
    }
    tread_position end = moved(start, ahead, reach);
    bool has_ground =
        rises || arena_look(me->world, end, raised(end, -MAX_DROP - reach / 3), 0).entity != 0;
    return has_ground ? clear : reach / 3;
}

// The clear course that is nearest to the wanted one, or else the clearest. It tries the side of
// its last course first, so that it follows a wall to the end.
static float find_course(const bot *me, float wanted, float reach)
{
    static const float SWERVES[] = {0, 20, 45, -20, 70, 95, -45, 125, -70, -95, -125, 180};
    float side = wrap(me->mind->course - wanted) < 0 ? -1 : 1;
    float best = wanted, best_clear = -1;
    for (uint32_t i = 0; i < COUNT_OF(SWERVES) && best_clear < reach; i++) {
        float heading = wanted + side * SWERVES[i] * DEGREES;
        float clear = feel(me, heading, reach);
        if (clear > best_clear) {
            best = heading;
            best_clear = clear;
        }
    }
    return wrap(best);
}

static void watch_progress(const bot *me)
{
    mind *own = me->mind;
    tread_vec3 here = between(me->game->places[0], me->self.position);
    float east = here.x - own->anchor_x, south = here.z - own->anchor_z;
    if (own->turn == 0 || east * east + south * south > PROGRESS * PROGRESS) {
        own->anchor_x = here.x;
        own->anchor_z = here.z;
        own->anchor_turn = own->turn;
        own->struggles = 0;
    } else if (own->turn - own->anchor_turn >= PATIENCE) {
        // If backing out is what has failed, it tries forward again.
        own->backing_ends = own->struggles % 2 == 0 ? after(own, 1.2f, 1.8f) : 0;
        own->struggles++;
        own->anchor_turn = own->turn;
        own->errand_ends = 0;
        own->detour_ends = after(own, 3, 5);
    }
}

static void drive(const bot *me, float heading, float speed, arena_controls *controls)
{
    mind *own = me->mind;
    float turn = wrap(own->course - heading);
    float room = own->clear - me->ride->half_length;
    if (room < 1.5f && speed < 3 && own->turn >= own->backing_ends && own->struggles == 0) {
        own->backing_ends = after(own, 1, 1.5f);
    }
    if (own->turn < own->backing_ends) {
        controls->forward = -1;
        controls->right = speed > 0 ? 0 : turn > 0 ? -1 : 1;
        return;
    }
    // As fast as lets it make the turn, and stop at 6 m/s² for what is ahead.
    float limit = clamp(26 - 15 * fabsf(turn), 6, 26);
    limit = clamp(sqrtf(2 * 6 * clamp(room, 1.5f, 100)), 0, limit);
    controls->forward = clamp((limit - speed) / 2, -1, 1);
    controls->right = clamp(2 * turn + 0.3f * me->body.spin.y, -1, 1);
}

static void walk(const bot *me, arena_controls *controls)
{
    const mind *own = me->mind;
    bool backs = own->turn < own->backing_ends;
    float way = own->course - controls->heading + (backs ? own->side * 135 * DEGREES : 0);
    controls->forward = tread_cos(way);
    controls->right = tread_sin(way);
    controls->jump = own->struggles > 0 && own->turn % 10 == 0;
}

void arena_bot_steer(const bot *me, tread_position goal, arena_controls *controls)
{
    mind *own = me->mind;
    float heading = arena_heading_of(me->world, me->self.body);
    tread_vec3 ahead = along(heading);
    float speed = me->body.velocity.x * ahead.x + me->body.velocity.z * ahead.z;
    bool on_wheels = has_wheels(me->self.ride);
    watch_progress(me);
    if (own->turn % 3 == 0) {
        float reach = 4 + 2 * me->ride->half_length + (on_wheels ? 4 + fabsf(speed) : 0);
        // It sees a three-point turn through before it thinks again.
        bool is_turning = on_wheels && own->turn < own->backing_ends + TURNS_PER_SECOND;
        float wanted = is_turning ? own->course : heading_of(between(me->self.position, goal));
        own->course = find_course(me, wanted, clamp(gap(me->self.position, goal) - 3, 1, reach));
        own->clear = on_wheels ? feel(me, heading, reach) : reach;
        own->clear = own->clear < reach ? own->clear : 100;
    }
    if (on_wheels) {
        drive(me, heading, speed, controls);
    } else {
        walk(me, controls);
    }
}
