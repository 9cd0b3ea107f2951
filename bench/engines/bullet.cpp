#include "engines/engine.h"
#include "engines/peer_car.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <deque>

static btVector3 to_bullet(tread_vec3 v)
{
    return {v.x, v.y, v.z};
}

static btTransform to_bullet(tread_quat q, const btVector3 &origin)
{
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), origin);
}

// Bullet owns nothing. Members go in reverse order, so the world goes before all that it points to.
struct bullet_level {
    btTriangleIndexVertexArray triangle_arrays;
    std::vector<std::shared_ptr<btCollisionShape>> shapes;
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    bullet_level()
    {
        world.setGravity({0, -GRAVITY, 0});
        world.setForceUpdateAllAabbs(false);
    }

    template <typename shape, typename... arguments> shape *new_shape(arguments... values)
    {
        return static_cast<shape *>(shapes.emplace_back(std::make_shared<shape>(values...)).get());
    }

    void place(btCollisionShape *shape, const btVector3 &center)
    {
        btRigidBody &body = bodies.emplace_back(0.0f, nullptr, shape);
        body.setWorldTransform(to_bullet({0, 0, 0, 1}, center));
        body.setFriction(1);
        world.addRigidBody(&body);
    }

    void add(const mesh &triangles)
    {
        btIndexedMesh part;
        part.m_numTriangles = static_cast<int>(triangles.triangle_count());
        part.m_triangleIndexBase = reinterpret_cast<const uint8_t *>(triangles.indices.data());
        part.m_triangleIndexStride = 3 * sizeof(uint32_t);
        part.m_numVertices = static_cast<int>(triangles.vertices.size());
        part.m_vertexBase = reinterpret_cast<const uint8_t *>(triangles.vertices.data());
        part.m_vertexStride = sizeof(tread_vec3);
        triangle_arrays.addIndexedMesh(part);
        place(new_shape<btBvhTriangleMeshShape>(&triangle_arrays, true), {0, 0, 0});
    }

    void add(const heightfield &terrain)
    {
        auto [low, high] = std::minmax_element(terrain.heights.begin(), terrain.heights.end());
        int side = static_cast<int>(terrain.side);
        auto *shape = new_shape<btHeightfieldTerrainShape>(side, side, terrain.heights.data(), *low,
                                                           *high, 1, true);
        shape->setLocalScaling({terrain.cell, 1, terrain.cell});
        shape->buildAccelerator();
        place(shape, {0, (*low + *high) / 2, 0});
    }

    void add(const box &block)
    {
        place(new_shape<btBoxShape>(to_bullet(block.extent) / 2), to_bullet(block.center));
    }
};

// Bullet's own caster also tests each ray against the car that it comes from.
struct wheel_caster : btVehicleRaycaster {
    struct nearest_other : btCollisionWorld::ClosestRayResultCallback {
        using ClosestRayResultCallback::ClosestRayResultCallback;
        const btRigidBody *chassis = nullptr;

        bool needsCollision(btBroadphaseProxy *proxy) const override
        {
            return proxy->m_clientObject != chassis;
        }
    };

    const btCollisionWorld &world;
    const btRigidBody &chassis;

    wheel_caster(const btCollisionWorld &within, const btRigidBody &own)
        : world(within), chassis(own)
    {
    }

    void *castRay(const btVector3 &from, const btVector3 &to,
                  btVehicleRaycasterResult &result) override
    {
        nearest_other hit(from, to);
        hit.chassis = &chassis;
        world.rayTest(from, to, hit);
        if (!hit.hasHit()) {
            return nullptr;
        }
        result.m_hitPointInWorld = hit.m_hitPointWorld;
        result.m_hitNormalInWorld = hit.m_hitNormalWorld.normalized();
        result.m_distFraction = hit.m_closestHitFraction;
        return const_cast<btCollisionObject *>(hit.m_collisionObject);
    }
};

struct bullet_cars : car_world, bullet_level {
    std::vector<peer_wheel> wheels;
    btVector3 center_of_mass; // where Bullet has a body's origin
    float drive_torque;       // N m at the wheels
    std::deque<wheel_caster> casters;
    std::deque<btRaycastVehicle> vehicles;

    explicit bullet_cars(const car_scene &scene)
        : wheels(peer_wheels(scene.car)), center_of_mass(to_bullet(scene.car.center_of_mass)),
          drive_torque(steady_torque(scene.car))
    {
        build_level(scene, *this);
        btCollisionShape *shape = chassis_shape(scene.car);
        btVector3 inertia;
        shape->calculateLocalInertia(scene.car.mass, inertia);
        for (const car_start &start : scene.starts) {
            btRigidBody &body = bodies.emplace_back(scene.car.mass, nullptr, shape, inertia);
            btTransform pose = to_bullet(start.rotation, to_bullet(start.position));
            pose.setOrigin(pose(center_of_mass));
            body.setCenterOfMassTransform(pose);
            body.setFriction(scene.car.friction);
            body.setActivationState(DISABLE_DEACTIVATION);
            world.addRigidBody(&body);
            add_vehicle(body, scene.car.mass);
        }
    }

    btCollisionShape *chassis_shape(const tread_vehicle_tuning &tuning)
    {
        auto *compound = new_shape<btCompoundShape>(false);
        for (uint32_t i = 0; i < tuning.part_count; i++) {
            const tread_shape &part = tuning.parts[i];
            btTransform at =
                to_bullet(part_rotation(part), to_bullet(part.offset) - center_of_mass);
            if (part.type == TREAD_SHAPE_BOX) {
                compound->addChildShape(at, new_shape<btBoxShape>(to_bullet(part.extent) / 2));
            } else {
                compound->addChildShape(at, new_shape<btConvexHullShape>(&part.points[0].x,
                                                                         int(part.point_count),
                                                                         int(sizeof(tread_vec3))));
            }
        }
        return compound;
    }

    void add_vehicle(btRigidBody &body, float mass)
    {
        btRaycastVehicle::btVehicleTuning tuning;
        btRaycastVehicle &vehicle =
            vehicles.emplace_back(tuning, &body, &casters.emplace_back(world, body));
        vehicle.setCoordinateSystem(0, 1, 2);
        for (const peer_wheel &wheel : wheels) {
            // Bullet's rates are for each kilogram of the chassis.
            tuning.m_suspensionStiffness = wheel.spring / mass;
            tuning.m_suspensionCompression = tuning.m_suspensionDamping = wheel.damping / mass;
            tuning.m_maxSuspensionTravelCm = 100 * wheel.axle->travel;
            tuning.m_maxSuspensionForce = 10 * mass * GRAVITY;
            tuning.m_frictionSlip = wheel.axle->tyre.grip_sideways;
            vehicle.addWheel(to_bullet(wheel.attachment) - center_of_mass, {0, -1, 0}, {1, 0, 0},
                             SHORTEST_SUSPENSION + wheel.axle->travel, wheel.axle->wheel_radius,
                             tuning, wheel.axle->steer_factor != 0);
        }
        world.addAction(&vehicle);
    }

    void step(const std::vector<controls> &inputs) override
    {
        auto input = inputs.begin();
        for (btRaycastVehicle &vehicle : vehicles) {
            for (int i = 0; i < vehicle.getNumWheels(); i++) {
                const tread_axle &axle = *wheels[i].axle;
                float torque = input->throttle * drive_torque * wheels[i].drive_share;
                vehicle.applyEngineForce(torque / axle.wheel_radius, i);
                vehicle.setSteeringValue(-input->steer * axle.lock * axle.steer_factor, i);
            }
            ++input;
        }
        world.stepSimulation(TICK_SECONDS, 0);
    }

    car_state car(size_t index) const override
    {
        const btRaycastVehicle &vehicle = vehicles[index];
        const btTransform &pose = vehicle.getChassisWorldTransform();
        btVector3 position = pose(-center_of_mass);
        bool grounded = false;
        for (int i = 0; i < vehicle.getNumWheels(); i++) {
            grounded = grounded || vehicle.getWheelInfo(i).m_raycastInfo.m_isInContact;
        }
        return {{position.x(), position.y(), position.z()}, pose.getBasis()[1].y(), grounded};
    }
};

// The world's pairs point to these until it has gone.
struct bullet_ghosts {
    btGhostPairCallback pairing;
    std::deque<btPairCachingGhostObject> ghosts;
};

// The controllers are called directly: a step of the world would collide each ghost once more.
struct bullet_characters : character_world, bullet_ghosts, bullet_level {
    std::deque<btKinematicCharacterController> controllers;
    float speed, half_height;

    explicit bullet_characters(const character_scene &scene)
        : speed(scene.character.run_speed), half_height(scene.character.height / 2)
    {
        broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&pairing);
        // By default each sweep sinks 4 cm in, and getting out again is slower and misses steps.
        world.getDispatchInfo().m_allowedCcdPenetration = 0.0001f;
        add(scene.triangles);
        const tread_character_tuning &tuning = scene.character;
        auto *capsule = new_shape<btCapsuleShape>(tuning.radius, tuning.height - 2 * tuning.radius);
        for (tread_vec3 start : scene.starts) {
            btPairCachingGhostObject &ghost = ghosts.emplace_back();
            ghost.setCollisionShape(capsule);
            ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
            btKinematicCharacterController &controller =
                controllers.emplace_back(&ghost, capsule, tuning.step_height, btVector3(0, 1, 0));
            controller.setGravity({0, -GRAVITY, 0});
            controller.setMaxSlope(tuning.slope_limit);
            // This comes last, as the controller turns its ghost when it is told which way is up.
            ghost.setWorldTransform(
                to_bullet({0, 0, 0, 1}, {start.x, start.y + half_height, start.z}));
            world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter,
                                     btBroadphaseProxy::StaticFilter);
        }
    }

    ~bullet_characters() override
    {
        for (btPairCachingGhostObject &ghost : ghosts) {
            world.removeCollisionObject(&ghost);
        }
    }

    void step(const std::vector<float> &headings, float pace) override
    {
        for (size_t i = 0; i < controllers.size(); i++) {
            controllers[i].setWalkDirection(to_bullet(velocity_toward(headings[i], pace * speed)) *
                                            TICK_SECONDS);
            controllers[i].updateAction(&world, TICK_SECONDS);
        }
    }

    character_state character(size_t index) const override
    {
        const btVector3 &center = ghosts[index].getWorldTransform().getOrigin();
        return {{center.x(), center.y() - half_height, center.z()}, controllers[index].onGround()};
    }
};

struct bullet_rays : ray_world, bullet_level {
    explicit bullet_rays(const ray_scene &scene)
    {
        add(scene.triangles);
    }

    void cast(const std::vector<tread_ray> &rays, std::vector<float> &distances) override
    {
        for (size_t i = 0; i < rays.size(); i++) {
            btVector3 from = to_bullet(to_floats(rays[i].origin));
            btVector3 to = from + to_bullet(rays[i].direction) * rays[i].length;
            btCollisionWorld::ClosestRayResultCallback hit(from, to);
            world.rayTest(from, to, hit);
            distances[i] = hit.m_closestHitFraction * rays[i].length;
        }
    }
};

engine bullet_entry()
{
    std::string version = std::to_string(btGetVersion());
    return {"Bullet", version.insert(1, "."), make<bullet_cars>, make<bullet_rays>,
            make<bullet_characters>};
}
