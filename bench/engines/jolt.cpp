#include "engines/engine.h"
#include "engines/peer_car.h"

// Jolt.h must come before Jolt's other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <Jolt/RegisterTypes.h>

#include <cstring>

constexpr JPH::ObjectLayer LEVEL = 0, MOVING = 1, LAYER_COUNT = 2;

static JPH::Vec3 to_jolt(tread_vec3 v)
{
    return {v.x, v.y, v.z};
}

static JPH::Quat to_jolt(tread_quat q)
{
    return JPH::Quat(q.x, q.y, q.z, q.w).Normalized();
}

static JPH::ShapeRefC cook(const JPH::ShapeSettings &settings)
{
    JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) {
        throw std::runtime_error(result.GetError().c_str());
    }
    return result.Get();
}

struct jolt_level {
    JPH::ObjectLayerPairFilterTable pairs{LAYER_COUNT};
    JPH::BroadPhaseLayerInterfaceTable trees{LAYER_COUNT, LAYER_COUNT};
    std::unique_ptr<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter;
    JPH::PhysicsSystem system;

    explicit jolt_level(size_t cars)
    {
        pairs.EnableCollision(MOVING, LEVEL);
        pairs.EnableCollision(MOVING, MOVING);
        trees.MapObjectToBroadPhaseLayer(LEVEL, JPH::BroadPhaseLayer(LEVEL));
        trees.MapObjectToBroadPhaseLayer(MOVING, JPH::BroadPhaseLayer(MOVING));
        tree_filter = std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(trees, LAYER_COUNT,
                                                                                pairs, LAYER_COUNT);
        auto bodies = static_cast<uint32_t>(cars + 8);
        system.Init(bodies, 0, 16 * bodies, 16 * bodies, trees, *tree_filter, pairs);
        system.SetGravity({0, -GRAVITY, 0});
    }

    void place(const JPH::ShapeSettings &shape, tread_vec3 center = {})
    {
        JPH::BodyCreationSettings body(cook(shape), to_jolt(center), JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Static, LEVEL);
        body.mFriction = 1;
        system.GetBodyInterfaceNoLock().CreateAndAddBody(body, JPH::EActivation::DontActivate);
    }

    void add(const mesh &triangles)
    {
        JPH::VertexList vertices;
        JPH::IndexedTriangleList faces;
        for (tread_vec3 vertex : triangles.vertices) {
            vertices.emplace_back(vertex.x, vertex.y, vertex.z);
        }
        const std::vector<uint32_t> &indices = triangles.indices;
        for (size_t i = 0; i < indices.size(); i += 3) {
            faces.emplace_back(indices[i], indices[i + 1], indices[i + 2], 0);
        }
        place(JPH::MeshShapeSettings(vertices, faces));
    }

    void add(const heightfield &terrain)
    {
        place(JPH::HeightFieldShapeSettings(terrain.heights.data(),
                                            {-terrain.half_width(), 0, -terrain.half_width()},
                                            {terrain.cell, 1, terrain.cell}, terrain.side));
    }

    void add(const box &block)
    {
        place(JPH::BoxShapeSettings(to_jolt(block.extent) / 2), block.center);
    }
};

static JPH::ShapeRefC part_shape(const tread_shape &part)
{
    if (part.type == TREAD_SHAPE_BOX) {
        return cook(JPH::BoxShapeSettings(to_jolt(part.extent) / 2));
    }
    JPH::Array<JPH::Vec3> points;
    for (uint32_t i = 0; i < part.point_count; i++) {
        points.push_back(to_jolt(part.points[i]));
    }
    return cook(JPH::ConvexHullShapeSettings(points));
}

static JPH::ShapeRefC chassis_shape(const tread_vehicle_tuning &car)
{
    JPH::StaticCompoundShapeSettings parts;
    for (uint32_t i = 0; i < car.part_count; i++) {
        const tread_shape &part = car.parts[i];
        JPH::Quat rotation = to_jolt(part_rotation(part));
        parts.AddShape(to_jolt(part.offset), rotation, part_shape(part));
    }
    JPH::ShapeRefC whole = cook(parts);
    JPH::Vec3 shift = to_jolt(car.center_of_mass) - whole->GetCenterOfMass();
    return cook(JPH::OffsetCenterOfMassShapeSettings(shift, whole));
}

static JPH::Ref<JPH::WheelSettings> wheel_settings(const peer_wheel &wheel)
{
    auto *settings = new JPH::WheelSettingsWV;
    settings->mPosition = to_jolt(wheel.attachment);
    settings->mWheelForward = {0, 0, -1};
    settings->mSuspensionMinLength = SHORTEST_SUSPENSION;
    settings->mSuspensionMaxLength = SHORTEST_SUSPENSION + wheel.axle->travel;
    settings->mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping, wheel.spring,
                                   wheel.damping};
    settings->mRadius = wheel.axle->wheel_radius;
    settings->mWidth = wheel.axle->wheel_width;
    settings->mInertia = wheel.axle->wheel_inertia;
    settings->mMaxSteerAngle = wheel.axle->lock * wheel.axle->steer_factor;
    return settings;
}

static void copy_drivetrain(JPH::WheeledVehicleControllerSettings &to,
                            const tread_vehicle_tuning &car)
{
    to.mEngine.mMaxTorque = peak_torque(car.engine) * car.gearbox.efficiency;
    to.mEngine.mMinRPM = car.engine.idle_rpm;
    to.mEngine.mMaxRPM = car.engine.max_rpm;
    to.mEngine.mInertia = car.engine.inertia;
    to.mEngine.mNormalizedTorque.Clear();
    for (uint32_t i = 0; i < car.engine.point_count; i++) {
        tread_torque_point point = car.engine.torque_curve[i];
        to.mEngine.mNormalizedTorque.AddPoint(point.rpm / car.engine.max_rpm,
                                              point.torque / peak_torque(car.engine));
    }
    to.mTransmission.mGearRatios.assign(car.gearbox.ratios,
                                        car.gearbox.ratios + car.gearbox.gear_count);
    to.mTransmission.mShiftUpRPM = car.gearbox.shift_up * car.engine.max_rpm;
    to.mTransmission.mShiftDownRPM = car.gearbox.shift_down * car.engine.max_rpm;
    to.mTransmission.mSwitchTime = car.gearbox.shift_time;
}

static JPH::VehicleConstraintSettings vehicle_settings(const tread_vehicle_tuning &car)
{
    JPH::VehicleConstraintSettings settings;
    settings.mForward = {0, 0, -1};
    auto *controller = new JPH::WheeledVehicleControllerSettings;
    settings.mController = controller;
    copy_drivetrain(*controller, car);
    std::vector<peer_wheel> wheels = peer_wheels(car);
    for (int left = 0; left < static_cast<int>(wheels.size()); left += 2) {
        settings.mWheels.push_back(wheel_settings(wheels[left]));
        settings.mWheels.push_back(wheel_settings(wheels[left + 1]));
        JPH::VehicleAntiRollBar &bar = settings.mAntiRollBars.emplace_back();
        bar.mLeftWheel = left;
        bar.mRightWheel = left + 1;
        if (wheels[left].drive_share > 0) {
            JPH::VehicleDifferentialSettings &differential =
                controller->mDifferentials.emplace_back();
            differential.mLeftWheel = left;
            differential.mRightWheel = left + 1;
            differential.mDifferentialRatio = car.gearbox.final_drive;
            differential.mEngineTorqueRatio = 2 * wheels[left].drive_share;
        }
    }
    return settings;
}

// The recorder that comes with Jolt goes through a stringstream, which a game would avoid.
struct memory_recorder : JPH::StateRecorder {
    std::string bytes;
    size_t position = 0;

    void WriteBytes(const void *data, size_t size) override
    {
        bytes.append(static_cast<const char *>(data), size);
    }

    void ReadBytes(void *data, size_t size) override
    {
        std::memcpy(data, &bytes[position], size);
        position += size;
    }

    bool IsEOF() const override
    {
        return position > bytes.size();
    }

    bool IsFailed() const override
    {
        return false;
    }
};

struct jolt_cars : car_world, jolt_level {
    JPH::TempAllocatorImpl scratch{64 << 20};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    std::vector<JPH::Ref<JPH::VehicleConstraint>> vehicles;
    memory_recorder saved;

    explicit jolt_cars(const car_scene &scene) : jolt_level(scene.starts.size())
    {
        build_level(scene, *this);
        JPH::ShapeRefC shape = chassis_shape(scene.car);
        JPH::VehicleConstraintSettings settings = vehicle_settings(scene.car);
        JPH::Ref<JPH::VehicleCollisionTester> tester = new JPH::VehicleCollisionTesterRay(MOVING);
        if (scene.car.wheel_contact == TREAD_WHEEL_SHAPED) {
            tester = new JPH::VehicleCollisionTesterCastCylinder(MOVING);
        }
        for (const car_start &start : scene.starts) {
            JPH::BodyCreationSettings chassis(shape, to_jolt(start.position),
                                              to_jolt(start.rotation), JPH::EMotionType::Dynamic,
                                              MOVING);
            chassis.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
            chassis.mMassPropertiesOverride.mMass = scene.car.mass;
            chassis.mFriction = scene.car.friction;
            chassis.mAllowSleeping = false;
            JPH::Body *body = system.GetBodyInterfaceNoLock().CreateBody(chassis);
            system.GetBodyInterfaceNoLock().AddBody(body->GetID(), JPH::EActivation::Activate);
            auto &vehicle = vehicles.emplace_back(new JPH::VehicleConstraint(*body, settings));
            vehicle->SetVehicleCollisionTester(tester);
            system.AddConstraint(vehicle);
            system.AddStepListener(vehicle);
        }
        system.OptimizeBroadPhase();
    }

    void step(const std::vector<controls> &inputs) override
    {
        for (size_t i = 0; i < vehicles.size(); i++) {
            static_cast<JPH::WheeledVehicleController *>(vehicles[i]->GetController())
                ->SetDriverInput(inputs[i].throttle, inputs[i].steer, 0, 0);
        }
        if (system.Update(TICK_SECONDS, 1, &scratch, &jobs) != JPH::EPhysicsUpdateError::None) {
            throw std::runtime_error("contacts were dropped");
        }
    }

    car_state car(size_t index) const override
    {
        const JPH::Body &body = *vehicles[index]->GetVehicleBody();
        JPH::Vec3 position = body.GetPosition();
        bool grounded = false;
        for (const JPH::Wheel *wheel : vehicles[index]->GetWheels()) {
            grounded = grounded || wheel->HasContact();
        }
        return {{position.GetX(), position.GetY(), position.GetZ()},
                body.GetRotation().RotateAxisY().GetY(),
                grounded};
    }

    void save() override
    {
        saved.bytes.clear();
        system.SaveState(saved);
    }

    void restore() override
    {
        saved.position = 0;
        if (!system.RestoreState(saved)) {
            throw std::runtime_error("the state was not restored");
        }
    }
};

// These have no bodies, so the physics system need not be stepped at all.
struct jolt_characters : character_world, jolt_level {
    JPH::TempAllocatorImpl scratch{16 << 20};
    JPH::CharacterVirtual::ExtendedUpdateSettings stairs;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> characters;
    float speed;

    explicit jolt_characters(const character_scene &scene)
        : jolt_level(0), speed(scene.character.run_speed)
    {
        add(scene.triangles);
        system.OptimizeBroadPhase();
        const tread_character_tuning &tuning = scene.character;
        stairs.mWalkStairsStepUp = {0, tuning.step_height, 0};
        stairs.mStickToFloorStepDown = {0, -tuning.step_height, 0};
        JPH::CharacterVirtualSettings settings;
        settings.mShape = new JPH::CapsuleShape(tuning.height / 2 - tuning.radius, tuning.radius);
        settings.mShapeOffset = {0, tuning.height / 2, 0};
        settings.mSupportingVolume = {JPH::Vec3::sAxisY(), -tuning.radius};
        settings.mMaxSlopeAngle = tuning.slope_limit;
        settings.mMass = tuning.mass;
        for (tread_vec3 start : scene.starts) {
            characters.emplace_back(new JPH::CharacterVirtual(&settings, to_jolt(start),
                                                              JPH::Quat::sIdentity(), &system));
        }
    }

    void step(const std::vector<float> &headings, float pace) override
    {
        JPH::DefaultBroadPhaseLayerFilter in_trees = system.GetDefaultBroadPhaseLayerFilter(MOVING);
        JPH::DefaultObjectLayerFilter in_layers = system.GetDefaultLayerFilter(MOVING);
        for (size_t i = 0; i < characters.size(); i++) {
            JPH::CharacterVirtual &one = *characters[i];
            bool stands = one.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
            tread_vec3 velocity = velocity_toward(headings[i], pace * speed);
            velocity.y = (stands ? 0 : one.GetLinearVelocity().GetY()) - GRAVITY * TICK_SECONDS;
            one.SetLinearVelocity(to_jolt(velocity));
            one.ExtendedUpdate(TICK_SECONDS, system.GetGravity(), stairs, in_trees, in_layers, {},
                               {}, scratch);
        }
    }

    character_state character(size_t index) const override
    {
        JPH::Vec3 feet = characters[index]->GetPosition();
        return {{feet.GetX(), feet.GetY(), feet.GetZ()}, characters[index]->IsSupported()};
    }
};

struct jolt_rays : ray_world, jolt_level {
    explicit jolt_rays(const ray_scene &scene) : jolt_level(0)
    {
        add(scene.triangles);
        system.OptimizeBroadPhase();
    }

    void cast(const std::vector<tread_ray> &rays, std::vector<float> &distances) override
    {
        const JPH::NarrowPhaseQuery &query = system.GetNarrowPhaseQueryNoLock();
        for (size_t i = 0; i < rays.size(); i++) {
            JPH::RRayCast ray(to_jolt(to_floats(rays[i].origin)),
                              to_jolt(rays[i].direction) * rays[i].length);
            JPH::RayCastResult hit;
            distances[i] = (query.CastRay(ray, hit) ? hit.mFraction : 1) * rays[i].length;
        }
    }
};

engine jolt_entry()
{
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
    return {"Jolt", std::to_string(JPH_VERSION_MAJOR) + "." + std::to_string(JPH_VERSION_MINOR),
            make<jolt_cars>, make<jolt_rays>, make<jolt_characters>};
}
