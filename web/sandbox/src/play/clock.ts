export const SPEEDS = [1, 0.5, 0.25, 0.1] as const;

/** A longer frame (s) is cut to this, so that a slow machine slows down instead of seizing up. */
export const LONGEST_FRAME = 0.25;

/** Turns the display's frames into whole ticks, and a share of the last one. */
export class Clock {
  isPaused = false;
  speed: number = SPEEDS[0];
  #owed = 0;

  /** How far into the last tick to draw. */
  get share(): number {
    return this.isPaused ? 1 : this.#owed;
  }

  ticksDue(seconds: number, tickRate: number): number {
    this.#owed += Math.min(seconds, LONGEST_FRAME) * this.speed * tickRate;
    const due = Math.floor(this.#owed);
    this.#owed -= due;
    return due;
  }
}
