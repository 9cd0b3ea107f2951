// What the picture remembers of each human from tick to tick: its steps, its turning, its posture.
import type { Vector3 } from 'three';
import { CHOICES, type Crowd, type HumanTuning, type Posture } from 'tread';
import { LENGTHS } from './figure.js';

/** s. A human turns and changes its posture at once, which its figure should not. */
const TURN_TIME = 0.12;
const CHANGE_TIME = 0.4;
/** m: a move this much longer than its speed explains is a teleport, and is not blended. */
const CUT_DISTANCE = 2;
/** Two steps take this many m at 1 m/s, and grow with the root of the speed, as people's do. */
const STRIDE = 1.25;
const CRAWL_STRIDE = 0.7;

const indexOf = (posture: Posture) => CHOICES.posture.indexOf(posture);
const [PRONE, CRAWLING] = [indexOf('prone'), indexOf('crawling')];
const isLying = (posture: number) => posture === PRONE || posture === CRAWLING;
const wrapped = (angle: number) => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));

/** From 0 to 1, and always the same for one number. */
export function scatter(value: number): number {
  const mixed = Math.imul(value ^ (value >>> 15), 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b) >>> 8) / 2 ** 24;
}

function heightIn(adult: HumanTuning, posture: Posture): number {
  if (isLying(indexOf(posture))) return adult.prone_height;
  const { kneel_height: kneeling, crouch_height: crouching, sit_height: sitting } = adult;
  const lower: Partial<Record<Posture, number>> = { kneeling, crouching, sitting };
  return lower[posture] ?? adult.height;
}

/** Each number of a human that is drawn between two ticks. `change` passes 1 as a posture is reached. */
const [X, Y, Z, HEADING, PHASE, CHANGE, BLENDED] = [0, 1, 2, 3, 4, 5, 6];
/** And each that is not. */
const [SWING, GRADIENT_X, GRADIENT_Z, LAST_POSTURE, POSTURE, SCALE, CHANCE, HELD] = [
  0, 1, 2, 3, 4, 5, 6, 7,
];

export class Motion {
  #before: Float64Array;
  #after: Float64Array;
  readonly #held: Float32Array;
  /** Of the figure, for each posture. */
  readonly #heights: number[];

  constructor(ids: readonly number[], adult: HumanTuning) {
    this.#before = new Float64Array(BLENDED * ids.length);
    this.#after = new Float64Array(BLENDED * ids.length);
    this.#held = new Float32Array(HELD * ids.length);
    this.#heights = CHOICES.posture.map((posture) => heightIn(adult, posture));
    for (const [i, id] of ids.entries()) {
      this.#held[HELD * i + CHANCE] = scatter(id);
      this.#after[BLENDED * i + PHASE] = scatter(~id);
    }
  }

  /** `seconds` have passed, or been taken back. Unless `blends`, the figures cut to where they are. */
  advance(crowd: Crowd<'human'>, seconds: number, blends: boolean): void {
    [this.#before, this.#after] = [this.#after, this.#before];
    const [before, after, held] = [this.#before, this.#after, this.#held];
    const turning = 1 - Math.exp(-seconds / TURN_TIME);
    let isAnyLying = false;
    crowd.readStates();
    const { position, heading, speed, forward_speed, posture, height } = crowd.states;
    for (let i = 0, at = 0, own = 0; i < speed.length; i++, at += BLENDED, own += HELD) {
      let moved = 0;
      for (let axis = X; axis <= Z; axis++) {
        const now = (after[at + axis] = position[3 * i + axis] ?? 0);
        moved = Math.max(moved, Math.abs(now - (before[at + axis] ?? 0)));
      }
      const pace = speed[i] ?? 0;
      const isCut = !blends || moved > CUT_DISTANCE + pace * seconds;
      const facing = before[at + HEADING] ?? 0;
      after[at + HEADING] = facing + wrapped((heading[i] ?? 0) - facing) * (isCut ? 1 : turning);

      const present = posture[i] ?? 0;
      isAnyLying ||= isLying(present);
      held[own + GRADIENT_X] = held[own + GRADIENT_Z] = 0;
      if (present !== held[own + POSTURE]) {
        held[own + LAST_POSTURE] = held[own + POSTURE] ?? 0;
        held[own + POSTURE] = present;
        before[at + CHANGE] = 0;
      }
      after[at + CHANGE] = isCut ? 1 : (before[at + CHANGE] ?? 0) + seconds / CHANGE_TIME;
      const scale = (held[own + SCALE] = (height[i] ?? 0) / (this.#heights[present] ?? 1));

      // Steps follow the distance covered, and the thighs swing as far as a step is long.
      const stride = present === CRAWLING ? CRAWL_STRIDE : STRIDE * Math.sqrt(pace / scale);
      const steps = pace > 0 ? (pace * seconds) / (stride * scale) : 0;
      const isBacking = (forward_speed[i] ?? 0) < -pace / 2;
      after[at + PHASE] = (before[at + PHASE] ?? 0) + (isBacking ? -steps : steps);
      if (pace > 0) held[own + SWING] = Math.min(stride / 4 / (LENGTHS.thigh + LENGTHS.shin), 0.6);
      for (let k = 0; isCut && k < BLENDED; k++) before[at + k] = after[at + k] ?? 0;
    }
    if (isAnyLying) this.#followSlopes(crowd);
  }

  /** Where one is after the last tick. */
  locate(index: number, point: Vector3): void {
    point.fromArray(this.#after, BLENDED * index);
  }

  /** Writes the row that batch.ts reads, for a moment `share` of the way through the last tick. */
  write(index: number, share: number, origin: Vector3, rows: Float32Array, row: number): void {
    const [at, own, held] = [BLENDED * index, HELD * index, this.#held];
    rows[row] = this.#blend(at + X, share) - origin.x;
    rows[row + 1] = this.#blend(at + Y, share) - origin.y;
    rows[row + 2] = this.#blend(at + Z, share) - origin.z;
    rows[row + 3] = wrapped(this.#blend(at + HEADING, share));
    rows[row + 4] = this.#blend(at + PHASE, share) % 1;
    for (let k = SWING; k <= POSTURE; k++) rows[row + 5 + k] = held[own + k] ?? 0;
    rows[row + 10] = this.#blend(at + CHANGE, share);
    rows[row + 12] = held[own + SCALE] ?? 1;
    rows[row + 13] = held[own + CHANCE] ?? 0;
  }

  #blend(at: number, share: number): number {
    const from = this.#before[at] ?? 0;
    return from + ((this.#after[at] ?? 0) - from) * share;
  }

  /** Only one who lies is not upright, so the rotations are read only when someone does. */
  #followSlopes(crowd: Crowd<'human'>): void {
    crowd.readPoses();
    const { rotations } = crowd;
    for (let i = 0; i < crowd.ids.length; i++) {
      const x = rotations[4 * i] ?? 0;
      const y = rotations[4 * i + 1] ?? 0;
      const z = rotations[4 * i + 2] ?? 0;
      const w = rotations[4 * i + 3] ?? 0;
      // The rotation takes +Y to the ground's normal, (2(xy - zw), 1 - 2(xx + zz), 2(yz + xw)).
      const upward = Math.max(0.5 - x * x - z * z, 0.1);
      this.#held[HELD * i + GRADIENT_X] = (z * w - x * y) / upward;
      this.#held[HELD * i + GRADIENT_Z] = -(y * z + x * w) / upward;
    }
  }
}
