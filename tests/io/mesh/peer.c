#include "peer.h"

#include "files.h"

#include <math.h>

static void build_embree_scene(level *pair)
{
    pair->device = rtcNewDevice("threads=1");
    pair->scene = rtcNewScene(pair->device);
    rtcSetSceneFlags(pair->scene, RTC_SCENE_FLAG_ROBUST);
    RTCGeometry geometry = rtcNewGeometry(pair->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    size_t count = pair->mesh.triangle_count;
    tread_vec3 *corners = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                  RTC_FORMAT_FLOAT3, sizeof *corners, 3 * count);
    uint32_t *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0,
                                                RTC_FORMAT_UINT3, sizeof(uint32_t[3]), count);
    for (uint32_t i = 0; i < 3 * count; i++) {
        corners[i] = narrow(triangle_of(&pair->mesh, i / 3).corners[i % 3]);
        indices[i] = i;
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(pair->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(pair->scene);
    assert_int_equal(rtcGetDeviceError(pair->device), RTC_ERROR_NONE);
}

level open_level(int index)
{
    static const char *const names[LEVEL_COUNT] = {
        "levels/truck_town/town_model.gltf", "levels/ecctrl_testMap.glb",
        "levels/recast_dungeon.obj", "levels/recast_nav_test.obj", "levels/box3d_test_map01.obj"};
    return level_of(names[index], import_piece(sample_path(names[index]), UNSCALED));
}

level level_of(const char *name, tread_piece *piece)
{
    tread_piece_info info;
    tread_piece_get_info(piece, &info, sizeof info);
    level pair = {.name = name, .mesh = source_of(piece), .bounds = info.bounds};
    pair.world = world_of(piece);
    build_embree_scene(&pair);
    return pair;
}

void close_level(level *pair)
{
    rtcReleaseScene(pair->scene);
    rtcReleaseDevice(pair->device);
    tread_world_destroy(pair->world);
}

vector random_surface_point(const level *pair)
{
    uint32_t index = (uint32_t)random_between(0, pair->mesh.triangle_count);
    return random_point_on(triangle_of(&pair->mesh, index));
}

double embree_ray(const level *pair, const tread_ray *ray)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    tread_vec3 origin = narrow(ray->origin);
    struct RTCRayHit query = {.ray = {.org_x = origin.x,
                                      .org_y = origin.y,
                                      .org_z = origin.z,
                                      .dir_x = ray->direction.x,
                                      .dir_y = ray->direction.y,
                                      .dir_z = ray->direction.z,
                                      .tfar = ray->length,
                                      .mask = UINT32_MAX},
                              .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(pair->scene, &context, &query);
    return query.hit.geomID != RTC_INVALID_GEOMETRY_ID
               ? query.ray.tfar * length(widen(ray->direction))
               : INFINITY;
}

typedef struct nearest_search {
    const tread_mesh_def *mesh;
    vector point;
    double distance;
} nearest_search;

static bool visit_triangle(struct RTCPointQueryFunctionArguments *arguments)
{
    nearest_search *search = arguments->userPtr;
    triangle shape = triangle_of(search->mesh, arguments->primID);
    double distance = distance_to_triangle(search->point, shape);
    if (distance >= search->distance || length(area_normal(shape)) == 0) {
        return false;
    }
    search->distance = distance;
    // The margin covers the rounding of the point to floats.
    arguments->query->radius = (float)(distance + 1e-3);
    return true;
}

double embree_clearance(const level *pair, vector point)
{
    struct RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    struct RTCPointQuery query = {
        .x = (float)point.x, .y = (float)point.y, .z = (float)point.z, .radius = INFINITY};
    nearest_search search = {&pair->mesh, point, INFINITY};
    rtcPointQuery(pair->scene, &query, &context, visit_triangle, &search);
    return search.distance;
}

typedef struct segment_search {
    const tread_mesh_def *mesh;
    vector from, to;
    double distance;
} segment_search;

static bool visit_near_segment(struct RTCPointQueryFunctionArguments *arguments)
{
    segment_search *search = arguments->userPtr;
    triangle shape = triangle_of(search->mesh, arguments->primID);
    if (length(area_normal(shape)) > 0) {
        search->distance =
            fmin(segment_to_triangle(search->from, search->to, shape), search->distance);
    }
    return false;
}

double embree_segment_clearance(const level *pair, vector from, vector to, double limit)
{
    struct RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    vector along = subtract(to, from);
    tread_vec3 middle = narrow(add_scaled(from, along, 0.5));
    struct RTCPointQuery query = {.x = middle.x,
                                  .y = middle.y,
                                  .z = middle.z,
                                  .radius = (float)(length(along) / 2 + limit + 1e-3)};
    segment_search search = {&pair->mesh, from, to, limit};
    rtcPointQuery(pair->scene, &query, &context, visit_near_segment, &search);
    return search.distance;
}
