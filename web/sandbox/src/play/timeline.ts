import type { Recorder, SavedFile, Tread, World } from 'tread';

/** Seconds between keyframes. A seek runs at most this much, and each costs a whole state. */
const KEYFRAME_PERIOD = 3;
/** For a crowd of more humans than this, whose state is large and whose ticks are cheap. */
const [LARGE_CROWD, CROWD_KEYFRAME_PERIOD] = [2000, 10];
/** The number of ticks over which their cost is averaged. A browser's clock is too coarse for one. */
const COST_WINDOW = 30;

/** A recording that is being watched, in a world of its own. */
interface Review {
  file: SavedFile;
  world: World;
  last: number;
}

/**
 * A world and all that has happened in it. The past is watched apart from the live world, so
 * nothing is lost by looking at it. Only `takeOver` makes the moment on show the present.
 */
export class Timeline {
  readonly first: number;
  readonly tickRate: number;
  /** The first tick at which a recording's hash was not met. */
  mismatch: number | undefined;
  readonly #tread: Tread;
  readonly #live: World;
  readonly #recorder: Recorder;
  /** The scene's scripted inputs, which go on around the player. */
  readonly #script: SavedFile | undefined;
  readonly #costs: number[] = [];
  #review: Review | undefined;

  constructor(tread: Tread, bytes: Uint8Array) {
    const file = tread.fileOpen(bytes);
    const info = file.getInfo();
    this.#tread = tread;
    this.first = info.first_tick;
    this.#live = tread.worldCreate();
    file.seek(this.#live, this.first);
    this.tickRate = this.#live.getSettings().tick_rate;
    const isCrowded = this.#live.entitiesList('human').length > LARGE_CROWD;
    const period = isCrowded ? CROWD_KEYFRAME_PERIOD : KEYFRAME_PERIOD;
    this.#recorder = this.#live.recorderCreate(period * this.tickRate);
    this.#script = info.hashes === 0 ? file : undefined;
    if (!this.#script) this.#watch(file, this.first);
  }

  /** The world on show. */
  get world(): World {
    return this.#review?.world ?? this.#live;
  }

  get tick(): number {
    return this.world.tick();
  }

  get last(): number {
    return this.#review?.last ?? this.#live.tick();
  }

  get isReviewing(): boolean {
    return this.#review !== undefined;
  }

  /** The mean ms of the last ticks, with their recording. */
  get tickCost(): number | undefined {
    const { length } = this.#costs;
    return length > 0 ? this.#costs.reduce((sum, each) => sum + each) / length : undefined;
  }

  step(): void {
    const review = this.#review;
    if (review && this.tick < review.last) {
      if (review.file.step(review.world) === 'different') this.mismatch ??= this.tick;
      // The player's own past runs straight on into the present.
      if (this.tick === review.last && review.last === this.#live.tick()) this.#endReview();
      return;
    }
    this.takeOver();
    const start = performance.now();
    if (this.#script) this.#script.step(this.#live);
    else this.#live.step();
    if (this.#costs.push(performance.now() - start) > COST_WINDOW) this.#costs.shift();
  }

  seek(wanted: number): void {
    const tick = Math.min(Math.max(Math.round(wanted), this.first), this.last);
    if (tick === this.tick) return;
    if (this.#review) this.#review.file.seek(this.#review.world, tick);
    else this.#watch(this.#tread.fileOpen(this.#recorder.save()), tick);
  }

  /** Drops what came after the moment on show, and returns the world to change. */
  takeOver(): World {
    if (this.#review) {
      const { tick } = this;
      const { file } = this.#review;
      // Going back cuts the recording. Going forward must run each tick, for it to be recorded.
      if (tick < this.#live.tick()) file.seek(this.#live, tick);
      while (this.#live.tick() < tick) file.step(this.#live);
      this.#endReview();
    }
    return this.#live;
  }

  /** A recording from the first tick to the last, whichever is on show. */
  saveReplay(): Uint8Array<ArrayBuffer> {
    const review = this.#review;
    while (review && this.#live.tick() < review.last) review.file.step(this.#live);
    return this.#recorder.save();
  }

  destroy(): void {
    this.#endReview();
    this.#script?.destroy();
    this.#recorder.destroy();
    this.#live.destroy();
  }

  #watch(file: SavedFile, tick: number): void {
    const world = this.#tread.worldCreate();
    file.seek(world, tick);
    this.#review = { file, world, last: file.getInfo().last_tick };
  }

  #endReview(): void {
    this.#review?.world.destroy();
    this.#review?.file.destroy();
    this.#review = undefined;
  }
}
