import Rapier from '@dimforge/rapier3d-compat';
import { firstInput, secondInput, UPRIGHT } from './job.js';
import type { Car, CarJob, CharacterJob, Engine, Simulation } from './job.js';

function addTerrain(world: Rapier.World, { side, cell, heights }: CarJob['terrain']): void {
  const byColumn = Float32Array.from(
    heights,
    (_, at) => heights[(at % side) * side + Math.floor(at / side)] ?? 0,
  );
  const width = (side - 1) * cell;
  const scale = { x: width, y: 1, z: width };
  world.createCollider(
    Rapier.ColliderDesc.heightfield(side - 1, side - 1, byColumn, scale).setFriction(1),
  );
}

function addChassis(
  world: Rapier.World,
  car: Car,
  start: CarJob['starts'][number],
): Rapier.RigidBody {
  const { position, rotation } = start;
  const { center, extent } = car.chassis;
  const { x, y, z } = extent;
  const share = car.mass / 12;
  const inertia = {
    x: share * (y * y + z * z),
    y: share * (x * x + z * z),
    z: share * (x * x + y * y),
  };
  const body = world.createRigidBody(
    Rapier.RigidBodyDesc.dynamic()
      .setTranslation(position.x, position.y, position.z)
      .setRotation(rotation)
      .setAdditionalMassProperties(car.mass, car.centerOfMass, inertia, UPRIGHT)
      .setCanSleep(false),
  );
  const box = Rapier.ColliderDesc.cuboid(x / 2, y / 2, z / 2)
    .setTranslation(center.x, center.y, center.z)
    .setDensity(0)
    .setFriction(car.friction);
  world.createCollider(box, body);
  return body;
}

function addWheels(
  vehicle: Rapier.DynamicRayCastVehicleController,
  { car, gravity }: CarJob,
): void {
  vehicle.setIndexForwardAxis = 2;
  for (const [i, wheel] of car.wheels.entries()) {
    const [down, right] = [
      { x: 0, y: -1, z: 0 },
      { x: 1, y: 0, z: 0 },
    ];
    vehicle.addWheel(wheel.attachment, down, right, wheel.longest, wheel.radius);
    // Rapier's rates are for each kilogram of the chassis.
    vehicle.setWheelSuspensionStiffness(i, wheel.spring / car.mass);
    vehicle.setWheelSuspensionCompression(i, wheel.damping / car.mass);
    vehicle.setWheelSuspensionRelaxation(i, wheel.damping / car.mass);
    vehicle.setWheelMaxSuspensionTravel(i, wheel.longest - wheel.shortest);
    vehicle.setWheelMaxSuspensionForce(i, 10 * car.mass * gravity);
    vehicle.setWheelFrictionSlip(i, wheel.grip);
  }
}

function cars(world: Rapier.World, job: CarJob): Simulation {
  const { car } = job;
  addTerrain(world, job.terrain);
  const vehicles = job.starts.map((start) => {
    const vehicle = world.createVehicleController(addChassis(world, car, start));
    addWheels(vehicle, job);
    return vehicle;
  });
  const seconds = world.timestep;
  return {
    step(inputs) {
      vehicles.forEach((vehicle, i) => {
        const torque = firstInput(inputs, i) * car.steadyTorque;
        car.wheels.forEach(({ driveShare, radius, lock }, wheel) => {
          if (driveShare > 0) vehicle.setWheelEngineForce(wheel, (torque * driveShare) / radius);
          if (lock > 0) vehicle.setWheelSteering(wheel, -secondInput(inputs, i) * lock);
        });
        vehicle.updateVehicle(seconds);
      });
      world.step();
    },
    look: () =>
      vehicles.map((vehicle) => ({
        position: vehicle.chassis().translation(),
        rotation: vehicle.chassis().rotation(),
        grounded: car.wheels.some((_, wheel) => vehicle.wheelIsInContact(wheel)),
      })),
  };
}

// m that the controller keeps between a capsule and the level: Jolt's default.
const GAP = 0.02;
// m of free room that a step must have on top. With as little as the gap, it climbs almost none.
const LEAST_TREAD = 0.2;

function characters(world: Rapier.World, job: CharacterJob): Simulation {
  const { radius, height, stepHeight, slopeLimit, speed } = job.character;
  const { vertices, indices } = job.level;
  world.createCollider(
    Rapier.ColliderDesc.trimesh(Float32Array.from(vertices), Uint32Array.from(indices)),
  );
  // This is the only step, so the broad phase never holds or updates the capsules.
  world.step();
  const controller = world.createCharacterController(GAP);
  controller.enableAutostep(stepHeight, LEAST_TREAD, false);
  controller.enableSnapToGround(stepHeight);
  controller.setMaxSlopeClimbAngle(slopeLimit);
  controller.setMinSlopeSlideAngle(slopeLimit);
  const runners = job.starts.map(({ x, y, z }) => {
    const center = { x, y: y + height / 2, z };
    const capsule = world.createCollider(Rapier.ColliderDesc.capsule(height / 2 - radius, radius));
    capsule.setTranslation(center);
    return { capsule, center, rise: 0, grounded: false };
  });
  const seconds = world.timestep;
  const [wanted, moved] = [
    { x: 0, y: 0, z: 0 },
    { x: 0, y: 0, z: 0 },
  ];
  return {
    step(inputs) {
      runners.forEach((runner, i) => {
        const heading = firstInput(inputs, i);
        const stride = secondInput(inputs, i) * speed * seconds;
        // Snapping keeps it on the ground, and pressing it down as well is slower.
        runner.rise = runner.grounded ? 0 : runner.rise - job.gravity * seconds;
        wanted.x = stride * Math.sin(heading);
        wanted.y = runner.rise * seconds;
        wanted.z = -stride * Math.cos(heading);
        controller.computeColliderMovement(runner.capsule, wanted);
        controller.computedMovement(moved);
        runner.center.x += moved.x;
        runner.center.y += moved.y;
        runner.center.z += moved.z;
        runner.capsule.setTranslation(runner.center);
        runner.grounded = controller.computedGrounded();
      });
    },
    look: () =>
      runners.map(({ center, grounded }) => ({
        position: { ...center, y: center.y - height / 2 },
        rotation: UPRIGHT,
        grounded,
      })),
  };
}

export const simulate: Engine = async (job) => {
  await Rapier.init();
  const world = new Rapier.World({ x: 0, y: -job.gravity, z: 0 });
  world.timestep = 1 / job.tickRate;
  return job.subject === 'cars' ? cars(world, job) : characters(world, job);
};
