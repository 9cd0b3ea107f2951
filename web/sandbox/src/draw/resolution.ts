import { MathUtils } from 'three';

/** A frame's seconds, above which pixels are given up, and below which they are taken back. */
const [SLOW, FAST] = [1 / 25, 1 / 55];
/** Seconds over which frames are averaged. */
const PERIOD = 1.5;
const [STEP, LOWEST] = [0.8, 0.5];

/** Chooses the share of the screen's resolution that the machine can keep up with. */
export class Resolution {
  scale = 1;
  #seconds = 0;
  #frames = 0;

  note(seconds: number): void {
    // One long frame, such as the first after the tab was hidden, proves nothing.
    this.#seconds += Math.min(seconds, PERIOD / 4);
    this.#frames++;
    if (this.#seconds < PERIOD) return;
    const average = this.#seconds / this.#frames;
    const change = average > SLOW ? STEP : average < FAST ? 1 / STEP : 1;
    this.scale = MathUtils.clamp(this.scale * change, LOWEST, 1);
    this.#seconds = this.#frames = 0;
  }
}
