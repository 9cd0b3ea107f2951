import { Frustum, Group, Matrix4, Sphere, type PerspectiveCamera } from 'three';
import type { Crowd, Tread, World } from 'tread';
import { discard } from '../../draw/objects.js';
import { SHADOW_REACH } from '../../draw/stage.js';
import { Batch } from './batch.js';
import { coarseFigure, fineFigure } from './figure.js';
import { Motion } from './motion.js';

/** Each is used up to a distance (m) from the camera. */
const DETAILS = [
  { reach: 40, figure: fineFigure, castsShadow: true },
  { reach: SHADOW_REACH, figure: coarseFigure, castsShadow: true },
  { reach: Infinity, figure: coarseFigure, castsShadow: false },
];
/** m about its feet, which holds a figure, its shadow and a tick's travel. */
const BOUND = 3.5;

/** All the humans of a world, read in bulk and drawn instanced, with no object for each. */
export class Throng {
  readonly root = new Group();
  readonly #tread: Tread;
  #seen: { world: World; crowd: Crowd<'human'>; motion: Motion } | undefined;
  #batches: Batch[] = [];
  #tick = 0;

  constructor(tread: Tread) {
    this.#tread = tread;
  }

  /** Its states are those of the last tick. Undefined when the world has no humans. */
  get crowd(): Crowd<'human'> | undefined {
    return this.#seen?.crowd.ids.length ? this.#seen.crowd : undefined;
  }

  /** The number of figures in the last frame. */
  get drawn(): number {
    return this.#batches.reduce((sum, batch) => sum + batch.count, 0);
  }

  /** Call it after each tick. */
  advance(world: World): void {
    this.refresh(world);
    const ticks = world.tick() - this.#tick;
    this.#tick += ticks;
    if (!this.crowd) return;
    this.#seen?.motion.advance(this.crowd, ticks / world.getSettings().tick_rate, ticks === 1);
  }

  /** Call it after changing the world between ticks. */
  refresh(world: World): void {
    const old = this.#seen;
    if (old?.world === world && old.crowd.isWhole()) return;
    old?.crowd.destroy();
    const crowd = world.crowd('human');
    const { ids } = crowd;
    const isSame =
      old?.crowd.ids.length === ids.length && ids.every((id, i) => id === old.crowd.ids[i]);
    const motion = isSame ? old.motion : new Motion(ids, this.#tread.tuningInit('human', 'adult'));
    this.#seen = { world, crowd, motion };
    if (isSame) {
      crowd.readStates();
      return;
    }
    motion.advance(crowd, 0, false);
    this.#makeRoom(ids.length);
  }

  draw(share: number, camera: PerspectiveCamera): void {
    if (!this.#seen || !this.crowd) return;
    const { motion } = this.#seen;
    const { enabled } = this.crowd.states;
    const sight = new Matrix4().multiplyMatrices(
      camera.projectionMatrix,
      camera.matrixWorldInverse,
    );
    const frustum = new Frustum().setFromProjectionMatrix(sight);
    const bound = new Sphere(undefined, BOUND);
    for (const batch of this.#batches) batch.clear(camera.position);
    for (let i = 0; i < enabled.length; i++) {
      motion.locate(i, bound.center);
      if (!enabled[i] || !frustum.intersectsSphere(bound)) continue;
      const distance = bound.center.distanceTo(camera.position);
      let level = 0;
      while (distance > (DETAILS[level]?.reach ?? Infinity)) level++;
      const batch = this.#batches[level];
      if (batch) motion.write(i, share, camera.position, batch.rows, batch.add());
    }
    for (const batch of this.#batches) batch.send();
  }

  destroy(): void {
    this.#seen?.crowd.destroy();
  }

  #makeRoom(count: number): void {
    for (const batch of this.#batches) batch.clear(this.root.position);
    if (count <= (this.#batches[0]?.capacity ?? 0)) return;
    discard(...this.root.children);
    // With room to spare, since a replay may add a few in each tick.
    const capacity = 2 ** Math.ceil(Math.log2(count));
    this.#batches = DETAILS.map((each) => new Batch(each.figure(), capacity, each.castsShadow));
    this.root.add(...this.#batches.map((batch) => batch.mesh));
  }
}
