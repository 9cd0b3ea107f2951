// Set up as bench/engines/jolt.cpp is.
import type JoltTypes from 'jolt-physics';
import { firstInput, secondInput, UPRIGHT } from './job.js';
import type { Car, CarJob, CharacterJob, Engine, Simulation, Wheel } from './job.js';
import { cook, Jolt, MOVING, place, plain, turn, vector, worldWithLevel } from './jolt-level.js';

function chassisShape({ chassis: { center, extent }, centerOfMass }: Car): JoltTypes.Shape {
  const box = new Jolt.BoxShapeSettings(new Jolt.Vec3(extent.x / 2, extent.y / 2, extent.z / 2));
  const placed = new Jolt.RotatedTranslatedShapeSettings(vector(center), turn(UPRIGHT), box);
  const shift = vector(centerOfMass).Sub(vector(center));
  return cook(new Jolt.OffsetCenterOfMassShapeSettings(shift, placed));
}

function wheelSettings(wheel: Wheel): JoltTypes.WheelSettings {
  const settings = new Jolt.WheelSettingsWV();
  settings.mPosition = vector(wheel.attachment);
  settings.mWheelForward.Set(0, 0, -1);
  settings.mSuspensionMinLength = wheel.shortest;
  settings.mSuspensionMaxLength = wheel.longest;
  settings.mSuspensionSpring.mMode = Jolt.ESpringMode_StiffnessAndDamping;
  settings.mSuspensionSpring.mStiffness = wheel.spring;
  settings.mSuspensionSpring.mDamping = wheel.damping;
  settings.mRadius = wheel.radius;
  settings.mWidth = wheel.width;
  settings.mInertia = wheel.inertia;
  settings.mMaxSteerAngle = wheel.lock;
  return settings;
}

function drivetrain({ engine, gearbox }: Car): JoltTypes.WheeledVehicleControllerSettings {
  const settings = new Jolt.WheeledVehicleControllerSettings();
  const { mEngine, mTransmission } = settings;
  mEngine.mMaxTorque = engine.peakTorque;
  mEngine.mMinRPM = engine.idleRpm;
  mEngine.mMaxRPM = engine.maxRpm;
  mEngine.mInertia = engine.inertia;
  mEngine.mNormalizedTorque.Clear();
  for (const point of engine.curve) mEngine.mNormalizedTorque.AddPoint(...point);
  mTransmission.mGearRatios.clear();
  for (const ratio of gearbox.ratios) mTransmission.mGearRatios.push_back(ratio);
  mTransmission.mShiftUpRPM = gearbox.shiftUpRpm;
  mTransmission.mShiftDownRPM = gearbox.shiftDownRpm;
  mTransmission.mSwitchTime = gearbox.shiftTime;
  return settings;
}

function vehicleSettings(car: Car): JoltTypes.VehicleConstraintSettings {
  const settings = new Jolt.VehicleConstraintSettings();
  const controller = drivetrain(car);
  settings.mForward.Set(0, 0, -1);
  settings.mController = controller;
  for (const [index, wheel] of car.wheels.entries()) {
    settings.mWheels.push_back(wheelSettings(wheel));
    if (index % 2 === 1) continue;
    const axle = { mLeftWheel: index, mRightWheel: index + 1 };
    settings.mAntiRollBars.push_back(Object.assign(new Jolt.VehicleAntiRollBar(), axle));
    if (wheel.driveShare === 0) continue;
    const differential = Object.assign(new Jolt.VehicleDifferentialSettings(), axle);
    differential.mDifferentialRatio = car.gearbox.finalDrive;
    differential.mEngineTorqueRatio = 2 * wheel.driveShare;
    controller.mDifferentials.push_back(differential);
  }
  return settings;
}

function cars(job: CarJob): Simulation {
  const world = worldWithLevel(job);
  const system = world.GetPhysicsSystem();
  const shape = chassisShape(job.car);
  const settings = vehicleSettings(job.car);
  const tester = new Jolt.VehicleCollisionTesterRay(MOVING);
  const vehicles = job.starts.map(({ position, rotation }) => {
    const chassis = new Jolt.BodyCreationSettings(
      shape,
      place(position),
      turn(rotation),
      Jolt.EMotionType_Dynamic,
      MOVING,
    );
    chassis.mOverrideMassProperties = Jolt.EOverrideMassProperties_CalculateInertia;
    chassis.mMassPropertiesOverride.mMass = job.car.mass;
    chassis.mFriction = job.car.friction;
    chassis.mAllowSleeping = false;
    const body = system.GetBodyInterfaceNoLock().CreateBody(chassis);
    system.GetBodyInterfaceNoLock().AddBody(body.GetID(), Jolt.EActivation_Activate);
    const vehicle = new Jolt.VehicleConstraint(body, settings);
    vehicle.SetVehicleCollisionTester(tester);
    system.AddConstraint(vehicle);
    system.AddStepListener(new Jolt.VehicleConstraintStepListener(vehicle));
    return vehicle;
  });
  system.OptimizeBroadPhase();
  const drivers = vehicles.map((each) =>
    Jolt.castObject(each.GetController(), Jolt.WheeledVehicleController),
  );
  return {
    step(inputs) {
      drivers.forEach((driver, i) => {
        driver.SetDriverInput(firstInput(inputs, i), secondInput(inputs, i), 0, 0);
      });
      world.Step(1 / job.tickRate, 1);
    },
    look: () =>
      vehicles.map((vehicle) => {
        const body = vehicle.GetVehicleBody();
        const rotation = body.GetRotation();
        return {
          position: plain(body.GetPosition()),
          rotation: { ...plain(rotation), w: rotation.GetW() },
          grounded: job.car.wheels.some((_, index) => vehicle.GetWheel(index).HasContact()),
        };
      }),
  };
}

function characterSettings({ character }: CharacterJob): JoltTypes.CharacterVirtualSettings {
  const { radius, height } = character;
  const settings = new Jolt.CharacterVirtualSettings();
  settings.mShape = new Jolt.CapsuleShape(height / 2 - radius, radius);
  settings.mShapeOffset.Set(0, height / 2, 0);
  settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -radius);
  settings.mMaxSlopeAngle = character.slopeLimit;
  settings.mMass = character.mass;
  return settings;
}

// These have no bodies, so the physics system need not be stepped at all.
function characters(job: CharacterJob): Simulation {
  const world = worldWithLevel(job);
  const system = world.GetPhysicsSystem();
  system.OptimizeBroadPhase();
  const settings = characterSettings(job);
  const runners = job.starts.map(
    (start) => new Jolt.CharacterVirtual(settings, place(start), turn(UPRIGHT), system),
  );
  const stairs = new Jolt.ExtendedUpdateSettings();
  stairs.mWalkStairsStepUp.Set(0, job.character.stepHeight, 0);
  stairs.mStickToFloorStepDown.Set(0, -job.character.stepHeight, 0);
  const seconds = 1 / job.tickRate;
  const update: Parameters<JoltTypes.CharacterVirtual['ExtendedUpdate']> = [
    seconds,
    new Jolt.Vec3(0, -job.gravity, 0),
    stairs,
    new Jolt.DefaultBroadPhaseLayerFilter(world.GetObjectVsBroadPhaseLayerFilter(), MOVING),
    new Jolt.DefaultObjectLayerFilter(world.GetObjectLayerPairFilter(), MOVING),
    new Jolt.BodyFilter(),
    new Jolt.ShapeFilter(),
    world.GetTempAllocator(),
  ];
  const velocity = new Jolt.Vec3();
  return {
    step(inputs) {
      runners.forEach((runner, i) => {
        const heading = firstInput(inputs, i);
        const speed = secondInput(inputs, i) * job.character.speed;
        const stands = runner.GetGroundState() === Jolt.EGroundState_OnGround;
        const rise = (stands ? 0 : runner.GetLinearVelocity().GetY()) - job.gravity * seconds;
        velocity.Set(speed * Math.sin(heading), rise, -speed * Math.cos(heading));
        runner.SetLinearVelocity(velocity);
        runner.ExtendedUpdate(...update);
      });
    },
    look: () =>
      runners.map((runner) => ({
        position: plain(runner.GetPosition()),
        rotation: UPRIGHT,
        grounded: runner.IsSupported(),
      })),
  };
}

export const simulate: Engine = (job) =>
  Promise.resolve(job.subject === 'cars' ? cars(job) : characters(job));
