#include "human/leg.h"

#include "geometry/heightfield.h"
#include "world/route.h"

// A human that needs more in one tick falls behind, so that no level can make a tick endless.
enum {
    MOST_LEGS_IN_A_TICK = 4096
};

// Within this (m) of a route's point, it is there.
static const float AT_POINT = 1e-4f;
// After so far (m) along a wall it tries its own way again.
static const float LONGEST_SLIDE = 0.25f;
// Met more squarely than this sine, a wall stops even a human that slides.
static const float LEAST_SLIDE = 0.02f;

// One lane's human.
typedef struct stroller {
    human *row;
    human_news *news;
    const human_model *model;
    const collider *terrain; // its ground, if that is a heightfield with nothing else near
    double corner_height;    // in the world, of the north-west corner of its cell there
    float soil;
} stroller;

typedef struct party {
    const tread_world *world;
    double now, seconds_per_tick;
    float tick_rate;
    leg_block *legs;
    section *cuts;
    stroller lanes[LANE_COUNT];
} party;

// The next leg starts where and when the last one ended, so no distance is lost between them. One
// that has stood still starts with the tick.
static void end_leg(const party *all, human *row)
{
    row->origin = leg_point(row, row->duration, all->seconds_per_tick);
    row->start = maxd(row->start + (double)row->duration, all->now - 1);
    row->duration = 0;
}

// Its ground has made this tick's move already.
static void ride(const party *all, human *row)
{
    const collider *ground = ground_of(all->world, row);
    if (ground == NULL || !ground->enabled || !is_moving(ground)) {
        return;
    }
    dvec3 travel = d_scale(widen(ground->velocity), all->seconds_per_tick);
    dvec3 lever = d_add(d_sub(row->origin, ground->position), travel);
    quat turn = tr_quat_from_turn(v_scale(ground->spin, (float)all->seconds_per_tick));
    row->origin = keep_in_world(d_add(ground->position, tr_rotate_far(turn, lever)));
}

static void stand(human *row, tread_stall cause)
{
    row->velocity = VEC3_ZERO;
    row->duration = FOR_EVER;
    row->stall = cause;
}

static void coast(const party *all, human *row)
{
    float speed = v_length(level_part(row->velocity));
    row->duration = v_is_zero(row->velocity)
                        ? FOR_EVER
                        : all->tick_rate * LONGEST_LEG / maxf(speed, LONGEST_LEG / 60);
}

// Passes the points that it has reached, and returns the way to the next.
static vec3 way_along_route(const party *all, const stroller *self)
{
    human *row = self->row;
    const route *line = route_at(all->world, row->route);
    for (uint32_t passed = 0; passed <= line->point_count; passed++) {
        dvec3 point = keep_in_world(d_offset(route_point_at(all->world, line, row->route_point),
                                             (vec3){row->offset_x, 0, row->offset_z}));
        vec3 to = level_part(d_relative(point, row->origin));
        if (v_length_squared(to) > square(AT_POINT)) {
            return to;
        }
        row->origin = (dvec3){point.x, row->origin.y, point.z};
        if (self->news->points_reached++ == 0) {
            self->news->route = row->route;
            self->news->first_point = row->route_point;
        }
        row->route_point = next_route_point(line, row->route_point);
        if (row->route_point == NONE) {
            break;
        }
    }
    end_journey(row);
    return VEC3_ZERO;
}

// False for a human that has nowhere to go.
static bool load_wish(const party *all, uint32_t lane)
{
    const stroller *self = &all->lanes[lane];
    human *row = self->row;
    if ((row->flags & HUMAN_PROXY) != 0) {
        coast(all, row);
        return false;
    }
    if ((row->flags & HUMAN_UNSETTLED) != 0) {
        tr_human_settle(all->world, row);
    }
    vec3 to = row->route != NONE ? way_along_route(all, self) : VEC3_ZERO;
    leg_block *legs = all->legs;
    legs->wish[lane] = row->route != NONE ? row->route_speed : row->speed;
    if (legs->wish[lane] == 0) {
        stand(row, TREAD_STALL_NONE);
        return false;
    }
    legs->on_route[lane] = row->route != NONE;
    legs->to_x[lane] = to.x;
    legs->to_z[lane] = to.z;
    legs->heading[lane] =
        (row->flags & HUMAN_USES_MOVE_HEADING) != 0 ? row->move_heading : row->heading;
    return true;
}

static bool is_alone(const tread_world *world, const human *row)
{
    if (world->tables[TABLE_PLACEMENTS].count == 1) {
        return true;
    }
    vec3 half = {HUMAN_REACH, HUMAN_REACH * CLIFF_GRADIENT, HUMAN_REACH};
    tree_search search;
    search_begin(&search, &world->trees[TREE_LEVEL],
                 box_at(row->origin, box_around(VEC3_ZERO, half)));
    return search.count == 1;
}

static const collider *open_terrain(const tread_world *world, const human *row)
{
    const collider *ground = ground_of(world, row);
    if (ground == NULL || !q_is_identity(ground->rotation)) {
        return NULL;
    }
    const tread_piece *piece = piece_at(world, row->ground);
    bool is_inland =
        fabs(row->origin.x - ground->position.x) < piece->bounds.max.x - (double)HUMAN_REACH &&
        fabs(row->origin.z - ground->position.z) < piece->bounds.max.z - (double)HUMAN_REACH;
    return piece->is_heightfield && is_inland && is_alone(world, row) ? ground : NULL;
}

static uint32_t cell_ahead(double coordinate, float way, uint32_t heights)
{
    return grid_cell(coordinate + (double)(way < 0 ? -2 * CELL_SLACK : 2 * CELL_SLACK), heights);
}

static void load_cell(party *all, uint32_t lane)
{
    stroller *self = &all->lanes[lane];
    self->terrain = open_terrain(all->world, self->row);
    if (self->terrain == NULL) {
        return;
    }
    leg_block *legs = all->legs;
    const tread_piece *piece = piece_at(all->world, self->row->ground);
    const heightfield *field = &piece->field;
    double x = grid_column(field, self->row->origin.x - self->terrain->position.x);
    double z = grid_row(field, self->row->origin.z - self->terrain->position.z);
    uint32_t column = cell_ahead(x, legs->way_x[lane], field->columns);
    uint32_t row = cell_ahead(z, legs->way_z[lane], field->rows);
    const float *north = field->heights + (size_t)row * field->columns + column;
    const float *south = north + field->columns;
    legs->across[lane] = (float)(x - column);
    legs->down[lane] = (float)(z - row);
    legs->cells_per_x[lane] = (float)field->cells_per_x;
    legs->cells_per_z[lane] = (float)field->cells_per_z;
    legs->north_east[lane] = north[1] - north[0];
    legs->south_west[lane] = south[0] - north[0];
    legs->south_east[lane] = south[1] - north[0];
    self->corner_height = self->terrain->position.y + (double)north[0];
    uint32_t triangle = grid_triangle(field, column, row, 0);
    self->soil = world_material(all->world, material_at(all->world, self->terrain, piece, triangle))
                     ->walk_speed;
}

static footing slide(const party *all, uint32_t lane, vec3 way, footing blocked)
{
    leg_block *legs = all->legs;
    vec3 along = v_step(way, blocked.normal, -v_dot(way, blocked.normal));
    float share = v_length(along);
    if (share < LEAST_SLIDE) {
        return blocked;
    }
    along = v_scale(along, 1 / share);
    footing found =
        tr_find_footing_ahead(all->world, all->lanes[lane].row, along,
                              minf(LONGEST_SLIDE, legs->reach[lane] * share), all->cuts);
    legs->way_x[lane] = along.x;
    legs->way_z[lane] = along.z;
    legs->share[lane] = share;
    return found.stall == TREAD_STALL_NONE ? found : blocked;
}

// Where the cell alone cannot tell. False if it stalls.
static bool trace_footing(party *all, uint32_t lane)
{
    stroller *self = &all->lanes[lane];
    human *row = self->row;
    leg_block *legs = all->legs;
    vec3 way = {legs->way_x[lane], 0, legs->way_z[lane]};
    footing found = tr_find_footing_ahead(all->world, row, way, legs->reach[lane], all->cuts);
    if (found.stall == TREAD_STALL_BLOCKED && self->model->tuning.slide_along_walls) {
        found = slide(all, lane, way, found);
    }
    if (found.stall != TREAD_STALL_NONE) {
        self->news->has_stalled = found.stall != row->stall;
        self->news->other = found.slot;
        self->news->normal_x = found.normal.x;
        self->news->normal_z = found.normal.z;
        stand(row, found.stall);
        return false;
    }
    row->origin = keep_in_world(d_offset(row->origin, (vec3){0, found.rise, 0}));
    row->ground = found.slot;
    row->flags |= found.is_unsure ? HUMAN_UNSETTLED : 0;
    self->soil = found.soil;
    legs->gradient[lane] = found.gradient;
    legs->felt_gradient[lane] = found.felt_gradient;
    legs->length[lane] = found.length;
    return true;
}

static bool take_footing(party *all, uint32_t lane)
{
    stroller *self = &all->lanes[lane];
    human *row = self->row;
    leg_block *legs = all->legs;
    row->heading = row->route != NONE ? legs->way_heading[lane] + 0.0f : row->heading;
    legs->share[lane] = 1;
    float gradient = legs->gradient[lane];
    if (self->terrain != NULL && self->soil > 0 && gradient < self->model->steepest &&
        gradient >= -CLIFF_GRADIENT) {
        row->origin.y = self->corner_height + (double)legs->rise[lane];
        row->origin = keep_in_world(row->origin);
        legs->felt_gradient[lane] = gradient;
    } else if (!trace_footing(all, lane)) {
        return false;
    }
    const tread_human_tuning *tuning = &self->model->tuning;
    legs->top_speed[lane] =
        tuning->max_speed * self->soil * (is_lying(row) ? tuning->crawl_factor : 1);
    legs->max_slope[lane] = tuning->max_slope;
    legs->uses_tobler[lane] = tuning->slope_model == TREAD_SLOPE_TOBLER;
    return true;
}

static void start_leg(const party *all, uint32_t lane)
{
    human *row = all->lanes[lane].row;
    row->velocity = block_get(&all->legs->velocity, lane);
    row->duration = all->legs->seconds[lane] * all->tick_rate;
    row->stall = TREAD_STALL_NONE;
}

#define EACH_LANE(lane, bits)                                                                      \
    for (uint32_t left = (bits), lane; left != 0 && ((lane) = lowest_bit(left), true);             \
         left &= left - 1)

// `due` has a bit for each human whose leg has ended.
static void choose_legs(party *all, uint32_t due)
{
    tread_lanes lanes_set = all->world->lanes;
    uint32_t moving = 0;
    EACH_LANE(lane, due)
    {
        moving |= (uint32_t)load_wish(all, lane) << lane;
    }
    if (moving == 0) {
        return;
    }
    PICK_KERNEL(lanes_set, tr_legs_aim)(all->legs);
    EACH_LANE(lane, moving)
    {
        load_cell(all, lane);
    }
    PICK_KERNEL(lanes_set, tr_legs_cross_cells)(all->legs);
    EACH_LANE(lane, moving)
    {
        moving ^= (uint32_t)!take_footing(all, lane) << lane;
    }
    PICK_KERNEL(lanes_set, tr_legs_pace)(all->legs);
    EACH_LANE(lane, moving)
    {
        start_leg(all, lane);
    }
}

void tr_walk_to_end_of_tick(const tread_world *world, human_news *news, uint32_t count,
                            leg_memory *memory)
{
    party all;
    all.world = world;
    all.now = (double)world_globals(world)->tick;
    all.tick_rate = (float)world_settings(world)->tick_rate;
    all.seconds_per_tick = 1.0 / world_settings(world)->tick_rate;
    all.legs = &memory->legs;
    all.cuts = &memory->cuts;
    dvec3 filed_at[LANE_COUNT];
    for (uint32_t lane = 0; lane < count; lane++) {
        human *row = table_row(human_table(world), news[lane].row);
        all.lanes[lane] =
            (stroller){.row = row, .news = &news[lane], .model = human_model_of(world, row)};
        filed_at[lane] = row->origin;
        end_leg(&all, row);
        ride(&all, row);
    }
    uint32_t due = (1u << count) - 1;
    for (uint32_t round = 0; round < MOST_LEGS_IN_A_TICK && due != 0; round++) {
        choose_legs(&all, due);
        EACH_LANE(lane, due)
        {
            human *row = all.lanes[lane].row;
            if (leg_has_ended(row, all.now)) {
                end_leg(&all, row);
            } else {
                due ^= 1u << lane;
            }
        }
    }
    for (uint32_t lane = 0; lane < count; lane++) {
        news[lane].has_changed_square = !in_one_cell(filed_at[lane], all.lanes[lane].row->origin);
    }
}
