// Seidel's incremental method. When a plane rules out the best point so far, the new best point
// lies on that plane, so the search repeats there with one dimension fewer.
#include "geometry/half_space.h"

// A point may be behind a plane by this share of the wanted motion. Without that, the rounding in
// the normals of two facing walls would make a crease of them, which could lead anywhere.
static const double GIVE = 1e-4;
// Directions whose sine is less are parallel.
static const double PARALLEL = 1e-5;

typedef struct problem {
    const plane *planes;
    double give;
    dvec3 point;
    uint32_t binding;
} problem;

static double clearance(const problem *task, uint32_t index)
{
    const plane *side = &task->planes[index];
    return d_dot(widen(side->normal), task->point) - (double)side->offset;
}

static bool is_behind(const problem *task, uint32_t index)
{
    return clearance(task, index) < -task->give;
}

// False if the direction runs along the plane.
static bool move_onto(problem *task, uint32_t index, dvec3 direction)
{
    double rate = d_dot(widen(task->planes[index].normal), direction);
    if (rate * rate <= PARALLEL * PARALLEL * d_dot(direction, direction)) {
        return false;
    }
    task->point = d_add(task->point, d_scale(direction, -clearance(task, index) / rate));
    return true;
}

static bool solve_on_line(problem *task, uint32_t count, dvec3 line)
{
    uint32_t on_line = task->binding;
    for (uint32_t i = 0; i < count; i++) {
        if (is_behind(task, i)) {
            task->binding = on_line | 1u << i;
            if (!move_onto(task, i, line)) {
                return false;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_behind(task, i)) {
            return false;
        }
    }
    return true;
}

static bool solve_on_plane(problem *task, uint32_t index)
{
    dvec3 normal = widen(task->planes[index].normal);
    dvec3 nearest = task->point;
    for (uint32_t i = 0; i < index; i++) {
        if (is_behind(task, i)) {
            dvec3 line = d_cross(normal, widen(task->planes[i].normal));
            task->point = nearest;
            task->binding = 1u << index | 1u << i;
            if (!move_onto(task, i, d_cross(line, normal)) || !solve_on_line(task, i, line)) {
                return false;
            }
        }
    }
    return true;
}

bool tr_nearest_allowed(vec3 wanted, const plane *planes, uint32_t count, allowed *result)
{
    problem task = {planes, count > 0 ? GIVE * (double)v_length(wanted) + 1e-7 : 0, widen(wanted),
                    0};
    for (uint32_t i = 0; i < count; i++) {
        if (is_behind(&task, i)) {
            task.point = widen(wanted);
            task.binding = 1u << i;
            if (!move_onto(&task, i, widen(planes[i].normal)) || !solve_on_plane(&task, i)) {
                *result = (allowed){VEC3_ZERO, task.binding};
                return false;
            }
        }
    }
    *result = (allowed){narrow(task.point), task.binding};
    return true;
}
