// What the sandbox needs to know of a kind of entity.
import type { Object3D } from 'three';
import type { Block, CameraMode, CameraSettings, EntityState, Id, Pose } from 'tread';
import type { Track, Tread, Vec3, World } from 'tread';
import type { Sticks } from '../draw/sticks.js';
import type { Button } from '../input/buttons.js';
import type { Control, InputValues } from '../input/controls.js';
import type { Rig } from '../play/rig.js';

/** An entity, in the world on show. */
export interface Subject {
  tread: Tread;
  world: World;
  id: Id;
  /** As of the last refresh: ask the world for what changes with each tick. */
  state: EntityState;
  track: Block<Track>;
  weapons: readonly Id[];
  /** Which paint it wears, where a game has chosen one. */
  paint: number | undefined;
}

export interface Overlays {
  contacts: boolean;
  forces: boolean;
  shapes: boolean;
}

/** What is drawn for one entity. It is made again whenever its `appearance` changes. */
export interface Model {
  /** Moved to the entity's pose for each frame. */
  body: Object3D;
  /** What the model places in the world by itself, such as wheels. */
  loose?: Object3D;
  /** Its collision shapes, in the entity's frame; made when first asked for. */
  outline?(subject: Subject): Object3D;
  /** After each tick. */
  advance?(subject: Subject): void;
  /** For each frame, `share` of the way through the last tick. */
  draw?(subject: Subject, pose: Pose, share: number): void;
  /** Instead of `draw`, when the camera is inside it. All is hidden that this does not show. */
  drawInOwnView?(subject: Subject, share: number): void;
  overlay?(subject: Subject, sticks: Sticks, wanted: Overlays): void;
}

export interface Plot {
  title: string;
  unit: string;
  /** The least range of the vertical axis, so that noise is not blown up. */
  range: [number, number];
  /** A value for each line. */
  sample(subject: Subject): number[];
}

export interface Gauge {
  speed: string;
  unit: string;
  /** Such as the gear, or the mode. */
  note: string;
  /** From 0 to 1: how full the dial is. */
  fill: number;
}

/** A change that is the game's to make, and not part of the input. */
export interface Switch {
  label: string;
  buttons: readonly Button[];
  /** As the button goes down. */
  run(subject: Subject): void;
}

export interface Playable {
  controls: readonly Control[];
  switches?: readonly Switch[];
  /** Adds what no button gives, such as the heading of the camera. */
  finishInput?(input: InputValues, subject: Subject, rig: Rig): InputValues;
  /** What it is left with when the player moves to another. */
  restingInput: InputValues;
  camera: Partial<CameraSettings>;
  /** Whether it turns to where the camera looks. */
  facesCamera?: boolean;
  cameraModes: readonly CameraMode[];
  /** The free box (m) that its default preset needs to start in. */
  room: Vec3;
  gauge(subject: Subject): Gauge;
  plots: readonly Plot[];
}

export interface KindView {
  createModel(subject: Subject): Model;
  /** What of its tuning the model is made from, as plain data; all of it by default. */
  appearance?(subject: Subject): unknown;
  playable?: Playable;
}
