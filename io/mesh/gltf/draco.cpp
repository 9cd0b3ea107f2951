#include "mesh/gltf/draco.h"

#include <draco/compression/decode.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace
{

void copy_triangles(const draco::Mesh &source, const draco::PointAttribute &positions,
                    draco_mesh *mesh)
{
    mesh->vertex_count = source.num_points();
    mesh->triangle_count = source.num_faces();
    mesh->positions = static_cast<float *>(std::calloc(mesh->vertex_count + 1UL, sizeof(float[3])));
    mesh->indices =
        static_cast<uint32_t *>(std::calloc(mesh->triangle_count + 1UL, sizeof(uint32_t[3])));
    if (mesh->positions == nullptr || mesh->indices == nullptr) {
        throw std::bad_alloc();
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const draco::AttributeValueIndex value = positions.mapped_index(draco::PointIndex(i));
        if (value.value() >= positions.size() ||
            !positions.ConvertValue<float>(value, 3, mesh->positions + 3 * size_t{i})) {
            throw std::runtime_error("a vertex has no position");
        }
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        for (size_t corner = 0; corner < 3; corner++) {
            mesh->indices[3 * size_t{i} + corner] =
                source.face(draco::FaceIndex(i))[corner].value();
        }
    }
}

void decode(const uint8_t *bytes, size_t size, uint32_t position_id, draco_mesh *mesh)
{
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes), size);
    draco::Mesh source;
    const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &source);
    if (!status.ok()) {
        throw std::runtime_error(status.error_msg_string());
    }
    const int32_t index = source.GetAttributeIdByUniqueId(position_id);
    if (index < 0 || source.attribute(index)->num_components() != 3) {
        throw std::runtime_error("it holds no positions");
    }
    source.attribute(index)->set_normalized(false);
    copy_triangles(source, *source.attribute(index), mesh);
}

} // namespace

void tr_draco_decode(const uint8_t *bytes, size_t size, uint32_t position_id, draco_mesh *mesh)
{
    try {
        decode(bytes, size, position_id, mesh);
    } catch (const std::exception &failure) {
        std::snprintf(mesh->failure, sizeof mesh->failure, "the data cannot be decoded: %s",
                      failure.what());
    }
}
