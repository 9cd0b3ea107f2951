// Boxes, ramps, stairs, cylinders and spheres, as meshes. Then the level is triangles throughout,
// and there is one way to collide with it.
#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "geometry/piece.h"

// Built within ±1, and scaled to the extent as each vertex is added.
typedef struct builder {
    vec3 half;
    vec3 *vertices; // NULL while counting
    uint32_t count;
} builder;

static void add_triangle(builder *mesh_builder, vec3 a, vec3 b, vec3 c)
{
    if (v_is_zero(v_cross(v_sub(b, a), v_sub(c, a)))) {
        return;
    }
    const vec3 corners[] = {a, b, c};
    vec3 half = mesh_builder->half;
    for (uint32_t i = 0; i < 3 && mesh_builder->vertices != NULL; i++) {
        mesh_builder->vertices[mesh_builder->count + i] =
            (vec3){corners[i].x * half.x, corners[i].y * half.y, corners[i].z * half.z};
    }
    mesh_builder->count += 3;
}

// Anticlockwise seen from outside. Two corners may be the same.
static void add_quad(builder *mesh_builder, vec3 a, vec3 b, vec3 c, vec3 d)
{
    add_triangle(mesh_builder, a, b, c);
    add_triangle(mesh_builder, a, c, d);
}

// A point of a side view, where +Z is the near end.
typedef struct outline_point {
    float y, z;
} outline_point;

// Adds one edge of a side view that is drawn out across X. Every edge can be seen from the foot of
// the far end, so the sides are fans from there.
static void add_extruded_edge(builder *mesh_builder, outline_point from, outline_point to)
{
    vec3 from_left = {-1, from.y, from.z}, from_right = {1, from.y, from.z};
    vec3 to_left = {-1, to.y, to.z}, to_right = {1, to.y, to.z};
    add_quad(mesh_builder, from_left, from_right, to_right, to_left);
    add_triangle(mesh_builder, (vec3){1, -1, -1}, to_right, from_right);
    add_triangle(mesh_builder, (vec3){-1, -1, -1}, from_left, to_left);
}

// A box is one step, and a ramp is none.
static void add_steps(builder *mesh_builder, uint32_t steps)
{
    const outline_point far_foot = {-1, -1};
    const outline_point far_top = {1, -1};
    outline_point at = {-1, 1};
    add_extruded_edge(mesh_builder, far_foot, at);
    for (uint32_t step = 1; step <= steps; step++) {
        float climbed = 2 * (float)step / (float)steps - 1;
        outline_point nose = {climbed, at.z};
        add_extruded_edge(mesh_builder, at, nose);
        at = (outline_point){climbed, -climbed};
        add_extruded_edge(mesh_builder, nose, at);
    }
    add_extruded_edge(mesh_builder, at, far_top);
    add_extruded_edge(mesh_builder, far_top, far_foot);
}

// A point of a profile that is turned about Y.
typedef struct ring {
    float y, radius;
} ring;

static vec3 ring_point(ring circle, uint32_t side, uint32_t sides)
{
    float angle = 2 * PI * (float)(side % sides) / (float)sides;
    return (vec3){circle.radius * tread_sin(angle), circle.y, circle.radius * tread_cos(angle)};
}

static void add_band(builder *mesh_builder, ring low, ring high, uint32_t sides)
{
    for (uint32_t side = 0; side < sides; side++) {
        add_quad(mesh_builder, ring_point(low, side, sides), ring_point(low, side + 1, sides),
                 ring_point(high, side + 1, sides), ring_point(high, side, sides));
    }
}

static ring sphere_ring(uint32_t index, uint32_t bands)
{
    float angle = PI * (float)index / (float)bands;
    return (ring){-tread_cos(angle), index % bands == 0 ? 0 : tread_sin(angle)};
}

static void add_primitive(builder *mesh_builder, const tread_primitive_def *def)
{
    uint32_t segments = def->segments;
    if (def->type == TREAD_PRIMITIVE_CYLINDER) {
        add_band(mesh_builder, (ring){-1, 0}, (ring){-1, 1}, segments);
        add_band(mesh_builder, (ring){-1, 1}, (ring){1, 1}, segments);
        add_band(mesh_builder, (ring){1, 1}, (ring){1, 0}, segments);
    } else if (def->type == TREAD_PRIMITIVE_SPHERE) {
        uint32_t bands = (segments + 3) / 4 * 2;
        for (uint32_t band = 0; band < bands; band++) {
            add_band(mesh_builder, sphere_ring(band, bands), sphere_ring(band + 1, bands),
                     segments);
        }
    } else if (def->type == TREAD_PRIMITIVE_STAIRS) {
        add_steps(mesh_builder, segments);
    } else {
        add_steps(mesh_builder, def->type == TREAD_PRIMITIVE_BOX ? 1 : 0);
    }
}

static tread_status create_mesh(const tread_primitive_def *def, tread_piece **piece,
                                tread_error *error)
{
    builder counter = {0};
    add_primitive(&counter, def);
    tread_allocator allocator = tr_allocator(def->allocator);
    builder filler = {v_scale(def->extent, 0.5f),
                      tr_allocate(&allocator, (uint64_t)counter.count * sizeof(vec3)), 0};
    if (filler.vertices == NULL) {
        return tr_fail_memory(error);
    }
    add_primitive(&filler, def);
    tread_mesh_def source;
    tread_mesh_def_init(&source, sizeof source);
    source.vertices = &filler.vertices->x;
    source.vertex_count = filler.count;
    source.triangle_count = filler.count / 3;
    source.allocator = def->allocator;
    tread_status status = tread_piece_create_mesh(&source, piece, error);
    tr_release(filler.vertices);
    return status;
}

static tread_status check_primitive(const tread_primitive_def *def, tread_error *error)
{
    static const uint32_t segment_ranges[][2] = {{0, UINT32_MAX}, {0, UINT32_MAX}, {1, 1000},
                                                 {3, 1000},       {3, 256},        {1, 8192}};
    if ((uint32_t)def->type >= COUNT_OF(segment_ranges)) {
        return tr_fail_field(error, "type", "is %u, which is no primitive", (unsigned)def->type);
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        float size = v_axis(def->extent, axis);
        bool may_be_flat = axis == 1 && def->type == TREAD_PRIMITIVE_HILLS;
        if (!(size >= (may_be_flat ? 0 : 1e-4f) && (double)size <= TREAD_MAX_COORDINATE)) {
            return tr_fail_field(error, "extent", "is %g along %c, but must be from 0.0001 to %g m",
                                 (double)size, "XYZ"[axis], TREAD_MAX_COORDINATE);
        }
    }
    const uint32_t *range = segment_ranges[def->type];
    if (def->segments < range[0] || def->segments > range[1]) {
        return tr_fail_field(error, "segments", "is %u, but must be from %u to %u",
                             (unsigned)def->segments, (unsigned)range[0], (unsigned)range[1]);
    }
    return TREAD_OK;
}

void tread_primitive_def_init(tread_primitive_def *def, size_t size)
{
    tread_primitive_def defaults = {.extent = {1, 1, 1}, .segments = 32, .wavelength = 60};
    tr_copy_out_growable(def, size, &defaults, sizeof defaults);
}

tread_status tread_piece_create_primitive(const tread_primitive_def *def, tread_piece **piece,
                                          tread_error *error)
{
    REQUIRE(def, error);
    REQUIRE(piece, error);
    tread_primitive_def whole;
    tread_primitive_def_init(&whole, sizeof whole);
    TRY(tr_copy_in(&whole, sizeof whole, def, error));
    TRY(check_primitive(&whole, error));
    float_mode mode = tr_float_mode_enter();
    tread_status status = whole.type == TREAD_PRIMITIVE_HILLS
                              ? tr_hills_create(&whole, piece, error)
                              : create_mesh(&whole, piece, error);
    tr_float_mode_leave(mode);
    return status;
}
