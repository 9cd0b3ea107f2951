#include "engines/engine.h"

#include <embree3/rtcore.h>

#include <cstring>

struct embree_rays : ray_world {
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device = {rtcNewDevice("threads=1"),
                                                                        rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> level = {rtcNewScene(device.get()),
                                                                     rtcReleaseScene};

    explicit embree_rays(const ray_scene &scene)
    {
        const mesh &source = scene.triangles;
        RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
        std::memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                            sizeof(tread_vec3), source.vertices.size()),
                    source.vertices.data(), source.vertices.size() * sizeof(tread_vec3));
        std::memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                            3 * sizeof(uint32_t), source.triangle_count()),
                    source.indices.data(), source.indices.size() * sizeof(uint32_t));
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(level.get(), geometry);
        rtcReleaseGeometry(geometry);
        rtcSetSceneBuildQuality(level.get(), RTC_BUILD_QUALITY_HIGH);
        rtcCommitScene(level.get());
    }

    void cast(const std::vector<tread_ray> &rays, std::vector<float> &distances) override
    {
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        for (size_t i = 0; i < rays.size(); i++) {
            tread_vec3 origin = to_floats(rays[i].origin);
            RTCRayHit query = {};
            query.ray.org_x = origin.x;
            query.ray.org_y = origin.y;
            query.ray.org_z = origin.z;
            query.ray.dir_x = rays[i].direction.x;
            query.ray.dir_y = rays[i].direction.y;
            query.ray.dir_z = rays[i].direction.z;
            query.ray.tfar = rays[i].length;
            query.ray.mask = UINT32_MAX;
            query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
            rtcIntersect1(level.get(), &context, &query);
            distances[i] = query.ray.tfar;
        }
    }
};

engine embree_entry()
{
    return {"Embree", RTC_VERSION_STRING, nullptr, make<embree_rays>, nullptr};
}
