// What tread-bench sends (bench/engines/browser.cpp), and what each engine must do with it.
import type { Quat, Vec3 } from '../dist/index.js';

interface Run {
  engine: 'Tread' | 'Jolt' | 'Rapier';
  tickRate: number;
  gravity: number;
  settleTicks: number;
  ticksPerLook: number;
  /** What everyone is told while they settle, and then in each tick: two numbers for each. */
  restInputs: number[];
  inputs: number[][];
}

export interface Wheel {
  attachment: Vec3;
  radius: number;
  width: number;
  inertia: number;
  /** m from its attachment to its hub, at the hard stop and when it hangs. */
  shortest: number;
  longest: number;
  spring: number;
  damping: number;
  driveShare: number;
  lock: number;
  grip: number;
}

/** The sedan, in the terms that the peers use. */
export interface Car {
  mass: number;
  friction: number;
  centerOfMass: Vec3;
  chassis: { center: Vec3; extent: Vec3 };
  wheels: Wheel[];
  engine: {
    peakTorque: number;
    idleRpm: number;
    maxRpm: number;
    inertia: number;
    /** Shares of `maxRpm` and of `peakTorque`. */
    curve: [number, number][];
  };
  gearbox: {
    ratios: number[];
    finalDrive: number;
    shiftUpRpm: number;
    shiftDownRpm: number;
    shiftTime: number;
  };
  /** N m at the wheels, for an engine that has no drivetrain. */
  steadyTorque: number;
}

/** A car's inputs are its throttle and its steering. */
export interface CarJob extends Run {
  subject: 'cars';
  /** A square centred on the origin, row by row from the north. */
  terrain: { side: number; cell: number; heights: number[] };
  car: Car;
  starts: { position: Vec3; rotation: Quat }[];
}

/** A character's inputs are its heading and the share of its speed to run at. */
export interface CharacterJob extends Run {
  subject: 'characters';
  level: { vertices: number[]; indices: number[] };
  character: Record<'radius' | 'height' | 'stepHeight' | 'slopeLimit' | 'mass' | 'speed', number>;
  starts: Vec3[];
}

export type Job = CarJob | CharacterJob;

export interface Sighting {
  position: Vec3;
  rotation: Quat;
  grounded: boolean;
}

export interface Simulation {
  /** Hands everyone their inputs and runs one tick. */
  step(inputs: Float64Array): void;
  look(): Sighting[];
}

export type Engine = (job: Job) => Promise<Simulation>;

export const UPRIGHT: Quat = { x: 0, y: 0, z: 0, w: 1 };

export const firstInput = (inputs: Float64Array, index: number) => inputs[2 * index] ?? 0;
export const secondInput = (inputs: Float64Array, index: number) => inputs[2 * index + 1] ?? 0;
