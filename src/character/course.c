// The capsule ends on the highest floor. Taking that height out of each other contact's plane
// leaves a line on the ground that it may not cross. A roof must clear every floor, so it gives a
// line for each. A steep slope need only be under one, so each floor is tried in turn.
#include "character/course.h"

enum {
    MOST_FLOORS = 6
};

typedef struct floor_set {
    uint32_t count;
    plane at[MOST_FLOORS];
} floor_set;

static const plane LEVEL = {{0, 1, 0}, 0};

static plane plane_of(const capsule_contact *found)
{
    return (plane){found->normal, least_move(found)};
}

static float height_on(plane floor, vec3 move)
{
    return floor.offset / floor.normal.y + rise_along(floor.normal, move);
}

static void add_floor(floor_set *floors, plane floor)
{
    if (floors->count < MOST_FLOORS) {
        floors->at[floors->count++] = floor;
    }
}

// Two steep sides make a gully, whose floor is the blend of them that is nearest to level.
static void add_gully(const actor *self, floor_set *floors, plane first, plane second)
{
    float cosine = v_dot(first.normal, second.normal);
    float first_share = first.normal.y - cosine * second.normal.y;
    float second_share = second.normal.y - cosine * first.normal.y;
    vec3 blend = v_step(v_scale(first.normal, first_share), second.normal, second_share);
    float length = v_length(blend);
    if (first_share > 0 && second_share > 0 && length > 1e-6f &&
        is_walkable(self, v_scale(blend, 1 / length))) {
        add_floor(floors,
                  (plane){v_scale(blend, 1 / length),
                          (first_share * first.offset + second_share * second.offset) / length});
    }
}

static floor_set find_floors(const actor *self, const course *ahead, uint32_t walls)
{
    const capsule_contact *contacts = ahead->touching->at;
    floor_set floors;
    floors.count = 0;
    for (uint32_t bits = ahead->floors; bits != 0; bits &= bits - 1) {
        add_floor(&floors, plane_of(&contacts[lowest_bit(bits)]));
    }
    for (uint32_t first = walls; first != 0; first &= first - 1) {
        for (uint32_t second = first & (first - 1); second != 0; second &= second - 1) {
            add_gully(self, &floors, plane_of(&contacts[lowest_bit(first)]),
                      plane_of(&contacts[lowest_bit(second)]));
        }
    }
    if (floors.count == 0) {
        add_floor(&floors, LEVEL);
    }
    return floors;
}

static void add_line(course *ahead, const capsule_contact *wall, plane floor)
{
    float upward = maxf(floor.normal.y, 0);
    vec3 across = level_part(v_step(v_scale(wall->normal, upward), floor.normal, -wall->normal.y));
    float length = v_length(across);
    if (length > 0.001f && ahead->wall_count < MOST_PLANES) {
        float least = least_move(wall) * upward - floor.offset * wall->normal.y;
        // Held just above its floor by a steep side, it need not back off that.
        least = floor.offset < 0 ? minf(least, maxf(least_move(wall), 0) * upward) : least;
        ahead->wall_contacts[ahead->wall_count] = wall;
        ahead->walls[ahead->wall_count++] = (plane){v_scale(across, 1 / length), least / length};
    }
}

static void slide_on(course *ahead, uint32_t walls, const floor_set *floors, plane floor,
                     vec3 wanted)
{
    const capsule_contact *contacts = ahead->touching->at;
    ahead->wall_count = 0;
    for (uint32_t bits = walls; bits != 0; bits &= bits - 1) {
        const capsule_contact *wall = &contacts[lowest_bit(bits)];
        bool is_roof = wall->normal.y < -0.01f;
        for (uint32_t i = 0; i < (is_roof ? floors->count : 1); i++) {
            add_line(ahead, wall, is_roof ? floors->at[i] : floor);
        }
        for (uint32_t steps = is_roof ? ahead->steps : 0; steps != 0; steps &= steps - 1) {
            add_line(ahead, wall, plane_of(&contacts[lowest_bit(steps)]));
        }
    }
    ahead->move = tr_slide_along(wanted, ahead->walls, ahead->wall_count);
    ahead->height = height_on(floor, ahead->move.point);
    for (uint32_t i = 0; i < floors->count; i++) {
        ahead->height = maxf(height_on(floors->at[i], ahead->move.point), ahead->height);
    }
    for (; walls != 0; walls &= walls - 1) {
        plane side = plane_of(&contacts[lowest_bit(walls)]);
        ahead->height = side.normal.y > 0.3f
                            ? maxf(height_on(side, ahead->move.point), ahead->height)
                            : ahead->height;
    }
}

static float shortfall(const course *ahead, vec3 wanted)
{
    return v_length_squared(v_sub(ahead->move.point, wanted));
}

void tr_plot_course(const actor *self, course *ahead, vec3 wanted)
{
    uint32_t walls = ((1u << ahead->touching->count) - 1) & ~(ahead->floors | ahead->steps);
    floor_set floors = find_floors(self, ahead, walls);
    slide_on(ahead, walls, &floors, floors.at[0], wanted);
    // The last try is level: it may walk out over a slope that falls away too steeply to follow.
    for (uint32_t i = 1; i <= floors.count && ahead->move.binding != 0; i++) {
        plane floor = i < floors.count ? floors.at[i] : LEVEL;
        if (i == floors.count && ahead->height >= 0 && floors.at[0].normal.y == 1) {
            return;
        }
        course other;
        other.touching = ahead->touching;
        other.floors = ahead->floors;
        other.steps = ahead->steps;
        slide_on(&other, walls, &floors, floor, wanted);
        if (i < floors.count ? shortfall(&other, wanted) < shortfall(ahead, wanted)
                             : other.move.binding == 0) {
            *ahead = other;
        }
    }
}
